"""The places where a unit could end its move: a pivot, an advance, and perhaps another pivot."""

from dataclasses import dataclass

import numpy as np
import shapely

from rules.core.orders.steps import (
    Advance,
    Face,
    GoTo,
    Step,
)
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Ground
from rules.regiments.battle import Battle
from rules.regiments.computer import rough_geometry
from rules.regiments.computer.rough_geometry import Blocks, Discs, Flags, Floats, Indices, Points
from rules.regiments.mechanics import movement
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Trait

STAY = 0
"""This is the index of the spot where the unit already stands."""
_TURNS = np.array([0.0, -12, 12, -25, 25, -45, 45, -65, 65, -90, 90, -130, 130, 180])
_STRIDES = 12
_ENEMIES_FACED = 3
_CLEARANCE = movement.SPACING + 0.1


@dataclass(frozen=True)
class Spots:
    unit: Unit
    places: Points
    """These are the distinct centres. Sight depends on these alone, and costs the most to judge."""
    place: Indices
    """Each spot has an index into `places`."""
    blocks: Blocks
    """This is a column, with a row for each spot."""
    faces: list[str | None]
    """The unit turns to this enemy at the end, if there is one."""
    obstacles: Discs

    def detours(self, goals: Points) -> Floats:
        """Give the extra inches from each spot to each goal, to get round what is in the way."""
        return self.obstacles.detour(self.places[:, None], goals, self.unit.block.width)[self.place]

    def block(self, index: int) -> Block:
        centre, forward = self.blocks.centre[index, 0], self.blocks.forward[index, 0]
        facing = Point(0, 0).bearing_to(Point(forward.real, forward.imag))
        return self.unit.block.at(Point(float(centre.real), float(centre.imag)), facing)

    def steps(self, index: int) -> list[Step]:
        start, goal, enemy = self.unit.block, self.block(index).centre, self.faces[index]
        if self.place[index] == STAY:
            return [Face(enemy)] if enemy else []
        right, ahead = start.locate(goal)
        if abs(right) < 0.01 and ahead > 0 and not enemy:
            return [Advance(int(ahead * 10 + 0.01) / 10)]
        return [GoTo(Point(*np.round(goal, 1).tolist()), enemy)]


def reachable(battle: Battle, unit: Unit) -> Spots:
    block = unit.block
    start = complex(*block.centre)
    shapes = [shape for _, shape in battle.around(unit).obstacles()]
    outlines = np.concatenate([np.empty(0, complex), *map(rough_geometry.outline, shapes)])
    places, headings, spent = _advances(battle, unit, outlines)

    enemies = battle.army(unit.side.enemy)
    enemies.sort(key=lambda enemy: block.centre.distance_to(enemy.block.centre))
    # A war machine has nothing to do but pick its target.
    faced = enemies[:_ENEMIES_FACED] if unit.move else enemies
    looks = [complex(*enemy.block.centre) - places + 1e-9 for enemy in faced]
    forward = np.stack([headings, *(look / np.abs(look) for look in looks)])
    pivots = rough_geometry.degrees_between(headings, forward)
    face, place = np.nonzero(spent + pivot_cost(unit.move, pivots) <= unit.move + 1e-6)

    size = np.array(block.width), np.array(block.depth)
    blocks = Blocks(places[place, None], forward[face, place, None], *size)
    near = outlines[np.abs(outlines - start) < unit.move + block.radius + _CLEARANCE]
    fits = _on_table(battle, blocks) & ~_crowded(blocks, near)
    fits[STAY] = True
    names = [None, *(enemy.id for enemy in faced)]
    blocks = Blocks(blocks.centre[fits], blocks.forward[fits], *size)
    faces = [names[each] for each in face[fits]]
    return Spots(unit, places, place[fits], blocks, faces, Discs.of([] if unit.flies else shapes))


def pivot_cost(move: Floats | float, degrees: Floats) -> Floats:
    return degrees * move / movement.PIVOT_SHARE / 90


def _advances(battle: Battle, unit: Unit, outlines: Points) -> tuple[Points, Points, Floats]:
    """List where a pivot and an advance could lead, with headings and costs. Staying is first."""
    block, move = unit.block, unit.move
    start = complex(*block.centre)
    headings = rough_geometry.direction(block.facing + _TURNS)[:, None]
    distances = np.arange(1, _STRIDES + 1) * move / _STRIDES
    places = start + headings * distances

    rate = np.ones(places.shape)
    if not (unit.flies or unit.body.has(Trait.WOODCRAFT)):
        for forest in battle.table.pieces(Ground.FOREST):
            rate[shapely.contains_xy(forest.shape, places.real, places.imag)] = movement.FOREST_COST
    spent = pivot_cost(unit.move, np.abs(_TURNS)[:, None]) + rate.cumsum(1) * move / _STRIDES
    possible = (spent <= move + 1e-6) & (distances > 0)
    if not unit.flies:
        local = (outlines - start) * headings.conj()
        ahead = local.real - block.depth / 2
        in_the_way = (np.abs(local.imag) < block.width / 2 + 0.1) & (ahead > 0)
        possible &= distances < np.where(in_the_way, ahead, np.inf).min(1, initial=np.inf)[:, None]
    return (
        np.append(start, places[possible]),
        np.append(headings[0], np.broadcast_to(headings, places.shape)[possible]),
        np.append(0, spent[possible]),
    )


def _crowded(blocks: Blocks, outlines: Points) -> Flags:
    local = blocks.locate(outlines)
    ahead, aside = np.abs(local.real) - blocks.depth / 2, np.abs(local.imag) - blocks.width / 2
    return np.asarray((np.maximum(ahead, aside) < _CLEARANCE).any(1))


def _on_table(battle: Battle, blocks: Blocks) -> Flags:
    offsets = np.array([1, 1, -1, -1]) * blocks.depth + np.array([1j, -1j, 1j, -1j]) * blocks.width
    corners = blocks.centre + blocks.forward * offsets / 2
    x, y, table = corners.real, corners.imag, battle.table
    return np.asarray(((x > 0) & (x < table.width) & (y > 0) & (y < table.depth)).all(1))
