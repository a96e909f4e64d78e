"""The words in which a player gives a unit's formation."""

import re
from dataclasses import dataclass

from rules.core.orders import grammar
from rules.core.orders.steps import Step, written
from rules.core.table.geometry import Point

SHAPE = (
    r"(?:an? )?(?P<shape>line|column|laager|irregular|block|wedge"
    r"|(?:echelon|hook)(?: left| right)?|(?:left|right) (?:echelon|hook))(?: formation)?"
)
_PLACE = r"(?P<at>\(?-?[0-9.]+ ?, ?-?[0-9.]+\)?)(?: facing (?P<facing>[^ ,]+))?(?:,? (?:and )?|$)"


@dataclass(frozen=True)
class Form(Step):
    shape: str

    def __str__(self) -> str:
        return f"form {self.shape}"


@dataclass(frozen=True)
class FormAt(Form):
    """A formation that is given stand by stand."""

    places: tuple[tuple[Point, float | None], ...]

    def __str__(self) -> str:
        aims = ("" if facing is None else f" facing {written(facing)}" for _, facing in self.places)
        spots = (written(at) + aim for (at, _), aim in zip(self.places, aims, strict=True))
        return f"form at {' '.join(spots)}"


def shape_in(found: re.Match[str]) -> str:
    """Give the shape that `SHAPE` has found, with any side after its name."""
    return " ".join(sorted(found["shape"].split(), key=lambda word: word in ("left", "right")))


def read_form(rest: str) -> Form | None:
    if found := re.fullmatch(rf"(?:up )?(?:in |into )?{SHAPE}", rest):
        return Form(shape_in(found))
    return _stand_by_stand(rest.removeprefix("at ")) if rest.startswith("at ") else None


def _stand_by_stand(rest: str) -> FormAt | None:
    """A facing is for all the points before it that have none."""
    places: list[tuple[Point, float | None]] = []
    while found := re.match(_PLACE, rest):
        at, facing = grammar.point(found["at"]), grammar.facing(found["facing"] or "")
        if not at or (found["facing"] and facing is None):
            return None
        places = [(each, facing if own is None else own) for each, own in (*places, (at, None))]
        rest = rest[found.end() :]
    return None if rest or not places else FormAt("irregular", tuple(places))
