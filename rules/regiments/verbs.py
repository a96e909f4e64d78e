"""The verbs of Regiments, in the order that `/help` teaches them."""

from dataclasses import replace

from rules.core.orders import verbs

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
)
