"""The shortest way round obstacles."""

import heapq
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, pairwise

import numpy as np
import shapely
from shapely import Polygon

from rules.core.table.geometry import Point

_ROUNDING = 0.05
"""Corners are passed this far out, so that a route does not touch what it avoids."""


def route(start: Point, goal: Point, obstacles: Sequence[Polygon], middle: Point) -> list[Point]:
    """List the turning points from start to goal, both included.

    With no way round, the route is straight. Of two ways that are as short as each other, it takes
    the one that keeps nearer to `middle`.
    """
    return list(_route(start, goal, tuple(obstacles), middle))


@lru_cache(maxsize=64)
def _route(start: Point, goal: Point, obstacles: tuple[Polygon, ...], middle: Point) -> list[Point]:
    """A flight asks again for each stride that it goes on in search of room."""
    blocked = shapely.union_all(obstacles)
    shapely.prepare(blocked)
    outline = blocked.buffer(_ROUNDING, join_style="mitre")
    unvisited = {goal, *(Point(x, y) for x, y in shapely.get_coordinates(outline).tolist())}
    frontier = [(start.distance_to(goal), 0.0, 0.0, [start])]
    while frontier:
        _, wide, travelled, path = heapq.heappop(frontier)
        here = path[-1]
        if here == goal:
            return path
        if len(path) > 1 and here not in unvisited:
            continue
        unvisited.discard(here)
        corners = list(unvisited)
        lines = shapely.linestrings(np.array([(here, corner) for corner in corners]))
        for corner in compress(corners, np.ravel(~shapely.intersects(blocked, lines))):
            cost = travelled + here.distance_to(corner)
            least = round(cost + corner.distance_to(goal), 4)
            wider = wide + corner.distance_to(middle)
            heapq.heappush(frontier, (least, wider, cost, [*path, corner]))
    return [start, goal]


def follow(path: Sequence[Point], distance: float) -> tuple[list[Point], float]:
    """Give the first `distance` of a path, and the heading there. The last leg runs on for ever."""
    walked = [path[0]]
    for start, end in pairwise(path[:-1]):
        if distance <= start.distance_to(end):
            break
        distance -= start.distance_to(end)
        walked.append(end)
    heading = walked[-1].bearing_to(path[len(walked)])
    return [*walked, walked[-1].step(heading, distance)], heading
