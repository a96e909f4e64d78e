"""The places that are worth offering a unit as a move."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.core.loose import detours
from rules.core.orders.steps import GoTo, Step
from rules.core.table.geometry import Point
from rules.warbands import ground, victory
from rules.warbands.battle import Battle, Quest
from rules.warbands.computer import worth
from rules.warbands.mechanics import charges, targets
from rules.warbands.phases.move import movement
from rules.warbands.unit import Unit
from rules.warbands.verbs import Climb, Retreat

_NEAREST_ENEMIES = 3


@dataclass(frozen=True, slots=True)
class Goal:
    step: Step
    label: str
    at: Point
    target: str | None = None
    """A goal is named after this unit, or else after its place."""
    scores: bool = False
    """It is a near way to a victory point, so a player is always offered it."""
    pointless: bool = False
    """It would read as a mistake, so a player is never offered it."""


def goals(battle: Battle, unit: Unit) -> Iterator[Goal]:
    table, bases, radius = battle.table, unit.bases, victory.OBJECTIVE_RADIUS
    go = "Toward"
    if engaged := battle.engaged_with(unit):
        go = "Retreat toward"
        yield Goal(Retreat(), "Retreat", movement.way_back(battle, unit), engaged[0].id)
    in_time = (battle.turns - battle.turn + 1) * unit.move
    for index, landmark in enumerate(detours.landmarks(table, bases, *ground.COVER)):
        goal = _to(landmark.at, f"{go} {landmark.name}")
        if landmark.purpose is detours.Purpose.OBJECTIVE:
            in_reach = bases.distance_to(landmark.at) <= unit.move + radius
            goal = replace(goal, scores=in_reach or not index)
        yield replace(goal, pointless=bool(engaged) and landmark.is_reached(bases, radius))
    left = victory.chests_left_for(battle, unit)
    for chest in () if unit.chest else battle.chests:
        nearest = chest == min(left, key=bases.distance_to, default=None)
        scores = nearest and bases.distance_to(chest) <= in_time
        goal = _to(chest, f"{go} the chest at {chest}", scores=scores)
        yield replace(goal, pointless=chest not in left)
    if not battle.has_done(unit.side, Quest.RAID):
        edge = Point(bases.centre.x, ground.zone(table, unit.side.enemy).centre.y)
        scores = bases.distance_to(edge) <= in_time
        yield _to(edge, f"{go} the enemy's edge, for the Raid", scores=scores)
    for other in battle.on_table(unit.side):
        if other.is_fortification and bases.within(unit.move, other.bases):
            yield Goal(Climb(other.id), f"Climb {other}", other.bases.centre, other.id)
            yield Goal(GoTo(other.id), f"{go} {other}", other.bases.centre, other.id)
    if not engaged:
        yield from _relative_to_units(battle, unit)


def _relative_to_units(battle: Battle, unit: Unit) -> Iterator[Goal]:
    bases = unit.bases
    enemies = sorted(battle.on_table(unit.side.enemy), key=lambda enemy: bases.gap(enemy.bases))
    enemies = [enemy for enemy in enemies if not enemy.is_fortification][:_NEAREST_ENEMIES]
    slain = battle.has_done(unit.side, Quest.SLAYER)
    quarry = next((e for e in enemies if e.type in worth.SLAYER_TYPES and not slain), None)
    for enemy in enemies:
        label = f"Toward {enemy}" + (", for the Slayer quest" if enemy is quarry else "")
        yield Goal(GoTo(enemy.id), label, bases.nearest_of(enemy.bases), enemy.id, enemy is quarry)
    keeps_away = unit.sheet.ranged_weapons or unit.sheet.wizard or unit.general or unit.chest
    if enemies and (keeps_away or charges.threat(battle, enemies[0], bases)):
        away = detours.away_from(bases, enemies[0].bases, unit.move, battle.table)
        yield _to(away, f"Away from {enemies[0]}", enemies[0].id)
    escorts = [friend for friend in battle.on_table(unit.side) if not friend.is_warlord]
    if escorts and unit.is_warlord:
        escort = min(escorts, key=lambda friend: bases.gap(friend.bases))
        backward = ground.zone(battle.table, unit.side.enemy).facing
        behind = escort.bases.centre.step(backward, targets.GUARD_WITHIN)
        yield _to(battle.table.nearest_inside(behind), f"Behind {escort}", escort.id)


def _to(point: Point, label: str, target: str | None = None, scores: bool = False) -> Goal:
    return Goal(GoTo(point.rounded()), label, point.rounded(), target, scores)
