"""The computer opponent. It weighs each choice in the points that decide the battle."""

import random
from collections.abc import Iterator

from rules.classic import previews
from rules.classic.battle import Battle, PhaseName
from rules.classic.computer import placing
from rules.classic.computer.chooser import General
from rules.classic.mechanics import standing
from rules.classic.verbs import VERBS
from rules.core.game.answers import Level
from rules.core.orders import grammar
from rules.core.sides import Side

HABITS = ((standing.CASUALTIES, "ranks"), (standing.PURSUIT, "restrain"))
"""A router seldom scores anyway, and a pursuer is left unformed and off its objective."""


def advise(battle: Battle, level: Level, luck: random.Random) -> str:
    """A legal order for the side to act. It gives a whole phase's moves at once."""
    if battle.phase is PhaseName.ROLL_OFF:
        return "roll off"
    if battle.phase is PhaseName.DEPLOYMENT:
        return _standing_orders(battle) or placing.order(battle, luck)
    if battle.phase is PhaseName.SHOOTING:  # It watches each volley land before it aims the next.
        return General(battle, level, luck).next_order() or "pass"
    given = ""
    for order in _phase(battle, level, luck):
        longer = f"{given}{order}; "
        if (
            longer.count(";") >= grammar.MAX_STEPS
            or len(f"{longer}pass") > grammar.MAX_ORDER_LENGTH
        ):
            return given.removesuffix("; ")
        given = longer
    return f"{given}pass"


def draft(battle: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
    """The lines of a plan for the rest of this phase."""
    if not battle.turn or side is not battle.to_act:
        return []
    return [*_phase(battle, level, luck), "pass"]


def _standing_orders(battle: Battle) -> str:
    return "; ".join(
        f"standing {order.topic} {choice}"
        for order, choice in HABITS
        if order.of(battle.standing, battle.to_act) != choice
    )


def _phase(battle: Battle, level: Level, luck: random.Random) -> Iterator[str]:
    while order := General(battle, level, luck).next_order():
        battle = previews.tried(battle, grammar.parse(order, VERBS)).battle
        yield order
