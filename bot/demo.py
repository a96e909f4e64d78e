"""The real bot, in a simulated Discord that is served to a browser on this machine alone."""

import asyncio
import contextlib
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from bot.client import create_bot
from bot.settings import Settings, SettingsError
from rules.registry import FLAGSHIP

_PATIENCE = 120
"""Seconds that one press may take: it can set off a whole turn of the computer's moves."""


def demo(two_players: bool, points: int, port: int | None, open_browser: bool) -> None:
    async def run() -> None:
        async with demo_page(two_players, points, port) as page:
            print(f"The demo is at {page.url}\nPress Ctrl+C to stop it.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run())


@contextlib.asynccontextmanager
async def demo_page(two_players: bool, points: int, port: int | None = None) -> AsyncIterator[Any]:
    """A battle that is ready to deploy, in a database that lasts as long as the page."""
    try:
        import av  # noqa: F401  The preview needs it, and only says so once it is running.
        import simcord
    except ImportError:
        raise SettingsError('The demo needs its extra. Run: pip install ".[demo]"') from None

    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings(WARHERALD_DB=Path(folder) / "demo.db"))
        try:
            async with simcord.run(bot, settle_timeout=_PATIENCE) as env:
                if bot.user:
                    await bot.user.edit(username="Warherald")
                guild = env.create_guild("Warherald")
                channel = guild.create_text_channel("battlefield")
                red, blue = (guild.add_member(env.create_user(name)) for name in ("Red", "Blue"))
                first, *_, second = FLAGSHIP.armies_of(points)
                against: dict[str, Any] = {"opponent": blue} if two_players else {"level": "normal"}
                await red.slash(channel, "battle start", army=first.name, **against)
                if two_players and (challenge := channel.history(viewer=blue)[-1]):
                    await blue.click(challenge, label="Accept")
                    await blue.select(challenge, [second.name])
                async with env.preview(
                    channel, viewers=[red, blue], layout="channel", port=port
                ) as page:
                    yield page
        finally:
            await bot.database.close()
