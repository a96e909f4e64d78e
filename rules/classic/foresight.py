"""Where an order belongs in a plan, and the battle as it would be by then."""

from rules.classic import commands, previews, turns
from rules.classic.battle import Battle, PhaseName
from rules.classic.mechanics import charge_moves, charges
from rules.classic.verbs import END_TURN, HOLD, PASS, VERBS
from rules.core.game.answers import Moment, Slot
from rules.core.game.old_ruleset import Forecast
from rules.core.orders import grammar
from rules.core.orders.order import Clause
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.text.words import listing

BLANKET_ORDERS = {
    "the rest hold": None,
    "no charges": PhaseName.CHARGE,
    "no shooting": PhaseName.SHOOTING,
    "no reserves": PhaseName.RESERVES,
}
"""Each is a `pass` in one phase. None is the phase that is going on, or else Movement."""


def schedule(battle: Battle, side: Side, order: str) -> Slot:
    if battle.result or not battle.turn:
        raise Illegal(
            "Orders can be planned once both armies have deployed, until the battle ends."
        )
    unit, idle, own_turn = None, True, side is battle.to_act
    if order in BLANKET_ORDERS:
        phase = BLANKET_ORDERS[order]
        if not phase and battle.phase is PhaseName.CHARGE:
            phase = PhaseName.MOVEMENT
    else:
        first = grammar.parse(order, VERBS)[0]
        if first.step == END_TURN:  # It would have to wait in every phase at once.
            each = listing(f"`{blanket}`" for blanket in BLANKET_ORDERS)
            raise Illegal(f"A plan ends one phase at a time, with {each}.", "K11")
        unit = battle.find(first.subject, side) if first.subject else None
        phase = commands.phase_of(first.step)
        idle = first.step in (HOLD, PASS) or phase is PhaseName.RALLYING
    done = own_turn and bool(unit and unit.done)
    if not phase:
        phase = battle.phase if own_turn else PhaseName.MOVEMENT
    elif own_turn and commands.fits(battle, phase) and not done:
        phase = battle.phase
    elif own_turn and phase is PhaseName.MOVEMENT and _reserves_to_come(battle, done):
        phase = PhaseName.RESERVES
    return Slot(
        battle.timetable.next(battle.now, side, phase, done), unit.id if unit else None, idle
    )


def skip_to(battle: Battle, side: Side, moment: Moment) -> Battle:
    battle = battle.copy()
    if moment > battle.now:
        charge_moves.run_all_in(battle)
        if (moment.turn, side) != (battle.turn, battle.to_act):
            turns.refresh(battle)
        battle.turn, battle.to_act = moment.turn, side
        turns.enter(battle, battle.timetable.read(moment)[1])
    battle.arrows = ()
    return battle


def foresee(battle: Battle, steps: list[Clause], order: str) -> Forecast[Battle]:
    given = previews.tried(battle, steps)
    cautions = list(previews.cautions(battle, given, steps))
    cautions += [
        f"{charge.charger} hits {charge.target} in the {charge.edge}"
        for charge in given.battle.charges[len(battle.charges) :]
        if charges.arrives(given.battle, charge)
    ]
    return Forecast(given.battle, order, tuple(cautions))


def _reserves_to_come(battle: Battle, done: bool) -> bool:
    """Whether a unit's next move is its reserve move."""
    return battle.phase is PhaseName.SHOOTING or (battle.phase is PhaseName.MOVEMENT and done)
