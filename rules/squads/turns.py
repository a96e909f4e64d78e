"""Whose decision it is, what an order does in each phase, and what follows by itself (Q18)."""

from collections.abc import Sequence

from rules.core.chance.events import Declared, PhaseBegan
from rules.core.game.alternation import whose_turn
from rules.core.game.answers import Decision, Moment
from rules.core.orders.order import Clause
from rules.core.orders.steps import Deploy, Step, Word
from rules.core.refusals import Illegal, OutOfTurn
from rules.core.sides import Side
from rules.core.table import maps
from rules.squads import hints, verbs, victory
from rules.squads.battle import ROUNDS, Battle, PhaseName, Referee
from rules.squads.phases import bid, deployment
from rules.squads.phases.activations import activation
from rules.squads.unit import Unit


def moment(turn: int, phase: PhaseName = PhaseName.ACTIVATIONS) -> Moment:
    return Moment(turn, list(PhaseName).index(phase), f"Round {turn}" if turn else phase.label)


def side_to_act(battle: Battle) -> Side | None:
    """None when the phase has run its course."""
    if battle.phase is PhaseName.DEPLOYMENT:
        return battle.placing.side(battle.unplaced)
    done = battle.phase is PhaseName.ACTIVATIONS and not any(map(battle.waiting, Side))
    return None if done else battle.to_act


def decision(battle: Battle) -> Decision | None:
    if battle.result:
        return None
    side = side_to_act(battle) or battle.to_act
    units: list[Unit] = []
    match battle.phase:
        case PhaseName.BID if battle.tied_bid:
            prompt, hint = "Say whether you go First or Second if you win the roll-off", hints.BID
        case PhaseName.BID:
            prompt, hint = "Choose to go First or Second", hints.BID
        case PhaseName.EDGE:
            prompt, hint = "Keep your edge of the table, or swap", hints.EDGE
        case PhaseName.DEPLOYMENT:
            prompt, hint, units = "Place a unit", hints.DEPLOY, battle.unplaced(side)
        case PhaseName.ACTIVATIONS:
            prompt, units = "Activate a unit", battle.waiting(side)
            done = len(battle.army(side)) - len(units)
            hint = hints.ACTIVATE[(done + 3 * (battle.turn - 1)) % len(hints.ACTIVATE)]
    when = moment(battle.turn, battle.phase)
    return Decision((side,), when, prompt, hint, tuple(unit.id for unit in units))


def late_order(battle: Battle, side: Side) -> str:
    usual = {
        PhaseName.BID: verbs.FIRST,
        PhaseName.EDGE: verbs.KEEP_EDGE,
        PhaseName.DEPLOYMENT: verbs.AUTO_DEPLOY,
    }
    return usual.get(battle.phase, verbs.PASS).word


def carry_out(referee: Referee, side: Side, commands: Sequence[Clause]) -> None:
    battle = referee.battle
    if side_to_act(battle) is not side or not battle.waiting(side):
        raise OutOfTurn("Every unit has had its turn.", "Q18")
    match battle.phase:
        case PhaseName.BID:
            bid.choose(referee, side, _is_former(commands, verbs.FIRST, verbs.SECOND))
        case PhaseName.EDGE:
            bid.pick_edge(referee, side, _is_former(commands, verbs.SWAP_EDGES, verbs.KEEP_EDGE))
        case PhaseName.DEPLOYMENT:
            _deploy(referee, side, commands)
        case PhaseName.ACTIVATIONS if commands == [Clause(None, verbs.PASS)]:
            battle.passed += (side,)
            referee.record(Declared(action="pass", text=f"{side.label} holds with all the rest."))
            _activate(referee, battle.waiting(side)[0], [])
        case PhaseName.ACTIVATIONS:
            _activate(referee, ready_unit(battle, side, commands), [c.step for c in commands])


def ready_unit(battle: Battle, side: Side, commands: Sequence[Clause]) -> Unit:
    unit = battle.own_unit(side, commands)
    if unit.activated:
        raise Illegal(f"{unit} has already acted in round {battle.turn}.", "Q18")
    return unit


def proceed(referee: Referee) -> bool:
    battle, side = referee.battle, side_to_act(referee.battle)
    match battle.phase:
        case PhaseName.EDGE if maps.is_symmetric(battle.table):
            referee.note("The table is the same from both edges, so there is none to pick.")
            bid.begin_deployment(battle)
        case PhaseName.DEPLOYMENT if not side:
            _begin_round(referee, battle.first)
        case PhaseName.DEPLOYMENT if side and side in battle.placing.automatic:
            deployment.deploy_next(referee, side)
        case PhaseName.ACTIVATIONS if not side:
            _end_round(referee)
        case PhaseName.ACTIVATIONS if side and side in battle.passed:
            _activate(referee, battle.waiting(side)[0], [])
        case _:
            return False
    return True


def hand_to(battle: Battle, side: Side) -> None:
    battle.to_act = whose_turn(side, battle.waiting) or side


def refresh(battle: Battle, turn: int) -> None:
    battle.turn, battle.phase, battle.passed, battle.ran_out = turn, PhaseName.ACTIVATIONS, (), None
    for unit in battle.units.values():
        unit.activated = False


def _is_former(commands: Sequence[Clause], one: Word, other: Word) -> bool:
    if commands not in ([Clause(None, one)], [Clause(None, other)]):
        raise Illegal(f"For now, say `{one.word}` or `{other.word}`.", "Q16")
    return list(commands) == [Clause(None, one)]


def _deploy(referee: Referee, side: Side, commands: Sequence[Clause]) -> None:
    battle = referee.battle
    match commands:
        case [Clause(None, verbs.AUTO_DEPLOY | verbs.PASS)]:
            battle.placing = battle.placing.left_to_the_bot(side)
            deployment.deploy_next(referee, side)
        case [Clause(_, Deploy(at, facing))]:
            unit = battle.own_unit(side, commands)
            deployment.deploy(referee, unit, deployment.place_at(battle, unit, at), facing)
        case _:
            middle = deployment.zone(battle.table, side).centre
            example = f"{battle.unplaced(side)[0].id} deploy {middle}"
            raise Illegal(f"Place one unit, as in `{example}`, or say `auto deploy`.", "Q16")


def _activate(referee: Referee, unit: Unit, given: Sequence[Step]) -> None:
    battle = referee.battle
    activation.perform(referee, unit, given)
    hand_to(battle, unit.side.enemy)
    finished = (side for side in (unit.side, unit.side.enemy) if not battle.waiting(side))
    battle.ran_out = battle.ran_out or next(finished, None)


def _begin_round(referee: Referee, opener: Side) -> None:
    battle = referee.battle
    refresh(battle, battle.turn + 1)
    hand_to(battle, opener)
    text = f"Round {battle.turn} of {ROUNDS}"
    referee.record(PhaseBegan(turn=battle.turn, phase=battle.phase, text=text))


def _end_round(referee: Referee) -> None:
    battle = referee.battle
    victory.score_round(referee)
    if battle.turn == ROUNDS:
        referee.end(victory.final_result(battle))
    else:
        _begin_round(referee, battle.ran_out or battle.to_act)
