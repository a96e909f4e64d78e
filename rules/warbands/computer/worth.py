"""What blows are worth, in gold. These are quick estimates; `odds` has the exact figures."""

import math
from dataclasses import replace

from rules.warbands import ground, victory
from rules.warbands.battle import Battle, Quest
from rules.warbands.mechanics import charges, odds, strikes
from rules.warbands.profiles import Type
from rules.warbands.unit import Unit

VP = 220
"""The computer would give this much gold for a victory point."""
SLAYER_TYPES = (Type.BEHEMOTH, Type.SIEGE)
_LEAST_COST = 30
_PER_INCH, _PER_WEIGHT = 2, 5
"""An inch of Move, and a point of weight at an objective, are each worth this much for a turn."""
_RIVALS = 2
"""A unit's prospects are reckoned against this many of the nearest enemies."""
_FLIGHT = 0.5
"""After heavy losses, up to this share again can be expected to flee."""


def harm(battle: Battle, attacker: Unit, target: Unit, damage: float, melee: bool = False) -> float:
    """Estimate what it is worth to deal so much damage, on average."""
    if target.general and target.models == 1:
        damage *= strikes.magic_armor(target).chance
    if not target.fearless and (slain := damage / target.sheet.stats.health) > 1:
        damage *= 1 + _FLIGHT * min((slain + target.lost) / max(target.bravery, 1), 1)
    share = min(damage / target.pool.left, 1)
    slayer = target.type in SLAYER_TYPES
    points = (
        target.general
        + target.chest
        + (slayer and not battle.has_done(attacker.side, Quest.SLAYER))
        + (melee and attacker.is_warlord and not battle.has_done(attacker.side, Quest.CHAMPION))
    )
    gold = max(target.sheet.cost, _LEAST_COST) * target.pool.left / target.full_health
    return share * gold + share * math.sqrt(share) * points * VP


def trade(battle: Battle, unit: Unit, target: Unit, charging: bool) -> tuple[float, float]:
    """Estimate what a unit gains in one Fight phase against one enemy, and what it loses."""
    unit, target = odds.met(replace(unit, charged=charging), target)
    dealt, taken = strikes.melee_mean(unit, target), strikes.melee_mean(target, unit)
    if unit.initiative > target.initiative:
        taken = strikes.melee_mean(odds.after(target, int(dealt)), unit)
    elif unit.initiative < target.initiative:
        dealt = strikes.melee_mean(odds.after(unit, int(taken)), target)
    return harm(battle, unit, target, dealt, True), harm(battle, target, unit, taken, True)


def prospects(battle: Battle, unit: Unit) -> float:
    """Estimate how well a unit will do in the coming round, to weigh a spell's effects on it."""
    enemies = sorted(battle.on_table(unit.side.enemy), key=lambda e: e.bases.gap(unit.bases))
    weight = sum(victory.weight_at(unit, at) for at in battle.table.objectives)
    value = _PER_INCH * unit.move + _PER_WEIGHT * weight
    if fighting := battle.engaged_with(unit):
        trades = [trade(battle, unit, enemy, charging=False) for enemy in fighting]
        return value + 2 * (max(gain for gain, _ in trades) - sum(loss for _, loss in trades))
    value += max((_attack(battle, unit, enemy) for enemy in enemies[:_RIVALS]), default=0)
    return value - sum(_attack(battle, enemy, unit) for enemy in enemies[:_RIVALS]) / _RIVALS


def _attack(battle: Battle, unit: Unit, target: Unit) -> float:
    """Estimate what a unit's next shot and charge gain. The side to act has moved already."""
    gap = unit.bases.gap(target.bases) - (0 if unit.side is battle.to_act else unit.move)
    value = 0.0
    if weapons := [each for each in unit.sheet.ranged_weapons if gap <= unit.range_of(each)]:
        shelter = ground.shelter(battle, target.bases)
        damage = sum(strikes.shots(unit, target, weapon, shelter).mean for weapon in weapons)
        value += harm(battle, unit, target, damage)
    if unit.move and (chance := charges.chance(gap, unit)):
        gain, loss = trade(battle, unit, target, charging=True)
        value += chance * max(gain - loss, 0)
    return value
