"""What a unit risks once its charge has arrived, since it cannot move again before the next."""

from dataclasses import replace

from rules.core.ranked.contacts import Contact
from rules.core.refusals import if_legal
from rules.core.table.geometry import Block, Edge
from rules.regiments.battle import DeclaredCharge
from rules.regiments.computer.matchups import BACK_TURNED, may_charge_next_turn
from rules.regiments.computer.situation import Situation
from rules.regiments.mechanics import charges
from rules.regiments.unit import Unit

IF_IT_IS_FREE = 0.6
"""This is the chance that an enemy which is lined up on a flank is still free to charge it."""


def of_charge(situation: Situation, charge: DeclaredCharge) -> float:
    unit, target = (situation.battle.units[id] for id in (charge.charger, charge.target))
    arrival = unit.block.flush_with(target.block, charge.edge)
    return _at(situation, Contact(unit.id, Edge.FRONT, target.id, charge.edge), arrival)


def of_counter_charge(situation: Situation, unit: Unit, charger: Unit) -> float:
    """Give how much more a unit risks by meeting a charge midway than by standing."""
    start, contact = unit.block, Contact(unit.id, Edge.FRONT, charger.id, Edge.FRONT)
    heading = start.centre.bearing_to(charger.block.centre)
    midway = start.middle(Edge.FRONT).midway_to(charger.block.middle(Edge.FRONT))
    arrival = start.at(midway.step(heading, -start.depth / 2), heading)
    return _at(situation, contact, arrival) - _at(situation, contact, start)


def _at(situation: Situation, contact: Contact, block: Block) -> float:
    """Give the cost of the worst charge on the flank or rear of a unit that is fighting there."""
    if not situation.turns_left:
        return 0
    unit = replace(situation.battle.units[contact.unit], block=block)
    units = situation.battle.units | {unit.id: unit}
    battle, worst = replace(situation.battle, units=units, charges=()), 0.0
    for enemy in situation.enemies:
        if enemy.id == contact.enemy or block.arc_of(enemy.block.centre) is Edge.FRONT:
            continue
        free = may_charge_next_turn(enemy) and not situation.fight_of(enemy.id)
        if not (free and (threat := if_legal(charges.measure, battle, enemy, unit))):
            continue
        if threat.edge is Edge.REAR:
            return BACK_TURNED
        rescue = Contact(enemy.id, Edge.FRONT, unit.id, threat.edge)
        worst = max(worst, IF_IT_IS_FREE * situation.rescue(contact, rescue))
    return worst
