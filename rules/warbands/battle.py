"""The whole state of a battle."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar

from rules.core.chance.events import Result
from rules.core.game import referee
from rules.core.game.alternation import Placing
from rules.core.game.copying import shallow_copy
from rules.core.game.standing_orders import Given
from rules.core.game.whole_turns import Timetable
from rules.core.ranked.surroundings import middle_of
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Arrow
from rules.core.table.terrain import Table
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
class Battle(referee.AnyBattle[Unit]):
    CASUALTY_RULE: ClassVar[str] = "W24"
    ACTIVATION_RULE: ClassVar[str] = "W18"

    table: Table
    armies: dict[Side, str]
    units: dict[str, Unit]
    turn: int = 0
    """The round. Each side has one turn in it."""
    phase: PhaseName = PhaseName.GENERALS
    active: Side = Side.RED
    first: Side = Side.RED
    """Who takes the first turn of every round."""
    nominees: tuple[str, ...] = ()
    """The units that have been picked for the generals, in secret until both are."""
    roll_off_winner: Side = Side.RED
    placing: Placing = field(default_factory=Placing)
    chests: tuple[Point, ...] = CHESTS
    """Those that lie on the ground."""
    deeds: tuple[Deed, ...] = ()
    standing: Given = field(default_factory=dict)
    arrows: tuple[Arrow, ...] = ()
    result: Result | None = None

    def copy(self) -> "Battle":
        return replace(self, units={id: shallow_copy(unit) for id, unit in self.units.items()})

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
