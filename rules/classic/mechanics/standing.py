"""The choices that can fall in the enemy's turn."""

from rules.classic.battle import Battle
from rules.classic.mechanics.formation import Losses
from rules.classic.unit import Unit
from rules.core.game.standing_orders import ASK, StandingOrder

CASUALTIES = StandingOrder(
    "casualties",
    "Take casualties",
    {
        Losses.REAR.value: "from the rear rank",
        Losses.SIDES.value: "from the sides",
        Losses.RANKS.value: "from wherever keeps the rank bonus",
        ASK: "as I choose each time",
    },
    "K7",
)
CHARGED = StandingOrder(
    "charged",
    "When charged",
    {
        "shoot": "stand and shoot if it can",
        "hold": "hold, shields up",
        "run": "run away",
        ASK: "ask me",
    },
    "K14",
)
FOLLOW_UP = StandingOrder(
    "follow-up",
    "On winning behind a hedge or wall",
    {"stay": "stay there", "follow": "follow up"},
    "K24",
)
PURSUIT = StandingOrder(
    "pursuit", "When the enemy routs", {"pursue": "pursue", "restrain": "try to hold back"}, "K27"
)
ALL = (CASUALTIES, CHARGED, FOLLOW_UP, PURSUIT)


def choice(battle: Battle, unit: Unit, order: StandingOrder) -> str:
    return order.of(battle.standing, unit.side, unit.id)
