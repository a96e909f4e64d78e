"""The computer opponent. It weighs each unit's choices in gold, one turn ahead."""

import random

from rules.core.game.answers import Level
from rules.core.game.computer import Computer
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.orders.steps import HOLD
from rules.core.sides import Side
from rules.warbands.battle import Battle, Referee
from rules.warbands.phases.move.phase import MovePhase
from rules.warbands.phases.ranked_orders import Choice, RankedOrders
from rules.warbands.phases.set_up import FirstTurnPhase
from rules.warbands.unit import Unit
from rules.warbands.verbs import GO_SECOND

_CONSIDERED = 3
_SLIPS = 0.45
"""The easy computer takes any of its choices, and not the best, this often."""


class WarbandsComputer(Computer[Battle]):
    def advise(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> Order:
        phase = self.turns.phase(battle)
        if isinstance(phase, FirstTurnPhase):
            return Order.to(None, GO_SECOND)
        if not isinstance(phase, RankedOrders):
            return phase.late_order(battle, side)
        for unit in sorted(phase.waiting(battle, side), key=_precedence):
            if choice := _choose(phase, battle, unit, level, luck):
                return Order.to(unit.id, choice.step)
            if isinstance(phase, MovePhase):  # Weighing its moves again for each order is slow.
                return Order.to(unit.id, HOLD)
        return PASSING

    def draft(
        self, battle: Battle, side: Side, level: Level, luck: random.Random
    ) -> list[Order | Blanket]:
        """Plan the rest of this phase. The next one is planned when these dice have fallen."""
        phase = self.turns.phase(battle)
        if not isinstance(phase, RankedOrders) or side is not battle.to_act:
            return []
        orders, referee = [], Referee.on_a_copy(battle)
        for unit in sorted(phase.waiting(referee.battle, side), key=_precedence):
            if choice := _choose(phase, referee.battle, unit, level, luck):
                orders.append(Order.to(unit.id, choice.step))
                choice.act.declare(referee)
                choice.act.suppose(referee)  # A plan supposes this when it checks the next line.
        return [*orders, phase.blanket]


def _precedence(unit: Unit) -> tuple[bool, float]:
    """Let the fast choose first, and Warlords last, to follow wherever their escorts went."""
    return unit.is_warlord, -unit.move


def _choose(
    phase: RankedOrders, battle: Battle, unit: Unit, level: Level, luck: random.Random
) -> Choice | None:
    """Choose a unit's order, or None for it to hold."""
    slips = level is Level.EASY and luck.random() < _SLIPS
    choices = phase.ranked(battle, unit, _CONSIDERED * (2 if slips else 1))
    if slips:
        return luck.choice([None, *choices])
    return choices[0] if choices and choices[0].gain > 0 else None
