"""What a spell or an ability is worth. It is judged by its effects, so a pack's needs no code."""

from dataclasses import replace

from rules.core.chance.checks import Amount
from rules.core.table.geometry import Edge
from rules.regiments.computer import worth
from rules.regiments.computer.situation import PROSPECT, Situation
from rules.regiments.computer.worth import Condition
from rules.regiments.mechanics import charges, shooting
from rules.regiments.mechanics.abilities import Casting, spent_spells
from rules.regiments.phases.strategic import manoeuvres
from rules.regiments.profiles import Ability, Lasts
from rules.regiments.unit import Fighter, Unit

SAVED_USE = 2.0
"""A use must gain this much for each later turn in which it might have done better."""
CHARGE_MADE_OR_SPOILT = 12
INCH_OF_MARCH = 1.0
"""An inch of Move is worth this to a unit that has yet to march toward the enemy."""
RALLY = 0.3
"""A sure rally saves this share of a unit, which might have passed its own test."""
RESTORED_SPELL = 8
SHOT_AT = 0.5
"""This is the chance that a shooter which could aim at a unit will do so."""


def gain(situation: Situation, user: Fighter, ability: Ability, target: Unit) -> float:
    """Estimate what an ability gains its user's side on one of its targets."""
    condition, casting = situation.condition(target), Casting(user, ability, (target,))
    total = 0.0
    if ability.hits:
        harm = worth.harm(condition, casting.strike(target))
        total += -harm if target.side is situation.side else harm
    if ability.heals:
        body = worth.health(condition)[0]
        total += min(Amount.parse(ability.heals).distribution.mean, body.taken) * body.per_wound
    if ability.effects and ability not in target.spells:
        changed = replace(target, spells=casting.laid_on(target))
        total += _lasting_gain(situation, ability, target, changed, user.unit)
    if ability.rallies and target.fleeing:
        total += RALLY * situation.stake(target)
    if ability.restores and situation.turns_left:
        total += RESTORED_SPELL * len(spent_spells(target))
    return total


def cost(situation: Situation, user: Fighter, ability: Ability) -> float:
    """Give what a use costs in wounds, and in the chance to spend it better later."""
    total = SAVED_USE * max(situation.turns_left + 1 - user.uses_left(ability), 0)
    if ability.effects and ability.lasts is Lasts.BATTLE:
        total /= 2  # The sooner it is cast, the longer it works.
    if ability.costs:
        paid = user.unit.copy()
        paid.take(*Casting(user, ability, ()).price)
        total += situation.stake(user.unit) - worth.stake(Condition.of(paid))
    return total


def _lasting_gain(
    situation: Situation, ability: Ability, target: Unit, changed: Unit, caster: Unit
) -> float:
    """Estimate what a lasting effect does for its target's fight, shots and reach."""
    before, after = situation.condition(target), Condition.of(changed)
    if fight := situation.fight_of(target.id):
        conditions = tuple(after if each is before else each for each in fight.conditions)
        rounds = situation.turns_left + 1
        helped = replace(fight, conditions=conditions).worth(situation.side, rounds)
        return helped - fight.worth(situation.side, rounds)

    helps = _own_shot(situation, target, changed) - _shots_at(situation, target, changed)
    if target.id != caster.id:  # The caster weighs its own move place by place.
        helps += _march(situation, target, changed)
    if situation.turns_left and ability.lasts is not Lasts.TURN:
        helps += CHARGE_MADE_OR_SPOILT * _charge_opened(situation, target, changed)
        # One that works in combat does better once the fight has begun.
        if ability.lasts is Lasts.BATTLE or (ability.lasts is Lasts.COMBAT and not ability.combat):
            helps += PROSPECT * _next_fight(situation, target, changed)
    return helps if target.side is situation.side else -helps


def _own_shot(situation: Situation, unit: Unit, changed: Unit) -> float:
    """Give how much more harm a unit's best shot of this turn would do."""
    battle, total = situation.battle, 0.0
    for shooter in () if unit.activated else unit.shooters:
        for harm, enemy in situation.volleys(shooter)[:1]:
            more = situation.volley(shooter, enemy, Condition.of(changed)) - harm
            if more and shooting.shots(battle, [shooter], enemy):
                total += more
    return total


def _shots_at(situation: Situation, unit: Unit, changed: Unit) -> float:
    """Give how much more harm a unit would take from those who have yet to shoot this turn."""
    battle, total = situation.battle, 0.0
    for enemy in battle.unactivated(unit.side.enemy):
        for shooter in enemy.shooters:
            before = situation.volley(shooter, unit)
            more = before and situation.volley(shooter, changed, at=Condition.of(changed)) - before
            if more and shooting.shots(battle, [shooter], unit):
                total += SHOT_AT * more
    return total


def _march(situation: Situation, unit: Unit, changed: Unit) -> float:
    marches = situation.turns_left and not (situation.stays(unit) or unit.body.profile.weapon)
    far = marches and _nearest(situation, unit)[0] > 2 * unit.move
    return INCH_OF_MARCH * (changed.move - unit.move) if far else 0


def _charge_opened(situation: Situation, unit: Unit, changed: Unit) -> int:
    """Give 1 if a new Move brings the nearest enemy into reach, and -1 if it puts it out."""
    if unit.move == changed.move or not charges.can_charge(situation.battle, unit):
        return 0
    distance, _ = _nearest(situation, unit)
    return (distance <= changed.move) - (distance <= unit.move)


def _next_fight(situation: Situation, unit: Unit, changed: Unit) -> float:
    """Give how much better a unit would do against the nearest enemy, if they can meet in time."""
    distance, enemy = _nearest(situation, unit)
    if distance > (unit.move + enemy.move) * situation.turns_left:
        return 0
    battle = replace(situation.battle, units=situation.battle.units | {unit.id: changed})
    after = situation.of(battle).charge(changed, enemy, Edge.FRONT, met=True)
    return after - situation.charge(unit, enemy, Edge.FRONT, met=True)


def _nearest(situation: Situation, unit: Unit) -> tuple[float, Unit]:
    enemies = situation.battle.army(unit.side.enemy)
    distances = ((manoeuvres.charge_distance(unit.block, each.block), each) for each in enemies)
    return min(distances, key=lambda each: each[0])
