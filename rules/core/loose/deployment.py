"""The phase in which the sides place a unit each in turn."""

from abc import ABC, abstractmethod

from rules.core.game.answers import Action
from rules.core.game.phase import SetUpPhase
from rules.core.game.referee import Referee
from rules.core.loose.battle import AnyLooseBattle, LooseUnit
from rules.core.orders.order import Order
from rules.core.orders.steps import AUTO_DEPLOY
from rules.core.sides import Side


class AlternatingDeployment(SetUpPhase[AnyLooseBattle], ABC):
    """A ruleset says where its units go, and keeps `battle.placing` up to date."""

    action = Action.DEPLOY

    @abstractmethod
    def place_next(self, referee: Referee[AnyLooseBattle], side: Side) -> None:
        """Place one unit for a side that has said `auto deploy`."""

    def sides(self, battle: AnyLooseBattle) -> tuple[Side, ...]:
        side = battle.placing.side(battle.unplaced)
        return (side,) if side else ()

    def can_act(self, battle: AnyLooseBattle, unit: LooseUnit) -> bool:
        return not unit.on_table

    def late_order(self, battle: AnyLooseBattle, side: Side) -> Order:
        return Order.to(None, AUTO_DEPLOY)

    def proceed(self, referee: Referee[AnyLooseBattle]) -> bool:
        battle = referee.battle
        side = battle.placing.side(battle.unplaced)
        if not side or side not in battle.placing.automatic:
            return False
        self.place_next(referee, side)
        return True
