"""What terrain and other units mean for standing, seeing and hiding (G15, G19)."""

from shapely import Polygon

from rules.core.refusals import Illegal
from rules.core.table import sight
from rules.core.table.geometry import Block, Edge, Point
from rules.core.table.terrain import Ground
from rules.regiments.battle import Battle
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Trait

BLOCKS_SIGHT = (Ground.BUILDING, Ground.ROCKS)


def in_cover(battle: Battle, unit: Unit) -> bool:
    if unit.flies:
        return False
    in_forest = any(each.holds(unit.block.centre) for each in battle.table.pieces(Ground.FOREST))
    return in_forest or bool(unit.body.has(Trait.COVER))


def has_room(battle: Battle, unit: Unit, block: Block) -> bool:
    return not battle.around(unit).obstruction(block)


def place_against(
    battle: Battle, unit: Unit, enemy: Unit, edge: Edge, slide: float = 0
) -> Block | None:
    return battle.around(unit).place_against(unit.block, enemy.block, edge, slide)


def screens(battle: Battle, *except_for: Unit) -> tuple[list[Polygon], list[Polygon]]:
    """List what blocks sight outright, and the forests."""
    walls = [piece.shape for piece in battle.table.pieces(*BLOCKS_SIGHT)]
    walls += [other.block.shape for other in battle.on_table(*except_for)]
    return walls, [piece.shape for piece in battle.table.pieces(Ground.FOREST)]


def sight_line(battle: Battle, unit: Unit, target: Unit) -> tuple[Point, Point] | None:
    return sight.clear_line(unit.block, target.block, *screens(battle, unit, target))


def sees(battle: Battle, unit: Unit, target: Unit) -> bool:
    return sight_line(battle, unit, target) is not None


def line_of_fire(battle: Battle, unit: Unit, target: Unit) -> tuple[Point, Point]:
    """Give the line to draw. One from centre to centre could seem to go through a wall."""
    return sight_line(battle, unit, target) or (unit.block.centre, target.block.centre)


def require_sight(battle: Battle, unit: Unit, target: Unit) -> None:
    if not sight.in_front(unit.block, target.block):
        raise Illegal(f"{unit.id} cannot see {target.id}: it is outside the front arc.", "G19")
    if not sees(battle, unit, target):
        raise Illegal(f"{unit.id} cannot see {target.id}: units or terrain are in the way.", "G19")
