"""A unit whose models stand apart on round bases, and how it measures to others."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product, repeat, starmap

import shapely
from propcache import cached_property
from shapely.geometry.base import BaseGeometry

from rules.core.table.boxes import Box, box_of
from rules.core.table.geometry import HAIR, Block, Point, to_millionths
from rules.core.table.scene import Base

LINK = 2
"""No gap in a unit's chain of bases may be wider than this."""
SPACING = 0.25
"""This gap is left between the bases of a unit when there is room."""


@dataclass(frozen=True)
class Cluster:
    """One or more round bases of one size. Distances run from their edges.

    A move keeps the order of the bases, so an index names the same model until one is removed.
    """

    spots: tuple[Point, ...]
    radius: float

    @classmethod
    def formed(cls, count: int, radius: float, centre: Point, facing: float = 0) -> "Cluster":
        """Form some bases up in short rows, with the first base at the front."""
        files = count if count <= 2 else math.ceil(math.sqrt(count))
        pitch = 2 * radius + SPACING
        frame = Block(centre, facing, 0, 0)
        spots = []
        for row, first in enumerate(range(0, count, files)):
            across = min(files, count - first)
            spots += [
                frame.point((file - (across - 1) / 2) * pitch, -row * pitch)
                for file in range(across)
            ]
        return cls(tuple(spots), radius).centred_on(centre)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.spots)

    def __len__(self) -> int:
        return len(self.spots)

    @cached_property
    def centre(self) -> Point:
        xs, ys = zip(*self.spots, strict=True)
        return Point(sum(xs) / len(xs), sum(ys) / len(ys))

    def centred_on(self, point: Point) -> "Cluster":
        centre = self.centre
        return self.shifted(point.x - centre.x, point.y - centre.y)

    def shifted(self, dx: float, dy: float) -> "Cluster":
        spots = (Point(to_millionths(x + dx), to_millionths(y + dy)) for x, y in self.spots)
        return Cluster(tuple(spots), self.radius)

    def stepped(self, heading: float, distance: float) -> "Cluster":
        return self.shifted(*Point(0, 0).step(heading, distance))

    def distance_to(self, point: Point) -> float:
        return max(min(map(math.dist, self.spots, repeat(point))) - self.radius, 0)

    def count_within(self, distance: float, point: Point) -> int:
        """Count the bases that have some part this near to a point."""
        reach = distance + self.radius + HAIR
        if not self.spots or math.dist(self.centre, point) > distance + self.spread + HAIR:
            return 0
        return sum([math.dist(spot, point) <= reach for spot in self.spots])

    def gap(self, other: "Cluster") -> float:
        gap = min(starmap(math.dist, product(self.spots, other.spots))) - self.radius - other.radius
        return gap if gap > 0 else 0

    def within(self, distance: float, other: "Cluster") -> bool:
        """Say whether the gap is at most a distance. This is quick for units that are far apart."""
        apart = math.dist(self.centre, other.centre) - self.spread - other.spread
        return apart <= distance + HAIR and self.gap(other) <= distance + HAIR

    def nearest(self, other: "Cluster") -> tuple[Point, Point]:
        """Give the centres of the closest pair of bases: this unit's, then the other's."""
        pairs = list(product(self.spots, other.spots))
        lengths = list(starmap(math.dist, pairs))
        return pairs[lengths.index(min(lengths))]

    def nearest_of(self, other: "Cluster") -> Point:
        """Give the centre of another unit's nearest base, or the middle of several as near."""
        limit = math.dist(*self.nearest(other)) + HAIR
        near = (at for at in other.spots if min(map(math.dist, self.spots, repeat(at))) <= limit)
        return Cluster(tuple(near), 0).centre

    def overlaps(self, other: "Cluster") -> bool:
        """Say whether any of its bases overlaps another unit's. Touching does not count."""
        touching = self.radius + other.radius - HAIR
        return any(math.dist(a, b) < touching for a in self.spots for b in other.spots)

    @property
    def crowded(self) -> bool:
        """Say whether any of its own bases overlap."""
        touching = 2 * self.radius - HAIR
        return min(starmap(math.dist, combinations(self.spots, 2)), default=touching) < touching

    @property
    def chained(self) -> bool:
        """Say whether its bases form one chain, with no gap wider than `LINK`."""
        span = 2 * self.radius + LINK + HAIR
        linked, loose = list(self.spots[:1]), self.spots[1:]
        while linked and loose:
            here = linked.pop()
            linked += [spot for spot in loose if math.dist(spot, here) <= span]
            loose = tuple(spot for spot in loose if math.dist(spot, here) > span)
        return not loose

    def travels_to(self, after: "Cluster") -> list[float]:
        """List how far each base goes in a move."""
        return list(starmap(math.dist, zip(self.spots, after.spots, strict=True)))

    def without(self, index: int) -> "Cluster":
        return Cluster(self.spots[:index] + self.spots[index + 1 :], self.radius)

    def removable(self, keep: Collection[int] = ()) -> list[int]:
        """List the bases that could go without breaking the chain, or all if none could.

        Those to `keep` are listed only when no other could go.
        """
        spare = [index for index in range(len(self)) if self.without(index).chained]
        spare = spare or list(range(len(self)))
        return [index for index in spare if index not in keep] or spare

    def furthest_from(self, points: Sequence[Point], middle: Point) -> int:
        """Pick the removable base that is furthest from some points, and then from `middle`."""

        def distances(index: int) -> tuple[float, float]:
            spot = self.spots[index]
            nearest = min((math.dist(spot, point) for point in points), default=0)
            return round(nearest, 4), math.dist(spot, middle)

        return max(self.removable(), key=distances)

    def footprint(self, facing: float = 0) -> tuple[Block, tuple[Base, ...]]:
        """Give the `block` and `bases` of its piece in a scene."""
        return _footprint(self, facing)

    def surroundings(self, distance: float) -> BaseGeometry:
        """Give all the ground within a distance of it, for shading."""
        return shapely.multipoints(self.spots).buffer(self.radius + distance)

    @cached_property
    def spread(self) -> float:
        """Measure how far it reaches from its centre."""
        return max(map(math.dist, self.spots, repeat(self.centre))) + self.radius

    @cached_property
    def box(self) -> Box:
        return box_of(self.spots, self.radius)


@lru_cache(maxsize=512)
def _footprint(unit: Cluster, facing: float) -> tuple[Block, tuple[Base, ...]]:
    frame = Block(unit.centre, facing, 0, 0)
    rights, aheads = zip(*map(frame.locate, unit.spots), strict=True)
    across = 2 * unit.radius
    block = Block(
        frame.point((min(rights) + max(rights)) / 2, (min(aheads) + max(aheads)) / 2),
        facing,
        round(max(rights) - min(rights) + across, 3),
        round(max(aheads) - min(aheads) + across, 3),
    )
    places = map(block.locate, unit.spots)
    return block, tuple(Base(round(x, 3), round(y, 3), across, across) for x, y in places)
