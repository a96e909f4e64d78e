"""Deployment. The computer reads the map and its own army, and nothing of the enemy's."""

import random
from dataclasses import replace
from itertools import islice

from rules.core.orders.order import Clause, Order
from rules.core.orders.steps import (
    AUTO_DEPLOY,
    READY,
)
from rules.core.ranked import battle_line
from rules.core.ranked.battle_line import Post
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.regiments.battle import Battle
from rules.regiments.phases.deployment import placings, zones
from rules.regiments.unit import Unit

MOST_OFF_CENTRE = 0.15
"""This is how far off centre the line may stand, as a share of half the table."""
SHOOTERS, MACHINES, WINGS, AMBUSH = 0.25, 0.45, 0.55, 0.5
"""Each kind of unit belongs this far from the middle of the line, in the same measure."""
LANE = 9
"""A unit likes this much open ground ahead of it."""
_PLACES_CHECKED = 16


def order(battle: Battle, side: Side, luck: random.Random) -> Order:
    """Make one order that places whatever is not placed yet, and says ready."""
    own = {unit.id: unit.copy() for unit in battle.army(side)}
    battle = replace(battle, units=own)
    waiting = [unit for unit in own.values() if not unit.deployed]
    luck.shuffle(waiting)
    middle, direction = luck.uniform(-MOST_OFF_CENTRE, MOST_OFF_CENTRE), luck.choice((-1, 1))
    clauses = []
    for unit in sorted(waiting, key=lambda unit: (_offset(unit), not unit.has_commander)):
        direction = -direction
        post = Post("", middle + direction * _offset(unit), leeway=2)
        place = _place(battle, unit, post) or _place(battle, unit, replace(post, behind=True))
        if not place:
            return Order.to(None, AUTO_DEPLOY, READY)
        unit.block, unit.deployed = place, True
        clauses.append(Clause(unit.id, battle_line.step_to(place)))
    return Order((*clauses, Clause(None, READY)))


def _offset(unit: Unit) -> float:
    if zones.ambushes(unit):
        return AMBUSH
    if not unit.move:
        return MACHINES
    if unit.move >= placings.FAST:
        return WINGS
    return SHOOTERS if unit.body.profile.weapon else 0


def _place(battle: Battle, unit: Unit, post: Post) -> Block | None:
    places = placings.places(battle, unit, post, zones.ambushes(unit))
    nearest = list(islice(places, _PLACES_CHECKED))
    terrain = [piece.shape for piece in battle.table.terrain]
    open_ahead = (p for p in nearest if not any(map(p.strip_ahead(LANE).covers, terrain)))
    return next(open_ahead, nearest[0] if nearest else None)
