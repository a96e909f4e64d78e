"""Where a loose unit's bases may stand, and which straight moves they may make."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from propcache import cached_property

from rules.core.loose.cluster import Cluster
from rules.core.loose.obstacles import Patch, length_inside
from rules.core.sides import Side
from rules.core.table.boxes import Box, box_of_line, grown, in_box
from rules.core.table.geometry import HAIR, Block, Point, to_segment
from rules.core.table.terrain import Table


class Obstacle(StrEnum):
    """A reason why a unit cannot stand somewhere, or get there. It reads after "it would"."""

    EDGE = "go out of bounds"
    WALL = "run into blocking terrain"
    UNIT = "end on top of another base"
    ENEMY = "cross an enemy"
    TOO_CLOSE = "end too close to an enemy"
    CHAIN = "break its chain"
    TOO_FAR = "go further than it may"


_Base = tuple[Point, float, Obstacle]
"""A base in the way has a centre, a distance that others must keep from that, and a reason."""
_Near = tuple[list[_Base], list[Patch]]
_SQUARE = 2
"""The bases in the way are looked up in a grid of squares this wide."""


@dataclass(frozen=True)
class Room:
    """All that is in one unit's way. A unit that is in no list is ignored."""

    bounds: Block
    """The bounds must be square to the table, as `whole` and `zone` are."""
    walls: Sequence[Patch] = ()
    friends: Sequence[Cluster] = ()
    """A move may cross these, but not end on them."""
    enemies: Sequence[Cluster] = ()
    """A move may neither cross these nor end on them."""
    shunned: Sequence[Cluster] = ()
    """A move ends more than `clearance` from these."""
    clearance: float = 1
    rough: Sequence[Patch] = ()
    """Distance counts double while a base's centre is in these."""
    flying: bool = False
    """For a flying unit, only the end of a move matters."""

    def __hash__(self) -> int:
        return hash((self.bounds, *self.friends, *self.enemies))

    def at(self, spot: Point, radius: float) -> Obstacle | None:
        """Say what stops a base from standing here. A unit's bases all ask of the same places."""
        checked, key = self._checked, (spot, radius)
        if key not in checked:
            checked[key] = self._at(spot, radius)
        return checked[key]

    def _at(self, spot: Point, radius: float) -> Obstacle | None:
        (x, y), ((middle_x, middle_y), _, width, depth) = spot, self.bounds
        spare = HAIR - radius
        if abs(x - middle_x) > width / 2 + spare or abs(y - middle_y) > depth / 2 + spare:
            return Obstacle.EDGE
        bases, walls = self._near(x // _SQUARE, y // _SQUARE, radius)
        for other, keep_off, obstacle in bases:
            if math.dist(spot, other) < keep_off + radius:
                return obstacle
        return Obstacle.WALL if walls and any(w.under(spot, radius) for w in walls) else None

    def between(self, start: Point, end: Point, radius: float) -> Obstacle | None:
        """Say what one base would meet on its way."""
        if self.flying:
            return None
        lane = box_of_line(start, end, radius)
        for wall in in_box(self._walls, lane):
            if wall.stops(start, end, radius):
                return Obstacle.WALL
        for enemy in in_box(self._enemies, lane):
            if to_segment(enemy.centre, start, end) < enemy.spread + radius:
                touching = enemy.radius + radius - HAIR
                for spot in enemy.spots:
                    if to_segment(spot, start, end) < touching:
                        return Obstacle.ENEMY
        return None

    def cost(self, start: Point, end: Point) -> float:
        extra = length_inside(start, end, self.rough) if self.rough else 0
        return math.dist(start, end) + extra

    def allows(self, start: Point, end: Point, radius: float, allowance: float) -> bool:
        """Say whether one base may make a move."""
        return (
            not self.at(end, radius)
            and self.cost(start, end) <= allowance + HAIR
            and not self.between(start, end, radius)
        )

    def against_standing(self, unit: Cluster) -> Obstacle | None:
        """Say what stops a unit from standing where it is, if anything does."""
        for spot in unit.spots:
            if obstacle := self.at(spot, unit.radius):
                return obstacle
        return Obstacle.UNIT if unit.crowded else None if unit.chained else Obstacle.CHAIN

    def against_move(self, before: Cluster, after: Cluster, allowance: float) -> Obstacle | None:
        """Say what stops a unit from making a move, if anything does."""
        for start, end in zip(before.spots, after.spots, strict=True):
            if self.cost(start, end) > allowance + HAIR:
                return Obstacle.TOO_FAR
            if obstacle := self.between(start, end, before.radius):
                return obstacle
        return self.against_standing(after)

    def _near(self, column: float, row: float, radius: float) -> _Near:
        """Search each square only once, since hundreds of places are checked close together."""
        if (key := (column, row, radius)) not in self._squares:
            centre = Point((column + 0.5) * _SQUARE, (row + 0.5) * _SQUARE)
            reach = radius + _SQUARE * 0.71
            square = box_of_line(centre, centre, radius + _SQUARE / 2)
            bases = [
                (spot, keep_off, why)
                for unit, keep_off, why in in_box(self._units, square)
                for spot in unit.spots
                if math.dist(centre, spot) < keep_off + reach
            ]
            self._squares[key] = bases, in_box(self._walls, square)
        return self._squares[key]

    @cached_property
    def _checked(self) -> dict[tuple[Point, float], Obstacle | None]:
        return {}

    @cached_property
    def _squares(self) -> dict[tuple[float, float, float], _Near]:
        return {}

    @cached_property
    def _units(self) -> list[tuple[tuple[Cluster, float, Obstacle], Box]]:
        """List each unit, how far a base must keep from its bases' centres, and why."""
        shunned, solid = set(self.shunned), (*self.enemies, *self.friends)
        kinds = [(unit, self.clearance + 2 * HAIR, Obstacle.TOO_CLOSE) for unit in self.shunned]
        kinds += [(unit, -HAIR / 2, Obstacle.UNIT) for unit in solid if unit not in shunned]
        return [((u, u.radius + gap, why), grown(u.box, gap)) for u, gap, why in kinds if u.spots]

    @cached_property
    def _enemies(self) -> list[tuple[Cluster, Box]]:
        return [(enemy, enemy.box) for enemy in self.enemies]

    @cached_property
    def _walls(self) -> list[tuple[Patch, Box]]:
        return [(wall, wall.box) for wall in self.walls]


def whole(table: Table) -> Block:
    return Block(Point(table.width / 2, table.depth / 2), 0, table.width, table.depth)


def zone(table: Table, side: Side, depth: float) -> Block:
    """Give the ground within `depth` of a side's long edge. It faces the enemy."""
    y, facing = (depth / 2, 0) if side is Side.RED else (table.depth - depth / 2, 180)
    return Block(Point(table.width / 2, y), facing, table.width, depth)


def inside(unit: Cluster, bounds: Block) -> bool:
    """Say whether a unit is wholly within a zone."""
    return not any(Room(bounds).at(spot, unit.radius) for spot in unit.spots)
