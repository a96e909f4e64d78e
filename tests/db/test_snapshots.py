"""Snapshots that are compressed against an earlier one."""

import random

import pytest

from db import snapshots
from tests.support.club import APART


def state(revision):
    """Longer than zlib's window, and incompressible alone."""
    fixed = random.Random(1).randbytes(70_000)
    return fixed[:100] + b"%d" % revision * revision + fixed[100:]


@pytest.fixture
async def tx(club):
    await club.begin(APART)
    async with club.bot.database.transaction() as tx:
        await tx.write("DELETE FROM snapshots")
        for revision in range(1, 41):
            await snapshots.save(tx, 1, revision, state(revision))
        yield tx


async def test_every_state_comes_back_and_few_are_stored_whole(tx):
    for revision in range(1, 41):
        assert await snapshots.load(tx, 1, revision) == state(revision)
    with pytest.raises(ValueError, match="missing"):
        await snapshots.load(tx, 1, 50)
    large = await tx.fetch("SELECT revision FROM snapshots WHERE length(state) > 2000")
    assert [revision for (revision,) in large] == [1, 33]


@pytest.mark.parametrize("damage", ["substr(state, 1, 500)", "'text'", "x''"])
async def test_a_damaged_base_is_never_misread_and_play_goes_on(tx, damage):
    await tx.write(f"UPDATE snapshots SET state = {damage} WHERE revision = 33")
    for revision in (33, 40):
        with pytest.raises(ValueError, match="snapshot"):
            await snapshots.load(tx, 1, revision)
    await snapshots.save(tx, 1, 41, earlier := await snapshots.load(tx, 1, 32))
    assert await snapshots.load(tx, 1, 41) == earlier == state(32)
