"""Which units the computer hides at deployment, and where it brings them on."""

from collections.abc import Iterator

from rules.brigades.battle import Battle
from rules.brigades.computer.outlook import Outlook
from rules.brigades.computer.troops import Brigade
from rules.brigades.mechanics.instructions import Instruction
from rules.brigades.phases.command import ambush_orders
from rules.brigades.phases.deployment import placement
from rules.brigades.special import ambush
from rules.brigades.verbs import HIDE, Ambush
from rules.core.orders.order import Order
from rules.core.refusals import if_legal
from rules.core.sides import Side

_ONE_IN = 4
"""It hides at most one unit in so many, since each may need several tries to come on."""
_IMPATIENCE = 10
"""A unit that is still hidden loses this many points in each turn."""


def hiding(battle: Battle, side: Side) -> Order | None:
    army = battle.army(side)
    if sum(unit.hidden for unit in army) >= max(len(army) // _ONE_IN, 1):
        return None
    waiting = placement.waiting(battle, side)
    able = (unit for unit in waiting if if_legal(ambush.require_may_hide, battle, unit))
    return next((Order.to(unit.id, HIDE) for unit in able), None)


def springings(battle: Battle, outlook: Outlook) -> Iterator[Order]:
    """List an order for each hidden unit that has a place worth coming on at."""
    side = outlook.stakes.side
    for unit in battle.army(side):
        choices = []
        for _, point in (
            ambush.likely_points(battle, side) if ambush_orders.is_open(battle, unit) else ()
        ):
            if springing := if_legal(
                ambush_orders.plan, battle, Instruction((unit.id,), Ambush(point))
            ):
                arrived = unit.copy()
                arrived.footprint = springing.places[0]
                brigade = Brigade((arrived,))
                there = outlook.at(brigade, brigade.place)
                gain = there.standing - there.danger.exposure + _IMPATIENCE * (battle.turn - 1)
                choices.append((gain * springing.order.chance, point))
        if choices and (best := max(choices))[0] > 0:
            yield Order.to(unit.id, Ambush(best[1]))
