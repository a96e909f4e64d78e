"""The verbs of Regiments, in the order that `/help` teaches them."""

from dataclasses import replace

from rules.core.game import standing_orders
from rules.core.orders import verbs
from rules.regiments.mechanics import duels

STANDING_ORDERS = (duels.COMMANDER,)
VERBS = (
    verbs.ADVANCE,
    verbs.LEFT,
    verbs.RIGHT,
    verbs.FACE,
    verbs.TO,
    verbs.TOWARD,
    verbs.SHOOT,
    verbs.USE,
    verbs.HOLD,
    verbs.RALLY,
    verbs.CHARGE,
    verbs.COUNTER_CHARGE,
    verbs.FLEE,
    replace(verbs.PASS, phrases=("pass", "end turn")),
    verbs.DEPLOY,
    verbs.AUTO_DEPLOY,
    verbs.READY,
    standing_orders.verb(STANDING_ORDERS),
)

LACKS = {
    "back": ("A unit moves only straight ahead. To go back, it must pay to pivot.", "G28"),
    "sidestep": ("A unit moves only straight ahead. To go sideways, it must pay to pivot.", "G28"),
    "run": ("There is no march or run: a unit goes no further than its Move.", "G28"),
    "reform": ("A unit keeps its frontage for the whole battle. It can only pivot.", "G3"),
    "join": ("A commander stays with its own unit, and units never merge.", "G8"),
    "fight": ("Engaged units fight without an order. To start a fight, `charge`.", "G17"),
}
"""Players of other games will try these."""
