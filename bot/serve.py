"""Runs the bot on Discord."""

import asyncio
import contextlib
import signal

import aiohttp
import discord

from bot import interpreter
from bot.client import Warherald, create_bot
from bot.logs import start_logging
from bot.settings import SettingsError
from db.database import exclusive
from rendering.worker import WORKER

_GET_A_TOKEN = """\
1. Open https://discord.com/developers/applications and choose or create your application.
2. On its Bot page, press Reset Token and copy the token.
3. In this folder, put it in a file named .env, as: DISCORD_TOKEN=your-token
To try Warherald with no token, run: warherald demo"""
_REJECTED = f"Discord rejected DISCORD_TOKEN.\n{_GET_A_TOKEN}"
_AUTHENTICATION_FAILED = 4004


def serve() -> None:
    bot = create_bot()
    if not bot.settings.token:
        raise SettingsError(f"There is no DISCORD_TOKEN.\n{_GET_A_TOKEN}")
    token = bot.settings.token.get_secret_value().removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()):
        raise SettingsError(f"DISCORD_TOKEN has characters that no token has.\n{_GET_A_TOKEN}")
    start_logging(bot.settings.log_level, token)
    interpreter.tune()
    with exclusive(bot.settings.db), WORKER.open(interpreter.tune):
        _run_until_stopped(bot, token)


def _run_until_stopped(bot: Warherald, token: str) -> None:
    try:
        with contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_run(bot, token))
    except discord.LoginFailure:
        raise SettingsError(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code == _AUTHENTICATION_FAILED:  # The token was reset while the bot ran.
            raise SettingsError(_REJECTED) from None
        raise SettingsError(f"Discord closed the connection with code {closed.code}.") from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise SettingsError(f"Discord cannot be reached. Check the connection.\n{error}") from None


async def _run(bot: Warherald, token: str) -> None:
    if task := asyncio.current_task():
        with contextlib.suppress(NotImplementedError):  # Windows has no SIGTERM to handle.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with bot:
        await bot.database.open()  # Before logging in, so that a crash loop cannot spend logins.
        preparing = asyncio.create_task(bot.preparer.run())
        try:
            await bot.start(token)
        finally:
            preparing.cancel()
