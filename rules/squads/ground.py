"""What the table does: what is in a unit's way, what shelters it, and what it can see."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from rules.core.loose import obstacles
from rules.core.loose.obstacles import Patch
from rules.core.loose.space import Room, whole
from rules.core.table import maps
from rules.core.table.geometry import HAIR, Block, Point
from rules.core.table.terrain import Ground, Table
from rules.squads.battle import ENGAGEMENT, Battle
from rules.squads.unit import Unit
from rules.squads.vocabulary import BuiltIn

WIDTH, DEPTH = 48, 36
OBJECTIVES = (Point(12, 18), Point(24, 18), Point(36, 18))
BLOCKING = (Ground.BUILDING, Ground.ROCKS)
COVER = (Ground.RUINS, Ground.FOREST, Ground.BROKEN)
_DISTINCT = 1.5

_room = lru_cache(maxsize=8)(Room)  # A room remembers the places that it has checked.
_sees = lru_cache(maxsize=1024)(obstacles.sees)


def require_known(table: Table) -> None:
    maps.require_terrain(table, BLOCKING + COVER, "Squads", "Q17")


def walls(table: Table) -> tuple[Patch, ...]:
    return obstacles.patches(table, *BLOCKING)


def cover(table: Table) -> tuple[Patch, ...]:
    return obstacles.patches(table, *COVER)


def room(battle: Battle, unit: Unit, *closing_with: Unit) -> Room:
    """List what is in a unit's way. It keeps clear of every enemy that it is not closing with."""
    enemies = battle.on_table(unit.side.enemy)
    aloft = unit.crosses_terrain
    is_slowed = unit.profile.slowed_by_cover and not (aloft or unit.has(BuiltIn.SURE_FOOTED))
    return _room(
        whole(battle.table),
        walls(battle.table),
        friends=tuple(each.bases for each in battle.on_table(unit.side) if each is not unit),
        enemies=tuple(each.bases for each in enemies),
        shunned=tuple(each.bases for each in enemies if each not in closing_with),
        clearance=ENGAGEMENT,
        rough=cover(battle.table) if is_slowed else (),
        flying=aloft,
    )


def is_distinct(place: Point, offered: Iterable[Point]) -> bool:
    """Say whether a place is far enough from those already on offer to be worth offering too."""
    return all(place.distance_to(other) >= _DISTINCT for other in offered)


def in_cover(table: Table, spot: Point) -> bool:
    return any(piece.holds(spot) for piece in cover(table))


def sheltered(table: Table, unit: Unit) -> bool:
    if not unit.bases or unit.has(BuiltIn.EXPOSED):
        return False
    return bool(unit.has(BuiltIn.SHELTERED)) or sheltered_by_terrain(table, unit)


def sheltered_by_terrain(table: Table, unit: Unit) -> bool:
    """Say whether a unit would be sheltered if no rule gave it shelter or took it away."""
    if not unit.profile.takes_shelter:
        return False
    return 2 * sum(in_cover(table, spot) for spot in unit.bases.spots) >= unit.models


def sees(table: Table, unit: Unit, other: Unit) -> bool:
    aloft = unit.profile.flies or other.profile.flies
    return aloft or _sees(unit.bases, other.bases, walls(table))


def range_to(unit: Unit, target: Unit) -> float | None:
    """Measure from a base's front arc to the nearest target base, if any is in arc (Q7)."""
    if unit.has(BuiltIn.ALL_ROUND):
        return unit.bases.gap(target.bases)
    own, theirs = unit.bases.radius, target.bases.radius
    lines = []
    for spot, mark in product(unit.bases.spots, target.bases.spots):
        right, ahead = Block(spot, unit.facing, 0, 0).locate(mark)
        if ahead >= 0:
            lines.append(math.hypot(right, ahead) - theirs - own)
        elif -ahead <= theirs + HAIR:  # Only a sliver is in arc, and its nearest point is a tip.
            lines.append(abs(right) - math.sqrt(max(theirs**2 - ahead**2, 0)) - own)
    return max(min(lines), 0) if lines else None
