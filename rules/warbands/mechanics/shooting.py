"""Who can shoot whom, and with what (W22, W29)."""

from collections.abc import Iterator

from rules.core.refusals import Illegal, if_legal
from rules.warbands import ground
from rules.warbands.battle import Battle
from rules.warbands.mechanics import targets
from rules.warbands.profiles import BIRD, Weapon
from rules.warbands.unit import Unit
from rules.warbands.vocabulary import BuiltIn


def in_reach(battle: Battle, unit: Unit) -> Iterator[Unit]:
    """List the enemies that a unit could shoot."""
    enemies = battle.on_table(unit.side.enemy) if unit.sheet.ranged_weapons else []
    return (enemy for enemy in enemies if if_legal(weapons_that_reach, battle, unit, enemy))


def weapons_that_reach(battle: Battle, unit: Unit, target: Unit) -> list[Weapon]:
    if not (carried := unit.sheet.ranged_weapons):
        raise Illegal(f"{unit} has no ranged weapon.", "W22")
    targets.require_enemy(unit, target, "W22")
    targets.require_no_retreat(unit, "shoot")
    targets.require_range(unit, target, max(map(unit.range_of, carried)), "its weapon", "W22")
    targets.require_unengaged(battle, unit, "shoot")
    targets.require_unengaged(battle, target, "be shot")
    targets.require_exposed(battle, unit, target)
    in_range = [
        weapon for weapon in carried if unit.bases.within(unit.range_of(weapon), target.bases)
    ]
    if unit.has(BuiltIn.INDIRECT):
        return in_range
    if not any(weapon is BIRD for weapon in in_range):
        targets.require_sight(battle, unit, target, "W22")
    return [
        weapon
        for weapon in in_range
        if weapon is BIRD or ground.in_sight(battle, unit.bases, target.bases)
    ]
