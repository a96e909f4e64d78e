"""The sequence of play (G17, G18)."""

from rules.core.game.answers import Moment
from rules.core.game.phase import Phase
from rules.core.game.turns import AlternatingTurns
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import HOLD, RALLY, Charge
from rules.core.sides import Side
from rules.regiments import victory
from rules.regiments.battle import TURNS, Battle, PhaseName, Referee
from rules.regiments.phases.charge.phase import ChargePhase
from rules.regiments.phases.charge.reaction import ReactionPhase
from rules.regiments.phases.combat import CombatPhase
from rules.regiments.phases.deployment.phase import DeploymentPhase
from rules.regiments.phases.strategic.phase import StrategicPhase
from rules.regiments.unit import Unit


class RegimentsTurns(AlternatingTurns[Battle]):
    set_up = (DeploymentPhase(),)
    phases = (ChargePhase(), StrategicPhase(), CombatPhase())
    reactions = (ReactionPhase(),)
    count, rule = TURNS, "G17"

    def reaction(self, battle: Battle) -> Phase[Battle] | None:
        return self.reactions[0] if battle.reacting else None

    def require_due(self, battle: Battle, side: Side, order: Order) -> None:
        """Leave the refusal to each phase, which can also say why a charge was not on offer."""

    def advance(self, battle: Battle) -> None:
        if not battle.turn:  # Turn 1 has no Charge phase, so it starts from the end of one.
            battle.turn, battle.phase = 1, PhaseName.CHARGE
        battle.finished = ()
        super().advance(battle)

    def refresh(self, battle: Battle) -> None:
        battle.refresh()

    def end_battle(self, referee: Referee) -> None:
        victory.decide_on_points(referee)

    def planned_phase(
        self, battle: Battle, side: Side, unit: Unit | None, order: Order | Blanket
    ) -> Phase[Battle]:
        """Put a unit's order, even `hold`, in the Strategic phase unless it is a charge."""
        if isinstance(order, Blanket) or not unit:
            return super().planned_phase(battle, side, unit, order)
        charges = any(isinstance(step, Charge) for step in order.steps)
        return self.named(PhaseName.CHARGE if charges else PhaseName.STRATEGIC)

    def is_idle(self, phase: Phase[Battle], order: Order) -> bool:
        return all(step in (HOLD, RALLY) for step in order.steps)

    def skip_to(self, battle: Battle, side: Side, moment: Moment) -> Battle:
        battle = super().skip_to(battle, side, moment)
        battle.reacting = None
        return battle
