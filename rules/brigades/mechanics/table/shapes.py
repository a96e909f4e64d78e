"""The geometry of stands: how they touch, what shape they make, and how far they travel."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise, permutations, starmap
from operator import getitem, itemgetter, mul
from typing import ClassVar, TypeVar

import shapely
from propcache import cached_property
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.table.boxes import Box, box_of, grown
from rules.core.table.geometry import Block, Edge, Point, line, turn_between

TOUCH = 0.05
"""Gaps under this count as touching (C63)."""
SKIN = 0.02
"""Stands may be this far into each other without overlapping."""
TRUE = 0.1
"""Stands this close to square with each other are aligned."""

ROUND_BASE = 2.5
"""A character's round base is this wide (F3)."""

PLACES = 4
"""Lengths are compared to this many decimals, so that rounding error never settles a tie."""
_PARTS = 10.0**PLACES

_SPECK = 0.002

Item = TypeVar("Item")
Stands = tuple[Block, ...]


class Formation(StrEnum):
    LINE = "line"
    COLUMN = "column"
    IRREGULAR = "irregular"


@dataclass(frozen=True)
class Footprint:
    """Where some stands are. Copies of a battle share it, and all that it has cached."""

    stands: tuple[Block, ...] = ()
    rim: ClassVar[float] = 0
    """It reaches this far beyond its stands on every side."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.stands)

    @cached_property
    def shape(self) -> BaseGeometry:
        return _union(self.stands)

    @cached_property
    def centre(self) -> Point:
        xs, ys = zip(*(stand.centre for stand in self.stands), strict=True)
        return Point(sum(xs) / len(xs), sum(ys) / len(ys))

    @cached_property
    def radius(self) -> float:
        return max(self.centre.distance_to(stand.centre) + stand.radius for stand in self.stands)

    @property
    def corners(self) -> list[Point]:
        return [corner for stand in self.stands for corner in stand.corners]

    @cached_property
    def box(self) -> Box:
        return grown(_box(self.stands), self.rim)

    @cached_property
    def facing(self) -> float:
        """Give the way that most of the stands face, or the first of those that tie."""
        facings = [stand.facing for stand in self.stands]
        return max(facings, key=facings.count)

    @cached_property
    def bounds(self) -> Block:
        """Give the rectangle around the stands, facing as most of them do."""
        return _bounds(self)

    @cached_property
    def formation(self) -> Formation:
        """Name the stands' shape (C3). A lone stand is a column, and so may use a road."""
        return _formation(self.stands)

    @cached_property
    def whole(self) -> bool:
        """Say whether the stands all hang together (C2)."""
        return len(clusters(self.stands, touching)) <= 1

    def extent(self, frame: Block) -> list[tuple[float, float]]:
        """Give the least and most that the stands reach to the right of a frame, and ahead."""
        spots = map(frame.locate, self.corners)
        return [(min(axis), max(axis)) for axis in zip(*spots, strict=True)]

    def gap(self, other: "Footprint") -> float:
        return _gap(self.stands, other.stands, self.rim + other.rim)

    def within(self, distance: float, other: "Footprint") -> bool:
        (west, south, east, north), (left, bottom, right, top) = self.box, other.box
        far = distance + TOUCH
        if left - east > far or west - right > far or bottom - north > far or south - top > far:
            return False
        return _within(self.stands, other.stands, distance + self.rim + other.rim + SKIN / 2)

    def meets_line(self, start: Point, end: Point, margin: float) -> bool:
        return any(stand.meets_line(start, end, margin) for stand in self.stands)

    def touches(self, other: "Footprint") -> bool:
        return self.within(TOUCH - SKIN / 2, other)

    def heading_from(self, other: "Footprint") -> float:
        """Give the heading away from another footprint, along the line between closest points."""
        if self.touches(other):
            return other.centre.bearing_to(self.centre)
        start, end = shapely.shortest_line(other.shape, self.shape).coords
        return Point(*start).bearing_to(Point(*end))

    def slid(self, heading: float, distance: float) -> "Footprint":
        return Footprint(tuple([slid(stand, heading, distance) for stand in self.stands]))

    def turned(self, degrees: float, about: Point) -> "Footprint":
        before, after = Block(about, 0, 0, 0), Block(about, degrees, 0, 0)
        return Footprint(
            tuple(
                stand.at(after.point(*before.locate(stand.centre)), stand.facing + degrees)
                for stand in self.stands
            )
        )

    def without(self, *indexes: int) -> "Footprint":
        return Footprint(tuple(s for index, s in enumerate(self.stands) if index not in indexes))


class RoundBase(Footprint):
    """A character's round base, whose one stand is no more than the point at its centre."""

    rim = ROUND_BASE / 2

    @cached_property
    def shape(self) -> BaseGeometry:
        return shapely.Point(self.centre).buffer(self.rim)

    @cached_property
    def radius(self) -> float:
        return self.rim


@lru_cache(maxsize=1024)
def _union(stands: Stands) -> BaseGeometry:
    """Most units stand where they stood in the last snapshot, so their shapes are kept."""
    return shapely.union_all([stand.shape for stand in stands])


@lru_cache(maxsize=1024)
def _bounds(footprint: Footprint) -> Block:
    frame = Block(footprint.stands[0].centre, footprint.facing, 0, 0)
    (left, right), (back, front) = footprint.extent(frame)
    centre = frame.point((left + right) / 2, (back + front) / 2)
    return Block(centre, frame.facing, right - left, front - back)


@lru_cache(maxsize=1024)
def _box(stands: Stands) -> Box:
    return box_of(corner for stand in stands for corner in stand.corners)


@lru_cache(maxsize=4096)
def _within(one: Stands, other: Stands, distance: float) -> bool:
    surely = math.dist(one[0].centre, other[0].centre) <= distance
    return surely or any(a.within(distance, b) for a in one for b in other)


@lru_cache(maxsize=1024)
def _formation(stands: Stands) -> Formation:
    row = sorted(stands, key=lambda stand: stands[0].locate(stand.centre)[0])
    if len(row) > 1 and all(starmap(beside, pairwise(row))):
        return Formation.LINE
    is_column = any(all(starmap(_follows, pairwise(row))) for row in permutations(stands))
    return Formation.COLUMN if is_column else Formation.IRREGULAR


@lru_cache(maxsize=4096)
def _gap(one: Stands, other: Stands, rims: float) -> float:
    pairs = [
        (math.dist(a.centre, b.centre) - a.radius - b.radius, a, b) for a in one for b in other
    ]
    least = math.inf
    for at_least, a, b in sorted(pairs, key=itemgetter(0)):
        if at_least >= least:
            break
        least = min(least, a.gap(b))
    return settled(max(least - rims, 0))


def settled(length: float) -> float:
    return round(length * _PARTS) / _PARTS if length < math.inf else length


def apart(one: Point, other: Point) -> float:
    """Give the distance between two points, rounded for choosing the nearest of several."""
    return settled(math.dist(one, other))


def merged(footprints: Iterable[Footprint]) -> Footprint:
    return Footprint(tuple(stand for each in footprints for stand in each.stands))


def arrayed(
    front: Point, facing: float, size: tuple[float, float], count: int, shape: Formation
) -> Footprint:
    """Lay out a line or a column, from the middle of its front edge."""
    width, depth = size
    frame = Block(front, facing % 360, width, depth)
    if shape is Formation.LINE:
        spots = [((index - (count - 1) / 2) * width, -depth / 2) for index in range(count)]
    else:
        spots = [(0, -(index + 0.5) * depth) for index in range(count)]
    return Footprint(tuple(frame.at(frame.point(*spot)) for spot in spots))


def centred(
    centre: Point, facing: float, size: tuple[float, float], count: int, shape: Formation
) -> Footprint:
    depth = size[1] * (1 if shape is Formation.LINE else count)
    return arrayed(centre.step(facing, depth / 2), facing, size, count, shape)


def clusters(items: Iterable[Item], linked: Callable[[Item, Item], bool]) -> list[list[Item]]:
    """Split items into groups that are linked, in the order of their first members."""
    left, groups = list(items), []
    while left:
        group = [left.pop(0)]
        for member in group:
            near = [linked(member, other) for other in left]
            group += [other for other, joins in zip(left, near, strict=True) if joins]
            left = [other for other, joins in zip(left, near, strict=True) if not joins]
        groups.append(group)
    return groups


def speck(stand: Block) -> Block:
    """Shrink a stand to the point at its centre."""
    return Block(stand.centre, stand.facing, _SPECK, _SPECK)


def slid(stand: Block, heading: float, distance: float) -> Block:
    return Block(stand.centre.step(heading, distance), *stand[1:])


def offset(stand: Block, right: float, ahead: float) -> Block:
    return stand.at(stand.point(right, ahead))


def touching(one: Block, other: Block) -> bool:
    return one.within(TOUCH, other)


@lru_cache(maxsize=4096)
def inner(stand: Block) -> Polygon:
    """Give the ground that must be free for a stand to fit."""
    return stand.shrunk(SKIN).shape


@lru_cache(maxsize=4096)
def overlapping(one: Block, other: Block) -> bool:
    return one.shrunk(SKIN).overlaps(other)


@lru_cache(maxsize=4096)
def side(stand: Block, edge: Edge, trim: float = 0) -> LineString:
    """Give a stand's edge as a line, less `trim` at each end."""
    middle, along = stand.middle(edge), stand.outward(edge) + 90
    half = stand.length(edge) / 2 - trim
    return line(middle.step(along, -half), middle.step(along, half))


@lru_cache(maxsize=4096)
def edge_touched(stand: Block, other: Block) -> Edge | None:
    """Find which of a stand's edges another touches, the front first. A corner is none."""
    reach = other.shape
    return next((e for e in Edge if side(stand, e, 2 * TRUE).distance(reach) <= TOUCH), None)


def frontage(stand: Block, other: Block) -> float:
    """Measure how much of a stand's front edge lies along another."""
    spots = map(stand.locate, other.corners)
    flush = [right for right, ahead in spots if abs(ahead - stand.depth / 2) <= TOUCH]
    if len(flush) < 2:
        return 0
    return max(min(max(flush), stand.width / 2) - max(min(flush), -stand.width / 2), 0)


def faces_alike(one: Block, other: Block) -> bool:
    return abs(turn_between(one.facing, other.facing)) <= 1


def beside(one: Block, other: Block) -> bool:
    """Say whether two stands face alike, with all of the shallower's side against the other."""
    right, ahead = one.locate(other.centre)
    flush = abs(abs(right) - (one.width + other.width) / 2) <= TRUE
    return (
        flush and abs(ahead) <= abs(one.depth - other.depth) / 2 + TRUE and faces_alike(one, other)
    )


def behind(front: Block, back: Block) -> bool:
    right, ahead = front.locate(back.centre)
    flush = abs(ahead + (front.depth + back.depth) / 2) <= TRUE
    return flush and abs(right) <= TRUE and faces_alike(front, back)


def _follows(front: Block, back: Block) -> bool:
    """A column may bend, so long as each stand's front meets the rear of the one before."""
    right, ahead = front.locate(back.centre)
    if ahead > -front.depth / 2 or abs(right) > 0.75 * front.width:
        return False
    return behind(front, back) or side(front, Edge.REAR).distance(side(back, Edge.FRONT)) <= TOUCH


def corner_travel(start: Block, end: Block) -> float:
    """Measure the straight journey of the corner that goes furthest (C6, F11)."""
    if start.facing == end.facing:
        return apart(start.centre, end.centre)
    return settled(max(map(math.dist, start.corners, end.corners)))


@lru_cache(maxsize=1024)
def paired(starts: Stands, ends: Stands) -> tuple[float, Stands]:
    """Find the cheapest way to send stands to places, as its cost and the place of each."""
    costs = [[corner_travel(start, end) for end in ends] for start in starts]

    def price(order: tuple[int, ...]) -> tuple[float, float]:
        each = list(map(getitem, costs, order))
        return max(each), sum(map(mul, each, each))

    best = min(permutations(range(len(ends))), key=price)
    return price(best)[0], tuple(ends[index] for index in best)


def swept(stand: Block, heading: float, distance: float) -> BaseGeometry:
    """Give the ground that a stand covers as it slides."""
    body = stand.shrunk(SKIN)
    return line(*body.corners, *slid(body, heading, distance).corners).convex_hull


def run_up(
    stands: Iterable[Block], heading: float, limit: float, obstacle: BaseGeometry
) -> float | None:
    """Find how far stands slide before they meet an obstacle, unless they get past it."""
    meeting = [stand for stand in stands if swept(stand, heading, limit).intersects(obstacle)]
    if not meeting:
        return None
    clear, blocked = 0.0, limit
    while blocked - clear > SKIN / 10:
        middle = (clear + blocked) / 2
        if first := [s for s in meeting if obstacle.intersects(swept(s, heading, middle))]:
            blocked, meeting = middle, first
        else:
            clear = middle
    return max(clear - SKIN, 0)
