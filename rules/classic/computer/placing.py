"""How the computer deploys: in two wings, too far apart for a panic to cross between them."""

import random
from itertools import cycle, islice

from rules.classic.battle import Battle
from rules.classic.phases import deployment
from rules.classic.unit import Unit
from rules.core.orders.order import Clause, Order
from rules.core.orders.steps import AUTO_DEPLOY, READY
from rules.core.ranked import battle_line
from rules.core.ranked.battle_line import Post
from rules.core.table.geometry import Block
from rules.core.table.terrain import Ground

FIGHTERS, SHOOTERS = (0.6, -0.6, -0.5, 0.5, 0.3), (0.9, -0.9)
"""Units of each kind take these places in turn, as shares of half the table's width."""
LANE = 10
"""A unit likes this much open ground ahead of it."""
_PLACES_TRIED = 30


def order(battle: Battle, luck: random.Random) -> Order:
    """Give one order that places every unit that is not placed yet, and says `ready`."""
    battle, hand, clauses = battle.copy(), luck.choice((-1, 1)), []
    fighters, shooters = cycle(FIGHTERS), cycle(SHOOTERS)
    waiting = [unit for unit in battle.army(battle.to_act) if not unit.deployed]
    for unit in sorted(waiting, key=lambda unit: (bool(unit.missile), -unit.worth)):
        across = hand * next(shooters if unit.missile else fighters)
        if not (place := _place(battle, unit, across)):
            return Order.to(None, AUTO_DEPLOY, READY)
        unit.block, unit.deployed = place, True
        clauses.append(Clause(unit.id, battle_line.step_to(place)))
    return Order((*clauses, Clause(None, READY)))


def _place(battle: Battle, unit: Unit, across: float) -> Block | None:
    slowing = [piece.shape for piece in battle.table.terrain if piece.kind is not Ground.HILL]
    for behind in (False, True):
        post = Post("", across, leeway=2, behind=behind)
        if nearest := list(islice(deployment.places(battle, unit, post), _PLACES_TRIED)):
            clear = (p for p in nearest if not any(map(p.strip_ahead(LANE).covers, slowing)))
            return next(clear, nearest[0])
    return None
