"""The Reserves phase, in which units that are clear of the enemy move again (K16)."""

from rules.classic.battle import PhaseName
from rules.classic.phases.movement.phase import MovingPhase
from rules.classic.verbs import ADVANCE_ALL, MOVING, RESERVE
from rules.core.orders.order import Blanket


class ReservesPhase(MovingPhase):
    name = PhaseName.RESERVES
    prompt = "move {units} again, or pass."
    hint = "Units that are clear of the enemy move a second time. Mind the enemy's reach."
    verbs = (*MOVING, ADVANCE_ALL, RESERVE)
    blanket = Blanket("no reserves")
    move_name = "reserve move"
