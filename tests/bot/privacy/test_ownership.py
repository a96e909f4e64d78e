"""The database knows its application, and a wrong token erases nothing."""

import logging
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli.bench.offline import GUILD_ID, offline_bot
from bot.privacy import forgetting, ownership
from db import erasure, installation
from db.database import StorageError
from tests.db.test_old_databases import FIXTURES
from tests.support.club import APART, DAY
from tests.support.played_battle import in_a_shell


async def test_another_applications_token_is_refused_until_it_is_adopted(club, warherald, caplog):
    await club.begin(APART)
    ours = club.bot.application_id
    assert await club.sql("SELECT application_id FROM installation") == [(ours,)]
    await club.sql("UPDATE installation SET application_id = 5")
    await club.sql("INSERT INTO records VALUES (77, 1, 1, 0, 0, 1016)")
    await club.sql("INSERT INTO departures VALUES (77, 0)")
    with pytest.raises(StorageError, match=f"application 5,(.|\n)*warherald adopt {ours}"):
        await club.bot.setup_hook()
    await club.bot.close()

    assert "2 servers: 77 and" in await in_a_shell(warherald, "adopt", ours)
    await club.restart(down_for=DAY)
    assert await club.sql("SELECT * FROM departures") == []
    warnings = [r.getMessage() for r in caplog.records if r.levelno == logging.WARNING]
    assert any("1 server with data here: 77" in warning for warning in warnings)
    await club.order(club.red, "R1 advance 1")

    await club.bot.close()
    assert "erased 30 days after" in await in_a_shell(warherald, "release-servers")
    await club.restart()
    assert await club.sql("SELECT guild_id FROM departures") == [(77,)]


@pytest.mark.parametrize("ours", [True, False])
async def test_an_upgraded_database_knows_its_bot_by_the_author_of_its_posts(club, ours):
    await club.begin(APART)
    if not ours:
        await club.sql(
            "UPDATE games SET challenge_id = ?", (await club.red.send(club.channel, "x")).id
        )
    await club.sql("UPDATE installation SET application_id = NULL")
    await club.sql("INSERT INTO held_servers VALUES (?)", club.guild.id)
    if ours:
        await club.restart()
    else:
        with pytest.raises(StorageError, match="posted by another bot"):
            await ownership.require_own(club.bot, club.bot.database)
    known = club.bot.application_id if ours else None
    assert await club.sql("SELECT application_id FROM installation") == [(known,)]


async def test_a_wrong_token_at_the_first_start_after_the_upgrade_costs_nothing(tmp_path):
    async def look(application_id, *guild_ids):
        guilds = [SimpleNamespace(id=guild_id) for guild_id in guild_ids]
        bot = SimpleNamespace(database=database, application_id=application_id, guilds=guilds)
        due = await forgetting.forget_departed_servers(bot)
        async with database.transaction() as tx:
            assert await erasure.servers(tx) == {GUILD_ID}
            return await installation.application(tx), due is not None

    async with offline_bot(Path(shutil.copy(FIXTURES[0], tmp_path))) as offline:
        database = offline.bot.database
        async with database.transaction() as tx:  # A wrong token had already started the days.
            await tx.write("INSERT INTO departures VALUES (?, 0)", (GUILD_ID,))
        assert await look(5, 99) == (None, False)
        with pytest.raises(StorageError, match="may be wrong"):
            await ownership.release_servers(database)
        assert await look(6, GUILD_ID) == (6, False)
        assert await look(6) == (6, True)
