"""The whole state of a battle, and the questions that every rule asks of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.core.game import referee as core
from rules.core.ranked.battle import RankedBattle
from rules.core.ranked.contacts import Contact
from rules.core.ranked.surroundings import Surroundings
from rules.core.sides import Side
from rules.core.table.geometry import Edge, Point
from rules.core.table.terrain import Ground
from rules.regiments.profiles import Lasts
from rules.regiments.unit import Unit

TURNS = 7
IMPASSABLE = (Ground.WATER, Ground.BUILDING, Ground.ROCKS)


class PhaseName(StrEnum):
    DEPLOYMENT = "deployment"
    CHARGE = "charge"
    STRATEGIC = "strategic"
    COMBAT = "combat"


class Scenario(StrEnum):
    PITCHED = "pitched"
    OBJECTIVES = "objectives"


@dataclass(frozen=True, slots=True)
class DeclaredCharge:
    charger: str
    target: str
    edge: Edge
    distance: float
    target_flees: bool = False


@dataclass
class Battle(RankedBattle[Unit]):
    units: dict[str, Unit]
    turns: int = TURNS
    scenario: Scenario = Scenario.PITCHED
    phase: PhaseName = PhaseName.DEPLOYMENT
    opener: Side = Side.RED
    """This side opens this turn's Strategic phase."""
    finished: tuple[Side, ...] = ()
    """These sides have finished deploying, or have passed in this Charge phase."""
    charges: tuple[DeclaredCharge, ...] = ()
    reacting: str | None = None
    """This is the unit that must answer a charge now."""
    contacts: tuple[Contact, ...] = ()
    holders: tuple[Side | None, ...] = ()
    """This says which side holds each objective."""
    objective_leads: tuple[Side, ...] = ()
    """A side is listed once for each turn that it ended holding more objectives."""

    CASUALTY_RULE, ACTIVATION_RULE = "G5", "G27"

    @property
    def objectives(self) -> tuple[Point, ...]:
        return self.table.objectives if self.scenario is Scenario.OBJECTIVES else ()

    def among(self, units: Iterable[Unit] = ()) -> Surroundings:
        blocks = {unit.id: unit.block for unit in units}
        return Surroundings(self.table, self.table.pieces(*IMPASSABLE), blocks)

    def charges_on(self, unit: Unit) -> list[DeclaredCharge]:
        return [charge for charge in self.charges if charge.target == unit.id]

    def charge_by(self, unit: Unit) -> DeclaredCharge | None:
        return next((charge for charge in self.charges if charge.charger == unit.id), None)

    def shows(self, unit: Unit, viewer: Side | None) -> bool:
        """Say whether a viewer may know where a unit stands (G14)."""
        return unit.on_table and (unit.side is viewer or self.phase is not PhaseName.DEPLOYMENT)

    def unactivated(self, side: Side) -> list[Unit]:
        return [unit for unit in self.army(side) if not unit.activated]

    def free_to_move(self, unit: Unit) -> bool:
        return not (self.engaged(unit) or unit.winded)

    def refresh(self) -> None:
        """Forget what lasts for one turn."""
        for unit in self.units.values():
            unit.activated = unit.declared = unit.charged = unit.winded = unit.ran = False
        self.end_spells(Lasts.TURN)

    def end_spells(self, lasting: Lasts = Lasts.STRATEGIC) -> None:
        for unit in self.units.values():
            unit.spells = tuple(each for each in unit.spells if each.lasts is not lasting)

    def known_as(self, unit: Unit) -> str:
        return " ".join(each.name for each in (unit.sheet.troops, unit.sheet.commander) if each)


Referee = core.Referee[Battle]
