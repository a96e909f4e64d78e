"""The sequence of play (Q16, Q18)."""

from rules.core.game.turns import AlternatingTurns
from rules.core.orders.order import PASSING, Order
from rules.core.sides import Side
from rules.squads import victory
from rules.squads.battle import ROUNDS, Battle, Referee
from rules.squads.phases.activations.phase import Activations
from rules.squads.phases.deployment import Deployment
from rules.squads.phases.set_up import Bid, Edge
from rules.squads.unit import Unit


class SquadsTurns(AlternatingTurns[Battle]):
    set_up = (Bid(), Edge(), Deployment())
    phases = (Activations(),)
    count, noun = ROUNDS, "round"
    rule, set_up_rule, length_rule = "Q18", "Q16", "Q29"

    def end_battle(self, referee: Referee) -> None:
        referee.end(victory.final_result(referee.battle))

    def heading(self, battle: Battle) -> str:
        return f"Round {battle.turn} of {battle.turns}"

    def require_due(self, battle: Battle, side: Side, order: Order) -> None:
        """Leave it to each phase, whose own refusal lists what can be said in it."""

    def planned_unit(self, battle: Battle, side: Side, order: Order) -> Unit | None:
        return None if order == PASSING else battle.own_unit(side, order)
