"""The ground that a close-up shades: what a unit sees, and what it could charge."""

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.sides import Side
from rules.core.table import shading
from rules.core.table.geometry import Edge
from rules.regiments import foresight, ground
from rules.regiments.battle import Battle
from rules.regiments.unit import Unit
from rules.regiments.views import board


def field_of_view(battle: Battle, unit: Unit) -> BaseGeometry:
    seen = _as_seen(battle, unit.side)
    return shading.field_of_view(unit.block, *ground.screens(seen, seen.units[unit.id]))


def reach(battle: Battle, unit: Unit) -> BaseGeometry | None:
    if not foresight.can_charge(battle, unit):
        return None
    in_range = shapely.Point(unit.block.middle(Edge.FRONT)).buffer(unit.move)
    return field_of_view(battle, unit) & in_range


def _as_seen(battle: Battle, viewer: Side) -> Battle:
    """A copy without the units that are hidden from a viewer: their shadows would show."""
    seen = battle.copy()
    for unit in seen.units.values():
        unit.deployed = board.visible(battle, viewer, unit)
    return seen
