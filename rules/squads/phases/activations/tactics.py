"""What a unit might do, and what each thing is worth, in Pts. Options and the computer share it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.loose import detours
from rules.core.refusals import if_legal
from rules.core.table.geometry import Point
from rules.squads import ground, victory
from rules.squads.battle import ENGAGEMENT, ROUNDS, Battle
from rules.squads.mechanics import attacks, odds
from rules.squads.mechanics.attacks import Attack
from rules.squads.phases.activations import activation, dry_run
from rules.squads.phases.activations.activation import Activation
from rules.squads.unit import Unit

_OBJECTIVE = 60
"""What it is worth to turn an objective from nobody's into one's own."""
_TOKEN = 0.1
"""The share of a unit's cost that a Shaken token takes off it."""
_FEAR = 0.1
"""How much of the harm that could come to a unit is expected to."""
_PATIENCE = 0.72
"""What an objective is still worth, for each move that it takes to get there."""
_CROWD = 9
"""A friend this near to an objective is taken to be going for it."""
_BASES_CHARGED = 36
"""The most bases that are placed in trying out one unit's charges."""


@dataclass(frozen=True)
class Goal:
    place: str
    """As an order gives it."""
    name: str
    """It reads after "Move" or "Run"."""
    at: Point


def goals(battle: Battle, unit: Unit) -> Iterator[Goal]:
    table, profile = battle.table, unit.profile
    kinds = ground.COVER if profile.takes_shelter else ()
    for mark in detours.landmarks(table, unit.bases, *kinds):
        nearby = unit.bases.distance_to(mark.at) <= 2 * profile.move
        if nearby or mark.purpose is detours.Purpose.OBJECTIVE:
            yield Goal(_typed(mark.at), f"toward {mark.name}", mark.at)
    enemies = sorted(battle.on_table(unit.side.enemy), key=lambda e: e.bases.gap(unit.bases))
    for enemy in enemies[: 3 if profile.flies else 1]:
        yield Goal(enemy.id, f"toward {enemy}", enemy.bases.centre)
    if enemies:
        back = detours.away_from(unit.bases, enemies[0].bases, profile.move, table)
        yield Goal(_typed(back), f"away from {enemies[0].id}", back)


def move_to(goal: Goal) -> str:
    return f"{'toward' if goal.place[0].isalpha() else 'to'} {goal.place}"


def attempt(battle: Battle, unit: Unit, steps: str) -> Activation | None:
    return if_legal(activation.rehearse, battle, unit, steps)


def melees(battle: Battle, unit: Unit) -> Iterator[tuple[Unit, str]]:
    """The steps that might bring a unit to blows with each enemy, the simplest first."""
    if unit.profile.melee:
        yield from ((enemy, f"fight {enemy.id}") for enemy in battle.engaged_with(unit))
    reach = dry_run.charge_reach(battle, unit)
    for enemy in chargeable(battle, unit, reach) if reach else ():
        if unit.bases.within(unit.profile.move + ENGAGEMENT, enemy.bases):
            yield enemy, f"charge {enemy.id}"
        yield enemy, f"toward {enemy.id}; charge {enemy.id}"


def chargeable(battle: Battle, unit: Unit, reach: float) -> list[Unit]:
    """The nearest enemies within a reach. Placing bases is slow, so a horde tries only a few."""
    enemies = battle.on_table(unit.side.enemy)
    near = [
        each for each in enemies if not each.profile.flies and unit.bases.within(reach, each.bases)
    ]
    near.sort(key=lambda each: unit.bases.gap(each.bases))
    return near[: _BASES_CHARGED // unit.models]


def best_shot(battle: Battle, unit: Unit, turning: bool = True) -> tuple[float, str] | None:
    """Its worth, and its target."""
    shots = (
        if_legal(attacks.shot, battle, unit.turned_to(enemy) if turning else unit, enemy)
        for enemy in battle.on_table(unit.side.enemy)
        if unit.profile.ranged and unit.bases.within(unit.profile.long_range, enemy.bases)
    )
    return max(((harm(battle, shot), shot.target) for shot in shots if shot), default=None)


def worth(trial: Activation) -> float:
    battle, unit, attack = trial.battle, trial.unit, trial.attack
    if unit.destroyed:
        return -10 * _OBJECTIVE
    value = standing(battle, unit) + (harm(battle, attack) if attack else 0)
    if attack and attack.how == "melee":
        replies = odds.answers(attack, unit, battle.units[attack.target])
        value -= sum(chance * harm(battle, reply) for chance, reply in replies if reply)
    return value


def harm(battle: Battle, attack: Attack) -> float:
    target = battle.units[attack.target]
    profile, left = target.profile, target.pool.left
    share = sum(chance * min(wounds, left) for wounds, chance in attack.wounds.items()) / left
    stake = _stake(battle, target)
    value = share * (profile.cost * left / (profile.bases * profile.wound) + stake)
    # A unit that has yet to act can rally before the round is scored.
    token = _TOKEN * profile.cost + stake * (1 if target.activated else 0.3)
    return value + attack.chance_to_shake * (1 - share) * token


def standing(battle: Battle, unit: Unit) -> float:
    """What it is worth to have a unit where it is."""
    profile = unit.profile
    value = -_TOKEN * profile.cost * unit.shaken - _FEAR * _danger(battle, unit)
    if enemy := battle.nearest_enemy(unit):
        value -= 0.3 * max(unit.bases.gap(enemy.bases) - profile.short_range, 0)
    if profile.flies:
        return value
    claims = (_claim(battle, unit, at) for at in battle.table.objectives)
    return value + max(claims, default=0)


def _others(battle: Battle, unit: Unit, at: Point) -> int:
    """By how many bases its side leads at an objective, without it."""
    others = (each for each in battle.units.values() if each.id != unit.id)
    return sum(victory.weight(each, at) * (1 if each.side is unit.side else -1) for each in others)


def _swing(lead: int, bases: int) -> int:
    def sign(number: int) -> int:
        return (number > 0) - (number < 0)

    return sign(lead + bases) - sign(lead)


def _stake(battle: Battle, unit: Unit) -> float:
    """What its side would lose at the objectives without it."""
    weights = ((victory.weight(unit, at), at) for at in battle.table.objectives)
    swings = (max(_swing(_others(battle, unit, at), n), 0.3) for n, at in weights if n)
    return _OBJECTIVE * sum(swings)


def _claim(battle: Battle, unit: Unit, at: Point) -> float:
    lead, bases = _others(battle, unit, at), victory.weight(unit, at)
    scoring = battle.turn >= victory.FIRST_SCORING_ROUND
    now = _OBJECTIVE * (_swing(lead, bases) + 0.05 * bases) * scoring
    if battle.turn == ROUNDS:
        return now
    friends = sum(
        each.bases.distance_to(at) <= _CROWD and not each.profile.flies
        for each in battle.on_table(unit.side)
        if each.id != unit.id and (each.activated or victory.weight(each, at))
    )
    need = (1 if lead + unit.models > 0 else 0.5) / (1 + friends * (lead >= 0))
    walls = ground.walls(battle.table)
    distance = detours.walk(unit.bases.centre, at, walls, unit.bases.radius)
    moves = max(distance - victory.OBJECTIVE_RADIUS, 0) / max(unit.profile.move, 1)
    return now + 1.5 * _OBJECTIVE * need * math.pow(_PATIENCE, moves)


def _danger(battle: Battle, unit: Unit) -> float:
    """A rough count of the Pts that it could lose to every enemy that could shoot it."""
    profile = unit.profile
    hard_to_hit = ground.sheltered(battle.table, unit) + profile.flies
    hits = 0.0
    for enemy in battle.on_table(unit.side.enemy):
        gun, gap = enemy.profile, enemy.bases.gap(unit.bases) - enemy.profile.move
        if gap <= gun.long_range:
            hits += enemy.models * gun.ranged * (3 - hard_to_hit - (gap > gun.short_range)) / 6
    return hits * (profile.save - 1) / 6 * profile.cost / (profile.bases * profile.wound)


def _typed(point: Point) -> str:
    return f"{round(point.x, 1):g},{round(point.y, 1):g}"
