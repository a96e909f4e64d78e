"""The places that are worth offering a unit as a move."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.loose import detours
from rules.core.orders.steps import GoTo, Step
from rules.core.table.geometry import Point
from rules.warbands import ground
from rules.warbands.battle import Battle, Quest
from rules.warbands.mechanics import targets
from rules.warbands.phases.move import movement
from rules.warbands.unit import Unit
from rules.warbands.verbs import Climb, Retreat

_NEAREST_ENEMIES = 3


@dataclass(frozen=True, slots=True)
class Goal:
    step: Step
    label: str
    at: Point


def goals(battle: Battle, unit: Unit) -> Iterator[Goal]:
    table, bases = battle.table, unit.bases
    go = "Toward"
    if battle.engaged_with(unit):
        go = "Retreat toward"
        yield Goal(Retreat(), "Retreat", movement.way_back(battle, unit))
    for landmark in detours.landmarks(table, bases, *ground.COVER):
        yield _to(landmark.at, f"{go} {landmark.name}")
    for chest in () if unit.chest else battle.chests:
        yield _to(chest, f"{go} the chest at {chest}")
    if not battle.has_done(unit.side, Quest.RAID):
        zone = ground.zone(table, unit.side.enemy)
        yield _to(Point(bases.centre.x, zone.centre.y), f"{go} the enemy's edge, for the Raid")
    for other in battle.on_table(unit.side):
        if other.is_fortification and bases.within(unit.move, other.bases):
            yield Goal(Climb(other.id), f"Climb {other}", other.bases.centre)
            yield Goal(GoTo(other.id), f"{go} {other}", other.bases.centre)
    if not battle.engaged_with(unit):
        yield from _relative_to_units(battle, unit)


def _relative_to_units(battle: Battle, unit: Unit) -> Iterator[Goal]:
    bases = unit.bases
    enemies = sorted(battle.on_table(unit.side.enemy), key=lambda enemy: bases.gap(enemy.bases))
    enemies = [enemy for enemy in enemies if not enemy.is_fortification][:_NEAREST_ENEMIES]
    for enemy in enemies:
        yield Goal(GoTo(enemy.id), f"Toward {enemy}", bases.nearest_of(enemy.bases))
    keeps_away = unit.sheet.ranged_weapons or unit.sheet.wizard or unit.general or unit.chest
    if enemies and keeps_away:
        away = detours.away_from(bases, enemies[0].bases, unit.move, battle.table)
        yield _to(away, f"Away from {enemies[0]}")
    escorts = [friend for friend in battle.on_table(unit.side) if not friend.is_warlord]
    if escorts and unit.is_warlord:
        escort = min(escorts, key=lambda friend: bases.gap(friend.bases))
        backward = ground.zone(battle.table, unit.side.enemy).facing
        behind = escort.bases.centre.step(backward, targets.GUARD_WITHIN)
        yield _to(battle.table.nearest_inside(behind), f"Behind {escort}")


def _to(point: Point, label: str) -> Goal:
    return Goal(GoTo(point.rounded()), label, point.rounded())
