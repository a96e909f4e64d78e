"""The computer player that a ruleset has until it writes a better one."""

import random
from typing import Generic

from rules.core.game.answers import Level
from rules.core.game.battle import AnyBattle
from rules.core.game.turns import Turns
from rules.core.orders.order import Blanket, Order
from rules.core.sides import Side

_EASY_CHOICES = 2


class Computer(Generic[AnyBattle]):
    """It gives each unit the first order on offer or, at the easy level, one of the first two."""

    def __init__(self, turns: Turns[AnyBattle]) -> None:
        self.turns = turns

    def advise(self, battle: AnyBattle, side: Side, level: Level, luck: random.Random) -> Order:
        """Choose a legal order for a side that may act, knowing only what that side can see."""
        phase = self.turns.phase(battle)
        units = phase.waiting(battle, side)
        options = (
            phase.unit_options(battle, units[0]) if units else phase.army_options(battle, side)
        )
        return luck.choice(options[: _EASY_CHOICES if level is Level.EASY else 1]).order

    def draft(
        self, battle: AnyBattle, side: Side, level: Level, luck: random.Random
    ) -> list[Order | Blanket]:
        """Write the plan that the computer would leave, as a player would."""
        phase, lines = self.turns.phase(battle), list[Order | Blanket]()
        while battle.turn and phase.waiting(battle, side):
            lines.append(order := self.advise(battle, side, level, luck))
            battle = self.turns.dry_run(battle, side, order).battle
        return lines
