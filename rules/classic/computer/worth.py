"""What a volley or a fight is worth, in points."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.classic import victory
from rules.classic.battle import Battle, DeclaredCharge
from rules.classic.computer import duels
from rules.classic.computer.duels import Fighter, fails
from rules.classic.mechanics import charge_moves, missiles, odds, routs
from rules.classic.mechanics.strikes import Strike
from rules.classic.unit import Unit
from rules.core.sides import Side
from rules.core.table.geometry import Block, Edge

PANIC_WEIGHT = 2.3
"""A panic counts for more than its points, since it is what decides most battles."""
DRIFT = 1
"""Friends may have come this much nearer to each other by the time that one routs."""
LATER_TEST = 0.5
"""Losing a round is this likely to lead to a test in the rounds to come."""
ROUTER = 0.25
"""Killing a routing model counts for this share, since it scores nothing unless it rallies."""
CAUTION = 1.8
"""When the armies are level, the computer minds its own losses this many times as much."""
SAFE_LEAD = 200
"""Well past this lead the computer is twice as cautious, and as far behind half as cautious."""
LONGEST_FIGHT = 8


def of_wounds(unit: Unit, wounds: float) -> float:
    share = ROUTER if unit.fleeing else 1
    return min(wounds, unit.pool.left) / unit.stats.wounds * unit.profile.cost * share


def of_rout(battle: Battle, unit: Unit) -> float:
    """Value a rout. Few units rally, and the friends that panic are often the greater loss."""
    steady = (friend for friend in battle.friends(unit) if duels.may_panic(friend))
    friends = tuple(_Witness(each.block, fails(each), each.worth) for each in steady)
    return unit.worth + PANIC_WEIGHT * _of_panic(unit.block, friends)


class _Witness(NamedTuple):
    block: Block
    panics: float
    worth: float

    def sees(self, router: Block) -> bool:
        return self.block.within(routs.PANIC_RANGE + DRIFT, router)


@lru_cache(maxsize=512)
def _of_panic(router: Block, friends: tuple[_Witness, ...]) -> float:
    """Value a panic. Friends that see the rout test, as do those that see one of them fail."""
    near = [friend for friend in friends if friend.sees(router)]

    def tests(friend: _Witness) -> float:
        calm = math.prod(1 - other.panics for other in near if friend.sees(other.block))
        return 1 if friend in near else 1 - calm

    return sum(tests(friend) * friend.panics * friend.worth for friend in friends)


def of_shot(battle: Battle, shot: Strike) -> float:
    target = battle.units[shot.target]
    breaks = odds.routs_under_fire(shot, target)
    return of_wounds(target, shot.wounds.mean) + breaks * of_rout(battle, target)


def of_volley(battle: Battle, unit: Unit, target: Unit, distance: float, moved: bool) -> float:
    """Value a volley, whether or not it could be shot just now."""
    shooter = unit.copy()
    shooter.moved = moved
    return of_shot(battle, missiles.volley(battle, shooter, target, distance))


def of_charge(battle: Battle, charge: DeclaredCharge) -> float:
    """Value a charge. Against an engaged target, that is what it adds to the next round."""
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    if target.fleeing:
        return of_wounds(target, odds.if_caught(battle, unit, target, charge.edge).wounds.mean)
    if not battle.engaged(target) and not any(c.target == target.id for c in battle.charges):
        return of_duel(battle, unit, target, charge.edge) + _of_shot_at_charger(battle, charge)
    joined = _of_round(battle, odds.Fight(odds.as_charged(battle, unit, target, charge.edge), unit))
    if battle.engaged(target):
        return joined - _of_round(battle, odds.Fight(battle, target))
    return joined


def of_duel(battle: Battle, charger: Unit, target: Unit, edge: Edge) -> float:
    """Value a fight between two units alone, for the side that is acting."""
    rounds_left = 2 * (battle.turns - battle.turn) + 1 + (battle.to_act is battle.first)
    edge = Edge.LEFT if edge.is_flank else edge
    rounds = min(rounds_left, LONGEST_FIGHT)
    results = duels.losses(Fighter.of(charger), Fighter.of(target), edge, rounds)
    losses = {
        unit.side: of_wounds(unit, result.wounds) + result.routs * of_rout(battle, unit)
        for unit, result in zip((charger, target), results, strict=True)
    }
    return _net_gain(battle, losses)


def _of_shot_at_charger(battle: Battle, charge: DeclaredCharge) -> float:
    if not (shot := charge_moves.shot_at_charger(battle, charge)):
        return 0
    loss = of_shot(battle, shot) * (1 - fails(battle.units[charge.target]))
    return _net_gain(battle, {battle.to_act: loss, battle.to_act.enemy: 0})


def _of_round(battle: Battle, fight: odds.Fight) -> float:
    losses = dict.fromkeys(Side, 0.0)
    for unit in fight.units:
        later = LATER_TEST * fails(unit) * fight.margin(unit.side).at_most(-1)
        stake = of_rout(battle, battle.units[unit.id]) if unit.models > 1 else unit.worth
        losses[unit.side] += of_wounds(unit, fight.wounds(unit).mean)
        losses[unit.side] += max(fight.routs(unit), later) * stake
    return _net_gain(battle, losses)


def _net_gain(battle: Battle, losses: Mapping[Side, float]) -> float:
    side = battle.to_act
    lead = victory.survivors(battle, side) - victory.survivors(battle, side.enemy)
    return losses[side.enemy] - CAUTION * 2 ** math.tanh(lead / SAFE_LEAD) * losses[side]
