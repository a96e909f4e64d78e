"""Quick answers about the ground between two places. The rules check whatever is chosen."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from rules.brigades.battle import Battle
from rules.brigades.ground import EFFECTS, LINING, Land
from rules.brigades.mechanics.table import cover, sight
from rules.brigades.mechanics.table.cover import Grade
from rules.brigades.mechanics.table.pathfinding import closed_to
from rules.brigades.mechanics.table.shapes import offset
from rules.brigades.profiles import LONG_EDGE, SHORT_EDGE
from rules.brigades.unit import Unit
from rules.core.table.contours import contours
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Ground

_TAKE_COVER = {kind for effect in EFFECTS.values() for kind in effect.defends}
_INSIDE = (1.5, 6)
"""A unit may stand just inside cover, where it sees out, or with all of its stands well in."""

Closed = list[tuple[BaseGeometry, tuple[float, float, float, float]]]
"""This lists ground that some units cannot enter, with the bounds of each piece."""


class Survey:
    """The terrain of one table, gathered by what it does."""

    def __init__(self, land: Land) -> None:
        self.land = land
        hills = land.table.pieces(Ground.HILL)
        hiding = (shape for _, shape, e in land.pieces if e.blocks_sight or e.obscures)
        self._screens = _gathered((*hiding, *(hill.shape for hill in hills)))
        self._cover = _gathered(s.buffer(2 * LINING, 1) for _, s, e in land.pieces if e.defends)
        areas = (shape for _, shape, effect in land.pieces if effect.defends and not effect.linear)
        crests = (each for hill in hills for each in contours(land.table, hill)[-1:])
        self._shelters = [*(shape.buffer(-by, 1) for shape in areas for by in _INSIDE), *crests]

    def is_clear(self, one: Block, other: Block) -> bool:
        """Say whether the middles of two places can see each other, if no unit is between."""
        line = shapely.linestrings([one.centre, other.centre])
        if not self._screens.intersects(line):
            return True
        walls, woods = sight.screens(
            self.land, self.land.under(line), (_middle(one), _middle(other))
        )
        wooded = sum(line.intersection(wood).length for wood in woods)
        return not (any(map(line.intersects, walls)) or wooded > 2 * sight.INTO_WOODS)

    def cover(self, battle: Battle, unit: Unit, place: Block, attacker: Block) -> Grade:
        """Give the cover of the worse end of a place, since that is the one to be attacked."""
        if unit.kind not in _TAKE_COVER or not shapely.intersects_xy(self._cover, *place.centre):
            return Grade.OPEN
        middle = _middle(place)
        ends = (offset(middle, way * (place.width - middle.width) / 2, 0) for way in (-1, 1))
        return min(cover.of(battle, unit, stand, attacker).grade for stand in ends)

    def shelters(self, start: Point, reach: float) -> Iterator[Point]:
        """List the nearest point of each piece of cover, and of each crest, that is in reach."""
        here = shapely.Point(start)
        for shape in self._shelters:
            if 0 < shape.distance(here) <= reach:
                yield Point(*shapely.shortest_line(shape, here).coords[0])


@lru_cache(maxsize=32)
def survey_of(land: Land) -> Survey:
    return Survey(land)


def closed_ground(battle: Battle, units: Iterable[Unit]) -> Closed:
    shapes = (shape for unit in units for _, shape in closed_to(battle, unit, roads=False))
    return [(shape, shape.bounds) for shape in {id(shape): shape for shape in shapes}.values()]


@lru_cache(maxsize=2048)
def is_clear(land: Land, one: Block, other: Block) -> bool:
    return survey_of(land).is_clear(one, other)


def is_barred(closed: Closed, flies: bool, start: Block, end: Block) -> bool:
    """Say whether closed ground is at the end of a way or, for those who walk, along it."""
    ends = (end if flies else start).centre, end.centre
    (west, east), (south, north) = map(sorted, zip(*ends, strict=True))
    near = [
        shape
        for shape, (left, bottom, right, top) in closed
        if left <= east and west <= right and bottom <= north and south <= top
    ]
    if not near:
        return False
    way = shapely.points(end.centre) if flies else shapely.linestrings(ends)
    return any(map(way.intersects, near))


def is_over(closed: Closed, place: Block) -> bool:
    (x, y), reach = place.centre, place.radius
    return any(
        place.covers(shape)
        for shape, (left, bottom, right, top) in closed
        if left - reach <= x <= right + reach and bottom - reach <= y <= top + reach
    )


def is_ahead(viewer: Block, other: Block) -> bool:
    return any(ahead > viewer.depth / 2 + 1 for _, ahead in viewer.locate_corners(other))


def _gathered(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    return shapely.union_all(list(shapes))


def _middle(place: Block) -> Block:
    """Give a stand in the middle of a place, which answers for all of it."""
    width, depth = min(place.width, LONG_EDGE), min(place.depth, SHORT_EDGE)
    return Block(place.centre, place.facing, width, depth)
