"""Where an order belongs in a plan, and the battle as that order would find it."""

from rules.brigades import commands, turns, verbs
from rules.brigades.battle import Battle, CommandProgress, PhaseName, Referee
from rules.brigades.mechanics.movement import charges
from rules.brigades.phases.command import initiative
from rules.brigades.phases.command.activations import NO_DICE
from rules.brigades.verbs import HOLD, Fire, Instruction
from rules.core.game.answers import Moment, Slot
from rules.core.orders import grammar
from rules.core.refusals import Illegal
from rules.core.sides import Side

BLANKET_ORDERS = {
    "the rest hold": PhaseName.COMMAND,
    "characters follow": PhaseName.CHARACTER,
    "the rest shoot": PhaseName.SHOOTING,
    "fight on": PhaseName.COMBAT,
}


def schedule(battle: Battle, side: Side, order: str) -> Slot:
    if battle.result or battle.phase is PhaseName.DEPLOYMENT:
        raise Illegal("Orders can be planned once the armies are deployed, until the battle ends.")
    clause = verbs.read(battle, side, grammar.parse(order, verbs.VERBS))[0]
    phase = (
        BLANKET_ORDERS.get(order)
        or commands.phase_of(battle, clause)
        or _idle_phase(battle, side, clause)
    )
    if phase is PhaseName.DEPLOYMENT:
        raise Illegal("Deployment is over.", "C4")
    named = clause.units and order not in BLANKET_ORDERS
    unit = battle.units[clause.units[0]] if named else None
    done = unit is not None and phase is not PhaseName.COMBAT and not turns.can_act(battle, unit)
    moment = turns.timetable(battle).next(turns.moment(battle), side, phase, done)
    idle = not unit or clause.step in (HOLD, Fire(None)) or phase is PhaseName.COMBAT
    return Slot(moment, unit.id if unit else None, idle)


def skip_to(battle: Battle, side: Side, moment: Moment) -> Battle:
    battle = battle.copy()
    while turns.moment(battle) < moment:
        turns.turn_page(battle)
    if turns.awaited(battle) is not side:
        battle.aftermath = None
    if battle.stage is CommandProgress.START:
        battle.stage = CommandProgress.INITIATIVE
    while battle.phase is PhaseName.COMMAND and (charge := initiative.compelled(battle)):
        charges.arrive(Referee(battle, NO_DICE), charge)
    return battle


def _idle_phase(battle: Battle, side: Side, clause: Instruction) -> PhaseName:
    """`hold` and `pass` are for this phase if they could be, and otherwise for the next move."""
    units = [battle.units[id] for id in clause.units]
    if side is battle.to_act and all(turns.can_act(battle, unit) for unit in units):
        return battle.phase
    return PhaseName.CHARACTER if units and units[0].is_character else PhaseName.COMMAND
