"""The computer's next order, and the plan that it leaves."""

import random

from rules.core.game.answers import Level
from rules.core.game.computer import Computer
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.sides import Side
from rules.regiments.battle import Battle, PhaseName
from rules.regiments.computer import activating, charging, deploying, drafts
from rules.regiments.computer.situation import Situation


class RegimentsComputer(Computer[Battle]):
    def advise(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> Order:
        if battle.phase is PhaseName.DEPLOYMENT:
            return deploying.order(battle, side, luck)
        situation = Situation(battle, side, level, luck)
        if battle.reacting:
            unit = battle.units[battle.reacting]
            return Order.to(unit.id, charging.reaction(situation, unit))
        if battle.phase is PhaseName.CHARGE:
            return charging.declaration(situation) or PASSING
        return activating.order_for(situation, activating.next_unit(situation))

    def draft(
        self, battle: Battle, side: Side, level: Level, luck: random.Random
    ) -> list[Order | Blanket]:
        return drafts.lines(self.turns, Situation(battle, side, level, luck))
