"""What each intent asks for, as a goal to search for. It uses only what the speaker can see."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Edge, Point, furthest
from rules.core.text.words import listing, number
from rules.play.language.search import NOTICEABLE, Goal, footprint
from rules.play.language.situation import Landmark, Situation
from rules.play.language.vocabulary import Link

_MARGIN = 0.15
"""This keeps a unit on the right side of a limit once its order is rounded."""
_GAPS = (0.0, 0.6, 1.1, 2.0)
"""Games keep friends different distances apart, so each of these is tried."""
_STAND_OFFS = (3, 6, 1.5)
_SIDES = {
    Link.BEHIND: ("behind", (Edge.REAR,)),
    Link.BEFORE: ("in front of", (Edge.FRONT,)),
    Link.LEFT_OF: ("to the left of", (Edge.LEFT,)),
    Link.RIGHT_OF: ("to the right of", (Edge.RIGHT,)),
}
_REACHES = {
    "charge": ("charge", "charge reach"),
    "shoot": ("shoot", "weapon range"),
    "either": ("charge or shoot", "range"),
}
ARCS = {
    "flank": (Edge.LEFT, Edge.RIGHT),
    "left flank": (Edge.LEFT,),
    "right flank": (Edge.RIGHT,),
    "rear": (Edge.REAR,),
    "front": (Edge.FRONT,),
}


def at_point(point: Point) -> Goal:
    return Goal(f"to {point}", [point], lambda end, _: _beyond(end.centre.distance_to(point), 0.5))


def onto(situation: Situation, place: Landmark) -> Goal:
    """Get the whole unit onto some ground if it fits, and otherwise its centre."""
    unit = footprint(situation)
    insets = unit.radius, min(unit.width, unit.depth) / 2, 0.3
    inner = next(
        (s for s in (place.shape.buffer(-each) for each in insets) if not s.is_empty), place.shape
    )
    nearest = _nearest(inner, unit.centre)
    around = _sorted(
        situation,
        map(Point._make, shapely.get_coordinates(inner.simplify(0.5)).tolist()),
        unit.centre,
    )
    return Goal(
        f"to {place.name}",
        [nearest, place.centre, *around],
        lambda end, _: float(place.shape.distance(shapely.Point(end.centre))),
    )


def by_ground(situation: Situation, place: Landmark, link: Link) -> Goal:
    """Stand beside some ground. Its front is the side that the enemy's edge is on."""
    left, bottom, right, top = place.shape.bounds
    facing = situation.onward
    block = Block(Point((left + right) / 2, (bottom + top) / 2), facing, right - left, top - bottom)
    return beside(situation, block, place.name, link, tuple(Edge))


def beside(
    situation: Situation, other: Block, name: str, link: Link, edges: Sequence[Edge] = ARCS["flank"]
) -> Goal:
    """Stand next to a friend, facing as it does, with your fronts in line."""
    unit = footprint(situation)
    words, edges = _SIDES.get(link, ("next to", edges))

    def spot(edge: Edge, gap: float) -> Point:
        across, along = (other.width + unit.width) / 2 + gap, (other.depth + unit.depth) / 2 + gap
        if edge.is_flank:
            return other.point(
                across if edge is Edge.RIGHT else -across, (other.depth - unit.depth) / 2
            )
        return other.point(0, along if edge is Edge.FRONT else -along)

    gaps = _GAPS if situation.queue.ruleset.has_brigades else _GAPS[1:]
    spots = [
        at
        for gap in gaps
        for at in _sorted(situation, (spot(edge, gap) for edge in edges), unit.centre)
    ]
    return Goal(f"{words} {name}", spots, _near_any(spots), round(other.facing))


def opposite(situation: Situation, at: Point, name: str) -> Goal:
    point = Point(at.x, footprint(situation).centre.y)
    return Goal(f"opposite {name}", [point], _near_any([point]))


def on_arc(situation: Situation, enemy: str, arc: str) -> Goal:
    """Stand in one of an enemy's arcs, facing it."""
    other, unit, edges = situation.piece(enemy).block, situation.block(), ARCS[arc]
    scale = situation.queue.ruleset.views.near / 10
    spots = _sorted(
        situation,
        (
            other.middle(edge).step(other.outward(edge) + skew, unit.depth / 2 + away * scale)
            for edge in edges
            for away in _STAND_OFFS
            for skew in (0, -35, 35)
        ),
        unit.centre,
    )
    near = _near_any(spots)

    def miss(end: Block, battle: Any) -> float:
        looks = not situation.faces or end.arc_of(other.centre) is Edge.FRONT
        is_on = other.arc_of(end.centre) in edges and end.gap(other) <= 2 * max(_STAND_OFFS) * scale
        return 0 if is_on and looks else NOTICEABLE + near(end, battle)

    return Goal(f"onto {enemy}'s {arc}", spots, miss, enemy)


def along(
    situation: Situation, heading: float, limit: float, words: str, forbids: Callable[[Block], bool]
) -> Goal:
    """Go as far along a line as is allowed, up to a limit."""
    unit = situation.block()
    turned = unit.at(unit.centre, heading) if situation.faces else unit

    def is_clear(distance: float) -> bool:
        return not forbids(turned.at(unit.centre.step(heading, distance)))

    stride = max(limit / 40, 0.5)
    blocked = next(
        (d for d in (n * stride for n in range(int(limit / stride) + 1)) if not is_clear(d)), limit
    )
    free = furthest(is_clear, blocked, stride) or 0
    free = free if free >= limit else max(free - _MARGIN, 0)
    stops = [unit.centre.step(heading, max(free - less, 0)) for less in (0, 0.3, 1, 2, free / 2)]

    def miss(end: Block, _: Any) -> float:
        # A unit that has gone at all has done as it was told, however far its Move took it.
        return float(free > 2 * _MARGIN and end.centre.distance_to(unit.centre) < NOTICEABLE)

    return Goal(words, stops, miss, forbids=lambda end, _: forbids(end))


def away(situation: Situation, origin: Point, words: str, forbids: Callable[[Block], bool]) -> Goal:
    """Go straight away from a point, no further than it takes to be allowed."""
    unit, table = situation.block(), situation.battle.table
    heading = origin.bearing_to(unit.centre)
    turned = unit.at(unit.centre, heading) if situation.faces else unit
    strides = (step / 4 for step in range(1, 4 * round(table.width)))
    least = next(
        (d for d in strides if not forbids(turned.at(unit.centre.step(heading, d)))), table.width
    )
    stops = [unit.centre.step(heading, least + more) for more in (_MARGIN, 0.5, 1, 2, 4)]
    return Goal(words, stops, lambda end, _: 0, forbids=lambda end, _: forbids(end))


def between(one: BaseGeometry, other: BaseGeometry, words: str) -> Goal:
    """Stand in the middle of the gap between two things."""
    gap = shapely.LineString([one.centroid, other.centroid]).difference(one | other)
    if gap.is_empty:
        raise Illegal(f"There is no room {words}.")
    spots = [Point(*gap.centroid.coords[0])]
    return Goal(words, spots, _near_any(spots))


def within_reach_of(
    situation: Situation, enemies: Sequence[str], reach: str
) -> tuple[str, Callable[[Block], bool]]:
    """Give a test for ground that some enemies could attack, even if they first turned to it.

    `reach` is "charge", "shoot" or "either".
    """
    views, battle, reaches = situation.queue.ruleset.views, situation.battle, []
    for id in enemies:
        unit, block = battle.units[id], situation.piece(id).block
        if reach != "shoot" and (ground := views.reach(battle, unit)) and not ground.is_empty:
            corners = map(Point._make, shapely.get_coordinates(ground).tolist())
            reaches.append((block, max(map(block.distance_to, corners))))
        if reach != "charge" and (far := views.weapon_range(battle, unit)):
            reaches.append((block, far))
    who = listing(enemies) if len(enemies) < 4 else "the enemy"
    attack, name = _REACHES[reach]
    if not reaches:
        raise Illegal(f"As things stand {who} cannot {attack}, so there is no {name} to avoid.")
    return f"out of the {name} of {who}", lambda end: any(
        end.within(far, block) for block, far in reaches
    )


def until(
    situation: Situation,
    enemy: str,
    words: str,
    is_there: Callable[[Block, Any], bool],
    limit: float,
) -> Goal:
    """Go toward an enemy, no further than it takes for something to be true."""
    unit, other = situation.block(), situation.piece(enemy).block
    heading = unit.centre.bearing_to(other.centre)
    stops = [unit.centre.step(heading, limit * share / 8) for share in range(1, 9)]
    return Goal(
        words,
        stops,
        lambda end, battle: 0 if is_there(end, battle) else NOTICEABLE + end.gap(other),
    )


def nearer_than(shape: BaseGeometry, gap: float) -> Callable[[Block], bool]:
    return lambda end: bool(end.shape.distance(shape) < gap)


def length(situation: Situation, distance: float) -> str:
    return number(distance) + ('"' if situation.queue.ruleset.measure == "in" else " cm")


def _beyond(distance: float, allowed: float) -> float:
    return distance if distance > allowed else 0


def _near_any(spots: Sequence[Point]) -> Callable[[Block, Any], float]:
    return lambda end, _: _beyond(min(map(end.centre.distance_to, spots)), 0.5)


def _nearest(shape: BaseGeometry, point: Point) -> Point:
    return Point(*shapely.shortest_line(shape, shapely.Point(point)).coords[0])


def _sorted(situation: Situation, points: Iterator[Point], start: Point) -> list[Point]:
    middle = situation.middle
    return sorted(
        points, key=lambda at: (round(at.distance_to(start), 3), round(at.distance_to(middle), 3))
    )
