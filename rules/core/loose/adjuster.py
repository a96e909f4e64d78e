"""Adjusting a battle of units on round bases."""

from abc import ABC, abstractmethod
from typing import Any

from rules.core.game.adjuster import Adjuster, no_room
from rules.core.loose import healing
from rules.core.loose.battle import AnyLooseBattle
from rules.core.loose.cluster import SPACING, Cluster
from rules.core.loose.space import Room
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Edge

_STEP = 0.1


class LooseAdjuster(Adjuster[AnyLooseBattle], ABC):
    changes_score = True

    @abstractmethod
    def room(self, battle: AnyLooseBattle, unit: Any) -> Room:
        """Gather what a unit may not stand on or near."""

    @abstractmethod
    def full_strength(self, unit: Any) -> int: ...

    @abstractmethod
    def carry(self, unit: Any, wounds: int) -> None:
        """Set the wounds that a unit's one wounded model carries."""

    def put(self, battle: AnyLooseBattle, unit: Any, place: Block) -> None:
        bases = unit.bases.centred_on(place.centre)
        if obstacle := self.room(battle, unit).against_standing(bases):
            raise no_room(unit, place, obstacle)
        unit.bases = bases

    def against(self, battle: AnyLooseBattle, unit: Any, enemy: Any, edge: Edge) -> Block:
        """Go out from the enemy's middle until the bases are clear of it."""
        heading, room = enemy.stance.outward(edge), self.room(battle, unit)
        bases = unit.bases.centred_on(enemy.bases.centre)
        while bases.gap(enemy.bases) <= 2 * SPACING:
            if not (bases.overlaps(enemy.bases) or room.against_standing(bases)):
                return Block(bases.centre, (heading + 180) % 360, 0, 0)
            bases = bases.stepped(heading, _STEP)
        raise Illegal(f"{unit} finds no room against {enemy.id}'s {edge}.")

    def heal(self, battle: AnyLooseBattle, unit: Any) -> bool:
        carried = healing.heal_one(battle, unit, self.full_strength(unit), self.room(battle, unit))
        if carried is not None:
            self.carry(unit, carried)
        return carried is not None

    def form_up(self, unit: Any, place: Block) -> None:
        unit.models = self.full_strength(unit)
        unit.bases = Cluster.formed(unit.models, unit.bases.radius, place.centre, place.facing)
        self.carry(unit, 0)
