"""The changes that players can agree to make to a battle, and how they are written."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.core.orders import grammar
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.table.geometry import Edge, Point
from rules.core.text.words import listing, number, quoted

MOST_CHANGES = 8
PLACES = 2
"""Numbers are kept to this many decimals, so that a change reads back as it was written."""
WAYS = {"forward": 0, "right": 90, "back": 180, "left": 270}
EXAMPLES = {
    "move": ("move R1 to 20,12 facing 90", "move R1 back 3", "move R1 against B2 rear"),
    "turn": ("turn R1 left 45", "turn R1 to 180"),
    "wound": ("wound R1 3", "wound R1 commander 1"),
    "heal": ("heal R1 2",),
    "remove": ("remove R1",),
    "restore": ("restore R1", "restore R1 at 20,12 facing 0"),
    "score": ("score red +50", "score blue -1"),
}


@dataclass(frozen=True)
class UnitChange:
    unit: str


@dataclass(frozen=True)
class MoveTo(UnitChange):
    at: Point
    facing: float | None

    def __str__(self) -> str:
        return f"move {self.unit} to {_place(self.at, self.facing)}"


@dataclass(frozen=True)
class MoveBy(UnitChange):
    way: str
    distance: float

    def __str__(self) -> str:
        return f"move {self.unit} {self.way} {number(self.distance, PLACES)}"


@dataclass(frozen=True)
class MoveAgainst(UnitChange):
    enemy: str
    edge: Edge | None
    """With none named, it is the side that the unit is already on."""

    def __str__(self) -> str:
        return f"move {self.unit} against {self.enemy} {self.edge or ''}".strip()


@dataclass(frozen=True)
class Turn(UnitChange):
    way: str
    """This is "left" or "right" for a turn by so many degrees, or "to" for a facing."""
    degrees: float

    def __str__(self) -> str:
        return f"turn {self.unit} {self.way} {number(self.degrees, PLACES)}"


@dataclass(frozen=True)
class Wound(UnitChange):
    wounds: int
    commander: bool

    def __str__(self) -> str:
        return f"wound {self.unit} {'commander ' if self.commander else ''}{self.wounds}"


@dataclass(frozen=True)
class Heal(UnitChange):
    wounds: int

    def __str__(self) -> str:
        return f"heal {self.unit} {self.wounds}"


class Remove(UnitChange):
    def __str__(self) -> str:
        return f"remove {self.unit}"


@dataclass(frozen=True)
class Restore(UnitChange):
    at: Point | None
    facing: float | None

    def __str__(self) -> str:
        return f"restore {self.unit}" + (f" at {_place(self.at, self.facing)}" if self.at else "")


@dataclass(frozen=True)
class Score:
    side: Side
    points: int

    def __str__(self) -> str:
        return f"score {self.side} {self.points:+}"


Change = MoveTo | MoveBy | MoveAgainst | Turn | Wound | Heal | Remove | Restore | Score

_NUMBER = r"(?:[0-9]{1,3}(?:\.[0-9]+)?|\.[0-9]+)"
_LENGTH = r"""(?: ?(?:"|in|inch|inches|cm))?"""
_DEGREES = r"(?: ?(?:°|deg|degrees))?"
_FACING = rf"facing (?P<facing>{_NUMBER}){_DEGREES}"
_PARTS = {
    "unit": r"(?P<unit>[^;]+?)",
    "place": rf"(?P<x>{_NUMBER}) ?, ?(?P<y>{_NUMBER})(?:,? {_FACING})?",
    "distance": rf"(?:by )?(?P<n>{_NUMBER}){_LENGTH}",
    "angle": rf"(?:by )?(?P<n>{_NUMBER}){_DEGREES}",
    "wounds": r"(?:by |for )?(?P<n>[1-9][0-9]{0,2})(?: (?:wounds?|hits?|damage))?",
}
_EDGES = {edge.split()[0]: edge for edge in Edge}
_FORMS: dict[str, Callable[[re.Match[str]], Change]] = {
    "move {unit} to {place}": lambda m: MoveTo(m["unit"], _point(m), _facing(m)),
    "move {unit} (?P<way>forward|back|left|right)(?:s|wards?)? {distance}": lambda m: MoveBy(
        m["unit"], m["way"], _rounded(m["n"])
    ),
    "move {unit} against (?P<enemy>.+?)(?:(?:'s)? (?P<edge>front|rear|left|right)(?: flank)?)?": (
        lambda m: MoveAgainst(m["unit"], m["enemy"], _EDGES.get(m["edge"]))
    ),
    "turn {unit} (?P<way>left|right|to) {angle}": lambda m: Turn(
        m["unit"], m["way"], _rounded(m["n"])
    ),
    "wound {unit}(?P<commander>(?:'s)? commander)? {wounds}": lambda m: Wound(
        m["unit"], int(m["n"]), bool(m["commander"])
    ),
    "heal {unit} {wounds}": lambda m: Heal(m["unit"], int(m["n"])),
    "remove {unit}": lambda m: Remove(m["unit"]),
    "restore {unit}(?: (?:at|to) {place})?": lambda m: Restore(
        m["unit"], _point(m) if m["x"] else None, _facing(m)
    ),
    "score (?P<side>red|blue) (?P<sign>[-+]) ?(?P<n>[1-9][0-9]{{0,3}})(?: points?| vp)?": (
        lambda m: Score(Side(m["side"]), int(m["sign"] + m["n"]))
    ),
}


def parse(text: str) -> list[Change]:
    """Read changes that have semicolons between them. Their units are as the player named them."""
    clauses = [each.strip(" .") for each in grammar.tidy(text).split(";") if each.strip(" .")]
    if len(clauses) > MOST_CHANGES:
        raise Malformed(f"An adjustment has at most {MOST_CHANGES} changes.")
    return [_read(clause) for clause in clauses or [""]]


def _read(clause: str) -> Change:
    # An order starts with its unit, so players will write `R1 wound 3` here too.
    clause = re.sub(rf"^([rb][0-9]+) ({'|'.join(EXAMPLES)})\b", r"\2 \1", clause)
    for form, make in _FORMS.items():
        if match := re.fullmatch(form.format_map(_PARTS), clause):
            return make(match)
    usual = [examples[0] for examples in EXAMPLES.values()]
    examples = listing((f"`{each}`" for each in EXAMPLES.get(clause.split(" ")[0], usual)), "or")
    raise Malformed(f"I cannot read {quoted(clause)} as a change. Write it like {examples}.")


def _rounded(written: str) -> float:
    return round(float(written), PLACES)


def _point(match: re.Match[str]) -> Point:
    return Point(_rounded(match["x"]), _rounded(match["y"]))


def _facing(match: re.Match[str]) -> float | None:
    return _rounded(match["facing"]) if match["facing"] else None


def _place(at: Point, facing: float | None) -> str:
    turned = "" if facing is None else f" facing {number(facing, PLACES)}"
    return f"{number(at.x, PLACES)},{number(at.y, PLACES)}{turned}"
