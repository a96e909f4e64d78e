"""Which way a loose unit should go, when blocking terrain stands between it and its goal."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations

from rules.core.loose.cluster import Cluster
from rules.core.loose.obstacles import Patch, clear, patches
from rules.core.loose.space import Room
from rules.core.table.geometry import Point
from rules.core.table.terrain import Ground, Table

_CLEARANCE = 0.5
"""A base keeps this far from a corner as it goes round."""


def aim(unit: Cluster, goal: Point, allowance: float, room: Room) -> Point:
    """Give the goal itself, or else the best place to end one straight move on the way to it."""
    start = min(unit.spots, key=lambda spot: math.dist(spot, goal))
    walls = tuple(wall for wall in room.walls if not wall.holds(goal))
    if room.flying or clear(start, goal, walls):
        return goal
    start = min(unit.spots, key=lambda spot: walk(spot, goal, walls, unit.radius))
    stops = [
        start.step(heading, allowance * share)
        for share in (1, 0.5)
        for heading in range(0, 360, 15)
    ]
    best, least = goal, math.inf
    for stop in sorted(stops, key=goal.distance_to):
        if goal.distance_to(stop) >= least:
            break
        if room.allows(start, stop, unit.radius, allowance * 2):
            left = walk(stop, goal, walls, unit.radius)
            best, least = (stop, left) if left < least else (best, least)
    return best


@lru_cache(maxsize=1024)
def walk(start: Point, goal: Point, walls: tuple[Patch, ...], radius: float) -> float:
    """Estimate how far it is to a goal, going round walls."""
    if clear(start, goal, walls):
        return math.dist(start, goal)
    ways = [(math.dist(start, at) + left, at) for at, left in _corners(goal, walls, radius)]
    return next((total for total, at in sorted(ways) if clear(start, at, walls)), math.inf)


@lru_cache(maxsize=512)
def _corners(goal: Point, walls: tuple[Patch, ...], radius: float) -> list[tuple[Point, float]]:
    """List the turning points that lead to a goal, and how far each is from it."""
    links = _links(walls, radius)
    waiting = {at: math.dist(at, goal) if clear(at, goal, walls) else math.inf for at in links}
    settled = []
    while waiting:
        here = min(waiting, key=waiting.__getitem__)
        left = waiting.pop(here)
        settled.append((here, left))
        for there in links[here] & waiting.keys():
            waiting[there] = min(waiting[there], left + math.dist(here, there))
    return settled


@lru_cache(maxsize=64)
def _links(walls: tuple[Patch, ...], radius: float) -> dict[Point, set[Point]]:
    """Map each turning point, just outside a corner, to those in a clear line from it."""
    out = radius + _CLEARANCE
    turns = [
        Point(x + math.copysign(out, x - wall.centre.x), y + math.copysign(out, y - wall.centre.y))
        for wall in walls
        for x, y in wall.corners
    ]
    turns = [at for at in turns if not any(wall.under(at, radius) for wall in walls)]
    links = {at: set[Point]() for at in turns}
    for one, other in combinations(turns, 2):
        if clear(one, other, walls):
            links[one].add(other)
            links[other].add(one)
    return links


class Purpose(Enum):
    OBJECTIVE = auto()
    COVER = auto()


@dataclass(frozen=True)
class Landmark:
    """A place that is worth suggesting as the goal of a move."""

    purpose: Purpose
    name: str
    at: Point
    patch: Patch | None = None
    """Cover has this outline."""

    def is_reached(self, unit: Cluster, objective_radius: float) -> bool:
        """Say whether a unit has a base there already."""
        if self.patch:
            return any(map(self.patch.holds, unit.spots))
        return bool(unit.count_within(objective_radius, self.at))


def landmarks(table: Table, unit: Cluster, *cover: Ground) -> Iterator[Landmark]:
    """List every objective, nearest first, and then the two nearest pieces of cover."""
    for at in sorted(table.objectives, key=unit.distance_to):
        yield Landmark(Purpose.OBJECTIVE, f"the objective at {at}", at)
    pieces = [
        Landmark(Purpose.COVER, f"the {piece.kind} at {patch.centre}", patch.centre, patch)
        for piece, patch in zip(table.pieces(*cover), patches(table, *cover), strict=True)
    ]
    yield from sorted(pieces, key=lambda piece: unit.distance_to(piece.at))[:2]


def away_from(unit: Cluster, enemy: Cluster, distance: float, table: Table) -> Point:
    """Give the point that a unit heads for, to get straight away from an enemy."""
    return table.nearest_inside(unit.centre.step(enemy.centre.bearing_to(unit.centre), distance))
