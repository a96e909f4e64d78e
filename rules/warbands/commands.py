"""Turns an order into a checked act, and carries it out. The dice come last."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.chance.events import Declared
from rules.core.orders.order import Clause
from rules.core.orders.steps import Advance, Charge, Deploy, GoTo, Place, Shoot, Step, Use
from rules.core.refusals import Illegal, Malformed, OutOfTurn
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.text import names
from rules.warbands import (
    charges,
    deployment,
    fights,
    ground,
    magic,
    movement,
    shooting,
    turns,
    verbs,
    victory,
)
from rules.warbands.battle import SETUP, TURN, Battle, PhaseName, Referee
from rules.warbands.charges import ChargeAttempt
from rules.warbands.fights import Aim
from rules.warbands.magic import Casting, Spell
from rules.warbands.movement import Move
from rules.warbands.shooting import Volley
from rules.warbands.unit import Unit

_EXPECTED = {
    PhaseName.GENERALS: "Name your general first, as in `general {unit}`, or use `auto deploy`.",
    PhaseName.EDGES: "Pick an edge first: `keep edge` or `swap edges`.",
    PhaseName.DEPLOYMENT: "Place a unit, as in `{unit} deploy 20,{y}`, or use `auto deploy`.",
    PhaseName.FIRST_TURN: "Choose the order of play first: `go first` or `go second`.",
}


@dataclass(frozen=True, slots=True)
class Hold:
    """Some units do nothing more in this phase."""

    units: Sequence[Unit]
    text: str

    def declare(self, referee: Referee) -> None:
        for unit in self.units:
            unit.acted = True
        referee.record(Declared(action="hold", text=self.text))


Act = Move | Casting | Volley | ChargeAttempt | Aim | Hold


def carry_out(referee: Referee, side: Side, commands: Sequence[Clause]) -> None:
    act = declare(referee, side, commands)
    if isinstance(act, Casting | Volley | ChargeAttempt):
        act.roll(referee)
        victory.end_if_wiped_out(referee)


def declare(referee: Referee, side: Side, commands: Sequence[Clause]) -> Act | None:
    """All of an order that needs no dice. One before the first turn has no act."""
    battle, command = referee.battle, only(commands)
    _require_phase(battle, side, command.step)
    if battle.phase in SETUP:
        _set_up(referee, side, command)
        return None
    act: Act
    if command.step == verbs.PASS:
        act = Hold(turns.waiting(battle, side), f"{side.label} ends the {battle.phase.label}.")
    else:
        unit = battle.own_unit(side, commands)
        if unit.acted:
            raise Illegal(f"{unit} has had its order in this {battle.phase.label}.", "W18")
        act, unit.acted = prepare(battle, unit, command.step), True
    act.declare(referee)
    return act


def only(commands: Sequence[Clause]) -> Clause:
    if len(commands) > 1:
        raise Illegal("An order is one step for one unit. For several at once, use `/plan`.", "W18")
    return commands[0]


def prepare(battle: Battle, unit: Unit, step: Step) -> Act:
    enemy = unit.side.enemy
    match step:
        case Use(name, target):
            spell = Spell(names.find(name, {each.value: each.value for each in Spell}, "spell"))
            if spell is Spell.BOLT and not target:
                raise Malformed(f"Say at whom, as in `{unit.id} cast Bolt on {enemy.unit_id(1)}`.")
            prefer = enemy if spell is Spell.BOLT else unit.side
            on = battle.find(target, prefer) if target else unit
            return magic.prepare(battle, unit, spell, on)
        case Shoot(target):
            return shooting.aim(battle, unit, battle.find(target, enemy))
        case Charge(str(target)):
            return charges.prepare(battle, unit, battle.find(target, enemy))
        case verbs.Fight(target):
            return fights.aim(battle, unit, battle.find(target, enemy))
    return _move(battle, unit, step) or Hold([unit], f"{unit} holds.")


def _move(battle: Battle, unit: Unit, step: Step) -> Move | None:
    match step:
        case GoTo(place):
            return movement.go_to(battle, unit, _point(battle, unit, place))
        case Advance(distance):
            return movement.advance(battle, unit, distance)
        case verbs.Retreat(place):
            back = movement.way_back(battle, unit)
            return movement.go_to(battle, unit, _point(battle, unit, place) if place else back)
        case verbs.Climb(name):
            return movement.climb(battle, unit, battle.find(name, unit.side))
    return None


def _point(battle: Battle, unit: Unit, place: Place) -> Point:
    if isinstance(place, Point):
        return place
    return unit.bases.nearest_of(battle.find(place, unit.side.enemy).bases)


def _require_phase(battle: Battle, side: Side, step: Step) -> None:
    now, due = battle.phase, verbs.phase_of(step)
    if due in (None, now) or (now is PhaseName.GENERALS and step == verbs.AUTO_DEPLOY):
        return
    if now in SETUP:
        raise OutOfTurn(_expected(battle, side), "W17")
    if due not in TURN:
        raise OutOfTurn("The battle has begun, so it is too late for that.", "W17")
    if TURN.index(due) < TURN.index(now):
        raise OutOfTurn(f"It is the {now.label}, and your {due.label} is over.", "W18")
    later = f"That is for the {due.label}: `pass` to go on, or put it in a `/plan`."
    raise OutOfTurn(f"It is the {now.label}. {later}", "W18")


def _expected(battle: Battle, side: Side) -> str:
    y = f"{ground.zone(battle.table, side).centre.y:g}"
    return _EXPECTED[battle.phase].format(unit=side.unit_id(1), y=y)


def _set_up(referee: Referee, side: Side, command: Clause) -> None:
    """Here, `pass` and `hold` take the usual choice."""
    battle, step = referee.battle, command.step
    if battle.phase is PhaseName.GENERALS:
        _name_general(referee, side, command)
    elif battle.phase is PhaseName.EDGES:
        deployment.choose_edge(referee, side, swap=step == verbs.SWAP_EDGES)
    elif battle.phase is PhaseName.FIRST_TURN:
        first = side.enemy if step == verbs.GO_SECOND else side
        text = f"{first.label} takes the first turn of every round."
        referee.record(Declared(action="first turn", text=text))
        battle.first, battle.to_act, battle.turn, battle.phase = first, first, 1, TURN[0]
        turns.announce(referee)
    elif step in (verbs.AUTO_DEPLOY, verbs.PASS):
        deployment.leave_to_the_bot(referee, side)
    else:
        unit = battle.own_unit(side, [command])
        at = step.at if isinstance(step, Deploy) else deployment.post(battle, unit)
        deployment.deploy(referee, unit, at)


def _name_general(referee: Referee, side: Side, command: Clause) -> None:
    step, general = command.step, None
    if isinstance(step, verbs.General) and (name := step.unit or command.subject):
        general = referee.battle.own_unit(side, [Clause(name, step)])
    elif step == verbs.HOLD:
        raise OutOfTurn(_expected(referee.battle, side), "W5")
    deployment.nominate(referee, side, general)
    if step == verbs.AUTO_DEPLOY:
        deployment.leave_to_the_bot(referee, side)
