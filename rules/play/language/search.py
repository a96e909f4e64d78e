"""Finds the legal move, or deployment, that comes nearest to what a player wants."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from rules.core.game.answers import Action
from rules.core.orders.steps import HOLD, Aim, Deploy, Step, written
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Point
from rules.core.table.scene import Piece
from rules.play.language.situation import SEARCH, Meant, Situation

_MOST_MOVES, _MOST_DEPLOYMENTS = 10, 30
"""A search makes this many dry runs at most, and as many again if it drops the facing."""
NOTICEABLE = 0.1


@dataclass(frozen=True)
class Goal:
    """Where a unit should end. Every intent is one of these."""

    words: str
    """They say where that is, as in "onto the hill at 20,18"."""
    points: Iterable[Point]
    """These are places to try for the unit's centre, with the best first."""
    miss: Callable[[Block, Any], float]
    """This says how far a unit, in the battle after its move, is from the goal. 0 is on it."""
    facing: Aim | None = None
    forbids: Callable[[Block, Any], bool] = lambda block, battle: False


def best_step(
    situation: Situation, goal: Goal, verb: str = "to", facing: Aim | None = None, tail: str = ""
) -> Meant:
    """Try each point of a goal. `facing` is the player's own, which is never dropped."""
    deploying, here = situation.is_deploying, footprint(situation)
    stays = not deploying and facing is None and not goal.miss(here, situation.battle)
    if stays and not goal.forbids(here, situation.battle):
        return Meant(
            () if situation.steps else (HOLD,), note=f"{situation.subject} is there already."
        )
    points = _in_the_zone(situation, here, goal.points) if deploying else goal.points
    inside = (
        situation.battle.table.nearest_inside(point).rounded(2 if deploying else 1)
        for point in points
    )
    places = list(islice(dict.fromkeys(inside), _MOST_DEPLOYMENTS if deploying else _MOST_MOVES))
    aims = [facing] if facing is not None else [goal.facing if situation.faces else None, None]
    tried: list[tuple[float, tuple[Step, ...]]] = []
    steps = [
        step
        for aim in dict.fromkeys(aims)
        for place in places
        if (step := situation.step("deploy" if deploying else verb, _words(place, aim, tail)))
    ]
    for lead in [(), *lead_ins(situation)]:
        for step in () if tried else steps:
            if (run := situation.run(*lead, step)) and not goal.forbids(
                end := situation.block(run.battle), run.battle
            ):
                tried.append((round(goal.miss(end, run.battle), 1), (*lead, step)))
                if not tried[-1][0] or deploying:
                    break
    if not tried:
        if steps and not any(map(situation.allows, steps)):
            situation.require(steps[0])  # It says why.
        raise Illegal(f"I find no way for {situation.subject} to get {goal.words}.")
    miss, best = min(tried, key=lambda each: each[0])
    if deploying:
        return Meant(
            best,
            note=f"{situation.subject} is placed as near to that as it can be." if miss > 1 else "",
        )
    short = ", and gets part of the way" if miss else ""
    return Meant(best, note=f"{situation.subject} goes {goal.words}{short}.")


def lead_ins(situation: Situation) -> list[tuple[Step, ...]]:
    """List short advances that take a unit clear of its neighbours, so that it has room to turn."""
    if situation.is_deploying or situation.steps or not situation.faces:
        return []
    steps = (
        situation.step("advance", round(situation.block().depth * n + 0.6)) for n in (0.5, 1, 1.5)
    )
    return [(step,) for step in dict.fromkeys(steps) if step]


def usual_place(situation: Situation) -> Deploy:
    """Give the first place that the panel would offer for a unit."""
    ruleset, unit = situation.queue.ruleset, situation.ids[0]
    situation.queue.effort.spend(SEARCH)
    for option in ruleset.options(situation.queue.battle, situation.side, unit):
        if option.action is Action.DEPLOY and isinstance(step := option.order[0].step, Deploy):
            return step
    if anywhere := situation.step("deploy", Point(0, 0)):
        situation.require(anywhere)  # It says why.
    raise Illegal(f"{unit} cannot be placed now.")


def footprint(situation: Situation) -> Block:
    """Give the ground that a unit covers or, while deploying, would cover in its usual place."""
    if situation.is_deploying:
        return situation.block(situation.require(usual_place(situation)).battle)
    return situation.block()


def piece_as_placed(situation: Situation) -> Piece:
    battle = situation.require(usual_place(situation)).battle if situation.is_deploying else None
    return situation.piece(situation.ids[0], battle)


def _words(place: Point, facing: Aim | None, tail: str) -> str:
    aim = "" if facing is None else f" facing {written(facing)}"
    return f"{written(place)}{aim}{tail}"


def _in_the_zone(situation: Situation, unit: Block, points: Iterable[Point]) -> Iterator[Point]:
    """Bring some points into the deployment zone, and then go further and further to each side."""
    zones = situation.queue.ruleset.views.zones(situation.battle)
    own = [zone.block for zone in zones if zone.side is situation.side]
    zone = min(own, key=lambda block: block.depth) if own else None

    def within(point: Point) -> Point:
        if not zone:
            return point
        room = zone._replace(
            width=zone.width - unit.width - 0.02, depth=zone.depth - unit.depth - 0.02
        )
        right, ahead = room.locate(point)
        return room.point(
            max(-room.width / 2, min(right, room.width / 2)),
            max(-room.depth / 2, min(ahead, room.depth / 2)),
        )

    wanted = list(points)
    fitting = [point for point in wanted if within(point).distance_to(point) <= unit.depth / 2]
    yield from map(within, (fitting or wanted)[:8])
    first = within((fitting or wanted)[0])
    if zone:  # A deeper formation than the usual one fits only further from the zone's edge.
        yield from (Point(first.x, first.y + (zone.centre.y - first.y) * n / 3) for n in (1, 2, 3))
    inward = 1 if situation.middle.x > first.x else -1
    for share in range(1, _MOST_DEPLOYMENTS):
        for way in inward, -inward:
            yield within(Point(first.x + way * share * max(unit.width / 2, 1.5), first.y))
