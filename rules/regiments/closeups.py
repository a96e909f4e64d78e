"""The board through a lens: zoomed in, shaded, or with ghosts of moves not yet made."""

from collections.abc import Iterator
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core import fields
from rules.core.answers import Lens
from rules.core.dice import LooseDice
from rules.core.geometry import Edge, Point
from rules.core.refusals import Illegal
from rules.core.scene import Area, Ghost, Scene, Shade
from rules.core.sides import Side
from rules.regiments import commands, foresight, ground, view
from rules.regiments.battle import Battle, Phase, Referee
from rules.regiments.unit import Unit

_NEAR = 10
"""A close-up takes in the enemies that are within this of the unit or its ghosts."""


def scene(battle: Battle, viewer: Side | None, lens: Lens) -> Scene:
    whole = view.scene(battle, viewer)
    seen = as_seen(battle, viewer)
    unit = seen.find(lens.unit, viewer) if lens.unit else None
    if unit and not unit.deployed and not lens.orders:
        raise Illegal(f"{unit} is not on the table yet.", "G14")

    shaded: list[Area] = []
    if lens.sight and unit:
        shaded += fields.areas(Shade.SIGHT, field_of_view(seen, unit), battle.table)
    if lens.threats:
        sides = [unit.side.enemy] if unit else [viewer.enemy] if viewer else list(Side)
        shaded += _threatened(seen, [enemy for side in sides for enemy in seen.army(side)])

    ends = [end_of(seen, unit.side, order) for order in lens.orders] if unit else []
    ghosts = tuple(
        Ghost(view.piece(seen, end), str(number))
        for number, end in enumerate(ends, 1)
        if unit and end.block != unit.block
    )
    arrows = () if lens.orders else whole.arrows
    around = focus(seen, [unit, *ends]) if unit else ()
    return replace(whole, ghosts=ghosts, areas=tuple(shaded), focus=around, arrows=arrows)


def as_seen(battle: Battle, viewer: Side | None) -> Battle:
    """A copy in which the units that are hidden from a viewer are not on the table."""
    seen = battle.copy()
    for unit in seen.units.values():
        unit.deployed = view.visible(battle, viewer, unit)
    return seen


def end_of(battle: Battle, side: Side, order: str) -> Unit:
    """The unit that an order is for, standing where the order would leave it."""
    unit, steps = foresight.read(battle, side, order)
    unit = unit or battle.units[battle.reacting or ""]
    if battle.phase is Phase.STRATEGIC:
        return unit if unit.fleeing else foresight.rehearse(battle, unit, steps).unit
    referee = Referee(battle.copy(), LooseDice(0))
    commands.carry_out(referee, side, order)
    moved = referee.battle.units[unit.id]
    if charge := referee.battle.charge_by(moved):
        target = battle.units[charge.target]
        moved.block = ground.place_against(battle, unit, target, charge.edge) or moved.block
    return moved


def focus(battle: Battle, units: list[Unit]) -> tuple[Point, ...]:
    placed = [unit for unit in units if unit.deployed]
    enemies = [e for e in battle.on_table() if e.side is not units[0].side]
    near = [e for e in enemies if any(e.block.within(_NEAR, unit.block) for unit in placed)]
    return tuple(corner for unit in (*placed, *near) for corner in unit.block.corners)


def field_of_view(battle: Battle, unit: Unit) -> BaseGeometry:
    return fields.field_of_view(unit.block, *ground.screens(battle, unit))


def _threatened(battle: Battle, chargers: list[Unit]) -> Iterator[Area]:
    reaches = [
        field_of_view(battle, unit) & shapely.Point(unit.block.middle(Edge.FRONT)).buffer(unit.move)
        for unit in chargers
        if foresight.can_charge(battle, unit)
    ]
    return fields.areas(Shade.THREAT, shapely.union_all(reaches), battle.table)
