"""Where a loose unit's bases may stand, and which straight moves they may make."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from propcache import cached_property

from rules.core.loose.cluster import Cluster
from rules.core.loose.obstacles import Patch, length_inside
from rules.core.sides import Side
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
        if (spot, radius) not in self._checked:
            self._checked[spot, radius] = self._at(spot, radius)
        return self._checked[spot, radius]

    def _at(self, spot: Point, radius: float) -> Obstacle | None:
        bounds = self.bounds
        if (
            abs(spot.x - bounds.centre.x) + radius > bounds.width / 2 + HAIR
            or abs(spot.y - bounds.centre.y) + radius > bounds.depth / 2 + HAIR
        ):
            return Obstacle.EDGE
        for other, keep_off, obstacle in self._bases_near(spot, radius):
            if math.dist(spot, other) < keep_off + radius:
                return obstacle
        return Obstacle.WALL if any(wall.under(spot, radius) for wall in self.walls) else None

    def between(self, start: Point, end: Point, radius: float) -> Obstacle | None:
        """Say what one base would meet on its way."""
        if self.flying:
            return None
        if any(wall.stops(start, end, radius) for wall in self.walls):
            return Obstacle.WALL
        for enemy in self.enemies:
            if to_segment(enemy.spots[0], start, end) < enemy.extent + radius:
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

    def _bases_near(self, spot: Point, radius: float) -> list[_Base]:
        """Search each square only once, since hundreds of places are checked close together."""
        key = spot.x // _SQUARE, spot.y // _SQUARE, radius
        if key not in self._squares:
            centre = (key[0] + 0.5) * _SQUARE, (key[1] + 0.5) * _SQUARE
            reach = radius + _SQUARE
            self._squares[key] = [b for b in self._bases if math.dist(centre, b[0]) < b[1] + reach]
        return self._squares[key]

    @cached_property
    def _checked(self) -> dict[tuple[Point, float], Obstacle | None]:
        return {}

    @cached_property
    def _squares(self) -> dict[tuple[float, float, float], list[_Base]]:
        return {}

    @cached_property
    def _bases(self) -> list[_Base]:
        solid = (*self.enemies, *self.friends)
        kinds = [(unit, self.clearance + 2 * HAIR, Obstacle.TOO_CLOSE) for unit in self.shunned]
        kinds += [(unit, -HAIR / 2, Obstacle.UNIT) for unit in solid if unit not in self.shunned]
        return [(spot, unit.radius + gap, why) for unit, gap, why in kinds for spot in unit.spots]


def whole(table: Table) -> Block:
    return Block(Point(table.width / 2, table.depth / 2), 0, table.width, table.depth)


def zone(table: Table, side: Side, depth: float) -> Block:
    """Give the ground within `depth` of a side's long edge. It faces the enemy."""
    y, facing = (depth / 2, 0) if side is Side.RED else (table.depth - depth / 2, 180)
    return Block(Point(table.width / 2, y), facing, table.width, depth)


def inside(unit: Cluster, bounds: Block) -> bool:
    """Say whether a unit is wholly within a zone."""
    return not any(Room(bounds).at(spot, unit.radius) for spot in unit.spots)
