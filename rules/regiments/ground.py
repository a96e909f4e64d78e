"""What terrain and other units mean for standing, seeing and hiding (G15, G19)."""

from collections.abc import Iterable

from shapely import Polygon

from rules.core import sight
from rules.core.geometry import Block, Edge, Point
from rules.core.refusals import Illegal
from rules.core.terrain import Ground, Table, Terrain
from rules.regiments.battle import Battle
from rules.regiments.effects import Trait
from rules.regiments.unit import Unit

IMPASSABLE = (Ground.WATER, Ground.BUILDING, Ground.ROCKS)
BLOCKS_SIGHT = (Ground.BUILDING, Ground.ROCKS)

LEAST_CONTACT = 0.5
"""A unit that slides along an enemy's side must keep this much of it."""
_SLIDE_STEP = 0.1


def impassable(table: Table) -> list[Terrain]:
    return table.pieces(*IMPASSABLE)


def obstacles(table: Table, units: Iterable[Unit]) -> list[tuple[str, Polygon]]:
    """The name and shape of all that a unit on foot cannot cross."""
    named = [(unit.id, unit.block.shape) for unit in units]
    return named + [(f"the {piece.kind}", piece.shape) for piece in impassable(table)]


def in_forest(table: Table, point: Point) -> bool:
    return any(forest.holds(point) for forest in table.pieces(Ground.FOREST))


def in_cover(battle: Battle, unit: Unit) -> bool:
    if unit.flies:
        return False
    return bool(unit.body.has(Trait.COVER)) or in_forest(battle.table, unit.block.centre)


def obstruction(table: Table, block: Block, others: Iterable[Unit]) -> str | None:
    """What stops a block from standing somewhere, if anything does."""
    if not table.holds(block):
        return "the table's edge"
    for other in others:
        if block.overlaps(other.block):
            return other.id
    for piece in impassable(table):
        if block.covers(piece.shape):
            return f"the {piece.kind}"
    return None


def has_room(battle: Battle, unit: Unit, block: Block) -> bool:
    return not obstruction(battle.table, block, battle.on_table(unit))


def place_against(
    battle: Battle, unit: Unit, enemy: Unit, edge: Edge, slide: float = 0
) -> Block | None:
    """The clear place flush with an enemy's side that is nearest to `slide` off its middle."""
    widths = unit.block.width, enemy.block.length(edge)
    limit = sum(widths) / 2 - min(LEAST_CONTACT, *widths)
    steps = int(limit / _SLIDE_STEP)
    slides = [min(max(slide, -limit), limit), *(n * _SLIDE_STEP for n in range(-steps, steps + 1))]
    # Of two places as near as each other, take the one on the unit's own side.
    own = unit.block.slide_along(enemy.block, edge)
    slides.sort(key=lambda each: (abs(each - slide), abs(each - own)))
    places = (unit.block.flush_with(enemy.block, edge, each) for each in slides)
    return next((place for place in places if has_room(battle, unit, place)), None)


def screens(battle: Battle, *except_for: Unit) -> tuple[list[Polygon], list[Polygon]]:
    """What blocks sight outright, and the forests."""
    walls = [piece.shape for piece in battle.table.pieces(*BLOCKS_SIGHT)]
    walls += [other.block.shape for other in battle.on_table(*except_for)]
    return walls, [piece.shape for piece in battle.table.pieces(Ground.FOREST)]


def sight_line(battle: Battle, unit: Unit, target: Unit) -> tuple[Point, Point] | None:
    return sight.clear_line(unit.block, target.block, *screens(battle, unit, target))


def sees(battle: Battle, unit: Unit, target: Unit) -> bool:
    return sight_line(battle, unit, target) is not None


def line_of_fire(battle: Battle, unit: Unit, target: Unit) -> tuple[Point, Point]:
    """For the board: a shot drawn from centre to centre could seem to go through a wall."""
    return sight_line(battle, unit, target) or (unit.block.centre, target.block.centre)


def require_sight(battle: Battle, unit: Unit, target: Unit) -> None:
    if not sight.in_front(unit.block, target.block):
        raise Illegal(f"{unit.id} cannot see {target.id}: it is outside the front arc.", "G19")
    if not sees(battle, unit, target):
        raise Illegal(f"{unit.id} cannot see {target.id}: units or terrain are in the way.", "G19")
