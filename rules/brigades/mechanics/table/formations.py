"""The shapes that a player can name for a unit, and where each puts its stands (C3)."""

from collections.abc import Sequence
from itertools import combinations

from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint, Formation, arrayed
from rules.brigades.mechanics.table.layout import Layout
from rules.brigades.unit import Unit
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Point
from rules.core.text.words import count, number

REGULAR = Formation.LINE, Formation.COLUMN
IRREGULAR = "block", "wedge", "echelon left", "echelon right", "hook left", "hook right"
"""A plain `irregular` means the first of these that a unit can form."""
_LEAST_STANDS = {"block": 3, "wedge": 3, "hook": 3, "echelon": 2, "irregular": 2}
_WAYS = {"left": -1, "right": 1}


def open_to(unit: Unit) -> list[str]:
    """List the irregular shapes that a unit has enough stands for."""
    stands = 0 if unit.is_wagon else len(unit.roles)
    return [shape for shape in IRREGULAR if stands >= _LEAST_STANDS[shape.split()[0]]]


def laid_out(layout: Layout, unit: Unit, shape: str, front: Point, facing: float) -> Footprint:
    """Lay a unit out in a shape, from the middle of its front."""
    if shape in REGULAR:
        return arrayed(front, facing, unit.size, len(unit.roles), Formation(shape))
    name, _, side = shape.partition(" ")
    _require_stands(unit, _LEAST_STANDS[name], f"`{shape}`")
    if name == Formation.IRREGULAR:
        name = open_to(unit)[0].split()[0]
    width, depth = unit.size
    frame = Block(front, facing % 360, width, depth)
    way = _WAYS.get(side) or layout.outward(frame)
    return Footprint(
        tuple(
            frame.at(frame.point(way * across, -back), facing + way * turn)
            for across, back, turn in _places(name, len(unit.roles), width, depth)
        )
    )


def placed(unit: Unit, places: Sequence[tuple[Point, float | None]], facing: float) -> Footprint:
    """Put each stand where a player says. One with no facing of its own has the unit's."""
    _require_stands(unit, 1, "`form at`")
    if len(places) != len(unit.roles):
        has, given = count(len(unit.roles), "stand"), count(len(places), "point")
        raise Illegal(f"{unit.id} has {has}, and that is {given}. Give the centre of each.", "C3")
    stands = (Block(at, facing if own is None else own % 360, *unit.size) for at, own in places)
    footprint, (width, depth) = Footprint(tuple(stands)), map(number, unit.size)
    size = f"Each is {width} cm wide and {depth} deep."
    if any(shapes.overlapping(*pair) for pair in combinations(footprint.stands, 2)):
        raise Illegal(f"Two stands of {unit.id} would overlap. {size}", "C2")
    if not footprint.whole:
        raise Illegal(f"The stands of {unit.id} must touch, if only by a corner. {size}", "C2")
    return footprint


def _require_stands(unit: Unit, least: int, what: str) -> None:
    if unit.is_wagon:
        raise Illegal(f"{unit} is a wagon, which forms only a column or a laager.", "C58")
    if (has := len(unit.roles)) < least:
        raise Illegal(f"{what} takes {least} stands or more, and {unit.id} has {has}.", "C3")


def _places(name: str, stands: int, width: float, depth: float) -> list[tuple[float, float, int]]:
    """Say how far to one side of the front each stand is, how far behind it, and how turned."""

    def rank(
        files: int, behind: float, centred_as: int | None = None
    ) -> list[tuple[float, float, int]]:
        middle = ((centred_as or files) - 1) / 2
        return [((file - middle) * width, (behind + 0.5) * depth, 0) for file in range(files)]

    match name:
        case "block":
            files = (stands + 1) // 2
            return [*rank(files, 0), *rank(stands - files, 1, centred_as=files)]
        case "wedge":
            return [*rank(1, 0), *rank(2, 1), *rank(stands - 3, 2)]
        case "echelon":
            return [rank(stands, file / 2)[file] for file in range(stands)]
    return [*rank(stands - 1, 0), (((stands - 1) * width + depth) / 2, width / 2, 90)]
