"""A set-up phase in which one side answers a single question, such as which edge to take."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from rules.core.game.answers import Action, Option
from rules.core.game.battle import AnyBattle
from rules.core.game.phase import SetUpPhase
from rules.core.game.referee import Referee
from rules.core.orders.order import Order
from rules.core.orders.steps import Step
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.text.words import listing


class EitherOr(SetUpPhase[AnyBattle], ABC):
    choices: Mapping[Step, str]
    """Each answer has a label for its button. A late player gets the first."""
    rule: str
    """A refusal cites this rule when an order is none of the answers."""

    @abstractmethod
    def choose(self, referee: Referee[AnyBattle], side: Side, choice: Step) -> None: ...

    def army_options(self, battle: AnyBattle, side: Side) -> list[Option]:
        choices = self.choices.items()
        return [Option(Action.DEPLOY, Order.to(None, step), label) for step, label in choices]

    def late_order(self, battle: AnyBattle, side: Side) -> Order:
        return self.army_options(battle, side)[0].order

    def carry_out(self, referee: Referee[AnyBattle], side: Side, order: Order) -> None:
        if order not in (Order.to(None, step) for step in self.choices):
            answers = listing((f"`{step}`" for step in self.choices), "or")
            raise Illegal(f"For now, say {answers}.", self.rule)
        self.choose(referee, side, order[0].step)

    def is_over(self, battle: AnyBattle) -> bool:
        return False

    def is_ended_by(self, order: Order) -> bool:
        return True
