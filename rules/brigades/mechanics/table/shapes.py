"""The geometry of stands: how they touch, and how far they travel."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import permutations
from operator import getitem, mul
from typing import TypeVar

from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.table.geometry import Block, Edge, Point, line, turn_between

TOUCH = 0.05
"""Gaps under this count as touching (C63)."""
SKIN = 0.02
"""Stands may be this far into each other without overlapping."""
TRUE = 0.1
"""Stands this close to square with each other are aligned."""

PLACES = 4
"""Lengths are compared to this many decimals, so that rounding error never settles a tie."""
_PARTS = 10.0**PLACES

_SPECK = 0.002

Item = TypeVar("Item")
Stands = tuple[Block, ...]


def settled(length: float) -> float:
    return round(length * _PARTS) / _PARTS if length < math.inf else length


def apart(one: Point, other: Point) -> float:
    """Give the distance between two points, rounded for choosing the nearest of several."""
    return settled(math.dist(one, other))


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
