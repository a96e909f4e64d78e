"""Healing a unit on round bases, which may bring a slain model back."""

from typing import Any

from rules.core.chance.wounds import Pool
from rules.core.loose.battle import LooseBattle
from rules.core.loose.cluster import SPACING, Cluster
from rules.core.loose.space import Room
from rules.core.table.geometry import Point

_BEARINGS = range(0, 360, 30)


def heal_one(battle: LooseBattle[Any], unit: Any, full_strength: int, room: Room) -> int | None:
    """Heal one wound, and give the wounds that the unit now carries, or None if it cannot heal."""
    healed: Pool = unit.pool.healed(1, full_strength)
    if healed == unit.pool:
        return None
    if healed.models > unit.models:
        if not (grown := _with_another_base(battle, unit, room)):
            return None
        unit.bases, unit.models = grown, healed.models
    return healed.carried


def _with_another_base(battle: LooseBattle[Any], unit: Any, room: Room) -> Cluster | None:
    """Add a base beside the others, as far from the enemy as it can be."""
    bases, enemies, middle = unit.bases, battle.on_table(unit.side.enemy), battle.middle

    def distances(at: Point) -> tuple[float, float]:
        nearest = min((enemy.bases.distance_to(at) for enemy in enemies), default=0)
        return round(nearest, 4), at.distance_to(middle)

    pitch = 2 * bases.radius + SPACING
    spots = [spot.step(way, pitch).rounded(6) for spot in bases.spots for way in _BEARINGS]
    spots.sort(key=distances, reverse=True)
    grown = (Cluster((*bases.spots, spot), bases.radius) for spot in spots)
    return next((each for each in grown if not room.against_standing(each)), None)
