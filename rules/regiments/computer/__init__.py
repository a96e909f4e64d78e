"""The computer opponent. It weighs each choice in victory points, one turn ahead."""

import random

from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.regiments.battle import Battle, PhaseName
from rules.regiments.computer import activating, charging, deploying, drafts
from rules.regiments.computer.situation import Outlook


def advise(battle: Battle, side: Side, level: Level, luck: random.Random) -> str:
    """A legal order for a side that the battle is waiting for."""
    if battle.phase is PhaseName.DEPLOYMENT:
        return deploying.order(battle, side, luck)
    outlook = Outlook(battle, side, level, luck)
    if battle.reacting:
        return f"{battle.reacting} {charging.reaction(outlook, battle.units[battle.reacting])}"
    if battle.phase is PhaseName.CHARGE:
        return charging.declaration(outlook) or "pass"
    return activating.order_for(outlook, activating.next_unit(outlook))


def draft(battle: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
    """The lines of a plan for the rest of this phase, and the answers to any charge."""
    return drafts.lines(Outlook(battle, side, level, luck))
