"""How each spot stands to each enemy. Arrays have a row for a spot and a column for an enemy."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import shapely

from rules.core.table.geometry import Edge
from rules.core.table.terrain import Ground
from rules.regiments import ground
from rules.regiments.computer.rough_geometry import (
    EDGES,
    Approach,
    Blocks,
    Discs,
    Flags,
    Floats,
    Indices,
)
from rules.regiments.computer.situation import Situation
from rules.regiments.computer.spots import Spots
from rules.regiments.mechanics import charges
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Trait

SLACK = 0.2
"""The computer allows these inches, always against itself, for the rounding of an order."""
DETOUR = 4.0
"""Getting round whatever is in the way takes this many inches."""
IF_IT_IS_FREED = 0.3
"""This is the chance of a charge or a shot that a fight or an obstacle is in the way of."""
BACK_TURNED = 200
"""Only a greater prize than this tempts a unit to stand where its rear can be charged."""


class Matchups:
    def __init__(self, situation: Situation, spots: Spots) -> None:
        battle, unit = situation.battle, spots.unit
        self.situation, self.spots, self.unit = situation, spots, unit
        self.theirs = Blocks.of([enemy.block for enemy in situation.enemies])
        self.attack = Approach.of(spots.blocks, self.theirs)
        self.defence = Approach.of(self.theirs, spots.blocks)

        self.moves = self.each(lambda enemy: enemy.move)
        self.engaged = self.each(battle.engaged) > 0
        self.chargers = self.each(may_charge_next_turn) > 0
        self.mobile = (self.each(situation.stays) == 0) & (self.moves > 0)
        """These are the enemies that may be elsewhere by the next Charge phase."""

        walls, woods = ground.screens(battle, unit)
        waters = [piece.shape for piece in battle.table.pieces(Ground.WATER)]
        depth = self._behind(Discs.of([*walls, *woods]))
        self.hidden = depth > 0
        self.screened = depth > (self.theirs.width + unit.block.width) / 4
        """The whole unit is out of sight here, and not only its centre."""
        self.barred = self.hidden | (self._behind(Discs.of(waters)) > 0)
        self.in_arc = self.attack.in_arc > SLACK
        self.in_reach = (
            self.in_arc
            & (self.attack.distance < unit.move - SLACK)
            & ~(self.hidden if unit.flies else self.barred)
            & charges.can_charge(battle, unit)
        )
        self.in_their_reach = (
            (self.defence.in_arc > -SLACK)
            & (self.defence.distance < self.moves + SLACK)
            & self.chargers
        )
        self.head_on = self.attack.frontal & self.defence.frontal & ~self.engaged

    @cached_property
    def gaps(self) -> Floats:
        return self.spots.blocks.gap(self.theirs)

    @cached_property
    def in_cover(self) -> Flags:
        """Say whether each spot gives cover (G30)."""
        centres, unit = self.spots.blocks.centre[:, 0], self.unit
        cover = np.full(len(centres), bool(unit.body.has(Trait.COVER)))
        for forest in self.situation.battle.table.pieces(Ground.FOREST):
            cover |= shapely.contains_xy(forest.shape, centres.real, centres.imag)
        return np.zeros_like(cover) if unit.flies else cover

    def each(self, fact: Callable[[Unit], float]) -> Floats:
        return np.array([fact(enemy) for enemy in self.situation.enemies], dtype=float)

    def gains(self, met: Flags, wanted: Flags) -> Floats:
        """Estimate what each `wanted` charge is worth. Where `met`, it may be counter-charged."""
        gains = np.zeros(met.shape)
        for column in np.flatnonzero(wanted.any(0)):
            enemy, rows = self.situation.enemies[column], wanted[:, column]
            edges = self.attack.edge[rows, column]
            gains[rows, column] = self._worth(self.unit, enemy, edges, met[rows, column])
        return gains

    def losses(self, met: Flags, wanted: Flags) -> Floats:
        """Estimate what each `wanted` charge on the unit is worth to the enemy."""
        losses = np.zeros(met.shape)
        for column in np.flatnonzero(wanted.any(0)):
            enemy, rows = self.situation.enemies[column], wanted[:, column]
            edges = self.defence.edge[rows, column]
            losses[rows, column] = self._worth(enemy, self.unit, edges, met[rows, column])
        return losses

    def _worth(self, charger: Unit, target: Unit, edges: Indices, met: Flags) -> Floats:
        taken = {contact.edge for contact in self.situation.battle.contacts_of(target)}
        values = np.zeros(len(edges))
        for index in [] if target.fleeing else set(edges.tolist()):
            if (edge := EDGES[index]) not in taken:
                # Against a lone unit, one flank is as good as the other and much like the rear.
                edge = edge if taken or edge is Edge.FRONT else Edge.LEFT
                values[edges == index] = self.situation.charge(charger, target, edge)
        if met.any() and may_charge_next_turn(target):
            countered = self.situation.charge(charger, target, Edge.FRONT, met=True)
            values[met] = np.minimum(values[met], countered)
        return values

    def _behind(self, discs: Discs) -> Floats:
        return discs.depth(self.spots.places[:, None], self.theirs.centre)[self.spots.place]


def may_charge_next_turn(unit: Unit) -> bool:
    return bool(unit.move) and not (unit.fleeing or unit.body.has(Trait.NO_CHARGING))
