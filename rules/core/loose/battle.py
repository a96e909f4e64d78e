"""What the units and battles of games with round bases have in common."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from rules.core.game.alternation import Placing
from rules.core.game.battle import BaseBattle, BaseUnit
from rules.core.loose.cluster import Cluster
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.maps import middle_of


@dataclass(slots=True)
class LooseUnit(BaseUnit):
    bases: Cluster
    """A unit on the table has one base for each model."""
    models: int

    @property
    def destroyed(self) -> bool:
        return not self.models


AnyLooseUnit = TypeVar("AnyLooseUnit", bound=LooseUnit)


@dataclass
class LooseBattle(BaseBattle[AnyLooseUnit]):
    placing: Placing = field(default_factory=Placing, kw_only=True)

    def on_table(self, side: Side | None = None) -> list[AnyLooseUnit]:
        units = self.army(side) if side else self.units.values()
        return [unit for unit in units if unit.on_table]

    def gap(self, one: AnyLooseUnit, other: AnyLooseUnit) -> float:
        return one.bases.gap(other.bases)

    def unplaced(self, side: Side) -> list[AnyLooseUnit]:
        return [unit for unit in self.army(side) if not unit.on_table]

    @property
    def middle(self) -> Point:
        """A tie between left and right goes to whichever is nearer to this point."""
        return middle_of(self.table, (unit.bases.centre for unit in self.on_table()))


AnyLooseBattle = TypeVar("AnyLooseBattle", bound=LooseBattle[Any])
