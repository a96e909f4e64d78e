"""Where a unit's stands are, and the shape that they make together."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise, permutations, starmap
from operator import itemgetter
from typing import ClassVar

import shapely
from propcache import cached_property
from shapely.geometry.base import BaseGeometry

from rules.brigades.mechanics.table.shapes import (
    SKIN,
    TOUCH,
    Stands,
    behind,
    beside,
    clusters,
    settled,
    side,
    slid,
    touching,
)
from rules.core.table.boxes import Box, box_of, grown
from rules.core.table.geometry import Block, Edge, Point

ROUND_BASE = 2.5
"""A character's round base is this wide (F3)."""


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
        frame = Block(self.stands[0].centre, self.facing, 0, 0)
        (left, right), (back, front) = self.extent(frame)
        centre = frame.point((left + right) / 2, (back + front) / 2)
        return Block(centre, frame.facing, right - left, front - back)

    @cached_property
    def stance(self) -> Block:
        return self.bounds.at(self.centre)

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
def known(footprint: Footprint) -> Footprint:
    """Give an equal footprint that has its answers cached. Few units move between snapshots."""
    return footprint


@lru_cache(maxsize=1024)
def _union(stands: Stands) -> BaseGeometry:
    return shapely.union_all([stand.shape for stand in stands])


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


def _follows(front: Block, back: Block) -> bool:
    """A column may bend, so long as each stand's front meets the rear of the one before."""
    right, ahead = front.locate(back.centre)
    if ahead > -front.depth / 2 or abs(right) > 0.75 * front.width:
        return False
    return behind(front, back) or side(front, Edge.REAR).distance(side(back, Edge.FRONT)) <= TOUCH
