"""Reads the stats of an army file, which are written as a book prints them."""

import re
from dataclasses import dataclass

from rules.core.refusals import Malformed
from rules.core.text import spreadsheets
from rules.core.text.words import quoted

_FIXED_SHOTS = r"\+?(\d{1,2})(?: ?\+ ?b(?:ounce)?| per stand)?"
_VARYING = r"\d?d\d(?:\+\d)?|\d{1,2}(?:-\d{1,2})+|\+\d\(\+\d\)"


@dataclass(frozen=True)
class Attacks:
    melee: int = 0
    shots: int = 0
    vary: bool = False
    """They are rolled or depend on the range, so a rule has to set them."""


def attacks(printed: str | None) -> Attacks:
    """Read `3`, `+2`, `3/1` or `1/2+bounce`. A `D6` counts as no attack, or as one shot."""
    if is_blank(printed):
        return Attacks()
    melee, _, shots = (part.strip() for part in str(printed).lower().partition("/"))
    fixed = [re.fullmatch(_FIXED_SHOTS, part or "0") for part in (melee, shots)]
    for part, found in zip((melee, shots), fixed, strict=True):
        if not found and not re.fullmatch(_VARYING, part):
            raise Malformed(f"attack: write `3` or `3/1`, not {quoted(str(printed))}.")
    return Attacks(
        int(fixed[0][1]) if fixed[0] else 0, int(fixed[1][1]) if fixed[1] else 1, not all(fixed)
    )


def armour(printed: str | None) -> int | None:
    """A wagon's `4+/-` gives the Armour that it starts with."""
    first = (printed or "").partition("/")[0].strip()
    return None if is_blank(first) else number("armour", first, r"\+?") or None


def reach(printed: str | None) -> int | None:
    return None if is_blank(printed) else number("range", str(printed), " ?(?:cm)?") or None


def spell_reach(printed: str | None) -> int | None:
    """A spell's range may be words, such as `touching`."""
    if re.search(r'\d ?(?:"|in\b|inch)', printed or ""):
        raise Malformed(f"range: {quoted(str(printed))} is not in centimetres.")
    found = re.search(r"\d{1,3}", printed or "")
    return int(found[0]) if found else None


def number(key: str, printed: str, ending: str = "") -> int:
    if found := re.fullmatch(rf"([-+]?\d{{1,5}}){ending}", printed, re.I):
        return int(found[1])
    raise Malformed(f"{key}: I cannot read {quoted(printed)} as a number.")


def is_blank(printed: str | None) -> bool:
    return (printed or "").lower() in spreadsheets.NOTHING
