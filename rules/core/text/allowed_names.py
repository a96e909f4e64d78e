"""What players may call the things that they bring, so that no name breaks an order or a list."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationInfo

from rules.core.refusals import Malformed
from rules.core.text import pasted
from rules.core.text.names import plain
from rules.core.text.words import quoted

LONGEST_NAME = 40
LONGEST_UNIT_NAME = 24
LONGEST_RULE_NAME = 60
STORED = "stored"
"""A stored pack is validated in this context, since it must open under any later rules."""
_PUNCTUATION = " '’-.&!?·・\u200c"  # The last is part of Persian spelling.
_GRAMMAR = r"\bthen\b|(?<!\S)(?:on|at)(?!\S)"


def army_name(text: str) -> str:
    """An army's name is only ever a title, so it may be almost anything."""
    name = _one_line(text.replace(";", ","))[:LONGEST_NAME].strip()
    if not plain(name):
        raise Malformed("An army's name needs a letter or a digit.")
    return name


def pack_name(text: str) -> str:
    """Check the name of a faction, or of anything in it."""
    name = " ".join(unicodedata.normalize("NFKC", text).split())
    if not plain(name) or len(name) > LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} letters, and {quoted(name)} does not")
    for mark in name:
        if not _is_allowed(mark):
            shown = mark if mark.isprintable() else f"U+{ord(mark):04X}"
            raise ValueError(
                f"{quoted(name)} has {quoted(shown)} in it. "
                "A name is letters, digits, spaces and ' - . & ! ?"
            )
    whole = name.replace(" ", "-") if pasted.has_a_join(name) else name
    phrases = [plain(each) for line in pasted.lines(whole) for each in pasted.phrases(line.text)]
    numeric = pasted.is_figure(name) or pasted.width(name) is not None
    if phrases != [plain(name)] or numeric or re.fullmatch(r"[RB]\d+|\d+x? .*", name, re.I):
        raise ValueError(f"a list would not read {quoted(name)} as one name. Reword it")
    return name


def unit_name(text: str) -> str:
    """Check the name that a player gives to a unit, which a list and an order must both hold."""
    name = " ".join(unicodedata.normalize("NFKC", text).split()).strip(" .\"“”„'‘’")
    if len(plain(name)) < 2 or len(name) > LONGEST_UNIT_NAME:
        raise Malformed(f"A unit's name has 2 to {LONGEST_UNIT_NAME} letters.")
    if not all(map(_is_allowed, name)):
        raise Malformed("A unit's name is letters, digits, spaces and ' - . & ! ?")
    if word := re.search(rf"{_GRAMMAR}|\b[RB]?\d+\b|\bwith\b|\w\.\w\w", name, re.I):
        raise Malformed(f"{quoted(word[0])} would be misread in a unit's name. Reword it.")
    if [pasted.phrases(line.text) for line in pasted.lines(f"A {name}")] != [[f"A {name}"]]:
        raise Malformed(f"A list would not read {quoted(name)} as one name. Reword it.")
    return name


def as_pack_name(text: str) -> str:
    """Respell a name from another program so that a list can hold it, as `A/B (C)` is `A-B C`."""
    name = re.sub(r" ?[/–—] ?", "-", unicodedata.normalize("NFKC", text))
    name = "".join(mark if _is_allowed(mark) else " " for mark in name)
    return " ".join(name.replace(" - ", " ").split())[:LONGEST_NAME].strip()


def rule_name(text: str) -> str:
    """No list or order has to hold a rule's name, or a map's, so it may have any punctuation."""
    if not plain(name := _one_line(text)) or len(name) > LONGEST_RULE_NAME:
        raise ValueError(
            f"a name has 1 to {LONGEST_RULE_NAME} letters, and {quoted(name)} does not"
        )
    return name


def ability_name(text: str) -> str:
    """A unit can go by its id, but an ability's name has to stand in an order."""
    name = pack_name(text)
    if word := re.search(_GRAMMAR, name, re.I):
        raise ValueError(
            f"an order would split {quoted(name)} at {quoted(word[0])}. "
            "Reword it, or use hyphens, as in Call-on-Thunder"
        )
    return name


def _is_allowed(mark: str) -> bool:
    return unicodedata.category(mark)[0] in "LMN" or mark in _PUNCTUATION


def _new_pack_name(text: str, info: ValidationInfo) -> str:
    return text if info.context == STORED else pack_name(text)


def _one_line(text: str) -> str:
    """Put a text on one line, without the backticks that would end a code block."""
    words = unicodedata.normalize("NFC", text).replace("`", "'").split()
    return "".join(mark for mark in " ".join(words) if mark.isprintable())


PackName = Annotated[str, AfterValidator(_new_pack_name)]
RuleName = Annotated[str, AfterValidator(rule_name)]
AbilityName = Annotated[str, AfterValidator(ability_name)]
About = Annotated[str, Field(max_length=200), AfterValidator(_one_line)]
