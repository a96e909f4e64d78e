"""Coordinates that are the same for a position and for its mirror image.

Placing bases is a search full of ties. If it runs on the very same numbers for both positions, it
cannot favour the left, the right, or the base that is listed first.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.core.loose.cluster import Cluster
from rules.core.loose.obstacles import Patch, patch
from rules.core.loose.space import Room
from rules.core.table.geometry import Point, to_millionths


@dataclass(frozen=True, slots=True)
class Frame:
    """The table measured from its middle line, to the right or to the left."""

    middle: float
    way: int
    """This is 1 to measure to the right, and -1 to the left."""

    @classmethod
    def of(cls, room: Room, *units: Cluster) -> "Frame":
        """Pick the way round in which everything's coordinates sort first."""

        def layout(frame: Frame) -> Iterator[tuple[Point, ...]]:
            for each in (*units, *room.enemies, *room.friends):
                yield frame.cluster(each).spots
            yield from sorted(frame.patch(each).corners for each in (*room.walls, *room.rough))

        right, left = (cls(room.bounds.centre.x, way) for way in (1, -1))
        # The first unit nearly always settles it, so the others are not converted.
        pairs = zip(layout(right), layout(left), strict=True)
        return next((right if one < other else left for one, other in pairs if one != other), right)

    def point(self, point: Point) -> Point:
        return Point(to_millionths(self.way * (point.x - self.middle)), to_millionths(point.y))

    def cluster(self, unit: Cluster) -> Cluster:
        return _cluster(self, unit)

    def patch(self, ground: Patch) -> Patch:
        return _patch(self, ground)

    def room(self, room: Room) -> Room:
        return _room(self, room)

    def on_table(self, point: Point) -> Point:
        return Point(to_millionths(self.middle + self.way * point.x), to_millionths(point.y))

    def moved(self, unit: Cluster, end: Cluster) -> Cluster:
        """Put the end of a move back on the table, and keep the unit's bases in their order."""
        ends = dict(zip(self.cluster(unit).spots, end.spots, strict=True))
        spots = (self.on_table(ends[self.point(spot)]) for spot in unit.spots)
        return unit if end == self.cluster(unit) else Cluster(tuple(spots), unit.radius)


@lru_cache(maxsize=1024)
def _cluster(frame: Frame, unit: Cluster) -> Cluster:
    return Cluster(tuple(sorted(map(frame.point, unit.spots))), unit.radius)


@lru_cache(maxsize=512)
def _patch(frame: Frame, ground: Patch) -> Patch:
    """Convert a patch, with its corners in one order however they were given."""
    corners = [frame.point(corner) for corner in ground.corners]
    first = corners.index(min(corners))
    onward = corners[first + 1 :] + corners[:first]
    return patch((corners[first], *min(onward, onward[::-1])))


@lru_cache(maxsize=4)
def _room(frame: Frame, room: Room) -> Room:
    """A unit's moves share one room, which remembers the places that it has checked."""
    return replace(
        room,
        bounds=room.bounds.at(frame.point(room.bounds.centre)),
        walls=tuple(map(frame.patch, room.walls)),
        rough=tuple(map(frame.patch, room.rough)),
        friends=tuple(map(frame.cluster, room.friends)),
        enemies=tuple(map(frame.cluster, room.enemies)),
        shunned=tuple(map(frame.cluster, room.shunned)),
    )
