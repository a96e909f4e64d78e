"""The whole state of a battle."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

from rules.core.game import referee
from rules.core.game.alternation import Placing
from rules.core.game.battle import BaseBattle
from rules.core.game.whole_turns import Timetable
from rules.core.ranked.surroundings import middle_of
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.warbands.unit import Unit

ROUNDS = 5
ENGAGED_WITHIN = 1
CHESTS = (Point(4, 18), Point(44, 18))


class PhaseName(StrEnum):
    GENERALS = "generals"
    EDGES = "edges"
    DEPLOYMENT = "deployment"
    FIRST_TURN = "first turn"
    MOVE = "move"
    MAGIC = "magic"
    SHOOT = "shoot"
    CHARGE = "charge"
    FIGHT = "fight"
    MORALE = "morale"

    @property
    def label(self) -> str:
        return self.capitalize() if self in SETUP else f"{self.capitalize()} phase"


SETUP = (PhaseName.GENERALS, PhaseName.EDGES, PhaseName.DEPLOYMENT, PhaseName.FIRST_TURN)
TURN = tuple(phase for phase in PhaseName if phase not in SETUP)


class Quest(StrEnum):
    RAID = "Raid"
    SLAYER = "Slayer"
    CHAMPION = "Champion"


@dataclass(frozen=True, slots=True)
class Deed:
    """Something that has earned a victory point."""

    side: Side
    what: str


@dataclass
class Battle(BaseBattle[Unit]):
    units: dict[str, Unit]
    CASUALTY_RULE: ClassVar[str] = "W24"
    ACTIVATION_RULE: ClassVar[str] = "W18"

    phase: PhaseName = PhaseName.GENERALS
    nominees: tuple[str, ...] = ()
    """The units that have been picked for the generals, in secret until both are."""
    roll_off_winner: Side = Side.RED
    placing: Placing = field(default_factory=Placing)
    chests: tuple[Point, ...] = CHESTS
    """Those that lie on the ground."""
    deeds: tuple[Deed, ...] = ()

    @property
    def timetable(self) -> Timetable[PhaseName]:
        return Timetable(TURN, self.first, ROUNDS)

    @property
    def middle(self) -> Point:
        """Where the battle's weight lies. It settles ties between left and right."""
        return middle_of(self.table, (unit.bases.centre for unit in self.on_table()))

    def on_table(self, side: Side | None = None) -> list[Unit]:
        return [
            u for u in (self.army(side) if side else self.units.values()) if u.deployed and u.models
        ]

    def engaged_with(self, unit: Unit) -> list[Unit]:
        """The enemies that are close enough to fight it (W19)."""
        enemies = self.on_table(unit.side.enemy) if unit.deployed and unit.models else []
        return [enemy for enemy in enemies if unit.bases.within(ENGAGED_WITHIN, enemy.bases)]

    def score(self, side: Side) -> int:
        return sum(deed.side is side for deed in self.deeds)

    def has_done(self, side: Side, quest: Quest) -> bool:
        return Deed(side, quest.value) in self.deeds


Referee = referee.Referee[Battle]
