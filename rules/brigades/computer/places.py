"""The places that a brigade considers moving to."""

import math
from collections.abc import Iterator

from rules.brigades.computer import survey
from rules.brigades.computer.outlook import Outlook
from rules.brigades.computer.troops import Brigade
from rules.brigades.phases.command import initiative
from rules.core.table.geometry import Block, Edge, Point, turn_between

_ASKEW = 12
"""A smaller turn than this is not worth what it costs."""
_SWERVE = 45
_REFORMING = 7.5
"""One unit can face any way for about this much of its move, since its stands change places."""


def around(outlook: Outlook, brigade: Brigade, pace: float) -> Iterator[Block]:
    """List places towards the best targets and their flanks, in cover, and away from the enemy."""
    here, views = brigade.place, outlook.views(brigade.place)
    targets = sorted(views, key=lambda view: -outlook.appeal(brigade, view))[:2]
    best, nearest = targets[0].enemy.place, views[0].enemy.place

    def towards(goal: Point, watching: Block) -> Block:
        return _towards(brigade, pace, goal, watching.centre)

    for view in dict.fromkeys(map(views.index, (*targets, views[0]))):
        enemy, gap = views[view].enemy.place, views[view].gap
        heading = here.centre.bearing_to(enemy.centre)
        for distance in sorted({min(max(gap - each, 0), pace) for each in _stand_offs(brigade)}):
            yield towards(here.centre.step(heading, distance), enemy)
    heading = here.centre.bearing_to(best.centre)
    if outlook.is_barred(brigade, here, best) or not targets[0].is_clear:
        for way in (-2, -1, 1, 2):
            yield towards(here.centre.step(heading + way * _SWERVE, pace), best)
    if targets[0].gap < 3 * pace:
        for flank in (Edge.LEFT, Edge.RIGHT):
            yield towards(best.middle(flank).step(best.outward(flank), 0.6 * brigade.pace), best)
    for view in views[:2]:
        if view.gap < 3 * initiative.RANGE:
            away = view.enemy.place.centre.bearing_to(here.centre)
            yield towards(here.centre, view.enemy.place)
            yield towards(here.centre.step(away, pace), view.enemy.place)
    for shelter in survey.survey_of(outlook.battle.land).shelters(here.centre, pace):
        yield towards(shelter, nearest)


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
    turn = 0 if abs(turn) < _ASKEW else turn
    cost = 2 * here.radius * math.sin(math.radians(abs(turn)) / 2)
    if len(brigade.units) == 1:
        cost = min(cost, _REFORMING)
    if cost > pace:
        return here.pivoted(round(turn * 0.8 * pace / cost))
    end = here.centre.step(heading, min(distance, pace - 0.8 * cost))
    return here.at(end.rounded() if distance > 1 else here.centre, round(here.facing + turn))
