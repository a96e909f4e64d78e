"""The name of a suggestion holds its value.

After a paste or a change of channel, a client may send the name in place of the value. Reading the
value out of the name needs no memory of what was suggested, and no second look at the battle.
"""

import re

from rules.core.text.names import plain
from rules.core.text.words import clip

LONGEST = 100
"""This is the limit for a name or a value."""
_SHORTEST_LABEL = 10

# No keyboard has these signs, so nothing that a player types is taken for a name.
_DOT, _OPEN, _CLOSE = " \N{DOT OPERATOR} ", " ⟨", "⟩"
_VALUE_FIRST = re.compile(f"(.+?){_DOT}.+")
_VALUE_LAST = re.compile(f".+{_OPEN}(.+){_CLOSE}")


def name_for(label: str, value: str) -> str:
    """Mark off the value where the label begins with it, and otherwise add it at the end."""
    start, rest = label[: len(value)], label[len(value) :]
    room = LONGEST - len(f"{value}{_OPEN}{_CLOSE}")
    if plain(label.replace("_", " ")) == plain(value.replace("_", " ")) or room < _SHORTEST_LABEL:
        return value
    heading = start.casefold() == value.casefold() and rest.startswith((": ", " ("))
    if heading or label.startswith(f"{value} "):
        note = re.sub(r"^\(([^()]*)\)$", r"\1", rest.lstrip(" :·…"))
        return f"{value}{_DOT}{clip(note, room)}"
    return f"{clip(label, room)}{_OPEN}{value}{_CLOSE}"


def value_in(text: str) -> str:
    """Read the value out of a name. Any other text is left as it is."""
    found = _VALUE_LAST.fullmatch(text) or _VALUE_FIRST.fullmatch(text)
    return found[1] if found else text
