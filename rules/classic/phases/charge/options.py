"""The charges on offer, with their odds."""

import math
from collections.abc import Sequence

from rules.classic.battle import Battle
from rules.classic.mechanics import charge_odds, charges, odds, psychology
from rules.classic.mechanics.charge_odds import ChargeOdds
from rules.classic.phases.turn_phase import LONGEST_LABEL, LONGEST_NAME
from rules.classic.unit import Unit
from rules.classic.views.odds import average_loss
from rules.core.game.answers import Action, Option
from rules.core.orders.order import Order
from rules.core.orders.steps import Charge
from rules.core.text.words import clip, percent

MOST_CHARGES = 24
"""With `pass`, these fill a menu. An army has at most 20 units, so one unit's list is never cut."""
_SHORTEST_NAME = 4


def best_charges(battle: Battle, units: Sequence[Unit]) -> list[Option]:
    arrived = charge_odds.at_combat(battle)
    possible = (charge for unit in units for charge in charges.possible(battle, unit))
    found = [ChargeOdds(battle, charge, arrived) for charge in possible]
    return [_option(each) for each in sorted(found, key=_merit, reverse=True)[:MOST_CHARGES]]


def _merit(charge: ChargeOdds) -> float:
    if not charge.arrives:
        return -math.inf
    if charge.target.fleeing:
        return 1
    fight, unit = charge.fight, charge.unit
    wins = fight.margin(unit.side).at_least(1)
    return round(wins + fight.routs(charge.target) - fight.routs(unit), 6)


def _option(charge: ChargeOdds) -> Option:
    unit, target, edge = charge.unit, charge.target, charge.charge.edge
    if not charge.arrives:
        chances = "no room, and it is unformed"
    elif target.fleeing:
        strike = odds.if_caught(charge.battle, unit, target, edge)
        chances = f"about {average_loss(target, strike.wounds)}"
    else:
        chances = f"win {percent(charge.fight.margin(unit.side).at_least(1))}"
        chances += f" ({percent(charge.wins_if_shot_at)} if it shoots)" if charge.volleys else ""
        if charge.deadly:
            chances += ", likely destroyed"
        elif routs := charge.fight.routs(target):
            chances += f", {target.id} routs {percent(routs)}"
    if (dares := psychology.dares(unit, target)) < 1:
        chances = f"dares {percent(dares)}, {chances}"
    if (stands := psychology.stands(charge.battle, target, unit, edge)) < 1 and charge.arrives:
        chances = f"{target.id} routs first {percent(1 - stands)}, else {chances}"
    lead, tail = f"{unit.id} charge ", f" ({'flank' if edge.is_flank else edge}): {chances}"
    room = min(LONGEST_LABEL - len(lead + tail), LONGEST_NAME)
    name = clip(str(target), room) if room > len(target.id) + _SHORTEST_NAME else target.id
    label = clip(lead + name + tail, LONGEST_LABEL)
    return Option(Action.CHARGE, Order.to(unit.id, Charge(target.id)), label, target.id)
