"""What woods, hills, hedges and walls mean to a unit that stands by them (K12, K18, K21)."""

from enum import StrEnum

from shapely import LineString

from rules.core.table import maps
from rules.core.table.geometry import TOUCH, Block, Edge, Point
from rules.core.table.terrain import Ground, Table, Terrain

OBSTACLES = (Ground.HEDGE, Ground.WALL)
KINDS = (Ground.FOREST, Ground.HILL, Ground.BUILDING, *OBSTACLES)
SHELTER = 1
"""A unit this close to a hedge or wall is behind it."""


class Cover(StrEnum):
    SOFT = "soft cover"
    HARD = "hard cover"


def require_known(table: Table) -> None:
    maps.require_terrain(table, KINDS, "Classic", "K12")


def in_woods(table: Table, block: Block) -> bool:
    return any(wood.holds(block.centre) for wood in table.pieces(Ground.FOREST))


def height(table: Table, block: Block) -> int:
    hills = table.pieces(Ground.HILL)
    return max((hill.level for hill in hills if hill.holds(block.centre)), default=0)


def obstacles_across(table: Table, start: Point, end: Point) -> list[Terrain]:
    line = LineString([start, end])
    return [piece for piece in table.pieces(*OBSTACLES) if piece.shape.intersects(line)]


def defended(table: Table, block: Block, edge: Edge) -> Terrain | None:
    """Find the hedge or wall that lies just outside the middle of one face."""
    middle, outward = block.middle(edge), block.outward(edge)
    near = obstacles_across(table, middle, middle.step(outward, SHELTER))
    inside = middle.step(outward, -TOUCH)
    return next((piece for piece in near if not piece.holds(inside)), None)


def cover(table: Table, shooter: Block, target: Block) -> Cover | None:
    """Give the best cover that a target has against shots from one place."""
    across = obstacles_across(table, shooter.centre, target.centre)
    kinds = {piece.kind for piece in across if piece.shape.distance(target.shape) <= SHELTER}
    if Ground.WALL in kinds:
        return Cover.HARD
    return Cover.SOFT if kinds or in_woods(table, target) else None
