"""The sequence of play (W17, W18)."""

from typing import Any

from rules.core.game import casting
from rules.core.game.one_order_each import require_one_step
from rules.core.game.phase import Phase
from rules.core.game.turns import WholeArmyTurns
from rules.core.orders.order import Order
from rules.core.orders.steps import END_TURN
from rules.core.refusals import OutOfTurn
from rules.core.sides import Side
from rules.core.table import maps
from rules.warbands import victory
from rules.warbands.battle import ROUNDS, Battle, PhaseName, Referee
from rules.warbands.phases.charge import ChargePhase
from rules.warbands.phases.deployment import DeploymentPhase
from rules.warbands.phases.fight import FightPhase
from rules.warbands.phases.generals import GeneralsPhase
from rules.warbands.phases.magic import MagicPhase
from rules.warbands.phases.morale import MoralePhase
from rules.warbands.phases.move.phase import MovePhase
from rules.warbands.phases.set_up import EdgesPhase, FirstTurnPhase, SetUp
from rules.warbands.phases.shoot import ShootPhase


class WarbandsTurns(WholeArmyTurns[Battle]):
    set_up = (GeneralsPhase(), EdgesPhase(), DeploymentPhase(), FirstTurnPhase())
    phases = (MovePhase(), MagicPhase(), ShootPhase(), ChargePhase(), FightPhase(), MoralePhase())
    count, noun = ROUNDS, "round"
    rule, set_up_rule = "W18", "W17"

    def end_battle(self, referee: Referee) -> None:
        victory.end_battle(referee)

    def refresh(self, battle: Battle) -> None:
        for unit in battle.units.values():
            unit.charged, unit.winded, unit.lost = False, False, 0
            if unit.side is battle.to_act:
                unit.moved = unit.warded = False
        casting.lapse(battle, battle.to_act, battle.turn)

    def advance(self, battle: Battle) -> None:
        super().advance(battle)
        if battle.phase is PhaseName.EDGES and maps.is_symmetric(battle.table):
            super().advance(battle)  # The edges are alike, so there is nothing to choose.

    def require_due(self, battle: Battle, side: Side, order: Order) -> None:
        require_one_step(battle, order)
        if not battle.turn and END_TURN in order.steps:
            raise self.wrong_phase(battle, side, self.phases[0])
        super().require_due(battle, side, order)

    def wrong_phase(self, battle: Battle, side: Side, due: Phase[Battle]) -> OutOfTurn:
        if isinstance(now := self.phase(battle), SetUp):
            return OutOfTurn(now.reminder(battle, side), self.set_up_rule)
        return super().wrong_phase(battle, side, due)

    def planned_unit(self, battle: Battle, side: Side, order: Order) -> Any | None:
        require_one_step(battle, order)
        return super().planned_unit(battle, side, order)

    def is_idle(self, phase: Phase[Battle], order: Order) -> bool:
        """A unit that is never asked for its target in a fight still strikes."""
        return isinstance(phase, FightPhase) or super().is_idle(phase, order)
