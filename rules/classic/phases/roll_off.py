"""The roll-off for the choice of edge and the first turn (K10)."""

from rules.classic import verbs
from rules.classic.battle import Battle, PhaseName, Referee
from rules.core.chance.events import Declared
from rules.core.chance.roll_off import roll_off
from rules.core.game.answers import Action, DryRun, Option
from rules.core.game.phase import SetUpPhase
from rules.core.orders.order import Order
from rules.core.orders.steps import Word
from rules.core.refusals import OutOfTurn
from rules.core.sides import Side

_ROLL_OFF = Order.to(None, Word("roll off"))


class RollOffPhase(SetUpPhase[Battle]):
    """It is over as soon as it has dice. Only a battle that was stored here waits for the word."""

    name = PhaseName.ROLL_OFF
    prompt = "roll off for the first turn."
    hint = "Press Orders, then Roll off. The winner deploys first and moves first."
    verbs = (verbs.ROLL_OFF,)

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        return [Option(Action.DEPLOY, _ROLL_OFF, "Roll off")]

    def late_order(self, battle: Battle, side: Side) -> Order:
        return _ROLL_OFF

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        _require_roll_off(order)

    def finish(self, referee: Referee) -> None:
        rolls, winner = roll_off(referee.dice, "picks an edge, deploys first and moves first")
        referee.record(Declared(action="roll-off", text="The armies roll off."), *rolls)
        referee.battle.first = referee.battle.to_act = winner

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        _require_roll_off(order)
        return DryRun(battle, None, ("Each side rolls a die, and the higher goes first.",))

    def is_ended_by(self, order: Order) -> bool:
        return True


def _require_roll_off(order: Order) -> None:
    if order.steps != _ROLL_OFF.steps:
        raise OutOfTurn("First the armies roll off to see who deploys first: `roll off`.", "K10")
