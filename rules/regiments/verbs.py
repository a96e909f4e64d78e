"""Hands an order to the rules of the present phase, or says why this is not its moment."""

from collections.abc import Sequence

from rules.core.chance.events import Declared
from rules.core.orders import verbs
from rules.core.orders.order import Clause
from rules.core.orders.steps import Charge, Deploy, Shoot, Step, Use, Word
from rules.core.refusals import Illegal, Malformed, OutOfTurn
from rules.core.sides import Side
from rules.core.text.words import listing
from rules.regiments import turns
from rules.regiments.battle import Battle, PhaseName, Referee
from rules.regiments.mechanics import charges
from rules.regiments.phases.deployment import zones
from rules.regiments.phases.strategic.activation import MOVES, Activation
from rules.regiments.unit import Unit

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
    verbs.PASS,
    verbs.DEPLOY,
    verbs.AUTO_DEPLOY,
    verbs.READY,
)

PASS, HOLD, RALLY = Word("pass"), Word("hold"), Word("rally")


def carry_out(referee: Referee, side: Side, commands: Sequence[Clause]) -> None:
    battle = referee.battle
    if battle.phase is PhaseName.DEPLOYMENT:
        _deploy(referee, side, commands)
    elif battle.reacting:
        _react(referee, battle.units[battle.reacting], commands)
    elif battle.phase is PhaseName.CHARGE:
        _declare(referee, side, commands)
    else:
        _activate(referee, side, commands)


def _deploy(referee: Referee, side: Side, commands: Sequence[Clause]) -> None:
    for command in commands:
        if side in referee.battle.finished:
            raise Malformed("`ready` must be the last step.")
        match command.step:
            case Deploy(at, facing):
                zones.deploy(referee, referee.battle.own_unit(side, [command]), at, facing)
            case Word("auto deploy"):
                zones.auto_deploy(referee, side)
            case Word("ready"):
                zones.ready(referee, side)
            case _:
                raise OutOfTurn(
                    f"The armies are still deploying. Use `{side.unit_id(1)} deploy x,y` or "
                    "`auto deploy`, then `ready`.",
                    "G14",
                )


def _react(referee: Referee, unit: Unit, commands: Sequence[Clause]) -> None:
    battle = referee.battle
    charger = battle.units[battle.charges_on(unit)[0].charger]
    waiting = OutOfTurn(
        f"First, {unit} must answer the charge of {charger}: hold, flee or counter-charge.", "G20"
    )
    if len(commands) > 1 or battle.own_unit(unit.side, commands, default=unit) is not unit:
        raise waiting
    match commands[0].step:
        case Word("flee"):
            charges.flee(referee, unit)
        case Charge(target):
            if target and battle.find(target, charger.side) is not charger:
                raise Illegal(f"{unit.id} can only counter-charge {charger.id}.", "G23")
            charges.counter(referee, unit)
        case Word("hold" | "pass" as word):
            referee.record(Declared(action="hold", unit=unit.id, text=f"{unit} holds."))
            if word == "pass" and unit.side not in battle.finished:
                _pass_charges(referee, unit.side)
        case _:
            raise waiting
    battle.reacting = None


def _declare(referee: Referee, side: Side, commands: Sequence[Clause]) -> None:
    battle = referee.battle
    if side in battle.finished:
        raise OutOfTurn(f"{side.label} has passed for this Charge phase.", "G20")
    match [command.step for command in commands]:
        case [Word("pass")]:
            _pass_charges(referee, side)
        case [Charge(str(target))]:
            unit = battle.own_unit(side, commands)
            charges.declare(referee, unit, battle.find(target, side.enemy))
        case [Charge(None) | Word("flee")]:
            raise OutOfTurn("That answers a charge, and no charge is waiting for an answer.", "G20")
        case [Charge(), _, *_]:
            raise Illegal("A charge is a whole order: declare one, with no other steps.", "G20")
        case _:
            raise OutOfTurn(
                "This is the Charge phase: declare a charge, or `pass` to go on to moving and "
                "shooting.",
                "G20",
            )
    battle.to_act = side.enemy


def _pass_charges(referee: Referee, side: Side) -> None:
    referee.battle.finished += (side,)
    referee.record(Declared(action="pass", text=f"{side.label} declares no more charges."))


def _activate(referee: Referee, side: Side, commands: Sequence[Clause]) -> None:
    battle = referee.battle
    steps = [command.step for command in commands]
    if steps == [PASS]:
        units = turns.waiting(battle, side)
        holding = [unit.id for unit in units if not unit.fleeing]
        text = f"{side.label} passes" + (f", holding {listing(holding)}." if holding else ".")
        referee.record(Declared(action="pass", text=text))
        for unit in units:
            turns.stand_down(referee, unit)
    else:
        _require_strategic(battle, side, commands)
        _order_unit(referee, battle.own_unit(side, commands), steps)
    battle.to_act = side.enemy
    turns.take_stock(referee)


def _order_unit(referee: Referee, unit: Unit, steps: Sequence[Step]) -> None:
    if unit.activated:
        others = listing((other.id for other in turns.waiting(referee.battle, unit.side)), "or")
        raise Illegal(f"{unit.id} has been activated this turn. Choose {others}.", "G27")
    if unit.fleeing:
        if steps not in ([RALLY], [HOLD]):
            raise Illegal(f"{unit.id} is fleeing, and can only `rally`.", "G29")
        turns.stand_down(referee, unit)
    elif RALLY in steps:
        raise Illegal(f"{unit.id} is not fleeing, so it has no need to rally.", "G29")
    else:
        activation = Activation(referee, unit)
        activation.follow(steps)
        activation.complete()


def _require_strategic(battle: Battle, side: Side, commands: Sequence[Clause]) -> None:
    for command in commands:
        match command.step:
            case Charge(str(target)):
                raise OutOfTurn(_too_late_to_charge(battle, side, command, target), "G20")
            case Charge() | Word("flee"):
                raise OutOfTurn("That answers a charge, and this is the Strategic phase.", "G20")
            case Word("pass"):
                raise Malformed("`pass` is a whole order: give it on its own.")
            case Shoot() | Use() | Word("hold" | "rally"):
                pass
            case step if not isinstance(step, MOVES):
                raise OutOfTurn("Deployment is over.", "G14")


def _too_late_to_charge(battle: Battle, side: Side, command: Clause, target: str) -> str:
    """A Charge phase with no legal charge is skipped, so say what is wrong with this one."""
    text = "Charges are declared in the Charge phase, at the start of each turn after the first."
    try:
        charges.measure(battle, battle.own_unit(side, [command]), battle.find(target, side.enemy))
    except Illegal as why:
        return f"{text} As things stand, {why.message}"
    return text
