"""The sides activate a unit each in turn, until every unit has been activated (G27, G29)."""

from collections.abc import Sequence

from rules.core.chance.events import Declared
from rules.core.game.answers import Action, DryRun, Option
from rules.core.game.phase import Phase
from rules.core.orders import verbs
from rules.core.orders.order import THE_REST_HOLD, Clause, Order
from rules.core.orders.steps import HOLD, PASS, RALLY, Charge, Deploy, Word
from rules.core.refusals import Illegal, Malformed, OutOfTurn
from rules.core.sides import Side
from rules.core.text.words import listing
from rules.regiments import victory
from rules.regiments.battle import Battle, PhaseName, Referee
from rules.regiments.mechanics import abilities, charges, discipline, flight, shooting
from rules.regiments.mechanics.movement import Mover
from rules.regiments.phases.strategic import dry_run, options
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.unit import Unit

HINTS = (
    "You take turns, one unit at a time. Pick a unit below, pick a number, and Confirm.",
    "Units go straight ahead, and turning costs Move. Keep your fronts toward the enemy.",
    "You can only charge at the start of a turn. End this one within your Move of the target.",
    "Shooters can move and shoot in one order: pick a move, then choose from “And then…”.",
    "A preview warns you of every enemy that could charge your unit where it ends.",
    "`/unit` shows a unit's stats, and `/rules` explains any word.",
)


class StrategicPhase(Phase[Battle]):
    name = PhaseName.STRATEGIC
    verbs = (
        verbs.ADVANCE,
        verbs.LEFT,
        verbs.RIGHT,
        verbs.FACE,
        verbs.TO,
        verbs.TOWARD,
        verbs.SHOOT,
        verbs.USE,
        verbs.RALLY,
    )
    blanket = THE_REST_HOLD

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return not unit.activated

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        if unit.activated or unit.fleeing:
            return action is Action.RALLY and not unit.activated
        match action:
            case Action.MOVE:
                return battle.free_to_move(unit)
            case Action.SHOOT:
                return bool(shooting.targets(battle, unit))
            case Action.ABILITY:
                return any(each.is_useful for each in abilities.possible(battle, unit.fighters))
        return action is Action.HOLD

    def has_acted(self, battle: Battle, side: Side, unit: Unit | None) -> bool:
        return unit.activated if unit else not battle.unactivated(side)

    def ask(self, battle: Battle, units: Sequence[str]) -> str:
        return f"activate {listing(units, 'or')}."

    def advice(self, battle: Battle, units: Sequence[str]) -> str:
        return HINTS[(len(battle.army(battle.to_act)) - len(units)) % len(HINTS)]

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        return [options.passing(battle, side)]

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        if unit.activated:
            return []
        if unit.fleeing:
            return [options.rallying(battle, unit)]
        hold = Option(Action.HOLD, Order.to(unit.id, HOLD), "Hold")
        return [*options.following(battle, unit, ()), hold]

    def next_steps(self, battle: Battle, unit: Unit, after: Order) -> list[Option]:
        return (
            [] if unit.activated or unit.fleeing else options.following(battle, unit, after.steps)
        )

    def pace(self, battle: Battle, unit: Unit) -> float:
        return Mover(battle, unit).reach()

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        if order.steps == (PASS,):
            _pass(referee, side)
        elif (unit := _unit_to_activate(referee.battle, side, order)).fleeing:
            discipline.rally(referee, unit)
        else:
            Activation(referee, unit, order.steps).complete()
        _hand_over(referee)

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        if order.steps == (PASS,):
            return dry_run.of_pass(battle, side)
        if (unit := _unit_to_activate(battle, side, order)).fleeing:
            return dry_run.of_rally(battle, unit)
        return dry_run.of_activation(battle, unit, order.steps)

    def begin(self, battle: Battle) -> None:
        battle.end_spells()
        battle.to_act = battle.opener

    def proceed(self, referee: Referee) -> bool:
        """Act for a side whose units have no choice, or skip a side that has none left."""
        battle, choices = referee.battle, (Action.MOVE, Action.ABILITY, Action.SHOOT)
        units = battle.unactivated(battle.to_act)
        if self.is_over(battle) or any(self.can(battle, u, a) for u in units for a in choices):
            return False
        if units:
            _hold_or_rally(referee, units[0])
        _hand_over(referee)
        return True

    def is_over(self, battle: Battle) -> bool:
        return not any(map(battle.unactivated, Side))

    def finish(self, referee: Referee) -> None:
        flight.run_for_the_edge(referee)
        _hand_over(referee)


def _hand_over(referee: Referee) -> None:
    referee.battle.to_act = referee.battle.to_act.enemy
    victory.take_stock(referee)


def _pass(referee: Referee, side: Side) -> None:
    units = referee.battle.unactivated(side)
    holding = listing(unit.id for unit in units if not unit.fleeing)
    text = f"{side.label} passes" + (f", holding {holding}." if holding else ".")
    referee.record(Declared(action="pass", text=text))
    for unit in units:
        _hold_or_rally(referee, unit)


def _hold_or_rally(referee: Referee, unit: Unit) -> None:
    if unit.fleeing:
        discipline.rally(referee, unit)
    unit.activated = True


def _unit_to_activate(battle: Battle, side: Side, order: Order) -> Unit:
    """Find an order's unit, and refuse steps that do not suit that unit or this phase."""
    for clause in order:
        _require_due(battle, side, clause)
    unit = battle.own_unit(side, order)
    if unit.activated:
        others = listing((other.id for other in battle.unactivated(side)), "or")
        raise Illegal(f"{unit.id} has been activated this turn. Choose {others}.", "G27")
    if unit.fleeing and order.steps not in ((RALLY,), (HOLD,)):
        raise Illegal(f"{unit.id} is fleeing, and can only `rally`.", "G29")
    if not unit.fleeing and RALLY in order.steps:
        raise Illegal(f"{unit.id} is not fleeing, so it has no need to rally.", "G29")
    return unit


def _require_due(battle: Battle, side: Side, clause: Clause) -> None:
    match clause.step:
        case Charge(str(target)):
            raise OutOfTurn(_too_late_to_charge(battle, side, clause, target), "G20")
        case Charge() | Word("flee"):
            raise OutOfTurn("That answers a charge, and this is the Strategic phase.", "G20")
        case Word("pass"):
            raise Malformed("`pass` is a whole order: give it on its own.")
        case Deploy() | Word("auto deploy" | "ready"):
            raise OutOfTurn("Deployment is over.", "G14")


def _too_late_to_charge(battle: Battle, side: Side, clause: Clause, target: str) -> str:
    """Say what is wrong with this charge too, since a phase with no legal one is skipped."""
    text = "Charges are declared in the Charge phase, at the start of each turn after the first."
    try:
        charges.measure(battle, battle.own_unit(side, [clause]), battle.find(target, side.enemy))
    except Illegal as why:
        return f"{text} As things stand, {why.message}"
    return text
