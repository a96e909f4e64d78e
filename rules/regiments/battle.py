"""The whole state of a battle, and the questions that every rule asks of it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.core import referee as core
from rules.core.events import Moved, Result
from rules.core.geometry import Block, Edge
from rules.core.referee import AnyBattle
from rules.core.scene import Arrow
from rules.core.sides import Side
from rules.core.terrain import Table
from rules.regiments.unit import Unit

TURNS = 7


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    CHARGE = "charge"
    STRATEGIC = "strategic"
    COMBAT = "combat"

    @property
    def label(self) -> str:
        return "Deployment" if self is Phase.DEPLOYMENT else f"{self.value.capitalize()} phase"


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


@dataclass(frozen=True, slots=True)
class Contact:
    """One unit's view of an enemy that it is engaged with. The enemy has the mirror of it."""

    unit: str
    edge: Edge
    enemy: str
    enemy_edge: Edge

    @property
    def mirror(self) -> "Contact":
        return Contact(self.enemy, self.enemy_edge, self.unit, self.edge)


@dataclass(slots=True)
class Battle(AnyBattle[Unit]):
    """Only `units` holds anything that changes in place, which keeps a copy cheap."""

    table: Table
    armies: dict[Side, str]
    units: dict[str, Unit]
    scenario: Scenario = Scenario.PITCHED
    turn: int = 0
    phase: Phase = Phase.DEPLOYMENT
    opener: Side = Side.RED
    """Who opens this turn's Strategic phase."""
    to_act: Side = Side.RED
    finished: tuple[Side, ...] = ()
    """Who has finished deploying, or has passed in this Charge phase."""
    charges: tuple[DeclaredCharge, ...] = ()
    reacting: str | None = None
    """The unit that must answer a charge now."""
    contacts: tuple[Contact, ...] = ()
    holders: tuple[Side | None, ...] = ()
    """Who holds each objective."""
    objective_leads: tuple[Side, ...] = ()
    """A side for each turn that it ended holding more objectives."""
    arrows: tuple[Arrow, ...] = ()
    """What the last order led to."""
    result: Result | None = None

    CASUALTY_RULE, ACTIVATION_RULE = "G5", "G27"

    def copy(self) -> "Battle":
        return replace(self, units={id: unit.copy() for id, unit in self.units.items()})

    def on_table(self, *except_for: Unit) -> list[Unit]:
        skipped = {unit.id for unit in except_for}
        return [
            unit
            for unit in self.units.values()
            if unit.deployed and not unit.destroyed and unit.id not in skipped
        ]

    def contacts_of(self, unit: Unit) -> list[Contact]:
        return [contact for contact in self.contacts if contact.unit == unit.id]

    def engaged(self, unit: Unit) -> bool:
        return any(contact.unit == unit.id for contact in self.contacts)

    def engage(self, contact: Contact) -> None:
        self.contacts += (contact, contact.mirror)

    def disengage(self, unit: Unit) -> None:
        self.contacts = tuple(c for c in self.contacts if unit.id not in (c.unit, c.enemy))

    def charges_on(self, unit: Unit) -> list[DeclaredCharge]:
        return [charge for charge in self.charges if charge.target == unit.id]

    def charge_by(self, unit: Unit) -> DeclaredCharge | None:
        return next((charge for charge in self.charges if charge.charger == unit.id), None)

    def known_as(self, unit: Unit) -> str:
        return " ".join(each.name for each in (unit.sheet.troops, unit.sheet.commander) if each)


Referee = core.Referee[Battle]


def put(referee: Referee, unit: Unit, block: Block, how: str, text: str) -> None:
    unit.block = block
    referee.record(Moved(unit=unit.id, how=how, to=block.centre, facing=block.facing, text=text))
