"""How the computer deploys: facing open ground, and spread so that a panic does not catch all."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from rules.classic.computer.judge import Judge
from rules.classic.computer.places import Numbers, Places
from rules.classic.computer.survey import Survey
from rules.classic.phases import deployment
from rules.classic.unit import Unit
from rules.core.orders.order import Clause, Order
from rules.core.orders.steps import AUTO_DEPLOY, READY
from rules.core.ranked import battle_line
from rules.core.ranked.battle_line import Post
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.core.table.terrain import Ground

LANE, BLOCKED = 10, 0.05
"""A unit likes so much open ground ahead of it, and to lack it costs this share of the unit."""
BEHIND = 0.1
"""To stand behind the line costs this share of a unit."""
BLIND = 0.6
"""To see none of the enemy's ground costs this share of a unit that shoots from afar."""
WINGS, WING_PULL = 0.35, 0.06
"""A unit likes to start this far out, where friends can help it and it has room to get away."""
_POSTS = [
    Post("", across / 10, 0.05, behind) for behind in (False, True) for across in range(-9, 10)
]


def order(judge: Judge) -> Order:
    """Give one order that places every unit that is not placed yet, and says `ready`."""
    battle, clauses = judge.battle, []
    waiting = [unit for unit in battle.army(battle.to_act) if not unit.deployed]
    for unit in sorted(waiting, key=lambda unit: -unit.worth):
        if not (found := dict(_places(judge, unit))):
            return Order.to(None, AUTO_DEPLOY, READY)
        values = judge.value_for(unit).at(Survey(battle, unit, Places.of([*found])))
        values -= _blindness(judge, unit, Places.of([*found])) * BLIND * unit.worth
        unit.block = [*found][int(np.argmax(values - [*found.values()]))]
        unit.deployed = True
        clauses.append(Clause(unit.id, battle_line.step_to(unit.block)))
    return Order((*clauses, Clause(None, READY)))


def _blindness(judge: Judge, unit: Unit, places: Places) -> Numbers:
    """Give the share of the ground that the enemy will cross which a shooter could not shoot at."""
    if not unit.missile or unit.missile.range <= unit.reach:
        return np.zeros(len(places))
    table = judge.battle.table
    y = table.depth * (2 / 3 if unit.side is Side.RED else 1 / 3)
    points = np.array([complex(table.width * x, y) for x in np.linspace(0.15, 0.85, 6)])
    eyes, aims = (each.ravel() for each in np.broadcast_arrays(places.centre[:, None], points))
    seen = judge.exposure.is_clear(eyes, aims, judge.battle.on_table()).reshape(len(places), -1)
    view = places.view_of(points[:, None])
    return np.asarray(1 - (seen & view.in_front & (view.distance <= unit.missile.range)).mean(1))


def _places(judge: Judge, unit: Unit) -> Iterator[tuple[Block, float]]:
    """List the places that have room, each with what it costs for where it is in the zone."""
    battle = judge.battle
    slowing = [piece.shape for piece in battle.table.terrain if piece.kind is not Ground.HILL]
    for post in _POSTS:
        for place in islice(deployment.places(battle, unit, post), 1):
            share = BLOCKED if any(map(place.strip_ahead(LANE).covers, slowing)) else 0
            share += (BEHIND if post.behind else 0) + WING_PULL * abs(abs(post.across) - WINGS)
            yield place, share * unit.worth + judge.error()
