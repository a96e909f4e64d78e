"""Discord's Markdown: keeping people's words as plain text, and keeping within its limits."""

import re
from collections.abc import Iterable

from rules.core.report import Markup
from rules.core.sides import Side

MAX_CONTENT = 2000
BADGES = {Side.RED: "🟥", Side.BLUE: "🔵"}
"""The same shapes as the labels on the board."""


def escape(text: str) -> str:
    """Text that shows just as it is, whatever it contains."""
    text = re.sub(r"[\\*_~|`<>\[\]#]|^\s*-", lambda found: _backslashed(found[0]), text, flags=re.M)
    return re.sub(r"@(?=everyone|here)", "@\u200b", text)


def prose(text: str) -> str:
    """Like `escape`, for our own sentences, which put orders between backticks."""
    pieces = re.split(r"(`[^`\n]+`)", text)
    return "".join(piece if index % 2 else escape(piece) for index, piece in enumerate(pieces))


def code(text: str) -> str:
    return f"`{' '.join(text.replace('`', ' ').split())}`"


def when(timestamp: float) -> str:
    """Such as "in 3 hours", kept up to date by the reader's own client."""
    return f"<t:{timestamp:.0f}:R>"


def pages(lines: Iterable[str], limit: int = MAX_CONTENT) -> list[str]:
    """All of the lines, in as few messages as will hold them.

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


MARKDOWN = Markdown()


def _backslashed(found: str) -> str:
    return f"{found[:-1]}\\{found[-1]}"
