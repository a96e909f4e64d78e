"""The real bot, in a simulated Discord that is served to a browser on this machine alone."""

import asyncio
import contextlib
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from discord import Permissions

from bot.client import create_bot
from bot.messages.message import ALT_TEXT_PADDING
from bot.settings import Settings, SettingsError
from rules.core.game.answers import Level
from rules.core.game.ruleset import Ruleset

_PRESS_TIMEOUT = 120
"""One press may take this many seconds, since it can set off a whole turn of the computer's."""
_TOPIC = "No reply in sight? Scroll down."
"""The page can still stop short of a new reply, and has no call that would scroll it."""
_BLANK_LINES = ("\N{EM SPACE}" * 20 + "\N{NO-BREAK SPACE}") * 50
"""While a picture loads, the page shows its description in its place. If the picture then turns out
taller, the page stops following new replies. These blanks make the description the taller."""
_WELCOME = "-# This is a demo. Press a button above, or type `/` for the commands."
"""The page opens at the top of the last message, so a short one brings the buttons into view."""


def demo(
    ruleset: Ruleset[Any], two_players: bool, points: int, port: int | None, open_browser: bool
) -> None:
    async def run() -> None:
        async with _page(ruleset, two_players, points, port) as page:
            print(f"The demo is at {page.url}\nPress Ctrl+C to stop it.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run())


@contextlib.asynccontextmanager
async def _page(
    ruleset: Ruleset[Any], two_players: bool, points: int, port: int | None = None
) -> AsyncIterator[Any]:
    """Serve a battle that is ready to deploy, from a database that lasts as long as the page."""
    try:
        import av  # noqa: F401  The preview needs it, and only says so once it is running.
        import simcord
    except ImportError:
        raise SettingsError('The demo needs its extra. Run: pip install ".[demo]"') from None

    ALT_TEXT_PADDING.set(_BLANK_LINES)
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings.model_construct(db=Path(folder) / "demo.db", ruleset=ruleset.key))
        try:
            async with simcord.run(bot, settle_timeout=_PRESS_TIMEOUT) as env:
                channel, players = await _start_battle(env, ruleset, two_players, points)
                preview = env.preview(channel, viewers=players, layout="channel", port=port)
                async with preview as page:
                    yield page
        except simcord.SetupError as error:
            raise SettingsError(f"The demo cannot start: {error}.") from None
        finally:
            await bot.database.close()


async def _start_battle(
    env: Any, ruleset: Ruleset[Any], two_players: bool, points: int
) -> tuple[Any, list[Any]]:
    """Start the battle as people would, by command and button."""
    await env.bot.user.edit(username="Warherald")
    guild = env.create_guild("Warherald")
    channel = guild.create_text_channel("battlefield", topic=_TOPIC)
    moderators = guild.create_role("Moderator", permissions=Permissions(manage_messages=True))
    red = guild.add_member(env.create_user("Red"), roles=[moderators])
    blue = guild.add_member(env.create_user("Blue"))
    armies = ruleset.armoury().armies_of(points)
    first, second = armies[0], armies[-1]
    if two_players:
        await red.slash(channel, "battle start", army=first.name, opponent=blue)
        challenge = channel.history(viewer=blue)[-1]
        await blue.click(challenge, label="Accept")
        await blue.select(challenge, [second.name])
    else:
        await red.slash(channel, "battle start", army=first.name, level=Level.NORMAL.value)
    if not any(post.attachments for post in channel.history()):
        raise SettingsError(f"The demo could not begin its battle of {ruleset.title}.")
    await env.bot.get_channel(channel.id).send(_WELCOME)
    return channel, [red, blue]
