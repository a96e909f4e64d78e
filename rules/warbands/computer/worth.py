"""What blows are worth, in gold. These are quick estimates; `odds` has the exact figures."""

import math
from dataclasses import replace

from rules.warbands.battle import Battle, Quest
from rules.warbands.mechanics import odds, strikes
from rules.warbands.profiles import Type
from rules.warbands.unit import Unit

VP = 220
"""The computer would give this much gold for a victory point."""
SLAYER_TYPES = (Type.BEHEMOTH, Type.SIEGE)
_LEAST_COST = 30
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
