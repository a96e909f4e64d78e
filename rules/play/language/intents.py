"""Moves that say where to: a point, a unit, a piece of ground, or a limit to keep to."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import shapely

from rules.core.orders.steps import Aim
from rules.core.refusals import Illegal, Malformed, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.text.words import quoted
from rules.play.language import goals, search
from rules.play.language.phrases import Noun, Phrase, out_of_place
from rules.play.language.search import Goal
from rules.play.language.situation import SEARCH, Instead, Landmark, Situation
from rules.play.language.vocabulary import Link

_HEADING_FOR = (None, Link.TO, Link.TOWARD)
_JUST_SHORT = 1.1
"""A unit that stops just short is outside the distance at which any game counts it as engaged."""


def target(
    situation: Situation, noun: Noun | None, ways: Callable[[str], Any], friendly: bool = False
) -> str | Landmark:
    """Find the one unit or place that a noun names. `ways` gives the steps for each candidate."""
    noun = noun or situation.last_target or Noun("", owner="enemy", nearest=True)
    if noun.is_place:
        start = search.footprint(situation).centre
        if place := situation.landmark(noun, start):
            return place
        noun = replace(noun, landmark=None)
    found = situation.units(noun, situation.side if friendly else situation.side.enemy)
    if len(found) == 1 or noun.nearest or situation.in_a_crowd or not noun.is_named:
        return found[0]
    raise Instead(situation.which(noun, found), map(ways, found))


def is_exact(noun: Noun | None, situation: Situation) -> bool:
    """Say whether a noun could be only one thing, so that nothing is inferred from it."""
    if not noun or noun.nearest or noun.pronoun == "other" or noun.landmark or noun.position:
        return False
    if noun.standing_by or noun.in_front:
        return False
    if noun.point or noun.pronoun or len(noun.ids) == 1:
        return True
    sides = situation.side, situation.side.enemy
    return noun.is_named and all(len(situation.matching(noun, side)) <= 1 for side in sides)


def aim(situation: Situation, noun: Noun | None) -> Aim:
    found = target(situation, noun, lambda id: [situation.step("face", id)])
    at = found if isinstance(found, str) else found.centre.rounded(2)
    if not situation.is_deploying:
        return at
    if noun and noun.owner and not noun.is_named:
        return situation.onward
    raise Malformed("A unit is placed with a facing in degrees, as in `facing 90`.")


def goal(
    situation: Situation, places: list[Phrase], distance: float | None, heading: float | None
) -> Goal:
    """Make one goal of all that a command says about where to go."""
    situation.queue.effort.spend(SEARCH)
    limits = [each for each in places if each.gap or each.link is Link.OUT_OF]
    ends = [each for each in places if each not in limits]
    if len(ends) == 2 and not ends[1].noun and (ends[1].arc or ends[1].reach):
        ends = [replace(ends[0], arc=ends[1].arc, reach=ends[1].reach)]
    if extra := ends[1:] or limits[1:]:
        raise Malformed(f"A move has one goal, so I can't also do {quoted(extra[0].text)}.")
    end, limit = (ends[0] if ends else None), (limits[0] if limits else None)
    if limit and situation.is_deploying:
        raise out_of_place(limit.text)
    if limit and not limit.gap and limit.noun and limit.noun.landmark and heading is None:
        # Nobody who is told to keep out of the woods heads for them.
        heading = situation.block().facing
    if limit or (
        end and end.link in _HEADING_FOR and distance is not None and not (end.arc or end.reach)
    ):
        if end and (end.link not in _HEADING_FOR or end.arc or end.reach) and limit:
            raise Malformed(f"A move has one goal, so I can't also do {quoted(limit.text)}.")
        return _limited(situation, end, limit, distance, heading)
    assert end
    if distance is not None and end.link is not Link.FROM:
        raise Malformed(f"Say how far or say {quoted(end.text)}, but not both.")
    return _plain(situation, end, distance)


def _plain(situation: Situation, end: Phrase, distance: float | None) -> Goal:
    link, side = end.link, situation.side
    if link is Link.BETWEEN:
        return _between(situation, end)
    if (
        end.arc
        and (not end.noun or (end.noun.owner == "own" and not end.noun.is_named))
        and " " in end.arc
        and not situation.last_target
    ):
        on_the_left = (end.arc == "left flank") == (side is Side.RED)
        end = Phrase(end.text, noun=Noun(end.text, position="left" if on_the_left else "right"))
    friendly = link in (
        Link.BESIDE,
        Link.BEHIND,
        Link.BEFORE,
        Link.LEFT_OF,
        Link.RIGHT_OF,
        Link.BY,
        Link.WITH,
    )
    found = target(
        situation,
        end.noun,
        lambda id: _way_to(situation, replace(end, noun=Noun(id, ids=(id,))), distance),
        friendly,
    )
    centre = found.centre if isinstance(found, Landmark) else situation.piece(found).block.centre
    name = found.name if isinstance(found, Landmark) else found
    if link is Link.OPPOSITE:
        return goals.opposite(situation, centre, name)
    if link is Link.FROM and not end.arc:
        heading = centre.bearing_to(situation.block().centre)
        far = distance or situation.battle.table.width
        return goals.along(situation, heading, far, f"away from {name}", lambda _: False)
    if link in (Link.EXCEPT, Link.WITHIN) and not end.reach:
        raise out_of_place(end.text)
    if isinstance(found, Landmark):
        if end.arc or end.reach:
            raise out_of_place(end.text)
        is_a_side = link in (Link.BEHIND, Link.BEFORE, Link.LEFT_OF, Link.RIGHT_OF)
        if link and (is_a_side or (friendly and end.noun and end.noun.landmark)):
            return goals.by_ground(situation, found, link)
        return (
            goals.onto(situation, found)
            if end.noun and end.noun.landmark
            else goals.at_point(centre)
        )
    return _by_a_unit(situation, end, found, friendly)


def _between(situation: Situation, end: Phrase) -> Goal:
    assert end.noun
    if end.other:
        ends = [target(situation, noun, lambda _: [None], True) for noun in (end.noun, end.other)]
    elif end.noun.is_place or len(ends := [*situation.units(end.noun, situation.side)]) != 2:
        raise Malformed("Say between which two, as in `between R1 and R3`.")
    names = [each if isinstance(each, str) else each.name for each in ends]
    shapes = [situation.piece(e).block.shape if isinstance(e, str) else e.shape for e in ends]
    return goals.between(shapes[0], shapes[1], f"between {names[0]} and {names[1]}")


def _by_a_unit(situation: Situation, end: Phrase, found: str, friendly: bool) -> Goal:
    link, block = end.link, situation.piece(found).block
    centre, is_friend = block.centre, situation.piece(found).side is situation.side
    if end.reach:
        return _into_reach(situation, found, end.reach)
    if is_friend and (friendly or end.arc or situation.is_deploying):
        link = link if friendly and link else Link.BESIDE
        return goals.beside(situation, block, found, link, goals.ARCS[end.arc or "flank"])
    if situation.is_deploying:
        return goals.opposite(situation, centre, found)
    arcs = {
        Link.BEHIND: "rear",
        Link.BEFORE: "front",
        Link.LEFT_OF: "left flank",
        Link.RIGHT_OF: "right flank",
    }
    if arc := end.arc or (arcs.get(link) if link else None):
        return goals.on_arc(situation, found, arc)
    return _limited(situation, replace(end, noun=Noun(found, ids=(found,))), None, None, None)


def _way_to(situation: Situation, end: Phrase, distance: float | None) -> Any:
    meant = if_legal(lambda: search.best_step(situation, goal(situation, [end], distance, None)))
    return meant.steps if meant else [None]


def _limited(
    situation: Situation,
    end: Phrase | None,
    limit: Phrase | None,
    distance: float | None,
    heading: float | None,
) -> Goal:
    """Go along a line, and stop after a distance or before some ground that is to be avoided."""
    unit = situation.block()

    def find(phrase: Phrase | None, other: Phrase | None) -> tuple[str, Any, Point]:
        own = phrase.noun if phrase and phrase.noun and not phrase.noun.pronoun else None
        noun = own or (other.noun if other else None)

        def way(id: str) -> Any:
            named = [
                replace(each, noun=Noun(id, ids=(id,))) if each.noun is noun else each
                for each in (end, limit)
                if each
            ]
            meant = if_legal(
                lambda: search.best_step(situation, goal(situation, named, distance, heading))
            )
            return meant.steps if meant else [None]

        found = target(situation, None if noun and noun.pronoun else noun, way)
        if isinstance(found, Landmark):
            is_a_marker = noun and isinstance(noun.landmark, str)  # It is measured from its middle.
            shape = shapely.Point(found.centre) if is_a_marker else found.shape
            return found.name, shape, found.centre
        return found, (block := situation.piece(found).block).shape, block.centre

    name, _, centre = find(end, limit)
    far = unit.centre.distance_to(centre)
    goes = f"toward {name}"
    if heading is not None and not end:
        goes, far = "on", situation.battle.table.width
    else:
        heading = unit.centre.bearing_to(centre)
    if distance is not None:
        goes, far = f"up to {goals.length(situation, distance)} {goes}", min(distance, far)
    if not limit:
        return goals.along(situation, heading, far, goes, lambda _: False)
    name, shape, centre = find(limit, end)
    keeps, forbids = _avoided(situation, limit, end, name, shape)
    if not forbids(unit):
        return goals.along(situation, heading, far, f"{goes}, and stays {keeps}", forbids)
    if limit.link is Link.WITHIN:
        return Goal(keeps, [], lambda end, _: 0)
    if end or distance is not None:
        raise Illegal(f"{situation.subject} is already too near to stay {keeps}.")
    return goals.away(situation, centre, f"back until it is {keeps}", forbids)


def _avoided(
    situation: Situation, limit: Phrase, end: Phrase | None, name: str, shape: Any
) -> tuple[str, Callable[[Block], bool]]:
    """Put a limit into words, and give a test for the places that break it."""
    forbids: Callable[[Block], bool]
    if limit.gap:
        gap = limit.gap.value or _JUST_SHORT
        how = "about" if limit.link is Link.WITHIN else "at least"
        keeps = f"{how} {goals.length(situation, gap)} from {name}"
        forbids = goals.nearer_than(shape, gap - 0.5 if limit.link is Link.WITHIN else gap)
    elif not limit.reach and limit.noun and limit.noun.landmark:
        keeps, forbids = f"out of {name}", goals.nearer_than(shape, 0.1)
    else:
        enemies = _threats(situation, limit, end, name)
        keeps, forbids = goals.within_reach_of(situation, enemies, limit.reach or "charge")
    return keeps, forbids


def _threats(situation: Situation, limit: Phrase, end: Phrase | None, found: str) -> list[str]:
    """List the enemies whose reach is meant."""
    noun = limit.noun or (end.noun if end else None)
    enemies = [id for id, unit in situation.shown.items() if unit.side is not situation.side]
    if noun and (noun.is_named or noun.nearest or noun.pronoun) and found in enemies:
        return [found]
    return enemies


def _into_reach(situation: Situation, enemy: str, reach: str) -> Goal:
    views, unit = situation.queue.ruleset.views, situation.ids[0]
    is_armed = views.weapon_range(situation.battle, situation.battle.units[unit]) > 0
    shoots = reach == "shoot" or (reach == "either" and is_armed)
    inner, shot = situation.piece(enemy).block.shrunk(0.3).shape, situation.step("shoot", enemy)

    def is_there(end: Block, battle: Any) -> bool:
        if shoots:
            stays = end.centre == situation.block().centre
            return situation.allows(
                *([] if stays else [situation.step("to", end.centre.rounded())]), shot
            )
        ground = views.reach(battle, battle.units[unit])
        return bool(ground and ground.intersects(inner))

    run = situation.run(situation.step("toward", enemy))
    limit = situation.block().centre.distance_to(situation.block(run.battle).centre) if run else 1
    words = f"into {'range' if shoots else 'charge reach'} of {enemy}"
    return goals.until(situation, enemy, words, is_there, limit)
