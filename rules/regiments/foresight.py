"""Looking ahead without dice, for previews, plans and the computer."""

from collections.abc import Iterator, Sequence

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Moment, Slot
from rules.core.game.old_ruleset import Forecast
from rules.core.orders import grammar
from rules.core.orders.order import Clause
from rules.core.orders.steps import Charge, Step, Word
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import HAIR, Edge
from rules.regiments import turns, verbs
from rules.regiments.battle import TURNS, Battle, DeclaredCharge, PhaseName, Referee
from rules.regiments.mechanics import charge_moves, charges, shooting
from rules.regiments.mechanics.after_charges import Aftermath
from rules.regiments.mechanics.effects import Trait
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.unit import Unit

BLANKET_ORDERS = {"the rest hold": PhaseName.STRATEGIC, "no charges": PhaseName.CHARGE}
"""Each is a `pass` in one phase."""

_IDLE = (Word("hold"), Word("rally"))
_UNUSED_DICE = LooseDice(0)


def rehearse(battle: Battle, unit: Unit, steps: str | Sequence[Step]) -> Activation:
    """An activation tried out on a copy of the battle, up to its dice."""
    if isinstance(steps, str):
        steps = [each.step for each in grammar.parse(steps, verbs.VERBS)] if steps else []
    trial = battle.copy()
    activation = Activation(Referee(trial, _UNUSED_DICE), trial.units[unit.id])
    activation.follow(steps)
    return activation


def read(
    battle: Battle, side: Side, order: str | Sequence[Clause]
) -> tuple[Unit | None, list[Step]]:
    """An order's unit, if it names one, and its steps."""
    parsed = grammar.parse(order, verbs.VERBS) if isinstance(order, str) else order
    unit = battle.find(parsed[0].subject, side) if parsed[0].subject else None
    return unit, [command.step for command in parsed]


def threats(battle: Battle, unit: Unit) -> list[DeclaredCharge]:
    """The charges that could be made on a unit if nothing else moved."""
    found = []
    for enemy in battle.army(unit.side.enemy):
        if can_charge(battle, enemy) and enemy.block.within(enemy.move + HAIR, unit.block):
            found.append(if_legal(charges.measure, battle, enemy, unit))
    return [charge for charge in found if charge]


def can_charge(battle: Battle, unit: Unit) -> bool:
    barred = battle.engaged(unit) or unit.fleeing or unit.body.has(Trait.NO_CHARGING)
    return unit.deployed and bool(unit.move) and not barred


def schedule(battle: Battle, side: Side, order: str) -> Slot:
    if battle.result or battle.phase is PhaseName.DEPLOYMENT:
        raise Illegal("Orders can be planned once the armies are revealed, until the battle ends.")
    unit, steps = (None, []) if order in BLANKET_ORDERS else read(battle, side, order)
    if any(isinstance(step, Charge) for step in steps):
        phase = PhaseName.CHARGE
    else:
        phase = PhaseName.STRATEGIC if unit else BLANKET_ORDERS.get(order, battle.phase)

    if phase is PhaseName.CHARGE:
        too_late = battle.phase is not PhaseName.CHARGE or side in battle.finished
    else:
        too_late = unit.activated if unit else not turns.waiting(battle, side)
    if battle.turn + too_late > TURNS:
        raise Illegal(f"That would be in turn {TURNS + 1}, and a battle has {TURNS}.", "G17")
    idle = not unit or all(step in _IDLE for step in steps)
    return Slot(turns.moment(battle.turn + too_late, phase), unit.id if unit else None, idle)


def skip_to(battle: Battle, side: Side, moment: Moment) -> Battle:
    battle, phase = battle.copy(), list(PhaseName)[moment.phase]
    if moment > turns.moment(battle.turn, battle.phase):
        charge_moves.resolve(Referee(battle, _UNUSED_DICE))
        if phase is PhaseName.STRATEGIC:
            turns.end_spells(battle)
        if moment.turn > battle.turn:
            turns.refresh(battle)
        battle.turn, battle.phase, battle.finished = moment.turn, phase, ()
    battle.to_act, battle.reacting, battle.arrows = side, None, ()
    return battle


def checked(battle: Battle, side: Side, parsed: Sequence[Clause]) -> Referee:
    """The real thing, on a copy and with other dice, is the surest check of an order."""
    referee = Referee(battle.copy(), LooseDice(0))
    verbs.carry_out(referee, side, parsed)
    return referee


def foresee(battle: Battle, side: Side, order: str) -> Forecast[Battle]:
    order = "pass" if order in BLANKET_ORDERS else order
    parsed = grammar.parse(order, verbs.VERBS)
    referee = checked(battle, side, parsed)
    unit, steps = read(battle, side, parsed)
    if battle.reacting:
        fatal = fatal_cautions(Aftermath(referee.battle), side, battle.units[battle.reacting])
        return Forecast(referee.battle, order, tuple(fatal))
    if battle.phase is PhaseName.CHARGE:
        return Forecast(referee.battle, order, tuple(_charge_cautions(referee.battle, side, unit)))
    if not unit or unit.fleeing:
        after = battle.copy()
        idle = [after.units[unit.id]] if unit else turns.waiting(after, side)
        cautions = [caution for each in idle for caution in _holding_cautions(after, each)]
    else:
        activation = rehearse(battle, unit, steps)
        after, idle = activation.battle, [activation.unit]
        cautions = list(_activation_cautions(activation))
    for each in idle:
        each.activated = True
    return Forecast(after, order, tuple(cautions))


def fatal_cautions(after: Aftermath, side: Side, *units: Unit) -> Iterator[str]:
    """Which of some units the declared charges would destroy, and whether they end the battle."""
    for unit in units:
        if after.destroys(unit):
            how = "flee off the table" if after.ran(unit) else "be caught"
            yield f"{unit.id} would {how}, and be destroyed"
    if after.defeats(side):
        yield f"{side.label} would have no unit left that is not fleeing, and would lose the battle"


def _charge_cautions(battle: Battle, side: Side, unit: Unit | None) -> Iterator[str]:
    if not unit:
        for each in battle.army(side):
            yield from (
                f"{c.charger} could charge {c.target}" for c in charges.possible(battle, each)
            )
    elif charge := battle.charge_by(unit):
        yield f"{unit.id} hits {charge.target} in the {charge.edge}"
        yield from _weakness(unit)


def _activation_cautions(activation: Activation) -> Iterator[str]:
    unit = activation.unit
    yield from (f"{unit.id} is stopped by {each}" for each in activation.march.stoppers)
    yield from _exposure(activation.battle, unit)
    yield from _weakness(unit)


def _holding_cautions(battle: Battle, unit: Unit) -> Iterator[str]:
    if not unit.fleeing and shooting.targets(battle, unit):
        yield f"{unit.id} has a shot"
    yield from _exposure(battle, unit)


def _exposure(battle: Battle, unit: Unit) -> Iterator[str]:
    """Only for a unit that could do something about it."""
    if not (battle.engaged(unit) or unit.fleeing or unit.winded or battle.turn == TURNS):
        for charge in threats(battle, unit):
            if charge.edge is not Edge.FRONT:
                yield f"{charge.charger} could charge {unit.id} in the {charge.edge}"


def _weakness(unit: Unit) -> Iterator[str]:
    if unit.models < unit.sheet.models / 2:
        yield f"{unit.id} is below half strength"
