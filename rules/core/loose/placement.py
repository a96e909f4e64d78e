"""Placing the bases of a loose unit, for a player who has only said where the unit should go.

Each base moves in one straight line. Every answer here is legal in its `Room`.
"""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product, repeat
from operator import itemgetter

from propcache import cached_property

from rules.core.loose import detours
from rules.core.loose.cluster import LINK, SPACING, Cluster
from rules.core.loose.mirroring import Frame
from rules.core.loose.space import Room
from rules.core.table.geometry import HAIR, Block, Point

_AROUND = [Point(0, 0).step(heading, 1) for heading in range(0, 360, 15)]
_MOST_FAILURES = 10
"""The search gives up after this many places for the first base that the rest cannot follow."""
_CONTACT = 0.01
"""Bases in contact are left this far apart."""


_remembered = lru_cache(maxsize=256)
"""An option, its ghost, its preview and the order itself all ask for the same search."""


def deploy(count: int, radius: float, near: Point, room: Room) -> Cluster | None:
    """Form a unit up as near to a point as there is room, facing as its bounds do."""
    frame = Frame.of(room, Cluster((near,), 0))
    if not (placed := _deploy(count, radius, frame.point(near), frame.room(room))):
        return None
    return Cluster(tuple(map(frame.on_table, placed.spots)), radius)


@_remembered
def move(
    unit: Cluster, goal: Point, allowance: float, room: Room, least: float = 0
) -> Cluster | None:
    """Move a unit's centre as near to a goal as it can get, each base going at least `least`.

    It keeps its shape if it can. It may stay put, so the answer is None only for a unit that has
    to move, because of `least` or because it may not stay where it is, and cannot.
    """
    frame = Frame.of(room, unit, Cluster((goal,), 0))
    end = _move(frame.cluster(unit), frame.point(goal), allowance, frame.room(room), least)
    return end and frame.moved(unit, end)


@_remembered
def into_contact(
    unit: Cluster, target: Cluster, allowance: float, room: Room, reach: float = 0
) -> Cluster | None:
    """Close a unit up on an enemy, with at least one base touching it or within `reach`.

    The target belongs in the room's `enemies`, and not among its `shunned`.
    """
    frame = Frame.of(room, unit, target)
    end = _into_contact(
        frame.cluster(unit), frame.cluster(target), allowance, frame.room(room), reach
    )
    return end and frame.moved(unit, end)


@_remembered
def has_a_way(unit: Cluster, target: Cluster, allowance: float, room: Room) -> bool:
    """Say whether `into_contact` has an answer. It is quick when the way is straight."""
    frame = Frame.of(room, unit, target)
    unit, target, room = frame.cluster(unit), frame.cluster(target), frame.room(room)
    straight = _straight_in(unit, target, allowance, room, 0)
    return bool(straight or _into_contact(unit, target, allowance, room, 0))


def _deploy(count: int, radius: float, near: Point, room: Room) -> Cluster | None:
    formed = Cluster.formed(count, radius, near, room.bounds.facing)
    across, along = (_shifts_within(formed, room.bounds, axis) for axis in (0, 1))
    nearest = formed.shifted(min(across, key=abs), min(along, key=abs))
    if not room.against_standing(nearest):
        return nearest
    shifts = sorted(product(across, along), key=lambda shift: math.hypot(*shift))
    places = (
        formed.shifted(dx, dy)
        for dx, dy in shifts
        # Most places are taken, and one base is enough to show it.
        if not any(room.at(Point(x + dx, y + dy), radius) for x, y in formed.spots)
    )
    return next((place for place in places if not room.against_standing(place)), None)


def _move(unit: Cluster, goal: Point, allowance: float, room: Room, least: float) -> Cluster | None:
    aim = detours.aim(unit, goal, allowance, room)
    centre = unit.centre
    distance = max(min(centre.distance_to(aim), allowance), least)
    shifted = unit.stepped(centre.bearing_to(aim), distance)
    if not room.against_move(unit, shifted, allowance):
        return shifted

    remaining = partial(math.dist, aim)
    search = _BaseByBase(unit, allowance, room, remaining, aim, least)
    leader = min(range(len(unit)), key=lambda index: remaining(unit.spots[index]))
    start = unit.spots[leader]
    leads = [
        *_ring(aim, 2 * unit.radius),
        *_ring(aim, 4 * unit.radius),
        *search.places_in_reach(start),
    ]
    found = search.led_by((leader, spot) for spot in sorted(leads, key=remaining))
    if least or room.against_standing(unit):
        return found or _any_shift(unit, aim, allowance, room, least)
    return found if found and remaining(found.centre) < remaining(centre) else unit


@_remembered
def _into_contact(
    unit: Cluster, target: Cluster, allowance: float, room: Room, reach: float
) -> Cluster | None:
    touching = unit.radius + target.radius

    def remaining(spot: Point) -> float:
        return min(map(math.dist, target.spots, repeat(spot)))

    gaps = dict.fromkeys((_CONTACT, max(reach / 2, _CONTACT), max(reach, _CONTACT)))
    leads = (lead for gap in gaps for lead in _leads(unit, target, allowance, touching + gap))
    near = (mark for mark in target.spots if unit.count_within(allowance + touching, mark))
    beside = [spot for mark in near for spot in _ring(mark, touching + _CONTACT)]
    theirs = unit.nearest(target)[1]
    search = _BaseByBase(unit, allowance, room, remaining, theirs, favoured=beside)
    if closed := search.led_by(leads):
        return closed
    # A straggling unit can fail to link up on the way, yet get there by keeping its shape.
    return _straight_in(unit, target, allowance, room, reach)


def _leads(
    unit: Cluster, target: Cluster, allowance: float, apart: float
) -> Iterator[tuple[int, Point]]:
    """List each base with each place that it could take by a target, the shortest moves first.

    One of the first few usually serves, so the places round a far base are listed only in need.
    """
    pairs = sorted(
        (math.dist(start, mark) - apart, index, number)
        for (index, start), (number, mark) in product(*map(enumerate, (unit.spots, target.spots)))
    )
    places: list[tuple[float, int, int, int, Point]] = []
    for least, index, number in pairs:
        if least > allowance + HAIR:
            break
        while places and places[0][0] < least - HAIR:
            yield itemgetter(1, 4)(heapq.heappop(places))
        start, mark = unit.spots[index], target.spots[number]
        nearest = mark.step(mark.bearing_to(start), apart)
        for turn, spot in enumerate((nearest, *_ring(mark, apart))):
            if (distance := math.dist(start, spot)) <= allowance + HAIR:
                heapq.heappush(places, (distance, index, number, turn, spot))
    yield from map(itemgetter(1, 4), sorted(places))


def _straight_in(
    unit: Cluster, target: Cluster, allowance: float, room: Room, reach: float
) -> Cluster | None:
    own, theirs = unit.nearest(target)
    distance = max(unit.gap(target) - max(reach, _CONTACT), 0)
    shifted = unit.stepped(own.bearing_to(theirs), distance)
    return None if room.against_move(unit, shifted, allowance) else shifted


_Rated = tuple[float, Point]
"""This is a place, after how far it is from where the unit wants to be."""


@dataclass(frozen=True)
class _BaseByBase:
    """A search that places bases one at a time, each linked to those before it."""

    unit: Cluster
    allowance: float
    room: Room
    remaining: Callable[[Point], float]
    """This says how far a place is from where the unit wants to be."""
    aim: Point
    least: float = 0
    favoured: Sequence[Point] = ()

    def led_by(self, leads: Iterable[tuple[int, Point]]) -> Cluster | None:
        """Put one base at the first of these places that the rest can follow it to."""
        failed: list[Point] = []
        for leader, spot in leads:
            wider = LINK / 2 + len(failed) / 4  # After each failure, look further afield.
            if failed and min(map(math.dist, failed, repeat(spot))) < wider:
                continue
            if self._allows(self.unit.spots[leader], spot):
                if placed := self._follow(leader, spot):
                    return placed
                failed.append(spot)
                if len(failed) == _MOST_FAILURES:
                    break
        return None

    def places_in_reach(self, start: Point) -> Iterator[Point]:
        """List places spread over all that a base could reach, thickest on the way to the aim."""
        heading = start.bearing_to(self.aim)
        reach = min(self.allowance, math.dist(start, self.aim) + 2 * LINK)
        yield self.aim
        yield from (start.step(heading, reach * share / 12) for share in range(13))
        for distance in (self.allowance, reach * 2 / 3, reach / 3, self.least):
            yield from _ring(start, distance, len(_AROUND))

    def _follow(self, leader: int, lead: Point) -> Cluster | None:
        starts, pitch = self.unit.spots, 2 * self.unit.radius + SPACING
        placed, beside, last = {leader: lead}, self._favoured, lead
        others = (index for index in range(len(starts)) if index != leader)
        for index in sorted(others, key=lambda each: math.dist(starts[each], lead)):
            beside = _nearest_first([*beside, *self._rated(_ring(last, pitch))])
            start, mates = starts[index], list(placed.values())
            spot = self._best(start, beside, mates) or self._best(start, self._far(start), mates)
            if spot is None:
                return None
            placed[index] = last = spot
        return Cluster(tuple(placed[index] for index in range(len(starts))), self.unit.radius)

    def _best(self, start: Point, places: list[_Rated], mates: list[Point]) -> Point | None:
        across, limit = 2 * self.unit.radius, self.allowance + HAIR
        for _, spot in places:
            if math.dist(start, spot) <= limit:
                apart = min(map(math.dist, mates, repeat(spot)))
                if across <= apart <= across + LINK and self._allows(start, spot):
                    return spot
        return None

    def _far(self, start: Point) -> list[_Rated]:
        """List all that a base could reach. Each failed try would otherwise list it again."""
        if start not in self._reachable:
            self._reachable[start] = _nearest_first(self._rated(self.places_in_reach(start)))
        return self._reachable[start]

    @cached_property
    def _reachable(self) -> dict[Point, list[_Rated]]:
        return {}

    @cached_property
    def _favoured(self) -> list[_Rated]:
        return self._rated(self.favoured)

    def _rated(self, spots: Iterable[Point]) -> list[_Rated]:
        return [(self.remaining(spot), spot) for spot in spots]

    def _allows(self, start: Point, end: Point) -> bool:
        far_enough = math.dist(start, end) >= self.least - HAIR
        return far_enough and self.room.allows(start, end, self.unit.radius, self.allowance)


def _nearest_first(places: list[_Rated]) -> list[_Rated]:
    return sorted(places, key=itemgetter(0))


def _any_shift(
    unit: Cluster, aim: Point, allowance: float, room: Room, least: float
) -> Cluster | None:
    distances = (least + (allowance - least) * share / 4 for share in range(5))
    shifts = [unit.shifted(x * d, y * d) for d, (x, y) in product(distances, _AROUND)]
    shifts.sort(key=lambda shifted: shifted.centre.distance_to(aim))
    return next((each for each in shifts if not room.against_move(unit, each, allowance)), None)


@lru_cache(maxsize=256)
def _ring(centre: Point, distance: float, places: int = 12) -> list[Point]:
    x, y = centre
    return [Point(x + dx * distance, y + dy * distance) for dx, dy in _AROUND[:: 24 // places]]


def _shifts_within(unit: Cluster, bounds: Block, axis: int) -> list[float]:
    """List the shifts along x or y that keep a unit in bounds: each half inch, and the limits."""
    values = [spot[axis] - bounds.centre[axis] for spot in unit.spots]
    limit = (bounds.width, bounds.depth)[axis] / 2 - unit.radius
    low, high = -limit - min(values), limit - max(values)
    return [low, *(half / 2 for half in range(math.ceil(2 * low), math.floor(2 * high) + 1)), high]
