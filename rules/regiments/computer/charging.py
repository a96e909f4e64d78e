"""The Charge phase: which charges to declare, and how to answer the enemy's."""

import math
from dataclasses import replace
from itertools import permutations

from rules.core.orders.order import Order
from rules.core.orders.steps import (
    FLEE,
    HOLD,
    Charge,
    Step,
)
from rules.core.ranked.contacts import Contact
from rules.core.refusals import if_legal
from rules.core.table.geometry import Edge
from rules.regiments.battle import Battle, DeclaredCharge, Referee
from rules.regiments.computer import exposure
from rules.regiments.computer.situation import Situation
from rules.regiments.mechanics import charges, discipline, flight
from rules.regiments.unit import Unit

COUNTER = Charge(None)

WORTHWHILE = 4
"""A charge must be expected to gain this much."""
LATE_DISCOUNT = 12
"""A charge may gain this much less when time is short, because the computer wants no draw."""
RUNAWAY = 0.5
"""This is the share of a fleeing unit that is won by a charge which it can outrun."""
LOST_TURN = 0.2
"""This is the share of a unit's worth that goes on running and rallying."""


def declaration(situation: Situation) -> Order | None:
    """Give the best charge, if any is worth making."""
    if situation.hesitates():
        return None
    battle = situation.battle
    possible = [charge for unit in situation.friends for charge in charges.possible(battle, unit)]
    gains = {charge: _gain(situation, charge) + situation.error() for charge in possible}
    alone = dict(gains)
    for first, second in permutations(possible, 2):
        if _combine(battle, first, second) and alone[first] >= alone[second]:
            gains[first] = max(gains[first], _together(situation, first, second) / 2)
    best, to_beat = None, WORTHWHILE - LATE_DISCOUNT * situation.urgency
    for charge in sorted(gains, key=lambda each: -gains[each]):
        if gains[charge] <= to_beat:
            break
        risk = 0 if situation.overlooks() else exposure.of_charge(situation, charge)
        if gains[charge] - risk > to_beat:
            best, to_beat = charge, gains[charge] - risk
    return Order.to(best.charger, Charge(best.target)) if best else None


def answers(situation: Situation, charge: DeclaredCharge) -> list[Step]:
    """List the answers to a charge that is not in `situation` yet, best first, legal or not."""
    units = situation.battle.units
    charger, unit = units[charge.charger], units[charge.target]
    if unit.fleeing:
        return [FLEE, HOLD]
    losses = {
        COUNTER: situation.charge(charger, unit, Edge.FRONT, met=True),
        HOLD: situation.charge(charger, unit, charge.edge),
        FLEE: _cost_of_flight(situation, unit, charger),
    }
    if losses[COUNTER] < max(losses.values()):
        losses[COUNTER] += max(exposure.of_counter_charge(situation, unit, charger), 0)
    return sorted(losses, key=lambda answer: losses[answer] + situation.error())


def reaction(situation: Situation, unit: Unit) -> Step:
    battle = situation.battle
    charge = battle.charges_on(unit)[0]
    legal = {
        HOLD: True,
        COUNTER: if_legal(charges.plan_counter, battle, unit),
        FLEE: if_legal(charges.plan_flight, battle, unit),
    }
    return next(answer for answer in answers(_without(situation, charge), charge) if legal[answer])


def _without(situation: Situation, charge: DeclaredCharge) -> Situation:
    others = tuple(each for each in situation.battle.charges if each is not charge)
    return situation.of(replace(situation.battle, charges=others))


def _gain(situation: Situation, charge: DeclaredCharge) -> float:
    """Estimate what a charge gains if the enemy gives its best answer."""
    battle = situation.battle
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    if own := battle.charge_by(target):  # To intercept a charge is to be spared it (G24).
        spared = _without(situation, own)
        return _gain(spared, charge) + spared.charge(target, battle.units[own.target], own.edge)
    declared = replace(battle, charges=(*battle.charges, charge))
    can_flee = if_legal(charges.plan_flight, declared, target)
    if target.fleeing:
        hunted = battle.charges_on(target)
        if hunted and not any(each.target_flees for each in hunted):
            return -math.inf  # It is as good as caught already.
        return situation.stake(target) * (RUNAWAY if can_flee else 1)
    gain = situation.charge(unit, target, charge.edge)
    if if_legal(charges.plan_counter, declared, target):
        gain = min(gain, situation.charge(unit, target, Edge.FRONT, met=True))
    if can_flee:
        gain = min(gain, _cost_of_flight(situation, target, unit))
    return gain


def _combine(battle: Battle, first: DeclaredCharge, second: DeclaredCharge) -> bool:
    same_target = first.target == second.target and not battle.units[first.target].fleeing
    return same_target and first.edge is not second.edge


def _together(situation: Situation, *both: DeclaredCharge) -> float:
    contacts = [Contact(each.charger, Edge.FRONT, each.target, each.edge) for each in both]
    return situation.joining(contacts, (each.charger for each in both), situation.side)


def _cost_of_flight(situation: Situation, unit: Unit, charger: Unit) -> float:
    battle = situation.battle
    if all(other.fleeing or other is unit for other in battle.army(unit.side)):
        return math.inf  # The whole army would be fleeing, and that loses at once (G40).
    referee = Referee.on_a_copy(battle)
    runner = referee.battle.units[unit.id]
    heading = charger.block.centre.bearing_to(unit.block.centre)
    flight.run(referee, runner, heading)
    rallies = 0 if runner.destroyed else discipline.nerve(unit).chance
    return situation.stake(unit) * (1 - rallies * (1 - LOST_TURN if situation.turns_left else 1))
