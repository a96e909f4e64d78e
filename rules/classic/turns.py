"""The sequence of play (K11)."""

from dataclasses import replace

from rules.classic import victory
from rules.classic.battle import TURNS, Battle, Referee
from rules.classic.mechanics import casualties
from rules.classic.phases.charge.phase import ChargePhase
from rules.classic.phases.combat import CombatPhase
from rules.classic.phases.deployment import DeploymentPhase
from rules.classic.phases.movement.phase import MovementPhase, ReservesPhase
from rules.classic.phases.rallying import RallyingPhase
from rules.classic.phases.roll_off import RollOffPhase
from rules.classic.phases.shooting import ShootingPhase
from rules.classic.phases.turn_phase import TurnPhase
from rules.classic.unit import Unit
from rules.classic.verbs import ALL_ADVANCE
from rules.core.game.answers import Slot
from rules.core.game.phase import Phase
from rules.core.game.turns import WholeArmyTurns
from rules.core.orders.order import THE_REST_HOLD, Blanket, Order
from rules.core.sides import Side

CHARGE, MOVEMENT, SHOOTING = ChargePhase(), MovementPhase(), ShootingPhase()
COMBAT, RESERVES, RALLYING = CombatPhase(), ReservesPhase(), RallyingPhase()


class ClassicTurns(WholeArmyTurns[Battle]):
    set_up = (RollOffPhase(), DeploymentPhase())
    phases: tuple[TurnPhase, ...] = (CHARGE, MOVEMENT, SHOOTING, COMBAT, RESERVES, RALLYING)
    count, rule, set_up_rule = TURNS, "K11", "K10"

    def open(self, battle: Battle) -> None:
        super().open(battle)
        battle.to_act = Side.BLUE

    def refresh(self, battle: Battle) -> None:
        battle.refresh()

    def take_stock(self, referee: Referee) -> None:
        casualties.leave_characters_alone(referee)
        if result := victory.if_wiped_out(referee.battle):
            referee.end(result)

    def end_battle(self, referee: Referee) -> None:
        victory.decide_on_points(referee)

    def require_due(self, battle: Battle, side: Side, order: Order) -> None:
        """Leave it to the set-up phases to refuse, since they say what to do instead."""
        if battle.turn:
            super().require_due(battle, side, order)

    def schedule(self, battle: Battle, side: Side, order: Order | Blanket) -> Slot:
        slot = super().schedule(battle, side, order)
        moves_all = isinstance(order, Order) and ALL_ADVANCE in order.steps
        return replace(slot, idle=False) if moves_all else slot

    def planned_phase(
        self, battle: Battle, side: Side, unit: Unit | None, order: Order | Blanket
    ) -> Phase[Battle]:
        """Give a plan's order to the phase that is going on, if it fits, and a move to the next."""
        now, is_blanket = self.named(battle.phase), isinstance(order, Blanket)
        named = self.blankets[order] if isinstance(order, Blanket) else self.phase_of(order[0].step)
        if side is not battle.to_act:
            return named or MOVEMENT
        if not named or (is_blanket and order == THE_REST_HOLD and now is not CHARGE):
            return now
        done = bool(unit and unit.done)
        if named is CHARGE and battle.takes_charges and not done:
            return now
        if named is MOVEMENT and (now is SHOOTING or now is (MOVEMENT if done else RESERVES)):
            return RESERVES
        return named

    def is_idle(self, phase: Phase[Battle], order: Order) -> bool:
        """Count a rally as idle, since a unit that is given no order still tries."""
        return phase is RALLYING or super().is_idle(phase, order)
