"""How each spot stands to each enemy. Arrays have a row for a spot and a column for an enemy."""

from collections.abc import Callable

import numpy as np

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


class Matchups:
    def __init__(self, situation: Situation, spots: Spots) -> None:
        battle, unit = situation.battle, spots.unit
        self.situation, self.spots, self.unit = situation, spots, unit
        self.theirs = Blocks.of([enemy.block for enemy in situation.enemies])
        self.attack = Approach.of(spots.blocks, self.theirs)
        self.defence = Approach.of(self.theirs, spots.blocks)

        self.moves = self.each(lambda enemy: enemy.move)
        self.engaged = self.each(battle.engaged) > 0
        self.chargers = self.each(_may_charge_next_turn) > 0
        self.mobile = (self.each(situation.stays) == 0) & (self.moves > 0)
        """These are the enemies that may be elsewhere by the next Charge phase."""

        walls, woods = ground.screens(battle, unit)
        waters = [piece.shape for piece in battle.table.pieces(Ground.WATER)]
        self.hidden = self._behind(Discs.of([*walls, *woods]))
        self.barred = self.hidden | self._behind(Discs.of(waters))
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

    def each(self, fact: Callable[[Unit], float]) -> Floats:
        return np.array([fact(enemy) for enemy in self.situation.enemies], dtype=float)

    def gains(self, met: Flags) -> Floats:
        """Estimate what charging each enemy is worth. Where `met`, the enemy may counter-charge."""
        columns = zip(self.situation.enemies, self.attack.edge.T, met.T, strict=True)
        return np.stack([self._worth(self.unit, *column) for column in columns], 1)

    def losses(self, met: Flags, wanted: Flags) -> Floats:
        """Estimate what a charge on the unit is worth to each enemy that is `wanted`."""
        losses = np.zeros(met.shape)
        for column in np.flatnonzero(wanted):
            enemy, edges = self.situation.enemies[column], self.defence.edge[:, column]
            losses[:, column] = self._worth(enemy, self.unit, edges, met[:, column])
        return losses

    def _worth(self, charger: Unit, target: Unit, edges: Indices, met: Flags) -> Floats:
        taken = {contact.edge for contact in self.situation.battle.contacts_of(target)}
        values = np.zeros(len(edges))
        for index in [] if target.fleeing else np.unique(edges).tolist():
            if (edge := EDGES[index]) not in taken:
                # Against a lone unit, one flank is as good as the other and much like the rear.
                edge = edge if taken or edge is Edge.FRONT else Edge.LEFT
                values[edges == index] = self.situation.charge(charger, target, edge)
        if met.any() and _may_charge_next_turn(target):
            countered = self.situation.charge(charger, target, Edge.FRONT, met=True)
            values[met] = np.minimum(values[met], countered)
        return values

    def _behind(self, discs: Discs) -> Flags:
        return discs.across(self.spots.places[:, None], self.theirs.centre)[self.spots.place]


def _may_charge_next_turn(unit: Unit) -> bool:
    return bool(unit.move) and not (unit.fleeing or unit.body.has(Trait.NO_CHARGING))
