"""The computer's orders for a whole phase."""

import random
from collections.abc import Iterator

from rules.classic.battle import Battle, PhaseName
from rules.classic.computer import charging, moving, placing, shooting
from rules.classic.computer.judge import Judge
from rules.classic.mechanics import standing
from rules.core.game.answers import Level
from rules.core.game.computer import Computer
from rules.core.game.standing_orders import SetStanding
from rules.core.orders.grammar import MAX_ORDER_LENGTH, MAX_STEPS
from rules.core.orders.order import PASSING, Blanket, Clause, Order
from rules.core.sides import Side

STANDING_ORDERS = ((standing.CASUALTIES, "ranks"), (standing.PURSUIT, "restrain"))
"""A routing unit seldom scores anyway, and a pursuer is left unformed and off its objective."""
_CHOOSERS = {
    PhaseName.CHARGE: charging.orders,
    PhaseName.MOVEMENT: moving.orders,
    PhaseName.SHOOTING: shooting.orders,
    PhaseName.RESERVES: moving.orders,
}


class ClassicComputer(Computer[Battle]):
    def advise(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> Order:
        """Give as much of the phase as one order can hold."""
        if battle.phase is PhaseName.ROLL_OFF:
            return self.turns.phase(battle).late_order(battle, side)
        judge = Judge(battle, level, luck)
        if battle.phase is PhaseName.DEPLOYMENT:
            return _standing_orders(battle, side) or placing.order(judge)
        if battle.phase is PhaseName.MOVEMENT and (answers := _answers_to_charges(battle, judge)):
            return answers
        given = Order()
        for order in self._rest_of_phase(judge):
            whole = Order((*given, *order, *PASSING))
            if len(whole) > MAX_STEPS or len(str(whole)) > MAX_ORDER_LENGTH:
                return given
            given = Order((*given, *order))
        return Order((*given, *PASSING))

    def draft(
        self, battle: Battle, side: Side, level: Level, luck: random.Random
    ) -> list[Order | Blanket]:
        if not battle.turn or side is not battle.to_act:
            return []
        return [*self._rest_of_phase(Judge(battle, level, luck)), PASSING]

    def _rest_of_phase(self, judge: Judge) -> Iterator[Order]:
        battle = judge.battle
        if choose := _CHOOSERS.get(battle.phase):
            yield from choose(judge, self.turns.phase(battle).waiting(battle, battle.to_act))


def _standing_orders(battle: Battle, side: Side) -> Order:
    """Give the standing orders that are not yet in force. The order is empty if all are."""
    due = (SetStanding(o.topic, c) for o, c in STANDING_ORDERS if o.of(battle.standing, side) != c)
    return Order.to(None, *due)


def _answers_to_charges(battle: Battle, judge: Judge) -> Order:
    """Tell one unit whether to run from a charge, if that has changed. It may be empty."""
    for unit in judge.battle.army(battle.to_act):
        runs = charging.should_run(judge, unit)
        if runs != (standing.choice(battle, unit, standing.CHARGED) == "run"):
            step = SetStanding(standing.CHARGED.topic, "run" if runs else "shoot")
            return Order([Clause(unit.id, step)])
    return Order()
