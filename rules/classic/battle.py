"""The whole state of a battle."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.classic.unit import Unit
from rules.core.game import referee as core
from rules.core.game.answers import Moment
from rules.core.game.whole_turns import Timetable
from rules.core.ranked.battle import RankedBattle
from rules.core.ranked.contacts import Contact
from rules.core.ranked.surroundings import Surroundings
from rules.core.table.geometry import Edge
from rules.core.table.terrain import Ground

TURNS = 6


class PhaseName(StrEnum):
    ROLL_OFF = "roll-off"
    DEPLOYMENT = "deployment"
    CHARGE = "charge"
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    COMBAT = "combat"
    RESERVES = "reserves"
    RALLYING = "rallying"


TURN_PHASES = tuple(PhaseName)[2:]


@dataclass(frozen=True, slots=True)
class DeclaredCharge:
    charger: str
    target: str
    edge: Edge
    distance: float
    cost: float
    """The distance, and what terrain adds to it."""


@dataclass
class Battle(RankedBattle[Unit]):
    units: dict[str, Unit]
    phase: PhaseName = PhaseName.ROLL_OFF
    charges: tuple[DeclaredCharge, ...] = ()
    """Those that are declared, and have yet to be made."""
    may_charge: bool = True
    """Charges come before all other moves (K11)."""
    contacts: tuple[Contact, ...] = ()

    CASUALTY_RULE, ACTIVATION_RULE = "K6", "K11"

    def among(self, units: Iterable[Unit] = ()) -> Surroundings:
        blocks = {unit.id: unit.block for unit in units}
        return Surroundings(self.table, self.table.pieces(Ground.BUILDING), blocks)

    @property
    def timetable(self) -> Timetable[PhaseName]:
        return Timetable(TURN_PHASES, self.first, TURNS)

    @property
    def now(self) -> Moment:
        if self.turn:
            return self.timetable.moment(self.turn, self.to_act, self.phase)
        return Moment(0, list(PhaseName).index(self.phase), self.phase.capitalize())

    def enemies(self, unit: Unit) -> list[Unit]:
        return [other for other in self.on_table() if other.side is not unit.side]

    def friends(self, unit: Unit) -> list[Unit]:
        return [other for other in self.on_table(unit) if other.side is unit.side]

    def nearest_enemy(self, unit: Unit) -> Unit | None:
        return min(
            self.enemies(unit),
            key=lambda enemy: round(unit.block.gap(enemy.block), 4),
            default=None,
        )

    def break_off(self, unit: Unit) -> None:
        """Take a unit out of its fight, which ends for any that have nobody else to face."""
        self.disengage(unit)
        for each in self.units.values():
            if not self.engaged(each):
                each.leave_combat()

    def unform(self, unit: Unit) -> None:
        """Until the end of its next Movement phase, which begins with its charges (K15)."""
        begun = self.timetable.moment(self.turn, unit.side, PhaseName.CHARGE) <= self.now
        unit.unformed_until = self.turn + begun


Referee = core.Referee[Battle]
