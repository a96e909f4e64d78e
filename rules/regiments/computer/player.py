"""The computer's next order, and the plan that it leaves."""

import random

from rules.core.game.answers import Level
from rules.core.game.computer import Computer
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.sides import Side
from rules.regiments.battle import Battle, PhaseName
from rules.regiments.computer import activating, charging, deploying, drafts
from rules.regiments.computer.situation import Outlook


class RegimentsComputer(Computer[Battle]):
    def advise(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> Order:
        if battle.phase is PhaseName.DEPLOYMENT:
            return deploying.order(battle, side, luck)
        outlook = Outlook(battle, side, level, luck)
        if battle.reacting:
            unit = battle.units[battle.reacting]
            return Order.to(unit.id, charging.reaction(outlook, unit))
        if battle.phase is PhaseName.CHARGE:
            return charging.declaration(outlook) or PASSING
        return activating.order_for(outlook, activating.next_unit(outlook))

    def draft(
        self, battle: Battle, side: Side, level: Level, luck: random.Random
    ) -> list[Order | Blanket]:
        return drafts.lines(self.turns, Outlook(battle, side, level, luck))
