"""The choices that a player makes in advance, so that a turn is one sitting."""

from rules.core.game.standing_orders import ASK, StandingOrder

CHARGERS = StandingOrder(
    "chargers",
    "When charged",
    {"shoot": "shoot at the charger", "hold": "hold fire", ASK: "ask me"},
    "F19",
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
    {
        "advance": "advance, but in my turn ask if it would lose",
        "always": "advance, whatever the odds",
        "stand": "stand",
        "fall back": "fall back",
        ASK: "ask me",
    },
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
        ASK: "ask me at each failure",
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
SPARE = StandingOrder(
    "spare",
    "A pursuer's spare stands go",
    {
        "contact": "where they touch most",
        "flank": "onto a flank",
        "rear": "round to the rear",
        "support": "behind their own",
        "line": "in line",
        ASK: "ask me",
    },
    "F24",
)
TARGET = StandingOrder(
    "target",
    "A stand that touches two enemies strikes",
    {
        "exposed": "the less protected",
        "weakest": "the weaker",
        "costliest": "the costlier",
        ASK: "ask me",
    },
    "F18",
)
CASUALTIES = StandingOrder(
    "casualties",
    "The stand that is lost",
    {"idle": "the least busy", "left": "the left one", "right": "the right one", ASK: "ask me"},
    "C2",
)
CAUGHT = StandingOrder(
    "caught",
    "A caught character joins",
    {
        "safe": "the nearest unengaged unit",
        "strongest": "the strongest unengaged unit",
        "fighting": "the nearest engaged unit",
        ASK: "ask me",
    },
    "F13",
)
RAISE = StandingOrder(
    "raise",
    "The dead rise",
    {
        "contact": "where most can fight",
        "flank": "on a flank",
        "rear": "on the enemy's rear",
        "support": "behind a friend",
        ASK: "ask me",
    },
    "F33",
)
STANDING_ORDERS = (
    *(PURSUIT, SPARE, ADVANCE, CHARGERS, TARGET, CASUALTIES, CAUGHT),
    *(WAY, DRAW, DISTANCE, FAILURE, WRAP, FORMATION, RAISE),
    *(FORESIGHT, DISPEL, ITEMS),
)
