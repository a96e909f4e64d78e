"""What terrain and Fortifications do to movement, sight and Armor (W15, W16)."""

from collections.abc import Sequence
from functools import lru_cache

from rules.core.loose import obstacles, space
from rules.core.loose.cluster import Cluster
from rules.core.loose.obstacles import Patch
from rules.core.loose.space import Room
from rules.core.sides import Side
from rules.core.table import maps
from rules.core.table.geometry import HAIR, Block
from rules.core.table.terrain import Ground, Table
from rules.warbands.battle import ENGAGED_WITHIN, Battle
from rules.warbands.unit import Unit

WIDTH, DEPTH = 48, 36
ZONE_DEPTH = 8
BLOCKING = (Ground.BUILDING, Ground.ROCKS)
COVER = (Ground.FOREST, Ground.RUINS)

_sees = lru_cache(maxsize=2048)(obstacles.sees)


def require_playable(table: Table) -> None:
    maps.require_terrain(table, BLOCKING + COVER, "Warbands", "W16")


def walls(table: Table) -> tuple[Patch, ...]:
    return obstacles.patches(table, *BLOCKING)


def zone(table: Table, side: Side) -> Block:
    return space.zone(table, side, ZONE_DEPTH)


def in_sight(battle: Battle, here: Cluster, there: Cluster) -> bool:
    """Say whether two units see each other. Only terrain blocks sight."""
    return _sees(here, there, walls(battle.table))


def on_top(bases: Cluster, fortification: Unit) -> bool:
    """Say whether every base is wholly on a Fortification."""
    centre, room = fortification.bases.spots[0], fortification.bases.radius - bases.radius
    return room > 0 and all(centre.distance_to(spot) <= room + HAIR for spot in bases.spots)


def shelter(battle: Battle, bases: Cluster) -> str | None:
    """Say what gives these bases more Armor against shooting, if anything does."""
    for other in battle.on_table():
        if other.is_fortification and on_top(bases, other):
            return f"on {other.id}"
    cover = obstacles.patches(battle.table, *COVER)
    inside = (any(patch.holds_base(spot, bases.radius) for patch in cover) for spot in bases.spots)
    return "in cover" if all(inside) else None


def room(battle: Battle, unit: Unit, shunned: Sequence[Unit], solid: Unit | None = None) -> Room:
    """Gather what is in a unit's way. A Fortification is not, unless it is the `solid` one."""
    others = [
        other
        for other in battle.on_table()
        if other.id != unit.id and (not other.is_fortification or other is solid)
    ]
    return Room(
        space.whole(battle.table),
        walls(battle.table),
        friends=tuple(other.bases for other in others if other.side is unit.side),
        enemies=tuple(other.bases for other in others if other.side is not unit.side),
        shunned=tuple(other.bases for other in shunned),
        clearance=ENGAGED_WITHIN,
        flying=unit.flies,
    )
