"""`warherald serve` itself, with discord.py's real network code, against a stand-in."""

import asyncio

import pytest

from bot.messages.presses import Concede
from rules.core.sides import Side
from tests.support.audit import ask
from tests.support.host import MAP, serving
from tests.support.soak import soak
from tests.support.stand_in import IDENTIFY, RESUME, TOKEN, StandIn

ANN, CHANNEL = 1, 700
POSTS = r"/channels/\d+/messages$"


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in
    assert not stand_in.breaches


async def exit_code(discord, process):
    await discord.until(lambda: process.exitcode is not None)
    return process.exitcode


async def reply_to(discord, command, **options):
    asked = await discord.slash(ANN, CHANNEL, command, **options)
    return (await discord.until(lambda: asked.replies))[0]


async def test_a_day_in_the_life_of_the_bot(discord, tmp_path):
    async with serving(discord, tmp_path, WARHERALD_LOG_LEVEL="debug") as bot:
        ((path, greeting, identity),) = await discord.until(lambda: discord.greetings)
        assert (path, greeting, identity["intents"]) == ("/gateway", IDENTIFY, 1)
        assert {"battle", "order", "roll"} < set(discord.commands)
        assert "= **" in await reply_to(discord, "roll", dice="2d6")

        discord.fail("POST", POSTS, 429, 500)
        assert "✓" in await reply_to(
            discord, "battle start", level="easy", army="Gate Watch", map=MAP
        )
        await discord.until(lambda: len(discord.posts) == 2)
        sent = [each for each in discord.requests if each[0] == "POST" and "/messages" in each[1]]
        assert [status for *_, status in sent] == [429, 500, 200, 200]

        await discord.gateway.close(code=4000)
        await discord.until(lambda: len(discord.greetings) == 2)
        assert discord.greetings[1][:2] == ("/resume", RESUME)
        assert "33.5,4" in await reply_to(discord, "order", text="R1 deploy 33.5,4")

        # It is told to stop while a post is on its way, and finishes that first.
        discord.open.clear()
        asked = await discord.press(ANN, CHANNEL, Concede(1, 1000, Side.RED))
        assert "✓" in (await discord.until(lambda: asked.replies))[0]
        bot.terminate()
        await asyncio.sleep(0.2)
        discord.open.set()
        assert await exit_code(discord, bot) == 0

    assert not (tmp_path / "warherald.db-wal").exists()
    assert not ask(tmp_path / "warherald.db", "SELECT 1 FROM log WHERE NOT posted")
    log = (tmp_path / "bot.log").read_text()
    assert "Game 1 is at revision 3" in log
    ((seed,),) = ask(tmp_path / "warherald.db", "SELECT seed FROM games")
    for secret in (TOKEN, "interaction-token", seed.hex(), repr(seed), "deploy 33.5", "Traceback"):
        assert secret not in log


async def test_a_rejected_token_is_explained_and_never_tried_again(discord, tmp_path):
    discord.token = "a newer one"
    async with serving(discord, tmp_path) as bot:
        assert await exit_code(discord, bot) == 2
    assert discord.requests == [("GET", "/users/@me", 401)]
    log = (tmp_path / "bot.log").read_text()
    assert "Discord rejected DISCORD_TOKEN" in log
    assert TOKEN not in log


async def test_a_token_that_is_reset_while_the_bot_runs_is_explained(discord, tmp_path):
    discord.fail("PUT", "/commands", 403)
    async with serving(discord, tmp_path) as bot:
        await discord.until(lambda: discord.greetings)
        discord.token = "a newer one"
        await discord.gateway.close(code=4000)
        assert await exit_code(discord, bot) == 2
    log = (tmp_path / "bot.log").read_text()
    assert "could not be synced" in log
    assert "Discord rejected DISCORD_TOKEN" in log
    assert "Traceback" not in log


async def test_the_bot_takes_as_many_shards_as_discord_asks_for(discord, tmp_path):
    discord.shards = 3
    async with serving(discord, tmp_path) as bot:
        await discord.until(lambda: discord.greetings)
        assert discord.greetings[0][2]["shard"] == [0, 3]
        bot.terminate()
        assert await exit_code(discord, bot) == 0


async def test_a_second_bot_on_one_database_stops_before_it_logs_in(discord, tmp_path):
    async with serving(discord, tmp_path):
        await discord.until(lambda: discord.greetings)
        before = len(discord.requests)
        (tmp_path / "alias.db").symlink_to("warherald.db")
        async with serving(discord, tmp_path, "second.log", WARHERALD_DB="alias.db") as second:
            assert await exit_code(discord, second) == 2
        assert "Another Warherald is using alias.db" in (tmp_path / "second.log").read_text()
        assert len(discord.requests) == before
        assert "= **" in await reply_to(discord, "roll", dice="2d6")


async def test_a_bot_that_is_killed_in_play_loses_and_repeats_nothing(tmp_path):
    tally = await soak(tmp_path, kills=4, seed=1)
    assert tally["kills"] == 4
    assert tally["orders confirmed"] > 0
