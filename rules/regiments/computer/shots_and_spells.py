"""Which shot to take, and which spell or ability to spend."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.core.chance.checks import Amount
from rules.core.orders.steps import (
    Shoot,
    Use,
)
from rules.core.refusals import if_legal
from rules.regiments import ground
from rules.regiments.battle import Battle
from rules.regiments.computer import worth
from rules.regiments.computer.situation import Situation
from rules.regiments.computer.worth import Condition
from rules.regiments.mechanics import abilities, charges, shooting
from rules.regiments.phases.strategic import manoeuvres
from rules.regiments.profiles import Ability, Lasts
from rules.regiments.unit import Fighter, Unit

SAVED_USE = 2.0
"""A use must gain this much for each later turn in which it might have done better."""
FLEEING_TARGET = 0.5
"""A fleeing target counts for this share, because its points may be won already."""
CHARGE_MADE_OR_SPOILT = 12
RALLY = 0.3
"""A sure rally saves this share of a unit, which might have passed its own test."""
RESTORED_SPELL = 8
LASTING_SPELL = 0.08
"""This is the share of a unit's worth that a spell for the whole battle adds before any fight."""


@dataclass(frozen=True)
class Choice:
    step: Shoot | Use
    by_commander: bool
    worth: float

    @property
    def is_shot(self) -> bool:
        return isinstance(self.step, Shoot)


def choices(situation: Situation, battle: Battle, unit: Unit) -> Iterator[Choice]:
    """List what is worth doing from where a unit stands in `battle`, which may be a dry run."""
    for user in unit.fighters:
        yield from _shot(situation, battle, user)
        for casting in abilities.possible(battle, [user]):
            ability = casting.ability
            gain = sum(_gain(situation, battle, casting, target) for target in casting.targets)
            gain -= _price(situation, casting)
            gain -= SAVED_USE * max(situation.turns_left + 1 - user.uses_left(ability), 0)
            if gain > 0 and not situation.overlooks():
                yield Choice(casting.step, user.is_commander, gain)


def _shot(situation: Situation, battle: Battle, shooter: Fighter) -> Iterator[Choice]:
    """Find the best shot. Sight is slow to check, so that stops at the first legal target."""
    for harm, target in _targets(situation, battle, shooter, situation.condition(shooter.unit)):
        if situation.hesitates():
            continue
        if if_legal(shooting.aim, battle, shooter, target):
            yield Choice(Shoot(target.id), shooter.is_commander, harm)
            return


def _targets(
    situation: Situation, battle: Battle, shooter: Fighter, condition: Condition
) -> list[tuple[float, Unit]]:
    """List the enemies in range, with the harm that a volley would do them, greatest first."""
    unit, weapon = shooter.unit, shooter.profile.weapon
    found = []
    for enemy in battle.army(unit.side.enemy):
        if weapon and (gap := unit.block.gap(enemy.block)) <= weapon.range:
            far, cover = gap > weapon.range / 2, ground.in_cover(battle, enemy)
            harm = worth.volley(
                condition, situation.condition(enemy), far, cover, shooter.is_commander
            )
            found.append((harm * (FLEEING_TARGET if enemy.fleeing else 1), enemy))
    return sorted(found, key=lambda each: -each[0])


def _gain(situation: Situation, battle: Battle, casting: abilities.Casting, target: Unit) -> float:
    ability, condition = casting.ability, situation.condition(target)
    gain = 0.0
    if ability.hits:
        gain += worth.harm(condition, casting.strike(target))
    if ability.heals:
        body = worth.health(condition)[0]
        gain += min(Amount.parse(ability.heals).distribution.mean, body.taken) * body.per_wound
    if ability.effects and ability not in target.spells:
        gain += _lasting_gain(situation, battle, ability, target, casting.user.unit)
    if ability.rallies and target.fleeing:
        gain += RALLY * situation.stake(target)
    if ability.restores and situation.turns_left:
        gain += RESTORED_SPELL * len(abilities.spent_spells(target))
    return gain


def _price(situation: Situation, casting: abilities.Casting) -> float:
    if not casting.ability.costs:
        return 0
    paid = casting.user.unit.copy()
    paid.take(*casting.price)
    return situation.stake(casting.user.unit) - worth.stake(Condition.of(paid))


def _lasting_gain(
    situation: Situation, battle: Battle, ability: Ability, target: Unit, caster: Unit
) -> float:
    """Estimate what a lasting effect does for its target's fight, shot or reach."""
    changed = replace(target, spells=(*target.spells, ability))
    before, after = situation.condition(target), Condition.of(changed)
    if fight := situation.fight_of(target.id):
        conditions = tuple(
            after if condition is before else condition for condition in fight.conditions
        )
        rounds = situation.turns_left + 1
        helped = replace(fight, conditions=conditions).worth(situation.side, rounds)
        return helped - fight.worth(situation.side, rounds)

    gain = 0.0
    friendly = target.side is situation.side
    if friendly and (target.id == caster.id or not target.activated):
        for harm, enemy in _targets(situation, battle, target.body, before)[:1]:
            if if_legal(shooting.aim, battle, target.body, enemy):
                gain += _targets(situation, battle, target.body, after)[0][0] - harm
    if friendly and ability.lasts is Lasts.BATTLE and target.move:
        gain += LASTING_SPELL * situation.stake(target)
    outlasts_the_turn = situation.turns_left and ability.lasts is not Lasts.TURN
    if outlasts_the_turn and _changes_a_charge(battle, target, changed.move):
        gain += CHARGE_MADE_OR_SPOILT
    return gain


def _changes_a_charge(battle: Battle, unit: Unit, new_move: int) -> bool:
    shorter, longer = sorted((unit.move, new_move))
    enemies = battle.army(unit.side.enemy)
    nearest = min(manoeuvres.charge_distance(unit.block, enemy.block) for enemy in enemies)
    return shorter < nearest <= longer and charges.can_charge(battle, unit)
