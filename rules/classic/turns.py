"""The sequence of play: who must decide, and the steps where nobody has a choice (K11)."""

from rules.classic import (
    charge_moves,
    charges,
    combat,
    movement,
    rallying,
    routs,
    shooting,
    victory,
)
from rules.classic.battle import TURN_PHASES, TURNS, Battle, Phase, Referee
from rules.classic.unit import Unit
from rules.core.answers import Action, Decision
from rules.core.events import PhaseBegan
from rules.core.refusals import if_legal
from rules.core.words import listing

ACTIONS = {
    Phase.DEPLOYMENT: Action.DEPLOY,
    Phase.CHARGE: Action.CHARGE,
    Phase.MOVEMENT: Action.MOVE,
    Phase.SHOOTING: Action.SHOOT,
    Phase.RESERVES: Action.MOVE,
    Phase.RALLYING: Action.RALLY,
}
_PROMPTS = {
    Phase.ROLL_OFF: "roll off for the first turn.",
    Phase.DEPLOYMENT: "deploy, then say ready.",
    Phase.CHARGE: "declare charges with {}, or pass.",
    Phase.MOVEMENT: "move {}, or pass.",
    Phase.SHOOTING: "shoot with {}, or pass.",
    Phase.COMBAT: "the fights are next.",
    Phase.RESERVES: "move {} again, or pass.",
    Phase.RALLYING: "rally {}.",
}
_HINTS = {
    Phase.ROLL_OFF: "Press Orders, then Roll off. The winner deploys first and moves first.",
    Phase.DEPLOYMENT: "Press Orders, then Auto deploy, then Ready. Or place each unit.",
    Phase.CHARGE: "Charges come before all other moves. Orders shows the odds of each.",
    Phase.MOVEMENT: "Your whole army moves now. A pivot costs half the Move, so go straight.",
    Phase.SHOOTING: "Only the front rank shoots. Slay a quarter of a unit, and it may rout.",
    Phase.RESERVES: "Units that are clear of the enemy move a second time. Mind the enemy's reach.",
    Phase.RALLYING: "A unit that rallies takes any facing and frontage. Passing still tries.",
}


def decision(battle: Battle) -> Decision | None:
    if battle.result:
        return None
    ids = tuple(unit.id for unit in waiting(battle))
    prompt = _PROMPTS[battle.phase].format(listing(ids) or "no unit")
    return Decision((battle.to_act,), battle.now, prompt, _HINTS.get(battle.phase, ""), ids)


def waiting(battle: Battle) -> list[Unit]:
    """The units that could be given an order in this phase."""
    return [unit for unit in battle.army(battle.to_act) if may_act(battle, unit)]


def may_act(battle: Battle, unit: Unit) -> bool:
    if battle.result or battle.resting or unit.done or unit.side is not battle.to_act:
        return False
    match battle.phase:
        case Phase.CHARGE:
            return any(charges.reaching(battle, unit, enemy) for enemy in battle.enemies(unit))
        case Phase.MOVEMENT | Phase.RESERVES:
            return if_legal(movement.begin, battle, unit) is not None
        case Phase.SHOOTING:
            return shooting.has_a_shot(battle, unit)
        case Phase.RALLYING:
            return rallying.may_try(battle, unit)
    return battle.phase is Phase.DEPLOYMENT


def late_order(battle: Battle) -> str:
    if battle.phase is Phase.DEPLOYMENT:
        placed = all(unit.deployed for unit in battle.army(battle.to_act))
        return "ready" if placed else "auto deploy; ready"
    return "roll off" if battle.phase is Phase.ROLL_OFF else "end turn"


def proceed(referee: Referee) -> bool:
    """Take one step that needs no decision. False if there is none to take."""
    battle = referee.battle
    if result := victory.if_wiped_out(battle):
        referee.end(result)
    elif battle.phase is Phase.MOVEMENT and battle.charges:
        charge_moves.resolve(referee)
    elif battle.phase is Phase.ROLL_OFF or waiting(battle):
        return False
    elif battle.phase is Phase.DEPLOYMENT and battle.to_act is battle.first:
        battle.to_act, battle.resting = battle.first.enemy, False
    else:
        _finish_phase(referee)
        if not victory.if_wiped_out(battle):
            _next_phase(referee)
    return True


def enter(battle: Battle, phase: Phase) -> None:
    """Begin a phase of the side to act."""
    battle.phase = phase
    for unit in battle.units.values():
        unit.done = False
        until = unit.unformed_until
        if until and battle.timetable.moment(until, unit.side, Phase.MOVEMENT) < battle.now:
            unit.unformed_until = None


def next_turn(battle: Battle) -> None:
    battle.to_act = battle.to_act.enemy
    battle.turn += battle.to_act is battle.first
    refresh(battle)
    enter(battle, Phase.CHARGE)


def refresh(battle: Battle) -> None:
    """Forget all that lasts for one player's turn."""
    battle.may_charge, battle.resting = True, False
    for unit in battle.units.values():
        unit.refresh()


def _finish_phase(referee: Referee) -> None:
    battle = referee.battle
    match battle.phase:
        case Phase.CHARGE:
            charge_moves.resolve(referee)
            routs.run_for_the_edge(referee)
        case Phase.SHOOTING:
            for unit in battle.army(battle.to_act.enemy):
                routs.weather_fire(referee, unit)
        case Phase.COMBAT:
            combat.fight_all(referee)
        case Phase.RALLYING:
            rallying.rally_the_rest(referee)


def _next_phase(referee: Referee) -> None:
    battle = referee.battle
    if battle.phase in TURN_PHASES[:-1]:
        enter(battle, TURN_PHASES[TURN_PHASES.index(battle.phase) + 1])
    elif battle.turn == TURNS and battle.to_act is not battle.first:
        victory.decide_on_points(referee)
        return
    else:
        next_turn(battle)
    text = f"Turn {battle.turn} · {battle.now.label}"
    referee.record(PhaseBegan(turn=battle.turn, phase=battle.phase, text=text))
