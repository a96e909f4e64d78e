"""The computer's orders for a whole phase."""

import random
from collections.abc import Iterator

from rules.classic.battle import Battle, PhaseName
from rules.classic.computer import placing
from rules.classic.computer.chooser import Chooser
from rules.classic.mechanics import standing
from rules.core.game.answers import Level
from rules.core.game.computer import Computer
from rules.core.game.standing_orders import SetStanding
from rules.core.orders.grammar import MAX_ORDER_LENGTH, MAX_STEPS
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.sides import Side

STANDING_ORDERS = ((standing.CASUALTIES, "ranks"), (standing.PURSUIT, "restrain"))
"""A routing unit seldom scores anyway, and a pursuer is left unformed and off its objective."""


class ClassicComputer(Computer[Battle]):
    def advise(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> Order:
        """Give as much of the phase as one order can hold."""
        match battle.phase:
            case PhaseName.ROLL_OFF:
                return self.turns.phase(battle).late_order(battle, side)
            case PhaseName.DEPLOYMENT:
                return _standing_orders(battle, side) or placing.order(battle, luck)
            case PhaseName.SHOOTING:  # It watches each volley land before it aims the next.
                return self._next(battle, level, luck) or PASSING
        given = Order()
        for order in self._rest_of_phase(battle, level, luck):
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
        return [*self._rest_of_phase(battle, level, luck), PASSING]

    def _next(self, battle: Battle, level: Level, luck: random.Random) -> Order | None:
        units = self.turns.phase(battle).waiting(battle, battle.to_act)
        return Chooser(battle, level, luck).next_order(units)

    def _rest_of_phase(self, battle: Battle, level: Level, luck: random.Random) -> Iterator[Order]:
        while order := self._next(battle, level, luck):
            battle = self.turns.dry_run(battle, battle.to_act, order).battle
            yield order


def _standing_orders(battle: Battle, side: Side) -> Order:
    """Give the standing orders that are not yet in force. The order is empty if all are."""
    due = (SetStanding(o.topic, c) for o, c in STANDING_ORDERS if o.of(battle.standing, side) != c)
    return Order.to(None, *due)
