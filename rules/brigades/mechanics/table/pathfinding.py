"""Finds where one unit's stands may go, and what each journey costs (C6)."""

import heapq
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise, starmap

import numpy as np
import shapely
from propcache import cached_property
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.brigades.battle import Battle
from rules.brigades.ground import Land, Obstacle
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint, Formation
from rules.brigades.mechanics.table.layout import Body
from rules.brigades.mechanics.table.shapes import PLACES, SKIN, TOUCH, apart, settled
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.table.boxes import Box, bounds, box_of, box_of_line, grown, in_box
from rules.core.table.geometry import Block, Point, line
from rules.core.table.terrain import Ground

GAP = 2
"""A stand passes through no gap that is narrower than this."""
TABLE_EDGE = "the edge of the table"
_CLEARANCE = GAP / 2 - TOUCH
"""A stand's centre keeps this far from what it passes."""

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
        self._initial = unit.id[0]
        self._others, self._terrain = others, terrain
        self._frontage = 0 if unit.is_character else unit.size[0]
        self._fits: dict[Block, str | None] = {}
        self._lines: dict[tuple[Point, Point, str | None], bool] = {}
        self._routes: dict[tuple[Point, Point, float], Path | None] = {}
        self._turns: dict[Point, bool] = {}
        self._narrows: dict[str, list[LineString]] = {}

    def obstruction(self, stand: Block) -> str | None:
        """Name what is in the way of a stand that would end here."""
        if stand not in self._fits:
            self._fits[stand] = self._under(stand) if self.land.holds(stand) else TABLE_EDGE
        return self._fits[stand]

    def _under(self, stand: Block) -> str | None:
        box, body = box_of(stand.corners, -SKIN), stand.shrunk(SKIN)
        for other in self._bodies_in(box):
            if any(map(body.overlaps, other.footprint.stands)):
                return other.id
        near = in_box(self._terrain_boxes, box)
        return next((name for name, shape in near if shape.intersects(body.shape)), None)

    def _bodies_in(self, box: Box) -> list[Body]:
        return in_box(self._body_boxes, box)

    @cached_property
    def _body_boxes(self) -> list[tuple[Body, Box]]:
        return [(body, body.footprint.box) for body in self._others]

    @cached_property
    def _terrain_boxes(self) -> list[tuple[Obstacle, Box]]:
        return [(obstacle, bounds(obstacle[1])) for obstacle in self._terrain]

    def _around(self, box: Box) -> list[Obstacle]:
        bodies = ((body.id, body.footprint.shape) for body in self._bodies_in(box))
        return [*bodies, *in_box(self._terrain_boxes, box)]

    def fits(self, *stands: Block) -> bool:
        return not any(map(self.obstruction, stands))

    def met_by(self, shape: BaseGeometry) -> list[str]:
        return [name for name, other in self._around(shape.bounds) if other.intersects(shape)]

    def enemies_touching(self, footprint: Footprint) -> list[Body]:
        near = self._bodies_in(grown(footprint.box, TOUCH))
        return [b for b in near if b.id[0] != self._initial and footprint.touches(b.footprint)]

    def straight(self, start: Point, end: Point, but_for: str | None = None) -> bool:
        return self.flies or start == end or self._open(start, end, but_for)

    def _open(self, start: Point, end: Point, but_for: str | None = None) -> bool:
        """Say whether a stand's centre may go in a straight line. Routes share many lines."""
        if (key := (start, end, but_for)) not in self._lines:
            clear = self._keeps_clear(start, end, but_for)
            self._lines[key] = clear and not self._squeezes(start, end)
        return self._lines[key]

    def _keeps_clear(self, start: Point, end: Point, but_for: str | None = None) -> bool:
        box = box_of_line(start, end, _CLEARANCE)
        for body in self._bodies_in(box):
            if body.id != but_for and body.footprint.meets_line(start, end, _CLEARANCE):
                return False
        near = [shape for name, shape in in_box(self._terrain_boxes, box) if name != but_for]
        return not (near and shapely.dwithin(near, line(start, end), _CLEARANCE).any())

    def _squeezes(self, start: Point, end: Point) -> bool:
        """Say whether a line goes through a gap beside an enemy that is too narrow for the unit."""
        near = self._bodies_in(box_of_line(start, end, self._frontage + SKIN))
        enemies = (body for body in near if self._frontage and body.id[0] != self._initial)
        gaps = [gap for enemy in enemies for gap in self._gaps_beside(enemy)]
        return bool(gaps) and any(map(line(start, end).intersects, gaps))

    def _gaps_beside(self, enemy: Body) -> list[LineString]:
        """Draw a line across each gap beside an enemy that is no wider than the unit's front."""
        if enemy.id not in self._narrows:
            own, widest = enemy.footprint.shape, self._frontage + SKIN
            self._narrows[enemy.id] = [
                _across(own, other, self.land.middle)
                for _, other in self._around(grown(enemy.footprint.box, widest))
                if other is not own and 2 * _CLEARANCE <= own.distance(other) <= widest
            ]
        return self._narrows[enemy.id]

    @property
    def enemies(self) -> list[Body]:
        return [other for other in self._others if other.id[0] != self._initial]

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
        lane = box_of((*footprint.corners, *footprint.slid(heading, limit).corners))
        stops: list[tuple[float, str | None]] = [(limit, None)]
        for name, shape in self._around(lane):
            if (stop := shapes.run_up(footprint.stands, heading, limit, shape)) is not None:
                stops.append((stop, name))
        return min(stops, key=lambda stop: settled(stop[0]))

    def room(self, footprint: Footprint, heading: float) -> float:
        """Say how far stands can go before one crosses the edge of the table."""
        extremes = Point(*footprint.box[:2]), Point(*footprint.box[2:])
        return min(self.land.table.room_ahead(Block(each, heading, 0, 0)) for each in extremes)

    def _search(self, start: Point, end: Point, limit: float) -> Path | None:
        """Search by A*. A leg is checked only when it is the best hope, since most never are."""
        spots = [end, *self._corners(start, end, limit)]
        to_end = {index: math.dist(spot, end) for index, spot in enumerate(spots)}
        frontier: list[tuple[float, float, int, int, float, Path]] = []
        path: Path = (start,)
        gone, turn = 0.0, count()
        while path[-1] != end:
            for index, left in to_end.items():
                if (cost := gone + math.dist(path[-1], spots[index])) + left <= limit:
                    leg = settled(cost + left), settled(cost), index, next(turn), cost, path
                    heapq.heappush(frontier, leg)
            while frontier:
                *_, index, _, gone, path = heapq.heappop(frontier)
                spot = spots[index]
                if index in to_end and self._may_turn_at(spot) and self._open(path[-1], spot):
                    break
            else:
                return None
            path = (*path, spot)
            del to_end[index]
        return path

    def _may_turn_at(self, spot: Point) -> bool:
        if spot not in self._turns:
            self._turns[spot] = self._keeps_clear(spot, spot)
        return self._turns[spot]

    def _corners(self, start: Point, end: Point, limit: float) -> list[Point]:
        """List the places where a route of this length may turn."""
        detour = math.sqrt(max(limit**2 - math.dist(start, end) ** 2, 0)) / 2
        corners = [
            corner
            for _, shape in self._around(box_of_line(start, end, detour + GAP))
            for corner in _rounding(shape)
            if math.dist(start, corner) + math.dist(corner, end) <= limit
            and self.land.table.margin(corner) >= _CLEARANCE
        ]
        # Of two equal routes the one found first is kept, so the inner corners come first.
        return sorted(corners, key=lambda at: (apart(at, self.land.middle), settled(at.y)))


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
def _rounding(shape: BaseGeometry) -> list[Point]:
    outline = shape.buffer(GAP / 2, join_style="mitre", mitre_limit=2).simplify(SKIN)
    return sorted(set(starmap(Point, shapely.get_coordinates(outline).tolist())))


def length(path: Iterable[Point]) -> float:
    return sum(a.distance_to(b) for a, b in pairwise(path))
