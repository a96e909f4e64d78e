"""What a fight is worth to each side, over the rounds that it is likely to last."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile
from threading import Lock

from cachetools import LRUCache, cached

from rules.core.ranked.contacts import Contact
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.core.table.terrain import Table
from rules.regiments.battle import Battle
from rules.regiments.computer.worth import Condition, Wounds, above, health, stake
from rules.regiments.mechanics import combat_score, discipline, melee
from rules.regiments.mechanics.melee import Blows
from rules.regiments.profiles import Lasts
from rules.regiments.unit import Fighter, Unit
from rules.regiments.vocabulary import Trait

ROUT = 0.6
"""This share of a broken unit counts as lost, since it may yet rally."""
LATER_ROUNDS = 0.7
"""A round counts for this share of the one before it, since other units may join in."""
MOST_ROUNDS = 4
_WORST_DEFEAT = 11
_NEGLIGIBLE = 0.005
_NOWHERE = Table(name="", width=1, depth=1)


@dataclass(frozen=True, slots=True)
class Engagement:
    """An engagement, real or imagined."""

    conditions: tuple[Condition, ...]
    contacts: tuple[Contact, ...]
    """Each pair of units has one contact here, without its mirror."""
    charging: frozenset[str] = frozenset()

    @property
    def goes_on(self) -> float:
        """Give the chance of a second round."""
        return _round(self).goes_on

    def worth(self, side: Side, rounds: int) -> float:
        """Give what a side can expect to gain, with this many Combat phases left."""
        total, weight = 0.0, 1.0
        for number in range(1, min(rounds, MOST_ROUNDS) + 1):
            if weight < _NEGLIGIBLE:
                break
            blows = _round(self if number == 1 else _settled(self))
            # Nobody rallies after the last Combat phase.
            total += weight * (blows.slain + blows.routed * (1 if number == rounds else ROUT))
            weight *= blows.goes_on * LATER_ROUNDS
        return total if side is Side.RED else -total


@lru_cache(maxsize=16384)
def _settled(engagement: Engagement) -> Engagement:
    """Give a fight's later rounds, when the charge is spent and a lone pair stand face to face."""
    conditions = tuple(
        sorted(map(_after_a_round, engagement.conditions), key=lambda condition: condition.unit.id)
    )
    if len(conditions) > 2:
        return Engagement(conditions, engagement.contacts)
    return Engagement(
        conditions, (Contact(conditions[0].unit.id, Edge.FRONT, conditions[1].unit.id, Edge.FRONT),)
    )


def _after_a_round(condition: Condition) -> Condition:
    if not condition.unit.spells:
        return condition
    lasting = tuple(spell for spell in condition.unit.spells if spell.lasts is Lasts.BATTLE)
    return Condition.of(replace(condition.unit, spells=lasting))


@dataclass(frozen=True, slots=True)
class _Round:
    """Red's gains, less Blue's."""

    slain: float
    routed: float
    goes_on: float
    """This is the chance that there is another round."""


@lru_cache(maxsize=16384)
def _round(engagement: Engagement) -> _Round:
    battle = Battle(
        _NOWHERE,
        {},
        {condition.unit.id: condition.unit.copy() for condition in engagement.conditions},
    )
    for contact in engagement.contacts:
        battle.engage(contact)
    for unit in battle.units.values():
        unit.charged, unit.rounds_fought = unit.id in engagement.charging, not engagement.charging
    suffered = _blows(battle, engagement)

    margin = variance = 0.0
    for unit in battle.units.values():
        wounds = sum(suffered[unit.id], Wounds())
        unit.take(*(round(each.mean) for each in suffered[unit.id]))
        standing = sum(each.by for each in combat_score.bonuses(unit, battle.contacts_of(unit)))
        margin += _sign(unit) * (standing - wounds.mean)
        variance += wounds.variance

    slain = routed = 0.0
    gone = dict.fromkeys(Side, 1.0)
    for condition in engagement.conditions:
        unit, (body, leader) = battle.units[condition.unit.id], health(condition)
        wounds, duel = suffered[unit.id]
        ahead, breaks = _sign(unit) * margin, 0.0
        if condition.unit.body.has(Trait.CRUMBLE):
            wounds += Wounds(above(0.5, -ahead, variance) * _crumbling(condition))
        else:
            breaks = _breaks(unit, ahead, variance)
        lost, wiped_out = body.harm(wounds) + leader.harm(duel), wounds.at_least(body.wounds)
        if unit.sheet.mounted:  # A rider dies with its mount, but a commander outlives its retinue.
            lost += wiped_out * leader.points
        elif leader.wounds:
            wiped_out *= duel.at_least(leader.wounds)
        if breaks and combat_score.trapped(unit, battle.contacts_of(unit)):
            lost += breaks * (stake(condition) - lost)
        else:
            routed -= _sign(unit) * breaks * (stake(condition) - lost)
        slain -= _sign(unit) * lost
        gone[unit.side] *= 1 - (1 - breaks) * (1 - wiped_out)
    return _Round(slain, routed, math.prod(1 - chance for chance in gone.values()))


def _blows(battle: Battle, engagement: Engagement) -> dict[str, list[Wounds]]:
    """Estimate the wounds on each unit: those on its body, and those on its commander in a duel."""
    suffered = {id: [Wounds(), Wounds()] for id in battle.units}
    kinds = {condition.unit.id: condition.kind for condition in engagement.conditions}

    def facts(fighter: Fighter) -> Hashable:
        """Give all that a rule could ask about a fighter, which is not how many models it has."""
        unit = fighter.unit
        return kinds[unit.id], fighter.is_commander, fighter.part, unit.charged, unit.rounds_fought

    for unit in battle.units.values():
        for blows in melee.blows_of(battle, unit):
            duel = blows.defender.is_commander and not blows.defender.unit.alone
            die = _one_die(blows, (facts(blows.attacker), facts(blows.defender)))
            suffered[blows.contact.enemy][duel] += die * blows.dice
    return suffered


@cached(LRUCache(16384), key=lambda _, facts: facts, lock=Lock())
def _one_die(blows: Blows, facts: Hashable) -> Wounds:
    return Wounds.of(melee.strike(blows.attacker, blows.defender, 1, ""))


def _breaks(unit: Unit, ahead: float, variance: float) -> float:
    defeats = (above(lost_by + 0.5, -ahead, variance) for lost_by in range(_WORST_DEFEAT))
    if not (likely := list(takewhile(lambda chance: chance > _NEGLIGIBLE, defeats))):
        return 0
    chance_to_fail = discipline.failing(unit)
    total = failing = 0.0
    for lost_by, at_least in enumerate(likely, 1):
        fails = chance_to_fail(lost_by)
        total += (fails - failing) * at_least
        failing = fails
    return total


@lru_cache(maxsize=4096)
def _crumbling(condition: Condition) -> float:
    return discipline.crumbling(condition.unit.body).distribution.mean


def _sign(unit: Unit) -> int:
    return 1 if unit.side is Side.RED else -1
