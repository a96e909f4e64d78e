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
from rules.regiments.computer.situation import Outlook
from rules.regiments.computer.worth import Form
from rules.regiments.mechanics import abilities, charges, shooting
from rules.regiments.phases.strategic import manoeuvres
from rules.regiments.profiles import Ability, Lasts
from rules.regiments.unit import Fighter, Unit

THRIFT = 2.0
"""What a use must gain, for each later turn in which it might have done better."""
FLEEING_TARGET = 0.5
"""Its points may be won already."""
CHARGE_MADE_OR_SPOILT = 12
LASTING_BOON = 0.08
"""The share of a unit's worth that a spell for the whole battle adds before any fight."""


@dataclass(frozen=True)
class Act:
    step: Shoot | Use
    by_commander: bool
    worth: float

    @property
    def is_shot(self) -> bool:
        return isinstance(self.step, Shoot)


def acts(outlook: Outlook, battle: Battle, unit: Unit) -> Iterator[Act]:
    """What is worth doing from where a unit stands in `battle`, which may be a rehearsal."""
    for user in unit.fighters:
        yield from _shot(outlook, battle, user)
        for casting in abilities.possible(battle, [user]):
            ability = casting.ability
            gain = sum(_gain(outlook, battle, casting, target) for target in casting.targets)
            gain -= THRIFT * max(outlook.turns_left + 1 - user.uses_left(ability), 0)
            if gain > 0 and not outlook.overlooks():
                yield Act(casting.step, user.is_commander, gain)


def _shot(outlook: Outlook, battle: Battle, shooter: Fighter) -> Iterator[Act]:
    """Sight is slow to settle, so it is asked only until the best target is found."""
    for harm, target in _targets(outlook, battle, shooter, outlook.form(shooter.unit)):
        if outlook.hesitates():
            continue
        if if_legal(shooting.aim, battle, shooter, target):
            yield Act(Shoot(target.id), shooter.is_commander, harm)
            return


def _targets(
    outlook: Outlook, battle: Battle, shooter: Fighter, form: Form
) -> list[tuple[float, Unit]]:
    """The enemies in range, with the harm that a volley would do them, greatest first."""
    unit, weapon = shooter.unit, shooter.profile.weapon
    found = []
    for enemy in battle.army(unit.side.enemy):
        if weapon and (gap := unit.block.gap(enemy.block)) <= weapon.range:
            far, cover = gap > weapon.range / 2, ground.in_cover(battle, enemy)
            harm = worth.volley(form, outlook.form(enemy), far, cover, shooter.is_commander)
            found.append((harm * (FLEEING_TARGET if enemy.fleeing else 1), enemy))
    return sorted(found, key=lambda each: -each[0])


def _gain(outlook: Outlook, battle: Battle, casting: abilities.Casting, target: Unit) -> float:
    ability, form = casting.ability, outlook.form(target)
    gain = 0.0
    if ability.hits:
        gain += worth.harm(form, casting.strike(target))
    if ability.heals:
        body = worth.health(form)[0]
        gain += min(Amount.parse(ability.heals).distribution.mean, body.taken) * body.per_wound
    if ability.effects and ability not in target.spells:
        gain += _enchantment(outlook, battle, ability, target, casting.user.unit)
    return gain


def _enchantment(
    outlook: Outlook, battle: Battle, ability: Ability, target: Unit, caster: Unit
) -> float:
    """What a lasting effect changes: the fight that its target is in, its shot, or its reach."""
    changed = replace(target, spells=(*target.spells, ability))
    before, after = outlook.form(target), Form.of(changed)
    if fight := outlook.fight_of(target.id):
        forms = tuple(after if form is before else form for form in fight.forms)
        rounds = outlook.turns_left + 1
        helped = replace(fight, forms=forms).worth(outlook.side, rounds)
        return helped - fight.worth(outlook.side, rounds)

    gain = 0.0
    friendly = target.side is outlook.side
    if friendly and (target.id == caster.id or not target.activated):
        for harm, enemy in _targets(outlook, battle, target.body, before)[:1]:
            if if_legal(shooting.aim, battle, target.body, enemy):
                gain += _targets(outlook, battle, target.body, after)[0][0] - harm
    if friendly and ability.lasts is Lasts.BATTLE and target.move:
        gain += LASTING_BOON * outlook.stake(target)
    if outlook.turns_left and _changes_a_charge(battle, target, changed.move):
        gain += CHARGE_MADE_OR_SPOILT
    return gain


def _changes_a_charge(battle: Battle, unit: Unit, new_move: int) -> bool:
    shorter, longer = sorted((unit.move, new_move))
    enemies = battle.army(unit.side.enemy)
    nearest = min(manoeuvres.charge_distance(unit.block, enemy.block) for enemy in enemies)
    return shorter < nearest <= longer and charges.can_charge(battle, unit)
