"""A unit in one situation, such as a shot or an order. Rolls, odds and cards all ask it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from rules.brigades.ground import Land
from rules.brigades.mechanics.table.shapes import SKIN
from rules.brigades.vocabulary import When
from rules.core.special_rules.in_force import UnderRules
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Block
from rules.core.table.terrain import Ground

_BANDS: dict[str, int] = {When.WITHIN_10: 10, When.WITHIN_15: 15, When.WITHIN_20: 20}
_GROUNDS: dict[str, Ground] = {When.WOOD: Ground.FOREST, When.BOG: Ground.MARSH}


class Bearer(Protocol):
    """This is all that a situation needs to know about a unit."""

    @property
    def id(self) -> str: ...
    @property
    def rules(self) -> Sequence[Rule]: ...
    @property
    def stands(self) -> Sequence[Block]: ...
    def is_a(self, name: str) -> bool: ...
    def holds(self, condition: str, other: str | None) -> bool: ...
    def has_charged(self, other: str) -> bool: ...


@dataclass(frozen=True, slots=True)
class Situation(UnderRules):
    unit: Bearer
    other: Bearer | None = None
    """This is its opponent in an attack, or the other party to an order."""
    facts: Collection[When] = ()
    """These conditions hold for both of them."""
    land: Land | None = None
    stand: Block | None = None
    """Conditions about terrain are asked of this one stand, or else of the whole unit."""
    distance: float | None = None
    fronts: tuple[bool, bool] = (False, False)
    """These say whether the unit, and the other, are fighting to their fronts."""

    @property
    def rules(self) -> Sequence[Rule]:
        return self.unit.rules

    @property
    def opponent(self) -> "Situation | None":
        if not self.other:
            return None
        fronts = self.fronts[1], self.fronts[0]
        return Situation(self.other, self.unit, self.facts, self.land, None, self.distance, fronts)

    def is_a(self, name: str) -> bool:
        return self.unit.is_a(name)

    def holds(self, condition: str) -> bool:
        if condition in _BANDS:
            return self.distance is not None and self.distance <= _BANDS[condition] + SKIN
        if condition in _GROUNDS:
            return self._dense_ground() == {_GROUNDS[condition]}
        match condition:
            case When.DENSE:
                return bool(self._dense_ground())
            case When.CLEAR:
                return not self._dense_ground()
            case When.CHARGED:
                return bool(self.other and self.other.has_charged(self.unit.id))
            case When.FRONT:
                return self.fronts[0]
            case When.FIRST_ROUND if When.MELEE not in self.facts:
                return False
        other = self.other.id if self.other else None
        return condition in self.facts or self.unit.holds(condition, other)

    def _dense_ground(self) -> set[Ground]:
        stands = [self.stand] if self.stand else self.unit.stands
        return self.land.dense_under(stands) if self.land else set()
