"""Who can charge whom, with what chance, and where the charger would stand (W21)."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product

from shapely.geometry.base import BaseGeometry

from rules.core.chance.checks import Reach
from rules.core.loose import placement
from rules.core.loose.cluster import Cluster
from rules.core.loose.space import Room
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import HAIR
from rules.core.text.words import inches
from rules.warbands import ground
from rules.warbands.battle import Battle
from rules.warbands.mechanics import targets
from rules.warbands.unit import Unit
from rules.warbands.vocabulary import Rerolled, Stat

RANGE = 12
DETOUR = 3
"""A model may go this much further than the gap, to find a place in contact."""


def roll_to_cross(gap: float) -> Reach:
    needed = math.ceil(gap - HAIR)
    return Reach(needed, f"{inches(gap, needed - 1)} away")


def _roll_of(unit: Unit, gap: float) -> Reach:
    return unit.improved(roll_to_cross(gap), Stat.CHARGE, Rerolled.CHARGES)


def measure(battle: Battle, unit: Unit, target: Unit) -> Reach:
    """Check all that a charge needs except a place to stand, and give its roll."""
    if not unit.move:
        raise Illegal(f"{unit} cannot move.", "W13" if unit.is_fortification else "W21")
    targets.require_enemy(unit, target, "W21")
    targets.require_no_retreat(unit, "charge")
    targets.require_range(unit, target, RANGE, "a charge", "W21")
    targets.require_unengaged(battle, unit, "charge")
    targets.require_sight(battle, unit, target, "W21")
    return _roll_of(unit, unit.bases.gap(target.bases))


def require_way(battle: Battle, unit: Unit, target: Unit) -> Reach:
    """Refuse just what `into_contact` would, but more quickly."""
    test = measure(battle, unit, target)
    easiest_first = reversed([*_limits(battle, unit, target, test)])
    if not any(placement.has_a_way(unit.bases, target.bases, *each) for each in easiest_first):
        raise _no_way(unit, target)
    return test


def in_reach(battle: Battle, unit: Unit) -> Iterator[Unit]:
    """List the enemies that a unit could charge."""
    enemies = battle.on_table(unit.side.enemy)
    return (enemy for enemy in enemies if if_legal(require_way, battle, unit, enemy))


def into_contact(battle: Battle, unit: Unit, target: Unit) -> tuple[Reach, Cluster]:
    """Give the roll that a charge needs, and where the unit would then stand."""
    test = measure(battle, unit, target)
    for allowance, room in _limits(battle, unit, target, test):
        if end := placement.into_contact(unit.bases, target.bases, allowance, room):
            return test, end
    raise _no_way(unit, target)


def _limits(battle: Battle, unit: Unit, target: Unit, test: Reach) -> Iterator[tuple[int, Room]]:
    """List how far a charger may go and what is in its way, with the strictest limits first.

    It keeps clear of other enemies if it can, and then goes no further than it rolled for.
    """
    others = [enemy for enemy in battle.on_table(target.side) if enemy is not target]
    for shunned, extra in product((others, []), (0, DETOUR)):
        yield test.base + extra, ground.room(battle, unit, shunned, solid=target)


def _no_way(unit: Unit, target: Unit) -> Illegal:
    return Illegal(f"{unit.id} has no way into contact with {target}.", "W21")


def threat(battle: Battle, unit: Unit, bases: Cluster) -> float:
    """Give the chance that a full move and a charge reach some bases, if nothing is in the way."""
    gap = unit.bases.gap(bases) - unit.move
    if gap > RANGE or not unit.move or battle.has_retreat_penalty(unit):
        return 0
    return chance(gap, unit)


def chance(gap: float, unit: Unit | None = None) -> float:
    if unit and (unit.may_change(Stat.CHARGE) or unit.may_change(Rerolled.CHARGES)):
        return _roll_of(unit, max(gap, 0)).chance if gap <= RANGE + HAIR else 0
    return _chance_of(max(math.ceil(gap - HAIR), 0))


@cache
def _chance_of(needed: int) -> float:
    return roll_to_cross(needed).chance


def likely_ground(battle: Battle, unit: Unit) -> BaseGeometry | None:
    """Give the ground that a unit's charge would probably reach, after a full move."""
    if not unit.move or battle.has_retreat_penalty(unit):
        return None
    likely = max((gap for gap in range(RANGE + 1) if chance(gap, unit) > 0.5), default=0)
    return unit.bases.surroundings(unit.move + likely)
