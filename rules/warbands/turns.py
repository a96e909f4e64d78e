"""Who must decide what, and all that happens when nobody must (W17, W18)."""

from rules.core.chance.events import PhaseBegan
from rules.core.game.answers import Action, Decision, Moment
from rules.core.sides import Side
from rules.warbands import casualties, charges, deployment, fights, magic, shooting, victory
from rules.warbands.battle import ROUNDS, SETUP, TURN, Battle, PhaseName, Referee
from rules.warbands.unit import Unit

ACTIONS = {
    PhaseName.DEPLOYMENT: Action.DEPLOY,
    PhaseName.MOVE: Action.MOVE,
    PhaseName.MAGIC: Action.ABILITY,
    PhaseName.SHOOT: Action.SHOOT,
    PhaseName.CHARGE: Action.CHARGE,
    PhaseName.FIGHT: Action.FIGHT,
}
_PROMPTS = {
    PhaseName.GENERALS: (
        "Name your general",
        "The general wears magic armor, but its death gives the enemy 1 VP. "
        "Auto deploy keeps your list's general, and places your army for you.",
    ),
    PhaseName.EDGES: (
        "Pick an edge",
        "Look for cover near the objectives, and room for your units.",
    ),
    PhaseName.DEPLOYMENT: (
        "Place a unit",
        "You take turns to place units. Auto deploy does the rest.",
    ),
    PhaseName.FIRST_TURN: (
        "Choose who goes first",
        "It holds for every round. The first side shoots first; the second has the last word on "
        "the objectives.",
    ),
    PhaseName.MOVE: (
        "Move your units, or pass",
        "Move each unit once, then Pass. Head for the objectives and the chests.",
    ),
    PhaseName.MAGIC: (
        "Cast a spell, or pass",
        "Each Wizard tries one spell. Orders shows the odds.",
    ),
    PhaseName.SHOOT: ("Shoot, or pass", "Moving costs a shooter nothing, and it may still charge."),
    PhaseName.CHARGE: (
        "Charge, or pass",
        "Two dice must reach the distance. Higher Initiative strikes first, whoever charged.",
    ),
    PhaseName.FIGHT: (
        "Pick targets, or pass",
        "A unit strikes one enemy. Pass leaves the choice to your standing order.",
    ),
    PhaseName.MORALE: ("Morale is being tested", "Units that lost models this turn may lose more."),
}


def moment(battle: Battle) -> Moment:
    if battle.phase in SETUP:
        return Moment(0, SETUP.index(battle.phase), battle.phase.label)
    return battle.timetable.moment(battle.turn, battle.to_act, battle.phase)


def awaited(battle: Battle) -> tuple[Side, ...]:
    match battle.phase:
        case _ if battle.result:
            return ()
        case PhaseName.GENERALS:
            return tuple(side for side in Side if side not in map(Side.of, battle.nominees))
        case PhaseName.EDGES:
            return (battle.roll_off_winner,)
        case PhaseName.DEPLOYMENT:
            return (side,) if (side := deployment.placer(battle)) else ()
        case PhaseName.FIRST_TURN:
            return (battle.roll_off_winner.enemy,)
    return (battle.to_act,)


def decision(battle: Battle) -> Decision | None:
    if battle.result:
        return None
    sides = awaited(battle) or (battle.to_act,)
    units = tuple(unit.id for unit in waiting(battle, sides[0]))
    return Decision(
        sides,
        moment(battle),
        *_PROMPTS[battle.phase],
        units=units,
        secret=battle.phase is PhaseName.GENERALS,
    )


def waiting(battle: Battle, side: Side) -> list[Unit]:
    return [unit for unit in battle.army(side) if can_act(battle, unit)]


def can_act(battle: Battle, unit: Unit) -> bool:
    """Whether it has anything left to do in this phase, if the phase is its owner's."""
    match battle.phase:
        case _ if unit.acted:
            return False
        case PhaseName.DEPLOYMENT:
            return not unit.deployed
        case PhaseName.MOVE:
            return unit.move > 0
        case PhaseName.MAGIC:
            return any(magic.possible(battle, unit))
        case PhaseName.SHOOT:
            return any(shooting.in_reach(battle, unit))
        case PhaseName.CHARGE:
            return any(charges.in_reach(battle, unit))
        case PhaseName.FIGHT:
            return fights.has_a_choice(battle, unit)
    return False


def proceed(referee: Referee) -> bool:
    battle = referee.battle
    if battle.phase in SETUP:
        return _set_up(referee)
    if any(can_act(battle, unit) for unit in battle.army(battle.to_act)):
        return False
    if battle.phase is PhaseName.FIGHT:
        fights.resolve(referee)
    elif battle.phase is PhaseName.MORALE:
        _end_turn(referee)
    if not battle.result:
        advance(battle)
        announce(referee)
    return True


def announce(referee: Referee) -> None:
    battle = referee.battle
    text = f"Round {battle.turn} · {moment(battle).label}"
    referee.record(PhaseBegan(turn=battle.turn, phase=battle.phase, text=text))


def advance(battle: Battle) -> None:
    """On to the next phase, forgetting whatever does not outlast this one."""
    for unit in battle.units.values():
        unit.acted, unit.aim = False, None
    if battle.phase is not TURN[-1]:
        battle.phase = TURN[TURN.index(battle.phase) + 1]
        return
    battle.phase, battle.to_act = TURN[0], battle.to_act.enemy
    battle.turn += battle.to_act is battle.first
    for unit in battle.units.values():
        unit.charged, unit.winded, unit.lost = False, False, 0
        if unit.side is battle.to_act:
            unit.moved = unit.warded = False


def _set_up(referee: Referee) -> bool:
    battle = referee.battle
    match battle.phase, awaited(battle):
        case PhaseName.GENERALS, ():
            deployment.roll_for_edges(referee)
        case PhaseName.DEPLOYMENT, ():
            battle.phase = PhaseName.FIRST_TURN
        case PhaseName.DEPLOYMENT, (side,) if side in battle.placing.automatic:
            deployment.place_next(referee, side)
        case _:
            return False
    return True


def _end_turn(referee: Referee) -> None:
    battle = referee.battle
    for unit in battle.on_table():
        if unit.lost and not unit.sheet.fearless:
            casualties.take_morale_test(referee, unit)
    victory.end_if_wiped_out(referee)
    if battle.result:
        return
    _heading(referee, f"End of {battle.to_act.label}'s turn")
    victory.end_turn(referee)
    if battle.to_act is not battle.first:
        _heading(referee, f"End of round {battle.turn}")
        victory.end_round(referee)
        if battle.turn == ROUNDS:
            victory.end_battle(referee)


def _heading(referee: Referee, text: str) -> None:
    referee.record(PhaseBegan(turn=referee.battle.turn, phase="end", text=text))
