"""The whole state of a battle."""

from dataclasses import dataclass
from enum import StrEnum

from rules.core.game import referee
from rules.core.loose.battle import LooseBattle
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.warbands.unit import Unit
from rules.warbands.vocabulary import BuiltIn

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
class Battle(LooseBattle[Unit]):
    units: dict[str, Unit]
    turns: int = ROUNDS
    phase: PhaseName = PhaseName.GENERALS
    nominees: tuple[str, ...] = ()
    """These units have been named as generals, which is secret until both are."""
    roll_off_winner: Side = Side.RED
    chests: tuple[Point, ...] = CHESTS
    """These chests lie on the ground. A unit that carries one has `chest` set."""
    deeds: tuple[Deed, ...] = ()

    CASUALTY_RULE, ACTIVATION_RULE = "W24", "W18"

    def find_placed(self, name: str, prefer: Side | None) -> Unit:
        if not (unit := self.find(name, prefer)).deployed:
            raise Illegal(f"{unit} has not been placed yet.", "W17")
        return unit

    def engaged_with(self, unit: Unit) -> list[Unit]:
        """List the enemies that are close enough to fight a unit (W19)."""
        enemies = self.on_table(unit.side.enemy) if unit.on_table else []
        return [enemy for enemy in enemies if unit.bases.within(ENGAGED_WITHIN, enemy.bases)]

    def in_contact(self, one: Unit, other: Unit) -> bool:
        return one.bases.within(ENGAGED_WITHIN, other.bases)

    def has_retreat_penalty(self, unit: Unit) -> bool:
        """Say whether moving now would cost a unit its spell, its shot and its charge (W20)."""
        fighting = any(not enemy.is_fortification for enemy in self.engaged_with(unit))
        return fighting and not unit.has(BuiltIn.NIMBLE)

    def is_last_turn_of_all(self, side: Side) -> bool:
        """Say whether the enemy has no turn after the one that a side has in this round."""
        return self.turn == self.turns and side is not self.first

    def score(self, side: Side) -> int:
        return sum(deed.side is side for deed in self.deeds) + self.agreed_points[side]

    def has_done(self, side: Side, quest: Quest) -> bool:
        return Deed(side, quest.value) in self.deeds


Referee = referee.Referee[Battle]
