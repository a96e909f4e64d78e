"""The choices that a player makes in advance, so that a turn is one sitting."""

from rules.core.game.standing_orders import ASK, StandingOrder

CHARGERS = StandingOrder(
    "chargers", "When charged", {"shoot": "shoot at the charger", "hold": "hold fire"}, "C27"
)
WAY = StandingOrder(
    "way", "When a friend is pushed into it", {"give": "make way", "refuse": "stay put"}, "C24"
)
PURSUIT = StandingOrder(
    "pursuit",
    "When the enemy retreats",
    {"pursue": "pursue", "stand": "stand", "fall back": "fall back", ASK: "ask me"},
    "C37",
)
ADVANCE = StandingOrder(
    "advance",
    "When the enemy is wiped out",
    {"advance": "advance", "stand": "stand", "fall back": "fall back", ASK: "ask me"},
    "C40",
)
DRAW = StandingOrder(
    "draw", "After a draw in cover", {"stay": "stay in cover", "fall back": "fall back"}, "C34"
)
DISTANCE = StandingOrder(
    "distance", "When falling back", {"far": "go the whole roll", "short": "just get clear"}, "C39"
)
FAILURE = StandingOrder(
    "failure", "When a first order fails", {"continue": "go on at half pace", ASK: "ask me"}, "C14"
)
WRAP = StandingOrder(
    "wrap",
    "In a flank charge or a pursuit",
    {"round": "wrap round", "never": "stay in line"},
    "C20",
)
FORMATION = StandingOrder(
    "formation",
    "After evading or falling back",
    {
        "keep": "keep its formation",
        "line": "form line",
        "column": "form column",
        "block": "form block (irregular)",
        ASK: "ask me",
    },
    "C3",
)
FORESIGHT = StandingOrder(
    "foresight",
    "Spend Foresight on",
    {
        "orders": "a failed order, or a blunder",
        "spells": "a failed spell",
        "attacks": "a miss",
        "saves": "a failed save",
    },
    "C62",
)
DISPEL = StandingOrder(
    "scroll",
    "Spend a scroll on",
    {"great": "a spell that needs 5+ or 6", "any": "the next spell", "never": "nothing yet"},
    "C47",
)
ITEMS = StandingOrder(
    "items", "When an item could save a roll", {"use": "use it", "keep": "keep it"}, "C51"
)
STANDING_ORDERS = (
    *(PURSUIT, ADVANCE, CHARGERS, WAY, DRAW, DISTANCE, FAILURE, WRAP, FORMATION),
    *(FORESIGHT, DISPEL, ITEMS),
)
