"""Estimates a charge or a volley that has not been placed, from the units' rules."""

import math
from dataclasses import replace
from functools import lru_cache

from rules.brigades.computer import worth
from rules.brigades.computer.forecast import Blow, Losses, Shots, forecast
from rules.brigades.computer.troops import Troops
from rules.brigades.computer.worth import Stakes
from rules.brigades.mechanics.fighting import strikes, volleys
from rules.brigades.mechanics.table import cover
from rules.brigades.mechanics.table.cover import Cover, Grade
from rules.brigades.mechanics.table.footprints import Formation
from rules.brigades.mechanics.unit_state import Impetus
from rules.brigades.profiles import Kind
from rules.brigades.special import breath
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat, When

_MEAN_D6 = 3.5
_ROLLED_SHOTS = {
    BuiltIn.D6_SHOTS: _MEAN_D6,
    BuiltIn.ROCKETS: _MEAN_D6,
    BuiltIn.FLAMES: 2 * _MEAN_D6,
}
_SHOT = 0.55
"""A hit from shooting is worth this share of a hit, since most of them remove no stand."""
_SUPPORTED = 3
"""About this many stands of a spare unit find a place to support."""


@lru_cache(maxsize=8192)
def of_charge(
    stakes: Stakes,
    chargers: tuple[Troops, ...],
    target: Troops,
    head_on: bool,
    grade: Grade,
    support: int,
    ours: bool = False,
) -> float:
    """Say how much a charge favours those who make it, by the stakes of the side that asks."""
    charged, *others = _charge(chargers, target, head_on, grade, support)
    value = stakes.of_losses(target, charged, not ours)
    value += sum(stakes.of_losses(*each, ours) for each in zip(chargers, others, strict=False))
    return value if ours else -value


@lru_cache(maxsize=4096)
def of_volley(troops: Troops, target: Troops, grade: Grade) -> float:
    return math.prod(_volley(troops.unit, target.unit, grade)) * worth.of_hit(target.unit) * _SHOT


@lru_cache(maxsize=4096)
def _charge(
    chargers: tuple[Troops, ...], troops: Troops, head_on: bool, grade: Grade, support: int
) -> tuple[Losses, ...]:
    """Give the losses of a target, and then of as many chargers as find room against it."""
    target = troops.unit
    units = [_charging(each.unit, target, head_on) for each in chargers]
    (width, depth), in_line = target.size, target.formation is not Formation.COLUMN
    edge = (width if head_on else depth) * (len(target.roles) if in_line == head_on else 1)
    fighters = [worth.fighter(target, -1, units, support)]
    blows, room, front = list[Blow](), edge + 1.5 * units[0].size[0], 0.0
    for unit in units:
        stands = min(len(unit.roles), max(int(room // unit.size[0]), not blows))
        if stands >= min(len(unit.roles), 2) or not blows:
            attack = Situation(unit, target, (When.MELEE,), fronts=(True, head_on))
            blows.append(_blow(attack, unit, target, (len(fighters), 0), stands, grade))
            fighters.append(worth.fighter(unit, 1, [target]))
            room, front = room - stands * unit.size[0], front + stands * unit.size[0]
        elif unit.is_infantry and units[0].is_infantry and not any(f.support for f in fighters[1:]):
            sideways = unit.has(BuiltIn.SIDEWAYS_SUPPORT) or not head_on
            fighters.append(worth.fighter(unit, 1, [target], 1 if sideways else _SUPPORTED))
        else:
            break
    facing = min(len(target.roles), int(front // width) + 2) if in_line == head_on else 1
    reply = Situation(target, units[0], (When.MELEE,), fronts=(head_on, True))
    blows.append(_blow(reply, target, units[0], (0, 1), facing, Grade.OPEN))
    dice, chance = 0.0, 0.0
    if (
        troops.reach
        and (head_on or troops.sees_all_round)
        and not target.has(BuiltIn.NO_SHOTS_AT_CHARGES)
    ):
        dice, chance = _volley(target, units[0], Grade.OPEN, When.AT_A_CHARGE)
    return forecast(tuple(fighters), tuple(blows), (Shots(1, round(dice), chance),) if dice else ())


def _volley(unit: Unit, target: Unit, grade: Grade, *facts: When) -> tuple[float, float]:
    """Give a unit's dice at a target, and each one's chance of an unsaved hit."""
    attack = Situation(unit, target, (When.SHOOTING, *facts), distance=0 if facts else None)
    dice: float = sum(max(attack.value(Stat.SHOTS, shots), 0) for _, shots in volleys.guns(unit))
    dice = next((mean for rule, mean in _ROLLED_SHOTS.items() if unit.has(rule)), dice)
    dice += beast.profile.shots if (beast := breath.of(unit)) else 0
    return dice, _chance(attack, target, grade)


def _charging(unit: Unit, target: Unit, head_on: bool) -> Unit:
    charger = unit.copy()
    charger.impetus = Impetus((target.id,), True, outflanked=() if head_on else (target.id,))
    charger.exposed = True
    return charger


def _blow(
    attack: Situation, unit: Unit, target: Unit, places: tuple[int, int], stands: int, grade: Grade
) -> Blow:
    stands = 1 if unit.is_wagon else stands
    usual = attack.value(Stat.ATTACKS, unit.profile.attacks) - unit.confused
    fearless = unit.has(BuiltIn.FEARLESS) or unit.has(BuiltIn.TERROR)
    usual -= bool(target.has(BuiltIn.TERROR) and not fearless)
    usual -= not (attack.fronts[0] or unit.in_laager)
    later: float = (
        stands * max(usual, 0) + unit.sheet.bonus_attacks + attack.value(Stat.BONUS_ATTACKS)
    )
    later += _MEAN_D6 if attack.has(BuiltIn.WILD_ATTACKS) else 0
    first: float = later
    if unit.has_charged(target.id) and not _cover(attack, target, grade).grade:
        heavy = unit.kind in (Kind.MONSTER, Kind.CHARIOT)
        first += stands * attack.value(Stat.CHARGE_BONUS, 2 if heavy else 1)
        first += _MEAN_D6 if attack.has(BuiltIn.IMPACT) else 0
    retreating = replace(attack, other=_charging(target, unit, True))
    return Blow(
        *places,
        stands,
        max(first, 1),
        _chance(attack, target, grade),
        max(later, 1),
        _chance(retreating, target, Grade.OPEN),
    )


def _cover(attack: Situation, target: Unit, grade: Grade) -> Cover:
    by_rule = cover.granted(attack.opponent or Situation(target)).grade
    return Cover(max(grade, by_rule, Grade(target.in_laager)))


def _chance(attack: Situation, target: Unit, grade: Grade) -> float:
    hit = strikes.to_hit(attack, _cover(attack, target, grade))
    return hit.chance * (1 - strikes.save_against(attack, target).chance)
