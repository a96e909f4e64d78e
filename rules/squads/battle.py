"""The state of a battle, which is all that a snapshot holds."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.core.game import referee
from rules.core.loose.battle import LooseBattle
from rules.core.sides import Side
from rules.squads.unit import Unit

ROUNDS = 5
ENGAGEMENT = 1


class PhaseName(StrEnum):
    BID = "bid"
    EDGE = "edge"
    DEPLOYMENT = "deployment"
    ACTIVATIONS = "activations"


@dataclass
class Battle(LooseBattle[Unit]):
    units: dict[str, Unit]
    turns: int = ROUNDS
    CASUALTY_RULE, ACTIVATION_RULE = "Q10", "Q18"

    phase: PhaseName = PhaseName.BID
    tied_bid: bool = False
    passed: tuple[Side, ...] = ()
    """These sides hold with all their other units in this round."""
    ran_out: Side | None = None
    """This side was the first to have no unit left to activate in this round."""
    score: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(Side, 0))

    def waiting(self, side: Side) -> list[Unit]:
        """List a side's units that have yet to be activated in this round."""
        return [unit for unit in self.army(side) if not unit.activated]

    def engaged_with(self, unit: Unit) -> list[Unit]:
        if unit.profile.flies or not unit.bases:
            return []
        return [
            enemy
            for enemy in self.on_table(unit.side.enemy)
            if not enemy.profile.flies and unit.bases.within(ENGAGEMENT, enemy.bases)
        ]

    def in_contact(self, one: Unit, other: Unit) -> bool:
        return any(enemy.id == other.id for enemy in self.engaged_with(one))

    def nearest_enemy(self, unit: Unit) -> Unit | None:
        enemies = self.on_table(unit.side.enemy)
        return min(enemies, key=lambda enemy: round(unit.bases.gap(enemy.bases), 3), default=None)


Referee = referee.Referee[Battle]
