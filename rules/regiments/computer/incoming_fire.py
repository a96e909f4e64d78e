"""What the enemy's shots and spells would cost a unit at each spot, before it moves again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from rules.regiments import ground
from rules.regiments.computer import worth
from rules.regiments.computer.matchups import SLACK, Matchups
from rules.regiments.computer.rough_geometry import Floats
from rules.regiments.computer.situation import Situation
from rules.regiments.mechanics.abilities import Casting
from rules.regiments.profiles import Ability
from rules.regiments.unit import Fighter, Unit

IF_IT_STEPS_UP = 0.5
"""This is the chance of a shot for which the enemy must first move into range or into sight."""
DRAWN_FIRE = 0.35
"""Harm counts for this share as far as a friend would have suffered it instead."""


@dataclass(frozen=True)
class _Attack:
    range: int
    harm: Callable[[Unit, bool, bool], float]
    """This takes a target, whether that is at long range, and whether it is in cover."""
    aimed: bool = True
    """An aimed attack has one target, which must be in sight."""


def losses(matchups: Matchups) -> Floats:
    situation = matchups.situation
    total = np.zeros(len(matchups.spots.place))
    for column, enemy in enumerate(situation.enemies):
        done = enemy.activated and not situation.turns_left
        if done or enemy.fleeing or matchups.engaged[column]:
            continue
        for fighter in enemy.fighters:
            if each := [_loss(matchups, column, attack) for attack in _attacks(situation, fighter)]:
                total += np.max(each, axis=0)
    return total


def _attacks(situation: Situation, fighter: Fighter) -> Iterator[_Attack]:
    def volley(target: Unit, far: bool, cover: bool) -> float:
        conditions = situation.condition(fighter.unit), situation.condition(target)
        return worth.volley(*conditions, far, cover, fighter.is_commander)

    def spell(ability: Ability, target: Unit, far: bool, cover: bool) -> float:
        if ability.only and not target.is_one_of(ability.only):
            return 0
        strike = Casting(fighter, ability, (target,)).strike(target)
        return worth.harm(situation.condition(target), strike)

    if weapon := fighter.profile.weapon:
        yield _Attack(weapon.range, volley)
    for ability in fighter.profile.abilities:
        if ability.is_hostile and ability.hits and fighter.uses_left(ability):
            yield _Attack(ability.range, partial(spell, ability), ability.is_aimed)


def _loss(matchups: Matchups, column: int, attack: _Attack) -> Floats:
    gap, move = matchups.gaps[:, column], matchups.moves[column]
    hidden = matchups.screened[:, column] & attack.aimed
    could_step_up = IF_IT_STEPS_UP * bool(move) * (gap < attack.range + move)
    chance = np.where((gap < attack.range + SLACK) & ~hidden, 1, could_step_up)
    if not chance.any():
        return chance
    harm = np.zeros(len(gap))
    for far in (False, True):
        for cover in (False, True):
            if (here := ((gap > attack.range / 2) == far) & (matchups.in_cover == cover)).any():
                harm[here] = attack.harm(matchups.unit, far, cover)
    spared = _harm_to_a_friend(matchups, column, attack) if attack.aimed else 0
    return np.asarray(chance * (harm - (1 - DRAWN_FIRE) * np.minimum(harm, spared)))


def _harm_to_a_friend(matchups: Matchups, column: int, attack: _Attack) -> float:
    """Give the most that an enemy's attack could do to another unit, if it could see them all."""
    situation, most = matchups.situation, 0.0
    battle, enemy = situation.battle, situation.enemies[column]
    for friend in situation.friends:
        gap = enemy.block.centre.distance_to(friend.block.centre) - friend.block.radius
        if friend is not matchups.unit and gap < attack.range and not battle.engaged(friend):
            cover = ground.in_cover(battle, friend)
            most = max(most, attack.harm(friend, gap > attack.range / 2, cover))
    return most
