"""Points and rectangles on a gridless table.

Positions are measured from the bottom-left corner, and a facing is in degrees clockwise from up.
"""

import cmath
import math
from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.text.words import number

HAIR = 0.001
"""Lengths that differ by less than this are equal: it absorbs floating-point error."""
TOUCH = 0.02
"""Shapes closer than this touch."""


def to_millionths(length: float) -> float:
    """Drop a length's floating-point error. This is four times as quick as `round(length, 6)`."""
    return round(length * 1e6) / 1e6


class Point(NamedTuple):
    x: float
    y: float

    def step(self, heading: float, distance: float) -> "Point":
        (x, y), (sin, cos) = self, _sin_cos(heading)
        return Point(to_millionths(x + sin * distance), to_millionths(y + cos * distance))

    def rounded(self, places: int = 1) -> "Point":
        """Round a point, so that an order can print it in full and stay short."""
        return Point(round(self.x, places) + 0.0, round(self.y, places) + 0.0)

    def distance_to(self, other: "Point") -> float:
        return math.dist(self, other)

    def bearing_to(self, other: "Point") -> float:
        return math.degrees(math.atan2(other.x - self.x, other.y - self.y)) % 360

    def midway_to(self, other: "Point") -> "Point":
        return Point((self.x + other.x) / 2, (self.y + other.y) / 2)

    def __str__(self) -> str:
        return f"{number(self.x)},{number(self.y)}"


def turn_between(facing: float, heading: float) -> float:
    """Give the shorter pivot from one direction to another. A positive one is to the right."""
    return 180 - (facing - heading + 180) % 360


class Edge(StrEnum):
    FRONT = "front"
    RIGHT = "right flank"
    REAR = "rear"
    LEFT = "left flank"

    @property
    def angle(self) -> int:
        """Give the direction in which this edge looks, in degrees from the block's facing."""
        return _ANGLES[self]

    @property
    def opposite(self) -> "Edge":
        return list(Edge)[(self.angle // 90 + 2) % 4]

    @property
    def is_flank(self) -> bool:
        return _ANGLES[self] % 180 == 90


_ANGLES = {edge: 90 * index for index, edge in enumerate(Edge)}


class Block(NamedTuple):
    """A rectangle with a front: the footprint of a ranked unit or a stand.

    It is a tuple because tuples are quick to make and to hash, and blocks key many caches.
    """

    centre: Point
    facing: float
    width: float
    depth: float

    def at(self, centre: Point, facing: float | None = None) -> "Block":
        facing = self.facing if facing is None else to_millionths(facing) % 360
        return Block(centre, facing, self.width, self.depth)

    def advanced(self, distance: float) -> "Block":
        return self.at(self.centre.step(self.facing, distance))

    def pivoted(self, degrees: float) -> "Block":
        return self.at(self.centre, self.facing + degrees)

    def resized(self, width: float, depth: float) -> "Block":
        """Change the block's size, and keep the middle of its front edge where it was."""
        centre = self.centre.step(self.facing, (self.depth - depth) / 2)
        return Block(centre, self.facing, width, depth)

    def shrunk(self, inset: float) -> "Block":
        width, depth = max(self.width - 2 * inset, 0), max(self.depth - 2 * inset, 0)
        return Block(self.centre, self.facing, width, depth)

    def strip_ahead(self, distance: float) -> "Block":
        """Give the new ground that an advance would cover."""
        centre = self.centre.step(self.facing, (self.depth + distance) / 2)
        return Block(centre, self.facing, self.width, distance)

    def point(self, right: float, ahead: float) -> Point:
        """Turn a place that is measured from this block's centre into a point on the table."""
        sin, cos = _sin_cos(self.facing)
        x, y = self.centre
        return Point(x + right * cos + ahead * sin, y - right * sin + ahead * cos)

    def locate(self, point: Point) -> tuple[float, float]:
        """Say how far right of this block's centre a point lies, and how far ahead of it."""
        sin, cos = _sin_cos(self.facing)
        dx, dy = point.x - self.centre.x, point.y - self.centre.y
        return dx * cos - dy * sin, dx * sin + dy * cos

    @property
    def corners(self) -> tuple[Point, ...]:
        """List the corners clockwise, starting at the front left."""
        return _corner_points(self)

    @property
    def radius(self) -> float:
        return math.hypot(self.width, self.depth) / 2

    @property
    def shape(self) -> Polygon:
        return _polygon(self, 0)

    def outward(self, edge: Edge) -> float:
        return (self.facing + edge.angle) % 360

    def length(self, edge: Edge) -> float:
        return self.depth if edge.is_flank else self.width

    def middle(self, edge: Edge) -> Point:
        return self.centre.step(
            self.outward(edge), (self.width if edge.is_flank else self.depth) / 2
        )

    def arc_of(self, point: Point) -> Edge:
        """Say which of the four arcs, drawn at 45° from the corners, holds a point.

        A point on a dividing line is in the front or rear arc.
        """
        right, ahead = self.locate(point)
        if abs(ahead) - self.depth / 2 >= abs(right) - self.width / 2 - HAIR:
            return Edge.FRONT if ahead >= 0 else Edge.REAR
        return Edge.RIGHT if right > 0 else Edge.LEFT

    def flush_with(self, other: "Block", edge: Edge, slide: float = 0) -> "Block":
        """Put this block's front against an edge of another, `slide` away from its middle."""
        outward = other.outward(edge)
        centre = other.middle(edge).step(outward, self.depth / 2).step(outward + 90, slide)
        return self.at(centre, outward + 180)

    def slide_along(self, other: "Block", edge: Edge) -> float:
        """Give the `slide` of `flush_with` for this block as it stands now."""
        return other.at(other.centre, other.outward(edge)).locate(self.centre)[0]

    def distance_to(self, point: Point) -> float:
        """Measure from the nearest part of this block to a point."""
        return self._away(complex(*self.locate(point)))

    def locate_corners(self, other: "Block") -> list[tuple[float, float]]:
        """Give each corner of another block as `locate` would."""
        return [(corner.real, corner.imag) for corner in _corners(*self._sees(other))]

    def gap(self, other: "Block") -> float:
        """Measure between the nearest points of two blocks."""
        theirs, ours = self._sees(other), other._sees(self)
        if self._clearance(*theirs) <= 0 and other._clearance(*ours) <= 0:
            return 0.0
        return min(*map(self._away, _corners(*theirs)), *map(other._away, _corners(*ours)))

    def within(self, distance: float, other: "Block") -> bool:
        """Say whether the gap is at most a distance. It is cheap for blocks that are far apart."""
        if self._beyond(distance, other):
            return False
        return self._clearance(*self._sees(other)) <= distance and self.gap(other) <= distance

    def overlaps(self, other: "Block") -> bool:
        """Say whether two blocks overlap, which is more than touching.

        A grazed corner gives the same answer from either block.
        """
        if self._beyond(0, other) or (clearance := self._clearance(*self._sees(other))) > -HAIR:
            return False
        graze = HAIR * sum(map(abs, _sin_cos(self.facing - other.facing)))
        return max(clearance, other._clearance(*other._sees(self))) <= -graze

    def covers(self, shape: BaseGeometry) -> bool:
        """Say whether any part of a shape is under this block. Touching is not covering."""
        return bool(_polygon(self, HAIR).intersects(shape))

    def _beyond(self, distance: float, other: "Block") -> bool:
        """Say whether the gap is surely more than a distance, however the two are turned."""
        radii = (math.hypot(self.width, self.depth) + math.hypot(other.width, other.depth)) / 2
        return math.dist(self.centre, other.centre) > distance + radii + HAIR

    # Blocks measure to each other by plain arithmetic, which is far quicker than making polygons.
    # A place here is the complex right + i·ahead, from this block's centre.

    def _sees(self, other: "Block") -> tuple[complex, complex, complex]:
        """Give another block's centre, and the vectors from there to its right edge and front."""
        (x, y), (other_x, other_y) = self.centre, other.centre
        centre = complex(other_x - x, other_y - y) * cmath.rect(1, math.radians(self.facing))
        half = cmath.rect(0.5, math.radians(self.facing - other.facing))
        return centre, half * other.width, half * other.depth * 1j

    def _clearance(self, centre: complex, right: complex, ahead: complex) -> float:
        """Say how far beyond one of this block's edges the whole of another lies."""
        return max(
            abs(centre.real) - abs(right.real) - abs(ahead.real) - self.width / 2,
            abs(centre.imag) - abs(right.imag) - abs(ahead.imag) - self.depth / 2,
        )

    def _away(self, place: complex) -> float:
        across, along = abs(place.real) - self.width / 2, abs(place.imag) - self.depth / 2
        return math.hypot(across if across > 0 else 0, along if along > 0 else 0)


def _corners(centre: complex, right: complex, ahead: complex) -> tuple[complex, ...]:
    front, rear = centre + ahead, centre - ahead
    return front - right, front + right, rear + right, rear - right


@lru_cache(maxsize=2048)
def _corner_points(block: Block) -> tuple[Point, ...]:
    (x, y), facing, width, depth = block
    (sin, cos), w, d = _sin_cos(facing), width / 2, depth / 2
    return (
        Point(x - w * cos + d * sin, y + w * sin + d * cos),
        Point(x + w * cos + d * sin, y - w * sin + d * cos),
        Point(x + w * cos - d * sin, y - w * sin - d * cos),
        Point(x - w * cos - d * sin, y + w * sin - d * cos),
    )


@lru_cache(maxsize=1024)
def _sin_cos(degrees: float) -> tuple[float, float]:
    angle = math.radians(degrees)
    return math.sin(angle), math.cos(angle)


@lru_cache(maxsize=4096)
def _polygon(block: Block, inset: float) -> Polygon:
    polygon: Polygon = shapely.polygons((block.shrunk(inset) if inset else block).corners)
    return polygon


def furthest(allowed: Callable[[float], bool], limit: float, stride: float = 0.25) -> float | None:
    """Find the greatest distance up to `limit` that is allowed, or None if not even 0 is.

    It looks back from the limit a stride at a time, so it may miss a narrower opening.
    """
    good = bad = limit
    while not allowed(good):
        if good <= 0:
            return None
        good, bad = max(good - stride, 0), good
    while bad - good > HAIR / 4:
        middle = (good + bad) / 2
        good, bad = (middle, bad) if allowed(middle) else (good, middle)
    return good
