"""Points and rectangles on a gridless table.

Positions are measured from the bottom-left corner, and a facing is in degrees clockwise from up.
"""

import math
import struct
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, cast

import shapely
from shapely import LineString, Polygon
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
        return self._nearest_of((point,))

    def locate_corners(self, other: "Block") -> list[tuple[float, float]]:
        """Give each corner of another block as `locate` would."""
        return list(map(self.locate, other.corners))

    def gap(self, other: "Block") -> float:
        """Measure between the nearest points of two blocks."""
        if _clearance(self, other) <= 0 and _clearance(other, self) <= 0:
            return 0.0
        return min(self._nearest_of(other.corners), other._nearest_of(self.corners))

    def within(self, distance: float, other: "Block") -> bool:
        """Say whether the gap is at most a distance. It is cheap for blocks that are far apart."""
        if self._beyond(distance, other) or _clearance(self, other) > distance:
            return False
        return self.gap(other) <= distance

    def overlaps(self, other: "Block") -> bool:
        """Say whether two blocks overlap, which is more than touching.

        A grazed corner gives the same answer from either block.
        """
        if self._beyond(0, other) or (clearance := _clearance(self, other)) > -HAIR:
            return False
        graze = HAIR * sum(map(abs, _sin_cos(self.facing - other.facing)))
        return max(clearance, _clearance(other, self)) <= -graze

    def covers(self, shape: BaseGeometry) -> bool:
        """Say whether any part of a shape is under this block. Touching is not covering."""
        return bool(shape.intersects(_polygon(self, HAIR)))

    def meets_line(self, start: Point, end: Point, margin: float) -> bool:
        """Say whether a straight line comes within a margin of this block."""
        (x, y), (end_x, end_y) = self.locate(start), self.locate(end)
        w, d, dx, dy = self.width / 2, self.depth / 2, end_x - x, end_y - y
        length = math.hypot(dx, dy) or 1
        clearance = max(
            abs(x + dx / 2) - abs(dx) / 2 - w,
            abs(y + dy / 2) - abs(dy) / 2 - d,
            (abs(x * dy - y * dx) - abs(dy) * w - abs(dx) * d) / length,
        )
        if not 0 < clearance <= margin:
            return clearance <= 0
        corners = (to_segment(corner, start, end) for corner in self.corners)
        return min(self._nearest_of((start, end)), *corners) <= margin

    def _beyond(self, distance: float, other: "Block") -> bool:
        """Say whether the gap is surely more than a distance, however the two are turned."""
        reach = (self.width + self.depth + other.width + other.depth) / 2
        return math.dist(self.centre, other.centre) > distance + reach + HAIR

    def _nearest_of(self, points: Iterable[Point]) -> float:
        (x, y), facing, width, depth = self
        (sin, cos), least = _sin_cos(facing), math.inf
        for at_x, at_y in points:
            dx, dy = at_x - x, at_y - y
            across = abs(dx * cos - dy * sin) - width / 2
            along = abs(dx * sin + dy * cos) - depth / 2
            away = math.hypot(across if across > 0 else 0, along if along > 0 else 0)
            least = away if away < least else least
        return least


def to_segment(point: Point, start: Point, end: Point) -> float:
    """Measure how near a straight line between two points comes to a third."""
    (px, py), (x, y), (end_x, end_y) = point, start, end
    dx, dy, px, py = end_x - x, end_y - y, px - x, py - y
    along, length = px * dx + py * dy, dx * dx + dy * dy
    share = 0 if along <= 0 else 1 if along >= length else along / length
    return math.hypot(px - share * dx, py - share * dy)


def _clearance(one: Block, other: Block) -> float:
    """Say how far beyond an edge of one block the whole of another lies. No gap is less.

    Blocks measure to each other by plain arithmetic, which is far quicker than making polygons.
    """
    (x, y), facing, width, depth = one
    (other_x, other_y), other_facing, other_width, other_depth = other
    (sin, cos), (other_sin, other_cos) = _sin_cos(facing), _sin_cos(other_facing)
    dx, dy = other_x - x, other_y - y
    alike, askew = abs(cos * other_cos + sin * other_sin), abs(sin * other_cos - cos * other_sin)
    across = abs(dx * cos - dy * sin) - (width + alike * other_width + askew * other_depth) / 2
    along = abs(dx * sin + dy * cos) - (depth + askew * other_width + alike * other_depth) / 2
    return across if across > along else along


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
    return polygon(*(block.shrunk(inset) if inset else block).corners)


# Shapely reads a shape from its well-known binary three times as fast as from a list of points.
# That form starts with the byte order and the kind of shape, and counts each ring's points.


def line(*points: tuple[float, float]) -> LineString:
    packed = struct.pack(f"<BII{2 * len(points)}d", 1, 2, len(points), *chain(*points))
    return cast(LineString, shapely.from_wkb(packed))


def polygon(*corners: tuple[float, float]) -> Polygon:
    count = len(corners) + 1
    packed = struct.pack(f"<BIII{2 * count}d", 1, 3, 1, count, *chain(*corners), *corners[0])
    return cast(Polygon, shapely.from_wkb(packed))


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
