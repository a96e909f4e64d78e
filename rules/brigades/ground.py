"""What each kind of terrain does (C8), and the questions that are asked of a table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from rules.brigades.mechanics.table.shapes import SKIN, inner
from rules.brigades.profiles import Kind
from rules.core.refusals import Illegal
from rules.core.table.boxes import Box, box_of, in_box
from rules.core.table.contours import contours
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Ground, Table, Terrain

TABLE = 180, 120
"""A table has this width and depth (C4)."""
LINING = 1
"""A stand this near a wall or a stream is lining it."""

_ALL = frozenset(Kind)
_FOOT = frozenset({Kind.INFANTRY})
_FOOT_AND_GUNS = _FOOT | {Kind.ARTILLERY}
_LEGS = _FOOT | {Kind.CAVALRY, Kind.MONSTER}


@dataclass(frozen=True)
class Effect:
    enters: frozenset[Kind] = frozenset()
    defends: frozenset[Kind] = frozenset()
    dense: bool = False
    obscures: bool = False
    blocks_sight: bool = False
    linear: bool = False
    """It protects only those who line it, against attacks across it."""


EFFECTS = {
    Ground.HILL: Effect(_ALL, _FOOT_AND_GUNS),
    Ground.FOREST: Effect(_FOOT, _FOOT, dense=True, obscures=True),
    Ground.VILLAGE: Effect(_ALL, _FOOT_AND_GUNS, dense=True, obscures=True),
    Ground.MARSH: Effect(_ALL, _FOOT, dense=True),
    Ground.BROKEN: Effect(_ALL, _FOOT, dense=True),
    Ground.SCRUB: Effect(_LEGS),
    Ground.STREAM: Effect(_LEGS, _FOOT, linear=True),
    Ground.HEDGE: Effect(_LEGS, _FOOT_AND_GUNS, linear=True),
    Ground.WALL: Effect(_LEGS, _FOOT_AND_GUNS, linear=True),
    Ground.HIGH_WALL: Effect(_FOOT, _FOOT_AND_GUNS, blocks_sight=True, linear=True),
    Ground.BUILDING: Effect(blocks_sight=True),
    Ground.CLIFF: Effect(blocks_sight=True),
    Ground.WATER: Effect(),
    Ground.BRIDGE: Effect(_ALL),
    Ground.ROAD: Effect(_ALL),
}

Obstacle = tuple[str, BaseGeometry]
"""An obstacle is a name, as a sentence would have it, and a shape."""


def require_known(table: Table) -> None:
    for piece in table.terrain:
        if piece.kind not in EFFECTS:
            raise Illegal(f"Brigades has no rule for {piece.kind}.", "C8")


class Land:
    """A table, with the shapes that the rules keep asking for."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.middle = Point(table.width / 2, table.depth / 2)
        self.pieces = [(piece, piece.shape, EFFECTS[piece.kind]) for piece in table.terrain]
        self._boxes = [(piece, piece.shape.bounds) for piece in table.terrain]
        self._bridges = shapely.union_all([piece.shape for piece in table.pieces(Ground.BRIDGE)])
        self._roads = shapely.union_all([p.shape for p in table.pieces(Ground.ROAD, Ground.BRIDGE)])
        self._closed: dict[tuple[Kind, bool, tuple[Ground, ...]], list[Obstacle]] = {}

    def under(self, shape: BaseGeometry) -> list[Terrain]:
        return [piece for piece in self.near(shape.bounds) if piece.shape.intersects(shape)]

    def near(self, box: Box) -> list[Terrain]:
        """List the terrain that may be in a box."""
        return in_box(self._boxes, box)

    def at(self, point: Point) -> list[Terrain]:
        """List the terrain at a point. A stand is in the terrain that its centre is in."""
        return _at(self, point)

    def level(self, point: Point) -> int:
        return max(
            (piece.level for piece in self.at(point) if piece.kind is Ground.HILL), default=0
        )

    def rises(self, hill: Terrain, stands: Sequence[Block]) -> list[BaseGeometry]:
        """List a hill's foot and contours that no stand reaches, and none looks down on (F9)."""
        levels = [self.level(stand.centre) for stand in stands]
        above = self._above(hill, stands)
        level_with_all = hill.level <= min(levels) and hill.shape in above
        return [] if hill.level < max(levels) or level_with_all else above

    def skylines(self, stand: Block) -> list[BaseGeometry]:
        """List the rising ground that a stand sees onto, and sees no lower ground beyond."""
        level = self.level(stand.centre)
        hills = (hill for hill in self.table.pieces(Ground.HILL) if hill.level >= level)
        return [rise for hill in hills for rise in self._above(hill, [stand])]

    def _above(self, hill: Terrain, stands: Sequence[Block]) -> list[BaseGeometry]:
        climbed = max(_climbed(self, hill, stand) for stand in stands)
        return [hill.shape, *contours(self.table, hill)][climbed:]

    def lined_by(self, stand: Block) -> list[Terrain]:
        return _lined_by(self, stand)

    def dense(self, stands: Iterable[Block]) -> bool:
        return any(_dense(self, stand) for stand in stands)

    def dense_under(self, stands: Iterable[Block]) -> set[Ground]:
        return {kind for stand in stands for kind in _dense(self, stand)}

    def on_road(self, points: Iterable[Point]) -> bool:
        points = list(points)
        line = shapely.LineString(points) if len(points) > 1 else shapely.Point(points[0])
        return bool(self._roads.covers(line))

    def closed(
        self, kind: Kind, column: bool = False, besides: tuple[Ground, ...] = ()
    ) -> list[Obstacle]:
        """List the ground that a kind of troops cannot enter. Roads open it to a column."""
        if (key := (kind, column, besides)) not in self._closed:
            way = self._roads if column else self._bridges
            shut = [
                (piece, shape - way)
                for piece, shape, effect in self.pieces
                if kind not in effect.enters and piece.kind not in besides
            ]
            self._closed[key] = [(f"the {p.kind}", s) for p, s in shut if not s.is_empty]
        return self._closed[key]

    def no_landing(self) -> list[Obstacle]:
        """List the ground that a flyer cannot land on (C44)."""
        woods = [("the forest", piece.shape) for piece in self.table.pieces(Ground.FOREST)]
        return [*self.closed(Kind.INFANTRY), *woods]

    def holds(self, stand: Block) -> bool:
        if self.table.margin(stand.centre) >= stand.radius:
            return True
        return all(self.table.margin(corner) >= -SKIN for corner in stand.corners)


@lru_cache(maxsize=32)
def land_of(table: Table) -> Land:
    return Land(table)


@lru_cache(maxsize=4096)
def _at(land: Land, point: Point) -> list[Terrain]:
    return [piece for piece in land.near((*point, *point)) if piece.holds(point)]


@lru_cache(maxsize=4096)
def _climbed(land: Land, hill: Terrain, stand: Block) -> int:
    """Count the lines of a hill that a stand has reached, from its foot up to its crest."""
    if not hill.shape.intersects(body := inner(stand)):
        return 0
    return 1 + sum(contour.intersects(body) for contour in contours(land.table, hill))


@lru_cache(maxsize=4096)
def _dense(land: Land, stand: Block) -> list[Ground]:
    near = (piece for piece in land.near(box_of(stand.corners)) if EFFECTS[piece.kind].dense)
    return [piece.kind for piece in near if piece.shape.intersects(inner(stand))]


@lru_cache(maxsize=4096)
def _lined_by(land: Land, stand: Block) -> list[Terrain]:
    near = (each for each in land.near(box_of(stand.corners, LINING)) if EFFECTS[each.kind].linear)
    return [piece for piece in near if piece.shape.distance(stand.shape) <= LINING]
