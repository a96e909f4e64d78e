"""The table and what stands on it. Each ruleset says what the terrain does."""

import math
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

import shapely
from pydantic import Field, field_validator
from shapely import Polygon

from rules.core.table.boxes import box_of, box_of_line, in_box
from rules.core.table.geometry import HAIR, Block, Point, line
from rules.core.text.data_files import Data
from rules.core.text.reused import Reused

_FURTHEST = 1000


class Ground(StrEnum):
    FOREST = "forest"
    WATER = "water"
    BUILDING = "building"
    ROCKS = "rocks"
    HILL = "hill"
    CLIFF = "cliff"
    VILLAGE = "village"
    RUINS = "ruins"
    MARSH = "marsh"
    BROKEN = "broken ground"
    SCRUB = "scrub"
    STREAM = "stream"
    HEDGE = "hedge"
    WALL = "wall"
    HIGH_WALL = "high wall"
    ROAD = "road"
    BRIDGE = "bridge"


class Theme(StrEnum):
    """How a table looks. It changes no rule."""

    FANTASY = "fantasy"
    SCIENCE_FICTION = "science fiction"


class Measure(StrEnum):
    """What a table's lengths are in."""

    INCHES = "in"
    CENTIMETRES = "cm"


class Terrain(Data):
    kind: Ground
    outline: tuple[Point, ...] = Field(min_length=3, max_length=40)
    level: int = Field(default=1, ge=1, le=9)
    """The level is a hill's height. A higher hill may stand on a lower one."""

    @field_validator("outline")
    @classmethod
    def _is_simple(cls, outline: tuple[Point, ...]) -> tuple[Point, ...]:
        return _checked(outline)

    def __hash__(self) -> int:
        return hash(self.outline[:2])

    @property
    def shape(self) -> Polygon:
        return _polygon(self.outline)

    def holds(self, point: Point) -> bool:
        (x, y), (left, bottom, right, top) = point, _box(self.outline)
        near = left <= x <= right and bottom <= y <= top
        return near and bool(shapely.intersects_xy(self.shape, x, y))


class Table(Reused):
    """A map: the table's size, its terrain, and where its objective markers stand."""

    name: str
    width: float = Field(gt=0)
    depth: float = Field(gt=0)
    terrain: tuple[Terrain, ...] = ()
    objectives: tuple[Point, ...] = ()
    theme: Theme = Theme.FANTASY
    measure: Measure = Measure.INCHES

    def __hash__(self) -> int:
        """Many caches are keyed by a table, and hashing all of its terrain is slow."""
        return hash((self.name, self.terrain[:1]))

    def holds(self, block: Block) -> bool:
        well_inside = self.margin(block.centre) >= block.radius
        return well_inside or all(self.margin(corner) >= -HAIR for corner in block.corners)

    def margin(self, point: Point) -> float:
        """Say how far inside the nearest edge a point is."""
        return min(point.x, point.y, self.width - point.x, self.depth - point.y)

    def nearest_inside(self, point: Point) -> Point:
        return Point(min(max(point.x, 0), self.width), min(max(point.y, 0), self.depth))

    def way_out(self, point: Point, home: float = 180) -> float:
        """Give the heading to the nearest edge. A tie goes to `home`, and then to a long edge."""
        edges = {180: point.y, 0: self.depth - point.y, 270: point.x, 90: self.width - point.x}
        return min(edges, key=lambda heading: (round(edges[heading], 3), heading != home))

    def room_ahead(self, block: Block) -> float:
        """Say how far a block can advance before a corner goes over an edge."""
        dx, dy = Point(0, 0).step(block.facing, 1)
        limits = [
            ((size if speed > 0 else 0) - at) / speed
            for corner in block.corners
            for at, speed, size in ((corner.x, dx, self.width), (corner.y, dy, self.depth))
            if abs(speed) > HAIR / 100
        ]
        return max(min(limits), 0)

    def stretches(self, kind: Ground, start: Point, end: Point) -> list[tuple[float, float]]:
        """List each part of a line that lies in a kind of ground, as distances from its start."""
        boxed = ((piece, _box(piece.outline)) for piece in self.pieces(kind))
        near = in_box(boxed, box_of_line(start, end, 0))
        met = [piece.shape for piece in near if piece.shape.intersects(line(start, end))]
        parts = shapely.get_parts(line(start, end) & shapely.union_all(met)) if met else ()
        alongs = ([math.dist(start, xy) for xy in shapely.get_coordinates(p)] for p in parts)
        return [(min(along), max(along)) for along in alongs if along]

    def pieces(self, *kinds: Ground) -> list[Terrain]:
        return [piece for piece in self.terrain if piece.kind in kinds]


def length_within(stretches: Iterable[tuple[float, float]], distance: float) -> float:
    """Say how much of some stretches of a line comes before a distance along it."""
    return sum(max(min(end, distance) - start, 0) for start, end in stretches)


@lru_cache(maxsize=512)
def _checked(outline: tuple[Point, ...]) -> tuple[Point, ...]:
    """Check an outline once. Every snapshot repeats it, and gets this same object back."""
    if any(abs(value) > _FURTHEST for point in outline for value in point):
        raise ValueError("an outline must be on or near the table")
    if not _polygon(outline).is_valid:
        raise ValueError("an outline must enclose some ground and not cross itself")
    return outline


_box = lru_cache(maxsize=512)(box_of)


@lru_cache(maxsize=512)
def _polygon(outline: tuple[Point, ...]) -> Polygon:
    return Polygon(outline)
