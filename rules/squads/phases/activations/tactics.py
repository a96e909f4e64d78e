"""What a unit might do, and what that is worth in Pts. The options and the computer use it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.loose import detours
from rules.core.orders.steps import Charge, GoTo, Place, Step
from rules.core.refusals import if_legal
from rules.core.table.geometry import Point
from rules.squads import ground, victory
from rules.squads.battle import ENGAGEMENT, Battle
from rules.squads.mechanics import attacks, movement
from rules.squads.mechanics.odds import Losses
from rules.squads.phases.activations.activation import Activation
from rules.squads.unit import Unit
from rules.squads.verbs import Fight

_OBJECTIVE = 60
"""It is worth this much to turn an objective from nobody's into one's own."""
_TOKEN = 0.1
"""A Shaken token takes this share off a unit's cost."""
_SHELTER = 0.03
"""Shelter is worth this share of a unit's cost."""
_DISCOUNT = 0.72
"""An objective keeps this share of its worth for each move that it takes to get there."""
_GOING_FOR_IT = 9
"""A friend this near to an objective is taken to be going for it."""
_BASES_CHARGED = 36
"""The dry runs of one unit's charges place at most this many bases."""


@dataclass(frozen=True)
class Goal:
    place: Place
    name: str
    """The name reads after "Move" or "Run"."""
    at: Point
    purpose: detours.Purpose | None = None
    """A goal that is a landmark has a purpose."""
    target: str | None = None
    landmark: detours.Landmark | None = None


class Shot(NamedTuple):
    worth: float
    target: str


def goals(battle: Battle, unit: Unit) -> Iterator[Goal]:
    table, profile = battle.table, unit.profile
    kinds = ground.COVER if profile.takes_shelter else ()
    for mark in detours.landmarks(table, unit.bases, *kinds):
        nearby = unit.bases.distance_to(mark.at) <= 2 * unit.move
        if nearby or mark.purpose is detours.Purpose.OBJECTIVE:
            yield Goal(
                mark.at.rounded(), f"toward {mark.name}", mark.at, mark.purpose, landmark=mark
            )
    enemies = sorted(battle.on_table(unit.side.enemy), key=lambda e: e.bases.gap(unit.bases))
    for enemy in enemies[: 3 if profile.flies else 1]:
        yield Goal(enemy.id, f"toward {enemy}", enemy.bases.centre, target=enemy.id)
    if enemies:
        back = detours.away_from(unit.bases, enemies[0].bases, unit.move, table)
        yield Goal(back.rounded(), f"away from {enemies[0].id}", back, target=enemies[0].id)


def melees(battle: Battle, unit: Unit) -> Iterator[tuple[Unit, tuple[Step, ...]]]:
    """List the steps that might bring a unit to blows with each enemy, the simplest first."""
    if unit.melee:
        yield from ((enemy, (Fight(enemy.id),)) for enemy in battle.engaged_with(unit))
    reach = movement.charge_reach(battle, unit)
    for enemy in chargeable(battle, unit, reach) if reach else ():
        if unit.bases.within(unit.move + ENGAGEMENT, enemy.bases):
            yield enemy, (Charge(enemy.id),)
        yield enemy, (GoTo(enemy.id), Charge(enemy.id))


def chargeable(battle: Battle, unit: Unit, reach: float) -> list[Unit]:
    """List the nearest enemies in reach. Placing bases is slow, so a large unit gets only a few."""
    enemies = battle.on_table(unit.side.enemy)
    near = [
        each for each in enemies if not each.profile.flies and unit.bases.within(reach, each.bases)
    ]
    near.sort(key=lambda each: unit.bases.gap(each.bases))
    return near[: _BASES_CHARGED // unit.models]


def best_shot(battle: Battle, unit: Unit, turning: bool = True) -> Shot | None:
    shots = (
        if_legal(attacks.shot, battle, unit.turned_to(enemy) if turning else unit, enemy)
        for enemy in battle.on_table(unit.side.enemy)
        if unit.ranged and unit.bases.within(unit.long_range, enemy.bases)
    )
    return max((_rated(battle, shot) for shot in shots if shot), default=None)


def _rated(battle: Battle, shot: attacks.Attack) -> Shot:
    losses = Losses(shot.wounds, shot.chance_to_shake)
    return Shot(harm(battle, battle.units[shot.target], losses), shot.target)


def worth(activation: Activation) -> float:
    battle, unit = activation.battle, activation.unit
    if unit.destroyed:
        return -10 * _OBJECTIVE
    value = worth_in_place(battle, unit)
    value += activation.casting.gain(battle) if activation.casting else 0
    if outlook := activation.outlook:
        value += harm(battle, outlook.target, outlook.dealt) - harm(battle, unit, outlook.taken)
    return value


def harm(battle: Battle, unit: Unit, losses: Losses) -> float:
    """Estimate what some losses cost a unit's side, in the unit itself and at the objectives."""
    profile, left = unit.profile, unit.pool.left
    share = sum(chance * min(wounds, left) for wounds, chance in losses.wounds.items()) / left
    if not (share or losses.shaken):
        return 0
    stake = _stake(battle, unit)
    value = share * (profile.cost * left / (profile.bases * profile.wound) + stake)
    # A unit that has yet to act can rally before the round is scored.
    token = _TOKEN * profile.cost + stake * (1 if unit.activated else 0.3)
    return value + losses.shaken * (1 - share) * token


def worth_in_place(battle: Battle, unit: Unit) -> float:
    profile = unit.profile
    value = -_TOKEN * profile.cost if unit.shaken else 0
    value += _SHELTER * profile.cost if ground.sheltered(battle.table, unit) else 0
    if enemy := battle.nearest_enemy(unit):
        value -= 0.3 * max(unit.bases.gap(enemy.bases) - unit.short_range, 0)
    if profile.flies:
        return value
    claims = (_claim(battle, unit, at) for at in battle.table.objectives)
    return value + max(claims, default=0)


def _lead_without(battle: Battle, unit: Unit, at: Point) -> int:
    """Count the bases by which a unit's side would lead at an objective without it."""
    others = (each for each in battle.units.values() if each.id != unit.id)
    return sum(victory.weight(each, at) * (1 if each.side is unit.side else -1) for each in others)


def _swing(lead: int, bases: int) -> int:
    def sign(number: int) -> int:
        return (number > 0) - (number < 0)

    return sign(lead + bases) - sign(lead)


def _stake(battle: Battle, unit: Unit) -> float:
    """Estimate what a unit's side would lose at the objectives without it."""
    weights = ((victory.weight(unit, at), at) for at in battle.table.objectives)
    swings = (max(_swing(_lead_without(battle, unit, at), n), 0.3) for n, at in weights if n)
    return _OBJECTIVE * sum(swings)


def _claim(battle: Battle, unit: Unit, at: Point) -> float:
    """Estimate what a unit adds at an objective, in this round and in later ones."""
    lead, bases = _lead_without(battle, unit, at), victory.weight(unit, at)
    scoring = battle.turn >= victory.FIRST_SCORING_ROUND
    now = _OBJECTIVE * (_swing(lead, bases) + 0.05 * bases) if scoring else 0
    if battle.turn == battle.turns:
        return now
    friends = sum(
        each.bases.distance_to(at) <= _GOING_FOR_IT and not each.profile.flies
        for each in battle.on_table(unit.side)
        if each.id != unit.id and (each.activated or victory.weight(each, at))
    )
    need = (1 if lead + unit.models > 0 else 0.5) / (1 + (friends if lead >= 0 else 0))
    walls = () if unit.crosses_terrain else ground.walls(battle.table)
    distance = detours.walk(unit.bases.centre, at, walls, unit.bases.radius)
    moves = max(distance - victory.OBJECTIVE_RADIUS, 0) / max(unit.move, 1)
    return now + 1.5 * _OBJECTIVE * need * math.pow(_DISCOUNT, moves)
