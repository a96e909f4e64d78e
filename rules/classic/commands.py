"""Hands an order to the rules of the present phase, or says why this is not its moment."""

from collections.abc import Sequence
from itertools import groupby

from rules.classic import turns
from rules.classic.battle import Battle, PhaseName, Referee
from rules.classic.mechanics import charges, missiles
from rules.classic.mechanics.move_order import Move, heading
from rules.classic.mechanics.strikes import Strike
from rules.classic.phases import deployment, rallying
from rules.classic.phases.rallying import Attempt
from rules.classic.unit import Unit
from rules.classic.verbs import ALL_ADVANCE, END_TURN, HOLD, MOVES, PASS, Rally, Reserve
from rules.core.chance.events import Declared
from rules.core.orders.order import Clause
from rules.core.orders.steps import Advance, Charge, Deploy, Shoot, Step, Word
from rules.core.refusals import Illegal, Malformed, OutOfTurn
from rules.core.table.geometry import HAIR
from rules.core.text.words import listing

_FOR_THE_ARMY = (PASS, END_TURN, ALL_ADVANCE)
_PASSES = {
    PhaseName.CHARGE: "declares no more charges",
    PhaseName.SHOOTING: "shoots no more",
    PhaseName.RALLYING: "calls on the rest to rally",
}


def carry_out(referee: Referee, commands: Sequence[Clause]) -> None:
    if referee.battle.phase is PhaseName.ROLL_OFF:
        require_roll_off(commands)
        deployment.roll_for_first(referee)
        return
    for roll in Orders(referee, commands).rolls:
        if isinstance(roll, Strike):
            missiles.loose(referee, roll)
        else:
            rallying.attempt(referee, roll)


def require_roll_off(commands: Sequence[Clause]) -> None:
    if [command.step for command in commands] != [Word("roll off")]:
        raise OutOfTurn("First the armies roll off to see who deploys first: `roll off`.", "K10")


class Orders:
    """Orders to any number of units, carried out as far as their dice."""

    def __init__(self, referee: Referee, commands: Sequence[Clause]) -> None:
        self.referee, self.battle = referee, referee.battle
        self.side = self.battle.to_act
        self.units: list[Unit] = []
        self.moves: list[Move] = []
        self.rolls: list[Strike | Attempt] = []
        self.whole_army = any(command.step in _FOR_THE_ARMY for command in commands)
        if self.battle.phase is PhaseName.DEPLOYMENT:
            for command in commands:
                self._deploy(command)
            return
        if any(command.step in (PASS, END_TURN) for command in commands[:-1]):
            raise Malformed("`pass` and `end turn` must be the last step of an order.")
        if commands[0].step in _FOR_THE_ARMY and commands[0].subject:
            raise Malformed("That order is for your whole army, and takes no unit.")
        for unit, group in groupby(commands, self._unit_of):
            steps = [command.step for command in group]
            if unit:
                self._order(unit, steps)
            else:
                for step in steps:
                    self._order_army(step)

    def _unit_of(self, command: Clause) -> Unit | None:
        if command.step in _FOR_THE_ARMY:
            return None
        if phase_of(command.step) is None and command.step != HOLD:
            raise OutOfTurn("Deployment is over.", "K10")
        return self.battle.own_unit(self.side, [command])

    def _deploy(self, command: Clause) -> None:
        if self.battle.resting:
            raise Malformed("`ready` must be the last step.")
        match command.step:
            case Deploy(at, facing):
                self.units.append(self.battle.own_unit(self.side, [command]))
                deployment.deploy(self.referee, self.units[-1], at, facing)
            case Word("swap edges"):
                deployment.swap_edges(self.referee)
            case Word("auto deploy"):
                deployment.auto_deploy(self.referee, self.side)
            case Word("ready"):
                deployment.ready(self.referee, self.side)
            case _:
                raise OutOfTurn(
                    f"The armies are still deploying. Use `{self.side.unit_id(1)} deploy x,y` or "
                    "`auto deploy`, then `ready`.",
                    "K10",
                )

    def _order_army(self, step: Step) -> None:
        battle = self.battle
        if step == ALL_ADVANCE:
            self._require_phase(Advance(0))
            if not (units := turns.waiting(battle)):
                raise Illegal("No unit is left to move in this phase.", "K12")
            for unit in _leaders_first(units):
                self._move(unit, [Advance(Move(battle, unit).march.reach())])
            return
        what = _PASSES.get(battle.phase, "holds the rest")
        text = f"{self.side.label} {'ends the turn' if step == END_TURN else what}."
        self.referee.record(Declared(action="pass", text=text))
        battle.may_charge, battle.resting = False, step == END_TURN
        for unit in turns.waiting(battle):
            if battle.phase is PhaseName.RALLYING:
                self.rolls.append(rallying.plan(battle, unit))
            unit.done = True

    def _order(self, unit: Unit, steps: Sequence[Step]) -> None:
        battle = self.battle
        steps = [step for step in steps if step != HOLD]
        for step in steps:
            self._require_phase(step)
        if unit.done:
            others = listing((other.id for other in turns.waiting(battle)), "or")
            advice = f"Choose {others}, or `pass`." if others else "`pass` to go on."
            raise Illegal(f"{unit.id} has had its order in this phase. {advice}", "K11")
        self.units.append(unit)
        match steps:
            case [] if battle.phase is not PhaseName.RALLYING:
                self.referee.record(Declared(action="hold", unit=unit.id, text=f"{unit} holds."))
            case [Charge(str(target))]:
                charges.declare(self.referee, unit, battle.find(target, self.side.enemy))
                battle.may_charge = battle.phase is PhaseName.MOVEMENT
            case [Shoot(target)]:
                shot = missiles.aim(battle, unit, battle.find(target, self.side.enemy))
                missiles.take_aim(self.referee, shot)
                self.rolls.append(shot)
            case []:  # A router gains nothing by not trying.
                self.rolls.append(rallying.plan(battle, unit))
            case [Rally(aim, width)]:
                facing = None if aim is None else heading(battle, unit, aim, unit.block.centre)
                self.rolls.append(rallying.plan(battle, unit, facing, width))
            case _ if all(isinstance(step, MOVES) for step in steps):
                self._move(unit, [s.step if isinstance(s, Reserve) else s for s in steps])
            case _:
                raise Illegal(f"That is more than {unit.id} can do in one phase.", "K11")
        unit.done = True

    def _move(self, unit: Unit, steps: Sequence[Step]) -> None:
        if self.battle.charges:
            raise Illegal("Give the charges on their own, and then the other moves.", "K11")
        self.moves.append(Move(self.battle, unit, steps))
        self.moves[-1].make(self.referee)
        self.battle.may_charge = False

    def _require_phase(self, step: Step) -> None:
        battle, wanted = self.battle, phase_of(step)
        assert wanted
        if not fits(battle, wanted):
            late = list(PhaseName).index(wanted) < list(PhaseName).index(battle.phase)
            advice = "which is over for this turn" if late else "so `pass` when you are done here"
            raise OutOfTurn(
                f"This is the {battle.phase.capitalize()} phase. That order is for the "
                f"{wanted.capitalize()} phase, {advice}.",
                "K11",
            )


def phase_of(step: Step) -> PhaseName | None:
    """The first phase of a turn in which a step can be taken."""
    match step:
        case Charge():
            return PhaseName.CHARGE
        case Shoot():
            return PhaseName.SHOOTING
        case Rally():
            return PhaseName.RALLYING
        case Reserve():
            return PhaseName.RESERVES
    return PhaseName.MOVEMENT if isinstance(step, MOVES) or step == ALL_ADVANCE else None


def fits(battle: Battle, phase: PhaseName) -> bool:
    """Whether a step of that phase can be taken now."""
    if phase is PhaseName.CHARGE and battle.phase is PhaseName.MOVEMENT:
        return battle.may_charge  # The Charge phase is skipped if no charge would arrive.
    return phase is battle.phase or (phase, battle.phase) == (
        PhaseName.MOVEMENT,
        PhaseName.RESERVES,
    )


def _leaders_first(units: Sequence[Unit]) -> list[Unit]:
    """So that those in front make room for those behind."""

    def ahead_of(unit: Unit) -> int:
        return sum(unit.block.locate(other.block.centre)[1] > HAIR for other in units)

    return sorted(units, key=ahead_of)
