"""A connection that fails, against the stand-in, and the pauses between attempts."""

import random

import pytest

from bot.connection.gateway import Backoff
from tests.bot.test_serve import discord, reply_to
from tests.support.club import DAY, HOUR
from tests.support.host import serving
from tests.support.stand_in import HANG_UP

__all__ = ["discord"]


async def test_the_bot_comes_back_when_a_resume_is_refused_and_the_next_socket_closes(
    discord, tmp_path
):
    async with serving(discord, tmp_path) as bot:
        await discord.until(lambda: discord.greetings)
        discord.sockets = [503, HANG_UP]
        await discord.gateway.close(code=4000)
        await discord.until(lambda: len(discord.greetings) == 2 or bot.exitcode is not None)
        assert bot.exitcode is None
        assert not discord.sockets
        assert "= **" in await reply_to(discord, "roll", dice="2d6")
    assert (tmp_path / "bot.log").read_text().count("Shard 0 reconnects in") == 3


async def test_a_rate_limit_on_the_command_sync_does_not_keep_the_bot_offline(discord, tmp_path):
    discord.retry_after = HOUR
    discord.fail("PUT", "/commands", 429)
    async with serving(discord, tmp_path) as bot:
        await discord.until(lambda: discord.greetings)
        assert "= **" in await reply_to(discord, "roll", dice="2d6")
        assert not discord.commands
        bot.terminate()
        await discord.until(lambda: bot.exitcode is not None)
        assert bot.exitcode == 0


@pytest.mark.parametrize("burst", range(1, 15))
def test_no_pattern_of_failures_spends_the_days_logins(burst):
    """Each burst fails at once, and is followed by a calm that may start the pauses afresh."""
    for calm in (0, 60, 900, random.Random(burst).uniform(0, 2000)):
        backoff, now, attempts = Backoff(), 0, 0
        while now < DAY:
            now = backoff.next_attempt(now)
            attempts += 1
            now += 0 if attempts % burst else calm
        assert attempts < 1000


def test_a_single_drop_is_mended_at_once_however_bad_the_last_trouble_was():
    backoff, now = Backoff(), 0
    for _ in range(50):
        now = backoff.next_attempt(now)
    assert backoff.next_attempt(now + HOUR) == now + HOUR
