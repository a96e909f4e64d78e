"""Discord's Markdown: keeping people's words as plain text, and keeping within its limits."""

import math
import re
from collections.abc import Iterable

from bot import clock
from rules.core.sides import Side
from rules.core.text.words import count
from rules.play.report import Markup

MAX_CONTENT = 2000
BADGES = {Side.RED: "🟥", Side.BLUE: "🔵"}
"""These have the same shapes as the labels on the board."""
CONTROLS = re.compile(
    "["
    r"\x00-\x08\x0b-\x1f\x7f-\x9f"  # Tabs and new lines stay.
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # These change the direction of writing.
    r"\u00ad\u180e\u2028\u2029\u2060-\u2064\ufeff\ufff9-\ufffb"
    r"\ud800-\udfff"  # Half of a pair cannot be written to a file.
    "]"
)
"""These show nothing, and can reorder or hide text. Emoji and scripts need the joiners left out."""
_MARKUP = re.compile(r"[\\*_~|`<>\[\]#]|^\s*-", re.M)
_LINK_OR_PING = re.compile(
    r"""  :(?=//)
        | \.(?<=\bwww\.)(?=\w)
        | \.(?<=\w\.)(?=[a-z]{2,}[/\\])  # An invite needs no https://.
        | \.(?<=discord\.)(?=gg)
        | @(?=everyone|here)""",
    re.I | re.X,
)
"""Each branch begins with its mark and then looks back, so that the search skips all else."""
_MENTION = re.compile(r"<(?=[@#][!&]?\d)")
_BREAK = "\u200b"
"""It has no width, and Discord sees no link or mention across it."""


def without_controls(text: str) -> str:
    return CONTROLS.sub("", text)


def inert(text: str) -> str:
    """Disarm every link and mention, and drop control characters. Markdown still works."""
    return _MENTION.sub(f"<{_BREAK}", _unlinked(text))


def escape(text: str) -> str:
    """Make text show just as it is, whatever it contains."""
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", _unlinked(text))


def prose(text: str) -> str:
    """Escape one of our own sentences, but keep the orders that it puts between backticks."""
    # What stands between quotation marks is somebody's own words, backticks and all.
    pieces = re.split(r"(“[^”\n]*”|`[^`\n]+`)", text)
    return "".join(
        inert(piece) if index % 2 and piece.startswith("`") else escape(piece)
        for index, piece in enumerate(pieces)
    )


def code(text: str) -> str:
    return f"`{' '.join(inert(text).replace('`', ' ').split())}`"


def code_block(text: str) -> str:
    lines = inert(text).replace("`", "'")
    return f"```\n{lines}```"


def when(timestamp: float) -> str:
    """Write a time such as "in 3 hours", which the reader's own client keeps up to date."""
    return f"<t:{timestamp:.0f}:R>"


def date(timestamp: float) -> str:
    """Write a date and a time, which the reader's own client puts in their time zone."""
    return f"<t:{timestamp:.0f}:f>"


def duration(seconds: float) -> str:
    """Write a length of time in plain words, rounded up, for text that has no Markdown."""
    hours = math.ceil(seconds / clock.HOUR)
    return count(math.ceil(hours / 24), "day") if hours >= 48 else count(hours, "hour")


def channel_link(guild_id: int, channel_id: int) -> str:
    """Unlike a mention, this leads to an archived thread too, and from any server."""
    return f"https://discord.com/channels/{guild_id}/{channel_id}"


def pages(lines: Iterable[str], limit: int = MAX_CONTENT) -> list[str]:
    """Put all of the lines in as few messages as will hold them.

    The last is the fullest, so that the end of a report stays beside its board.
    """
    pieces = [line[at : at + limit] for line in lines for at in range(0, len(line) or 1, limit)]
    found: list[str] = []
    for piece in reversed(pieces):
        if found and len(piece) + 1 + len(found[0]) <= limit:
            found[0] = f"{piece}\n{found[0]}"
        else:
            found.insert(0, piece)
    return [page.strip("\n") for page in found if page.strip()]


class Markdown(Markup):
    gap_after_details = True  # Lines wrap on a phone, and each attack must stand apart.

    def text(self, text: str) -> str:
        return escape(text)

    def strong(self, text: str) -> str:
        return f"**{escape(text)}**"

    def detail(self, line: str) -> str:
        return f"> {line}"

    def heading(self, text: str) -> str:
        return f"__**{escape(text)}**__"

    def fight(self, title: str) -> str:
        return f"⚔ **{escape(title)}**"

    def badged(self, side: Side, line: str) -> str:
        return f"{BADGES[side]} {line}"

    def small(self, line: str) -> str:
        return f"-# {line}"

    def struck(self, line: str) -> str:
        return f"~~{line}~~"


MARKDOWN = Markdown()


def _unlinked(text: str) -> str:
    """Control characters go first, since one could hide a link that Discord would still find."""
    return _LINK_OR_PING.sub(rf"\g<0>{_BREAK}", without_controls(text))
