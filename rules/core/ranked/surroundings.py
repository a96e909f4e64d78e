"""Where a ranked block can stand, advance, charge and run, among terrain and other blocks."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import shapely
from shapely import Polygon

from rules.core.table import routes
from rules.core.table.geometry import HAIR, TOUCH, Block, Edge, Point
from rules.core.table.maps import middle_of
from rules.core.table.terrain import Table, Terrain

LEAST_CONTACT = 0.5
"""A block that slides along an enemy's side must keep this much of it."""
TABLE_EDGE = "the table's edge"

_SLIDE_STEP = 0.1
_STRIDE = 0.1
_SEARCH_STEP = 0.5
_HORIZON = 300
"""This is further than any table is wide."""


@dataclass(frozen=True, slots=True)
class Flight:
    path: tuple[Point, ...]
    distance: float
    end: Block | None
    """There is no end if the block leaves the table."""


@dataclass(frozen=True, slots=True)
class Surroundings:
    """All that could be in one block's way."""

    table: Table
    impassable: Sequence[Terrain]
    others: Mapping[str, Block]
    """The other blocks are keyed by their units' ids."""

    @property
    def middle(self) -> Point:
        """Find the middle of the battle, which settles ties between left and right."""
        return middle_of(self.table, (other.centre for other in self.others.values()))

    def obstacles(self) -> list[tuple[str, Polygon]]:
        """List the name and shape of all that cannot be crossed."""
        named = [(id, other.shape) for id, other in self.others.items()]
        return named + [(f"the {piece.kind}", piece.shape) for piece in self.impassable]

    def obstruction(self, block: Block) -> str | None:
        """Name what stops a block from standing somewhere, if anything does."""
        if not self.table.holds(block):
            return TABLE_EDGE
        for id, other in self.others.items():
            if block.overlaps(other):
                return id
        for piece in self.impassable:
            if block.covers(piece.shape):
                return f"the {piece.kind}"
        return None

    def crowds(self, block: Block, gap: float) -> bool:
        """Say whether a block would be obstructed, or this close to another."""
        near = any(block.within(gap, other) for other in self.others.values())
        return near or self.obstruction(block) is not None

    def free_run(self, block: Block, wanted: float) -> tuple[float, str | None]:
        """Say how far a block can advance before it hits something, and what that is."""
        distance, stopper = wanted, None
        if (room := self.table.room_ahead(block)) < wanted:
            distance, stopper = room, TABLE_EDGE
        strip = block.strip_ahead(distance)
        near = {id: other for id, other in self.others.items() if strip.within(HAIR, other)}
        for name, shape in Surroundings(self.table, self.impassable, near).obstacles():
            if distance > HAIR and strip.covers(shape):
                ahead = shapely.get_coordinates(strip.shape & shape)
                nearest = min(block.locate(Point(x, y))[1] for x, y in ahead.tolist())
                distance, stopper = max(nearest - block.depth / 2, 0), name
                strip = block.strip_ahead(distance)
        return distance, stopper

    def place_against(
        self, block: Block, enemy: Block, edge: Edge, slide: float = 0
    ) -> Block | None:
        """Find the clear place against an enemy's side that is nearest to `slide` off centre."""
        widths = block.width, enemy.length(edge)
        limit = sum(widths) / 2 - min(LEAST_CONTACT, *widths)
        steps = int(limit / _SLIDE_STEP)
        slides = [min(max(slide, -limit), limit)]
        slides += [step * _SLIDE_STEP for step in range(-steps, steps + 1)]
        # Of two places as near as each other, take the one on the block's own side, or else
        # the one toward the middle.
        own = block.slide_along(enemy, edge)
        if abs(own - slide) < HAIR:
            own = block.at(self.middle).slide_along(enemy, edge)
        slides.sort(key=lambda each: (round(abs(each - slide), 4), abs(each - own)))
        places = (block.flush_with(enemy, edge, each) for each in slides)
        reach = 2 * block.radius + enemy.radius + limit
        near = {
            id: other
            for id, other in self.others.items()
            if other.centre.distance_to(enemy.centre) <= reach + other.radius
        }
        around = replace(self, others=near)
        return next((place for place in places if not around.obstruction(place)), None)

    def places_in(self, zone: Block, block: Block, gap: float) -> Iterator[Block]:
        """List clear places along the front of a zone from the middle outward, then behind."""
        front = (zone.depth - block.depth) / 2
        columns = int((zone.width - block.width) / 2 / _SEARCH_STEP)
        rows = int(2 * front / _SEARCH_STEP) + 1 if front >= 0 else 0
        # A large army fills its zone, so a place that is plainly too close is not measured.
        square = (each for each in self.others.values() if each.facing == zone.facing)
        taken = [
            (*zone.locate(each.centre), each.width + block.width, each.depth + block.depth)
            for each in square
        ]
        for row in range(rows):
            ahead = front - row * _SEARCH_STEP
            blocked = [
                (right, width / 2 + math.sqrt(gap**2 - max(apart, 0) ** 2) - TOUCH)
                for right, forward, width, depth in taken
                if (apart := abs(ahead - forward) - depth / 2) < gap - TOUCH
            ]
            for column in sorted(range(-columns, columns + 1), key=abs):
                across = column * _SEARCH_STEP
                if any(abs(across - right) < reach for right, reach in blocked):
                    continue
                x, y = zone.point(across, ahead)
                place = block.at(Point(round(x, 6), round(y, 6)), zone.facing)
                if not self.crowds(place, gap):
                    yield place

    def flight(self, block: Block, heading: float, distance: float, flies: bool = False) -> Flight:
        """Run through other blocks and round terrain, and on until there is room to stop."""
        table = self.table
        while True:
            way = self._way(block, heading, distance, () if flies else self.impassable)
            path, facing = routes.follow(way, distance)
            end = block.at(path[-1], facing)
            gone = not table.holds(end) or table.room_ahead(end) < HAIR
            gone = gone or any(table.margin(point) < 0 for point in path)
            if gone or not self.crowds(end, 2 * TOUCH):
                shown = tuple(table.nearest_inside(point) for point in path)
                return Flight(shown, distance, None if gone else end)
            distance += _STRIDE

    def _way(
        self, block: Block, heading: float, distance: float, terrain: Sequence[Terrain]
    ) -> list[Point]:
        """Find a route straight along the heading, or round any terrain that lies across it."""
        start = block.centre
        goal = start.step(heading, _HORIZON)
        straight = block.at(start, heading).strip_ahead(distance)
        if not any(straight.covers(piece.shape) for piece in terrain):
            return [start, goal]

        # The route is the centre's, so each obstacle grows by half the block where there is room.
        centre, obstacles = shapely.Point(start), []
        for shape in (piece.shape for piece in terrain):
            if shape.distance(centre) <= distance + 2 * block.radius:
                obstacles.append(_grown(shape, block.width / 2, start))
        return routes.route(start, goal, obstacles, self.middle)


@lru_cache(maxsize=64)
def _grown(shape: Polygon, by: float, start: Point) -> Polygon:
    """Grow an obstacle, but not so far that it covers the start of a route."""
    centre, grown = shapely.Point(start), shape.buffer(by, join_style="mitre", mitre_limit=1.5)
    return shape.buffer(shape.distance(centre) * 0.9, 2) if grown.intersects(centre) else grown
