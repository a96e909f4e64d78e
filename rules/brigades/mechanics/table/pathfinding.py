"""Finds where one unit's stands may go, and what each journey costs (C6)."""

import heapq
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from propcache import cached_property
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.brigades.battle import Battle
from rules.brigades.ground import Land, Obstacle
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.layout import Body
from rules.brigades.mechanics.table.shapes import PLACES, SKIN, TOUCH, Footprint, Formation, settled
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Ground

GAP = 2
"""A stand passes through no gap that is narrower than this."""
TABLE_EDGE = "the edge of the table"
_CLEARANCE = GAP / 2 - TOUCH
"""A stand's centre keeps this far from what it passes."""

_SAME_LENGTH = 1e-6
"""Two routes that differ by less are equally long."""

_OPENS = {
    BuiltIn.ENTERS_WOODS: Ground.FOREST,
    BuiltIn.ENTERS_WATER: Ground.WATER,
    BuiltIn.STORMS_WALLS: Ground.HIGH_WALL,
}

Path = tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Journey:
    end: Block
    cost: float
    path: Path


def closed_to(battle: Battle, unit: Unit, roads: bool = True) -> list[Obstacle]:
    """List the terrain that a unit cannot end in, or cross on the ground."""
    land = battle.land
    if unit.flies:
        return land.no_landing()
    opened = tuple(ground for built_in, ground in _OPENS.items() if unit.has(built_in))
    column = roads and not unit.is_character and bool(unit.stands)
    return land.closed(_goes_as(unit), column and unit.formation is Formation.COLUMN, opened)


def _goes_as(unit: Unit) -> Kind:
    """Give the kind of troops whose ground is open to a unit. A rider goes as its mount (C42)."""
    if unit.has(BuiltIn.ON_FOOT):
        return Kind.INFANTRY
    if unit.has(BuiltIn.ON_WHEELS):
        return Kind.CHARIOT
    if unit.is_character:
        return Kind.MONSTER if unit.sheet.mount else Kind.INFANTRY
    return unit.kind


class Pathfinder:
    """Finds room and routes for one unit's stands, among the terrain and the other units."""

    @classmethod
    def of(
        cls, battle: Battle, unit: Unit, ignoring: Collection[str] = (), grounded: bool = False
    ) -> "Pathfinder":
        layout, flies = battle.layout, unit.flies and not grounded
        skipped = frozenset({unit.id, *ignoring})

        def make() -> "Pathfinder":
            others = [body for body in layout.bodies.values() if body.id not in skipped]
            return cls(layout.land, unit, others, closed_to(battle, unit), flies)

        question = (
            "going",
            unit.id,
            unit.size,
            unit.kind,
            unit.footprint,
            unit.rules_key,
            skipped,
            flies,
        )
        return layout.recall(question, make)

    def __init__(
        self,
        land: Land,
        unit: Unit,
        others: Sequence[Body],
        terrain: Sequence[Obstacle],
        flies: bool,
    ) -> None:
        self.land, self.flies = land, flies
        self.enemies = [other for other in others if other.id[0] != unit.id[0]]
        self.obstacles = [*((other.id, other.footprint.shape) for other in others), *terrain]
        self._tree = shapely.STRtree([shape for _, shape in self.obstacles])
        bounds = shapely.bounds(self._tree.geometries).tolist()
        self._boxes = list(zip(self.obstacles, bounds, strict=True))
        self._frontage = 0 if unit.is_character else unit.size[0]
        self._fits: dict[Block, str | None] = {}
        self._routes: dict[tuple[Point, Point, float], Path | None] = {}

    def obstruction(self, stand: Block) -> str | None:
        """Name what is in the way of a stand that would end here."""
        if stand not in self._fits:
            self._fits[stand] = self._under(stand) if self.land.holds(stand) else TABLE_EDGE
        return self._fits[stand]

    def _under(self, stand: Block) -> str | None:
        for name, shape in self._around(stand.centre, stand.centre, stand.radius):
            if shape.intersects(shapes.inner(stand)):
                return name
        return None

    def _around(self, start: Point, end: Point, margin: float) -> list[Obstacle]:
        """List what may be near a line. For one small question, this is quicker than the tree."""
        (west, east), (south, north) = sorted((start.x, end.x)), sorted((start.y, end.y))
        west, east, south, north = west - margin, east + margin, south - margin, north + margin
        return [
            obstacle
            for obstacle, (left, bottom, right, top) in self._boxes
            if left <= east and west <= right and bottom <= north and south <= top
        ]

    def fits(self, *stands: Block) -> bool:
        return not any(map(self.obstruction, stands))

    def met_by(self, shape: BaseGeometry) -> list[str]:
        return [self.obstacles[index][0] for index in sorted(self._tree.query(shape, "intersects"))]

    def enemies_touching(self, footprint: Footprint) -> list[Body]:
        return [enemy for enemy in self.enemies if footprint.touches(enemy.footprint)]

    def straight(self, start: Point, end: Point, but_for: str | None = None) -> bool:
        if self.flies or start == end:
            return True
        line = shapely.linestrings([start, end])
        near = [shape for name, shape in self._around(start, end, GAP) if name != but_for]
        clear = not any(shapely.dwithin(line, shape, _CLEARANCE) for shape in near)
        return clear and not self._narrows.intersects(line)

    def journey(self, start: Block, end: Block, pace: float) -> Journey | None:
        """Cost a stand's move as its furthest corner's, plus any detour, if that is in pace."""
        cost = shapes.corner_travel(start, end)
        if cost > pace + SKIN:
            return None
        direct = start.centre.distance_to(end.centre)
        path = self.route(start.centre, end.centre, direct + pace - cost + SKIN)
        return Journey(end, cost + length(path) - direct, path) if path else None

    def route(self, start: Point, end: Point, limit: float) -> Path | None:
        """Find the shortest way, if there is one no longer than the limit."""
        if (start, end, limit) not in self._routes:
            found = (start, end) if self.straight(start, end) else self._search(start, end, limit)
            self._routes[start, end, limit] = found
        return self._routes[start, end, limit]

    def slide(self, footprint: Footprint, heading: float, limit: float) -> tuple[float, str | None]:
        """Say how far stands can go together in a straight line, and what stops them."""
        lanes = [shapes.swept(stand, heading, limit) for stand in footprint.stands]
        stops: list[tuple[float, str | None]] = [(limit, None)]
        for index in sorted(set(self._tree.query(lanes, "intersects")[1])):
            name, shape = self.obstacles[index]
            stops.append((shapes.run_up(footprint.stands, heading, limit, shape) or 0, name))
        return min(stops, key=lambda stop: settled(stop[0]))

    def room(self, footprint: Footprint, heading: float) -> float:
        """Say how far stands can go before one crosses the edge of the table."""
        xs, ys = zip(
            *(corner for stand in footprint.stands for corner in stand.corners), strict=True
        )
        extremes = Point(min(xs), min(ys)), Point(max(xs), max(ys))
        return min(self.land.table.room_ahead(Block(each, heading, 0, 0)) for each in extremes)

    def _search(self, start: Point, end: Point, limit: float) -> Path | None:
        corners = self._corners(start, end, limit)
        if not len(corners):
            return None
        spots = np.vstack([end, corners])
        to_end = np.linalg.norm(spots - end, axis=1)
        best = np.full(len(spots), np.inf)
        frontier: list[tuple[float, float, int, Path]] = [(0, 0, -1, (start,))]
        while frontier:
            _, _, index, path = heapq.heappop(frontier)
            gone = length(path)
            if index == 0:
                return path
            if index > 0 and gone > best[index] + _SAME_LENGTH:
                continue
            costs = gone + np.linalg.norm(spots - path[-1], axis=1)
            hopeful = np.flatnonzero((costs + to_end <= limit) & (costs < best - _SAME_LENGTH))
            for step in hopeful[self._open(path[-1], spots[hopeful])].tolist():
                best[step] = cost = float(costs[step])
                onward = (*path, Point(*spots[step].tolist()))
                hope = settled(cost + float(to_end[step]))
                heapq.heappush(frontier, (hope, settled(cost), step, onward))
        return None

    def _open(self, start: Point, ends: NDArray[np.float64]) -> NDArray[np.bool_]:
        lines = shapely.linestrings(np.stack([np.broadcast_to(start, ends.shape), ends], axis=1))
        clear = np.ones(len(ends), dtype=np.bool_)
        clear[shapely.intersects(self._narrows, lines)] = False
        clear[self._tree.query(lines, "dwithin", _CLEARANCE)[0]] = False
        return clear

    def _corners(self, start: Point, end: Point, limit: float) -> NDArray[np.float64]:
        """List the places where a route of this length may turn."""
        middle = shapely.points(start.midway_to(end))
        near = sorted(self._tree.query(middle, "dwithin", limit / 2 + 2 * GAP))
        corners = np.vstack([np.empty((0, 2)), *(_rounding(self.obstacles[n][1]) for n in near)])
        detours = np.linalg.norm(corners - start, axis=1) + np.linalg.norm(corners - end, axis=1)
        corners = corners[detours <= limit]
        table = self.land.table
        margins = np.minimum(corners, (table.width, table.depth) - corners).min(axis=1)
        inside: NDArray[np.bool_] = margins >= _CLEARANCE
        inside[self._tree.query(shapely.points(corners), "dwithin", _CLEARANCE)[0]] = False
        corners = np.compress(inside, corners, axis=0)
        # Of two equal routes the one found first is kept, so the inner corners come first.
        outward = np.linalg.norm(corners - self.land.middle, axis=1).round(PLACES)
        return corners[np.lexsort((corners[:, 1].round(PLACES), outward))]

    @cached_property
    def _narrows(self) -> BaseGeometry:
        """Draw a line across each gap beside an enemy that is no wider than the unit's front."""
        if not self._frontage or not self.enemies:
            return shapely.MultiLineString()
        enemies = np.array([enemy.footprint.shape for enemy in self.enemies])
        near, other = self._tree.query(enemies, "dwithin", self._frontage + SKIN)
        sides = np.stack([enemies[near], self._tree.geometries[other]], axis=1)
        gaps = sides[shapely.distance(*sides.T) >= 2 * _CLEARANCE]
        return shapely.MultiLineString([_across(*gap, self.land.middle) for gap in gaps])


@lru_cache(maxsize=2048)
def _across(one: BaseGeometry, other: BaseGeometry, middle: Point) -> LineString:
    """Find the shortest line between two shapes. Between parallel edges, take the inner end."""
    lines = np.concatenate(
        [
            shapely.shortest_line(shapely.points(shapely.get_coordinates(near)), far)
            for near, far in ((one, other), (other, one))
        ]
    )
    outward = shapely.distance(shapely.centroid(lines), shapely.points(middle))
    return LineString(lines[np.lexsort((outward, shapely.length(lines).round(PLACES)))[0]])


@lru_cache(maxsize=512)
def _rounding(shape: BaseGeometry) -> NDArray[np.float64]:
    outline = shape.buffer(GAP / 2, join_style="mitre", mitre_limit=2).simplify(SKIN)
    return np.array(sorted(set(map(tuple, shapely.get_coordinates(outline).tolist()))))


def length(path: Iterable[Point]) -> float:
    return sum(a.distance_to(b) for a, b in pairwise(path))
