"""The whole state of a battle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.classic.unit import Unit
from rules.core.game import casting
from rules.core.game import referee as core
from rules.core.ranked.battle import RankedBattle
from rules.core.ranked.contacts import Contact
from rules.core.ranked.surroundings import Surroundings
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.core.table.terrain import Ground

TURNS = 6


class Scenario(StrEnum):
    OBJECTIVES = "objectives"
    PITCHED = "pitched"


class PhaseName(StrEnum):
    ROLL_OFF = "roll-off"
    DEPLOYMENT = "deployment"
    CHARGE = "charge"
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    COMBAT = "combat"
    RESERVES = "reserves"
    RALLYING = "rallying"


_PHASE_NUMBERS = {name: number for number, name in enumerate(PhaseName)}


@dataclass(frozen=True, slots=True)
class DeclaredCharge:
    charger: str
    target: str
    edge: Edge
    distance: float
    cost: float
    """The cost is the distance, plus what terrain adds to it."""


@dataclass
class Battle(RankedBattle[Unit]):
    units: dict[str, Unit]
    turns: int = TURNS
    phase: PhaseName = PhaseName.ROLL_OFF
    charges: tuple[DeclaredCharge, ...] = ()
    """These charges are declared, and have yet to be made."""
    may_charge: bool = True
    """Charges come before all other moves (K11)."""
    contacts: tuple[Contact, ...] = ()
    muddled: tuple[str, ...] = ()
    """These units have failed to go backwards in this turn, and have no reserve move (K33)."""
    ran_away: tuple[str, ...] = ()
    """These units have run from a charge, and cannot charge until their next turn ends (K34)."""
    scenario: Scenario = Scenario.OBJECTIVES
    fielded: Mapping[Side, float] = field(default_factory=dict)
    """Each army was worth this much when the battle began."""

    CASUALTY_RULE, ACTIVATION_RULE = "K6", "K11"

    def among(self, units: Iterable[Unit] = ()) -> Surroundings:
        blocks = {unit.id: unit.block for unit in units}
        return Surroundings(self.table, self.table.pieces(Ground.BUILDING), blocks)

    @property
    def takes_charges(self) -> bool:
        """Say whether the side to act may still declare a charge in this turn."""
        return self.phase is PhaseName.CHARGE or (
            self.phase is PhaseName.MOVEMENT and self.may_charge
        )

    @property
    def enemy_has_a_turn(self) -> bool:
        return self.turn < self.turns or self.to_act is self.first

    def is_past(self, turn: int, side: Side, phase: PhaseName) -> bool:
        """Say whether a side's phase in some turn is over."""
        now = self.turn, self.to_act is not self.first, _PHASE_NUMBERS[self.phase]
        return (turn, side is not self.first, _PHASE_NUMBERS[phase]) < now

    def enter(self, phase: PhaseName) -> None:
        """Begin a phase of the side to act."""
        self.phase = phase
        for unit in self.units.values():
            unit.done, until = False, unit.unformed_until
            if until and self.is_past(until, unit.side, PhaseName.MOVEMENT):
                unit.unformed_until = None

    def refresh(self) -> None:
        """Forget all that lasts for one player's turn."""
        self.may_charge, self.resting, self.muddled = True, False, ()
        self.ran_away = tuple(id for id in self.ran_away if Side.of(id) is self.to_act)
        for unit in self.units.values():
            unit.refresh(own_turn=unit.side is self.to_act)
        casting.lapse(self, self.to_act, self.turn)

    def skip_to_next_turn(self) -> None:
        """Go straight to the other side's Charge phase, for odds that look ahead."""
        self.to_act = self.to_act.enemy
        self.turn += self.to_act is self.first
        self.refresh()
        self.enter(PhaseName.CHARGE)

    def known_as(self, unit: Unit) -> str:
        character = unit.profile.character
        return f"{unit.name} {character.name}" if character else unit.name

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
        """Unform a unit until the end of its next Movement phase, charges included (K15)."""
        begun = unit.side in (self.first, self.to_act)
        unit.unformed_until = self.turn + 1 if begun else self.turn


Referee = core.Referee[Battle]
