"""A cursor over typed text, which hides the differences between keyboards."""

import re
import unicodedata

from rules.core.refusals import Illegal
from rules.core.text.words import quoted
from rules.notation.limits import MAX_NUMBER

_LOOKALIKES = {
    **dict.fromkeys("−–—‐‑➖", "-"),
    **dict.fromkeys("×✕✖∗", "*"),
    **dict.fromkeys("⇒⟶➔➜➡", "→"),
    "➕": "+",
    "⩾": "≥",
    "⩽": "≤",
}
_SPACE = re.compile(r"[\s\u200b\u2060\ufeff]+")
_FULL_WIDTH_OFFSET = ord("！") - ord("!")


class Scanner:
    """Patterns see lower case, ASCII digits and single spaces; `typed` has the player's own text.

    There is no separate list of tokens, because what "4+" is depends on where it stands.
    """

    def __init__(self, text: str) -> None:
        self.typed = _SPACE.sub(" ", text).strip()
        self.text = "".join(map(_plain, self.typed))
        self.at = 0

    def peek(self, pattern: str) -> re.Match[str] | None:
        """Match what comes next, after any space."""
        start = self.at + self.text.startswith(" ", self.at)
        return re.compile(pattern).match(self.text, start)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.at = found.end()
        return found

    @property
    def rest(self) -> str:
        """Give what is still to be read, as it was typed."""
        return self.typed[self.at :].strip()


def whole(digits: str) -> int:
    if int(digits) > MAX_NUMBER:
        raise Illegal(f"{quoted(digits, 12)} is too big: numbers go up to {MAX_NUMBER:,}.")
    return int(digits)


def _plain(character: str) -> str:
    """Replace a character with exactly one, so that places in the plain and typed texts agree."""
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if "！" <= character <= "～":
        character = chr(ord(character) - _FULL_WIDTH_OFFSET)
    return character.lower() if character.isascii() else _LOOKALIKES.get(character, character)
