"""Where an order belongs in a plan, and the battle as that order would find it."""

from rules.core.game.answers import Moment, Slot
from rules.core.orders import grammar
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.warbands import commands, turns, verbs
from rules.warbands.battle import SETUP, Battle, PhaseName

BLANKET_ORDERS = {
    "the rest hold": PhaseName.MOVE,
    "no spells": PhaseName.MAGIC,
    "no shooting": PhaseName.SHOOT,
    "no charges": PhaseName.CHARGE,
    "usual targets": PhaseName.FIGHT,
}
"""Each is a `pass` in one phase."""


def schedule(battle: Battle, side: Side, order: str) -> Slot:
    if battle.result or battle.phase in SETUP:
        raise Illegal("Orders can be planned from the first turn until the battle ends.", "W18")
    now, own_turn = turns.moment(battle), battle.to_act is side
    unit, phase, idle = None, BLANKET_ORDERS.get(order), True
    if not phase:
        command = commands.only(grammar.parse(order, verbs.VERBS))
        unit = None if command.step == verbs.PASS else battle.own_unit(side, [command])
        phase = verbs.phase_of(command.step)
        idle = phase in (None, PhaseName.FIGHT)
    if phase in SETUP:
        raise Illegal("That order is for before the first turn.", "W17")
    if not phase:  # A `hold` or a `pass` is for now if it can be, and else for the next Move.
        phase = (
            battle.phase
            if own_turn and (not unit or turns.can_act(battle, unit))
            else PhaseName.MOVE
        )
    done = unit is not None and unit.acted
    return Slot(battle.timetable.next(now, side, phase, done), unit.id if unit else None, idle)


def skip_to(battle: Battle, moment: Moment) -> Battle:
    battle = battle.copy()
    while turns.moment(battle) < moment:
        turns.advance(battle)
    battle.arrows = ()
    return battle
