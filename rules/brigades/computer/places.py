"""The places that a brigade considers moving to."""

import math
from collections.abc import Iterator

from rules.brigades.computer import survey
from rules.brigades.computer.outlook import Outlook
from rules.brigades.computer.troops import Brigade
from rules.brigades.phases.command import initiative
from rules.core.table.geometry import Block, Edge, Point, turn_between

_ASKEW, _ASKEW_TOGETHER = 12, 30
"""A unit makes no turn smaller than this. A brigade, which turns slowly, stops this far short."""
_SWERVE = 45
_REFORMING = 7.5
"""One unit can face any way for about this much of its move, since its stands change places."""


def around(outlook: Outlook, brigade: Brigade, pace: float) -> list[Block]:
    """List places towards the best targets and their flanks, in cover, and away from the enemy."""
    goals = _goals(outlook, brigade, pace)
    return list(dict.fromkeys(_towards(brigade, pace, goal, enemy.centre) for goal, enemy in goals))


def _goals(outlook: Outlook, brigade: Brigade, pace: float) -> Iterator[tuple[Point, Block]]:
    """List points to make for, each with the enemy to face from there."""
    here, views = brigade.place, outlook.views(brigade.place)
    targets = sorted(views, key=lambda view: -outlook.appeal(brigade, view))[:2]
    best, nearest = targets[0].enemy.place, views[0].enemy.place

    for view in (*targets, views[0]):
        heading = here.centre.bearing_to(view.enemy.place.centre)
        for gap in _stand_offs(brigade):
            yield here.centre.step(heading, min(max(view.gap - gap, 0), pace)), view.enemy.place
    heading = here.centre.bearing_to(best.centre)
    blocked = not outlook.is_open(brigade, here.at(here.centre.step(heading, pace)))
    if blocked or outlook.is_barred(brigade, here, best) or not targets[0].is_clear:
        yield from (
            (here.centre.step(heading + way * _SWERVE, pace), best) for way in (-2, -1, 1, 2)
        )
    for flank in (Edge.LEFT, Edge.RIGHT) if targets[0].gap < 2 * pace else ():
        yield best.middle(flank).step(best.outward(flank), 0.6 * brigade.pace), best
    for threat in (view.enemy.place for view in views[:2] if view.gap < 2 * initiative.RANGE):
        yield here.centre, threat
        yield here.centre.step(threat.centre.bearing_to(here.centre), pace), threat
    for shelter in survey.survey_of(outlook.battle.land).shelters(here.centre, pace):
        yield shelter, nearest


def _stand_offs(brigade: Brigade) -> Iterator[float]:
    """List the gaps worth stopping at: to charge next, to be out of reach, and to shoot."""
    if brigade.chargers:
        yield from (min(0.7 * brigade.pace, brigade.pace - 8), initiative.RANGE + 3)
    yield from (each.reach - 6 for each in brigade.shooters[:1])


def _towards(brigade: Brigade, pace: float, goal: Point, watched: Point) -> Block:
    """Find how near a goal one move goes, if it ends facing a point. The turn comes first."""
    here = brigade.place
    heading, distance = here.centre.bearing_to(goal), here.centre.distance_to(goal)
    end = here.centre.step(heading, min(distance, pace))
    turn = turn_between(here.facing, end.bearing_to(watched))
    is_alone = len(brigade.units) == 1
    if not is_alone:
        turn = math.copysign(max(abs(turn) - _ASKEW_TOGETHER, 0), turn)
    turn = 0 if is_alone and abs(turn) < _ASKEW else turn
    cost = 2 * here.radius * math.sin(math.radians(abs(turn)) / 2)
    cost = min(cost, _REFORMING) if is_alone else cost
    if cost > pace:
        return here.pivoted(round(turn * 0.8 * pace / cost))
    end = here.centre.step(heading, min(distance, pace - 0.8 * cost))
    return here.at(end.rounded() if distance > 1 else here.centre, round(here.facing + turn))
