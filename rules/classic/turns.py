"""The sequence of play: who must decide, and the steps where nobody has a choice (K11)."""

from rules.classic import victory
from rules.classic.battle import TURN_PHASES, TURNS, Battle, PhaseName, Referee
from rules.classic.mechanics import charge_moves, charges, march, missiles, routs
from rules.classic.phases import combat, rallying
from rules.classic.unit import Unit
from rules.core.chance.events import PhaseBegan
from rules.core.game.answers import Action, Decision
from rules.core.refusals import if_legal
from rules.core.text.words import listing

ACTIONS = {
    PhaseName.DEPLOYMENT: Action.DEPLOY,
    PhaseName.CHARGE: Action.CHARGE,
    PhaseName.MOVEMENT: Action.MOVE,
    PhaseName.SHOOTING: Action.SHOOT,
    PhaseName.RESERVES: Action.MOVE,
    PhaseName.RALLYING: Action.RALLY,
}
_PROMPTS = {
    PhaseName.ROLL_OFF: "roll off for the first turn.",
    PhaseName.DEPLOYMENT: "deploy, then say ready.",
    PhaseName.CHARGE: "declare charges with {}, or pass.",
    PhaseName.MOVEMENT: "move {}, or pass.",
    PhaseName.SHOOTING: "shoot with {}, or pass.",
    PhaseName.COMBAT: "the fights are next.",
    PhaseName.RESERVES: "move {} again, or pass.",
    PhaseName.RALLYING: "rally {}.",
}
_HINTS = {
    PhaseName.ROLL_OFF: "Press Orders, then Roll off. The winner deploys first and moves first.",
    PhaseName.DEPLOYMENT: "Press Orders, then Auto deploy, then Ready. Or place each unit.",
    PhaseName.CHARGE: "Charges come before all other moves. Orders shows the odds of each.",
    PhaseName.MOVEMENT: "Your whole army moves now. A pivot costs half the Move, so go straight.",
    PhaseName.SHOOTING: "Only the front rank shoots. Slay a quarter of a unit, and it may rout.",
    PhaseName.RESERVES: "Units that are clear of the enemy move a second time. Mind the enemy's reach.",
    PhaseName.RALLYING: "A unit that rallies takes any facing and frontage. Passing still tries.",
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
        case PhaseName.CHARGE:
            return any(charges.reaching(battle, unit, enemy) for enemy in battle.enemies(unit))
        case PhaseName.MOVEMENT | PhaseName.RESERVES:
            return if_legal(march.begin, battle, unit) is not None
        case PhaseName.SHOOTING:
            return missiles.has_a_shot(battle, unit)
        case PhaseName.RALLYING:
            return rallying.may_try(battle, unit)
    return battle.phase is PhaseName.DEPLOYMENT


def late_order(battle: Battle) -> str:
    if battle.phase is PhaseName.DEPLOYMENT:
        placed = all(unit.deployed for unit in battle.army(battle.to_act))
        return "ready" if placed else "auto deploy; ready"
    return "roll off" if battle.phase is PhaseName.ROLL_OFF else "end turn"


def proceed(referee: Referee) -> bool:
    """Take one step that needs no decision. False if there is none to take."""
    battle = referee.battle
    if result := victory.if_wiped_out(battle):
        referee.end(result)
    elif battle.phase is PhaseName.MOVEMENT and battle.charges:
        charge_moves.resolve(referee)
    elif battle.phase is PhaseName.ROLL_OFF or waiting(battle):
        return False
    elif battle.phase is PhaseName.DEPLOYMENT and battle.to_act is battle.first:
        battle.to_act, battle.resting = battle.first.enemy, False
    else:
        _finish_phase(referee)
        if not victory.if_wiped_out(battle):
            _next_phase(referee)
    return True


def enter(battle: Battle, phase: PhaseName) -> None:
    """Begin a phase of the side to act."""
    battle.phase = phase
    for unit in battle.units.values():
        unit.done = False
        until = unit.unformed_until
        if until and battle.timetable.moment(until, unit.side, PhaseName.MOVEMENT) < battle.now:
            unit.unformed_until = None


def next_turn(battle: Battle) -> None:
    battle.to_act = battle.to_act.enemy
    battle.turn += battle.to_act is battle.first
    refresh(battle)
    enter(battle, PhaseName.CHARGE)


def refresh(battle: Battle) -> None:
    """Forget all that lasts for one player's turn."""
    battle.may_charge, battle.resting = True, False
    for unit in battle.units.values():
        unit.refresh()


def _finish_phase(referee: Referee) -> None:
    battle = referee.battle
    match battle.phase:
        case PhaseName.CHARGE:
            charge_moves.resolve(referee)
            routs.run_for_the_edge(referee)
        case PhaseName.SHOOTING:
            for unit in battle.army(battle.to_act.enemy):
                routs.weather_fire(referee, unit)
        case PhaseName.COMBAT:
            combat.fight_all(referee)
        case PhaseName.RALLYING:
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
