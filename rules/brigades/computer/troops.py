"""Units as the computer thinks of them: by what they can do, and in brigades."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Self

from propcache import cached_property

from rules.brigades.mechanics.fighting import volleys
from rules.brigades.mechanics.table.footprints import merged
from rules.brigades.mechanics.table.sight import SIGHT
from rules.brigades.mechanics.unit_state import Impetus
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.table.geometry import Block


@dataclass(frozen=True)
class Troops:
    """A unit out of any fight. It equals any other that is alike, so estimates can be kept."""

    key: Hashable
    unit: Unit = field(compare=False)

    @classmethod
    def of(cls, unit: Unit) -> Self:
        rules = unit.sheet.as_json, unit.spent, unit.injuries, unit.lasting, unit.auras
        state = unit.roles, unit.hits, unit.formation, unit.confused, unit.stalled, unit.raised
        at_rest = unit.copy()
        at_rest.impetus, at_rest.rounds = Impetus(), 0
        at_rest.exposed = at_rest.locked = at_rest.in_combat = False
        return cls((rules, state, unit.volleys), at_rest)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.key)

    @cached_property
    def charge_pace(self) -> int:
        """This is 0 for troops that never charge."""
        unit = self.unit
        barred = unit.kind is Kind.ARTILLERY or unit.is_wagon or unit.immobile
        return 0 if barred or unit.has(BuiltIn.NO_CHARGES) else unit.charge_pace

    @cached_property
    def reach(self) -> int:
        """Give the range of its shots, which is 0 if it has none."""
        return min(self.unit.shooting_range, SIGHT) if volleys.is_armed(self.unit) else 0

    @cached_property
    def pace(self) -> int:
        return max(self.unit.pace, 1)

    @cached_property
    def has_initiative(self) -> bool:
        barred = BuiltIn.NO_INITIATIVE, BuiltIn.NO_INITIATIVE_CHARGE
        return not any(map(self.unit.has, barred))

    @cached_property
    def sees_all_round(self) -> bool:
        return self.unit.sees_all_round


@dataclass(frozen=True)
class Brigade:
    units: tuple[Unit, ...]

    @property
    def lead(self) -> Unit:
        return self.units[0]

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(unit.id for unit in self.units)

    @cached_property
    def troops(self) -> tuple[Troops, ...]:
        return tuple(map(Troops.of, self.units))

    @cached_property
    def place(self) -> Block:
        whole = merged(unit.footprint for unit in self.units)
        return whole.bounds.at(whole.centre)

    @cached_property
    def cost(self) -> float:
        return sum(unit.sheet.cost * len(unit.roles) / unit.sheet.stands for unit in self.units)

    @cached_property
    def pace(self) -> int:
        """Give how far it charges or, if it never does, how far it moves."""
        return min(each.charge_pace or each.pace for each in self.troops)

    @cached_property
    def chargers(self) -> tuple[Troops, ...]:
        """List those that can charge, with the hardest hitters first."""
        able = (each for each in self.troops if each.charge_pace)
        return tuple(sorted(able, key=lambda each: -each.unit.profile.attacks))

    @cached_property
    def shooters(self) -> tuple[Troops, ...]:
        return tuple(each for each in self.troops if each.reach)
