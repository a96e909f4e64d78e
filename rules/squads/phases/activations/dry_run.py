"""Looking ahead without dice, for previews and plans."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Declared
from rules.core.game.answers import Moment, Slot
from rules.core.game.refereed import Rehearsal
from rules.core.orders import grammar
from rules.core.orders.order import Clause
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.text.words import count, listing
from rules.squads import ground, hints, turns, verbs, victory
from rules.squads.battle import ENGAGEMENT, ROUNDS, Battle, PhaseName, Referee
from rules.squads.mechanics import attacks, movement, odds
from rules.squads.phases.activations import activation
from rules.squads.phases.activations.activation import Activation
from rules.squads.unit import Unit

THE_REST_HOLD = "the rest hold"


def schedule(battle: Battle, side: Side, order: str) -> Slot:
    if battle.result or battle.phase is not PhaseName.ACTIVATIONS:
        raise Illegal("Orders can be planned once both armies are deployed, until the battle ends.")
    commands = grammar.parse("pass" if order == THE_REST_HOLD else order, verbs.VERBS)
    unit = None if list(commands) == [Clause(None, verbs.PASS)] else battle.own_unit(side, commands)
    too_late = side in battle.passed or (unit.activated if unit else not battle.waiting(side))
    if battle.turn + too_late > ROUNDS:
        raise Illegal(f"That would be in round {ROUNDS + 1}, and a battle has {ROUNDS}.", "Q29")
    idle = not unit or all(command.step == verbs.HOLD for command in commands)
    return Slot(turns.moment(battle.turn + too_late), unit.id if unit else None, idle)


def skip_to(battle: Battle, side: Side, moment: Moment) -> Battle:
    battle = battle.copy()
    if moment.turn > battle.turn:
        turns.refresh(battle, moment.turn)
    battle.to_act, battle.arrows = side, ()
    return battle


def rehearse(battle: Battle, side: Side, commands: Sequence[Clause]) -> Rehearsal[Battle]:
    if battle.phase is not PhaseName.ACTIVATIONS:
        return _setting_up(battle, side, commands)
    if commands == [Clause(None, verbs.PASS)]:
        return _passing(battle, side)
    unit = turns.ready_unit(battle, side, commands)
    trial = activation.rehearse(battle, unit, [command.step for command in commands])
    trial.battle.result = None  # A plan goes on past a unit that would crash.
    return Rehearsal(
        trial.battle,
        unit.id,
        _lines(trial),
        _cautions(trial),
        can_nudge=_can_nudge(battle, trial, commands),
        also_shows=(trial.attack.target,) if trial.attack else (),
    )


def holding(battle: Battle, side: Side) -> list[Activation]:
    """What a pass does to each unit that is waiting, if the enemy stands still meanwhile."""
    trials = []
    for unit in battle.waiting(side):
        trials.append(activation.rehearse(battle, unit, []))
        battle = trials[-1].battle
        battle.result = None
    return trials


def has_a_shot(battle: Battle, unit: Unit) -> bool:
    """Whether a unit could shoot any enemy from where it stands, if it faced it."""
    enemies = battle.on_table(unit.side.enemy) if unit.profile.ranged else []
    return any(if_legal(attacks.shot, battle, unit.turned_to(each), each) for each in enemies)


def charge_reach(battle: Battle, unit: Unit) -> float | None:
    """How far off an enemy can be, for a unit that moves and then charges."""
    try:
        movement.require_charger(battle, unit)
    except Illegal:
        return None
    return 2 * unit.profile.move + ENGAGEMENT


def _setting_up(battle: Battle, side: Side, commands: Sequence[Clause]) -> Rehearsal[Battle]:
    referee = Referee(battle.copy(), LooseDice(0))
    turns.carry_out(referee, side, commands)
    if battle.tied_bid:
        return Rehearsal(battle, None, ("That is your choice if you win the roll-off.", hints.BID))
    lines = tuple(event.text for event in referee.events)
    if battle.phase is PhaseName.BID:
        lines += (hints.BID,)
    if not commands[0].subject:
        rest = battle.phase is PhaseName.DEPLOYMENT and referee.battle.unplaced(side)
        more = (
            (f"{listing(unit.id for unit in rest)} will follow, each in its turn.",) if rest else ()
        )
        return Rehearsal(referee.battle, None, lines + more)
    return Rehearsal(referee.battle, battle.own_unit(side, commands).id, lines, can_nudge=True)


def _passing(battle: Battle, side: Side) -> Rehearsal[Battle]:
    if not (trials := holding(battle, side)):
        return Rehearsal(battle, None, ("No unit is left to hold.",))
    ids = listing(trial.unit.id for trial in trials)
    lines = [f"{side.label} gives up this round's moves and attacks for {ids}."]
    for trial in trials:
        lines += [event.text for event in trial.referee.events if not isinstance(event, Declared)]
        if chargeable := listing((enemy.id for enemy in _chargeable(trial)), "or"):
            lines.append(f"{trial.unit.id} is near enough to charge {chargeable}.")
    cautions = tuple(caution for trial in trials for caution in _cautions(trial))
    return Rehearsal(trials[-1].battle, None, tuple(lines), cautions)


def _chargeable(trial: Activation) -> Iterator[Unit]:
    for enemy in trial.battle.on_table(trial.unit.side.enemy) if trial.unit.bases else ():
        with suppress(Illegal):
            movement.require_charge(trial.battle, trial.unit, enemy)
            yield enemy


def _can_nudge(battle: Battle, trial: Activation, commands: Sequence[Clause]) -> bool:
    """Only where one `to` or `run to` can stand for all of its moving."""
    moves = sum(isinstance(action, verbs.Move) for action in trial.actions)
    runs = any(isinstance(command.step, verbs.Run) for command in commands)
    melee = trial.attack and trial.attack.how == "melee"
    stuck = not moves and battle.engaged_with(battle.units[trial.unit.id])
    return (runs or moves < 2) and not (melee or stuck or trial.unit.destroyed)


def _lines(trial: Activation) -> Iterator[str]:
    battle, unit = trial.battle, trial.unit
    yield from (event.text for event in trial.referee.events)
    if trial.attack:
        yield from odds.lines(battle, trial.attack)
    if ground.sheltered(battle.table, unit):
        yield f"{unit.id} ends in shelter."
    for at in battle.table.objectives:
        if bases := victory.weight(unit, at):
            yield f"It has {count(bases, 'base')} on the objective at {at}."
    chargers = [
        enemy.id
        for enemy in battle.on_table(unit.side.enemy)
        if unit.bases and not unit.profile.flies and not battle.engaged_with(unit)
        if (reach := charge_reach(battle, enemy)) and enemy.bases.within(reach, unit.bases)
    ]
    if chargers:
        yield f"It is within a move and a charge of {listing(chargers)}."


def _cautions(trial: Activation) -> Iterator[str]:
    battle, unit = trial.battle, trial.unit
    if unit.destroyed:
        yield f"{unit.id} would crash, and be destroyed"
        return
    moves = [action for action in trial.actions if isinstance(action, verbs.Move)]
    main_is_free = len(trial.actions) == len(moves) < 2 and not trial.broke_away
    if main_is_free and unit.profile.melee and battle.engaged_with(unit):
        yield f"{unit.id} is engaged, and is not fighting"
    elif main_is_free and has_a_shot(battle, unit):
        yield f"{unit.id} has a shot that it is not taking"
    if trial.broke_away:
        yield f"{unit.id} leaves a fight"
    if trial.veered:
        yield f"{unit.id} has to veer"
    if unit.shaken:
        yield f"{unit.id} stays Shaken"
    if unit.models < unit.profile.bases / 2:
        yield f"{unit.id} is below half strength"
