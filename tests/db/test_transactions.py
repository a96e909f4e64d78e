"""Writes wait for the next trip to the database, and a transaction is still all or nothing."""

import asyncio
import sqlite3

import pytest

from db.database import Database

NOTE = "INSERT INTO stash VALUES (?, '', 0)"


@pytest.fixture
async def database(tmp_path):
    opened = Database(tmp_path / "test.db")
    await opened.open()
    yield opened
    await opened.close()


async def keys(database):
    async with database.reading() as tx:
        return [key for (key,) in await tx.fetch("SELECT key FROM stash ORDER BY rowid")]


async def save(database, *keys):
    async with database.transaction() as tx:
        await tx.write_each(NOTE, [(key,) for key in keys])


async def test_a_read_sees_the_writes_before_it(database):
    async with database.transaction() as tx:
        await tx.write_each(NOTE, ["a", "b"])
        await tx.write("DELETE FROM stash WHERE key = :key", {"key": "a"})
        assert [key for (key,) in await tx.fetch("SELECT key FROM stash")] == ["b"]
        await tx.write(NOTE, ["c"])
    assert await keys(database) == ["b", "c"]


async def test_a_write_that_fails_at_the_commit_takes_the_others_with_it(database):
    with pytest.raises(sqlite3.IntegrityError):
        await save(database, "a", "a", "b")
    await save(database, "c")
    assert await keys(database) == ["c"]


@pytest.mark.parametrize("steps", range(4))
async def test_a_cancelled_transaction_saves_all_or_nothing(database, steps):
    many = [str(number) for number in range(500)]
    saving = asyncio.create_task(save(database, *many))
    for _ in range(steps):
        await asyncio.sleep(0)
    saving.cancel()
    await asyncio.wait([saving])
    await save(database, "last")
    assert await keys(database) in (["last"], [*many, "last"])


async def test_a_write_in_a_block_that_only_reads_is_not_dropped_in_silence(database):
    with pytest.raises(AssertionError, match="only reads"):
        async with database.reading() as tx:
            await tx.write(NOTE, ["a"])
