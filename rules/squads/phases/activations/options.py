"""Short lists of good legal activations, for buttons, autocomplete and self-play."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from operator import attrgetter, itemgetter
from typing import NamedTuple

from rules.core.game.answers import Action, Option
from rules.core.loose.detours import Purpose
from rules.core.orders.order import PASSING, Order
from rules.core.orders.steps import HOLD, RALLY, Charge, Face, GoTo, Shoot, Step
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.text.words import clip, count, listing
from rules.squads import ground, victory
from rules.squads.battle import ENGAGEMENT, Battle
from rules.squads.mechanics import attacks, movement
from rules.squads.mechanics.spells import MAGIC
from rules.squads.phases.activations import dry_run, tactics
from rules.squads.phases.activations.activation import Activation
from rules.squads.unit import Unit
from rules.squads.verbs import Fight, Run

MOST_MOVES = 4
_MOST_LANDMARKS = {Purpose.OBJECTIVE: 2, Purpose.COVER: 1, None: None}
"""Only the nearest few of each kind are tried."""
LONGEST_LABEL = 100

_ATTACKS = {Shoot: Action.SHOOT, Charge: Action.CHARGE, Fight: Action.FIGHT}
_FIRST_STEPS = {Face: "Turn", GoTo: "Move"}

_ARRIVED = 1

Rated = tuple[float, Option]


class _Move(NamedTuple):
    worth: float
    option: Option
    title: str
    """This is the label, without what the move gains."""
    gains: tuple[str, ...]
    shot: tactics.Shot | None


def can(battle: Battle, unit: Unit, action: Action) -> bool:
    match action:
        case Action.SHOOT:
            enemies = battle.on_table(unit.side.enemy)
            return any(if_legal(attacks.shot, battle, unit, enemy) for enemy in enemies)
        case Action.CHARGE:
            near = tactics.chargeable(battle, unit, unit.move + ENGAGEMENT)
            return any(if_legal(movement.charge, battle, unit, enemy) for enemy in near)
        case Action.FIGHT:
            return bool(unit.melee and battle.engaged_with(unit))
        case Action.ABILITY:
            return any(MAGIC.possible(battle, unit))
        case Action.RALLY:
            return unit.shaken
    return action in (Action.MOVE, Action.HOLD)


def passing(battle: Battle, side: Side) -> Option:
    return Option(Action.PASS, PASSING, _label("Hold all the rest", *dry_run.holds(battle, side)))


def best_first(battle: Battle, unit: Unit, after: Sequence[Step]) -> list[Option]:
    """List what a unit could do next, after any steps that its order already has."""
    if not (start := if_legal(Activation.dry_run, battle, unit, after)):
        return []
    moves = sorted(_moves(battle, unit, after, start), key=itemgetter(0), reverse=True)
    rated = [*_attacks(battle, unit, after, start.unit), *_rally_and_hold(battle, unit, after)]
    rated += _castings(battle, unit, after, start)
    rated += _best_moves(battle, unit, after, moves)
    return [option for _, option in sorted(rated, key=itemgetter(0), reverse=True)]


def _attacks(battle: Battle, unit: Unit, after: Sequence[Step], moved: Unit) -> Iterator[Rated]:
    """Offer the simplest way to make each attack. One that starts with a move gets a ghost."""
    reach = unit.long_range if unit.ranged and moved.bases else 0
    enemies = [
        e for e in battle.on_table(unit.side.enemy) if reach and moved.bases.within(reach, e.bases)
    ]
    ways: list[tuple[Unit, Sequence[Step]]] = [(enemy, [Shoot(enemy.id)]) for enemy in enemies]
    if not after:
        ways += [(enemy, [Face(enemy.id), Shoot(enemy.id)]) for enemy in enemies]
        ways += tactics.melees(battle, unit)
    elif moved.bases:
        near = tactics.chargeable(battle, moved, unit.move + ENGAGEMENT)
        ways += [(enemy, [Charge(enemy.id)]) for enemy in near]
    offered = set[Step]()
    for enemy, steps in ways:
        if steps[-1] in offered:
            continue
        if activation := if_legal(Activation.dry_run, battle, unit, [*after, *steps]):
            offered.add(steps[-1])
            kind, first = _ATTACKS[type(steps[-1])], _FIRST_STEPS.get(type(steps[0]))
            verb = f"{first} and {kind}" if first else kind.capitalize()
            outlook = activation.outlook.brief() if activation.outlook else ""
            label = f"{verb} {enemy}: {outlook}"
            yield _rated(Action.MOVE if first else kind, activation, steps, label, enemy.id)


def _castings(
    battle: Battle, unit: Unit, after: Sequence[Step], start: Activation
) -> Iterator[Rated]:
    for casting in MAGIC.best(start.battle, start.unit):
        if activation := if_legal(Activation.dry_run, battle, unit, [*after, casting.step]):
            label, target = (activation.casting or casting).label(), casting.target.id
            worth, option = _rated(Action.ABILITY, activation, [casting.step], label, target)
            yield worth, replace(option, ability=casting.spell.name)


def _rally_and_hold(battle: Battle, unit: Unit, after: Sequence[Step]) -> Iterator[Rated]:
    if unit.shaken and (rallied := if_legal(Activation.dry_run, battle, unit, [*after, RALLY])):
        yield _rated(Action.RALLY, rallied, [RALLY], "Rally: no longer Shaken")
    if not after:
        label = "Only its Minimum Move" if unit.profile.minimum_move else "Hold"
        yield _rated(Action.HOLD, Activation.dry_run(battle, unit, [HOLD]), [HOLD], label)


def _moves(battle: Battle, unit: Unit, after: Sequence[Step], start: Activation) -> Iterator[_Move]:
    ends = [start.unit.bases.centre] if start.unit.bases else []
    verb = "Break" if battle.engaged_with(unit) and not after else "Move"
    for goal in _nearest_goals(battle, unit, start):
        runs = not after and goal.purpose is not Purpose.COVER and goal.target in (None, goal.place)
        ways = {GoTo(goal.place): verb} | ({Run(goal.place): "Run"} if runs else {})
        for step, how in ways.items():
            activation = if_legal(Activation.dry_run, battle, unit, [*after, step])
            if not activation or activation.unit.destroyed:
                continue
            if ground.is_distinct(end := activation.unit.bases.centre, ends):
                ends.append(end)
                yield _move(activation, step, f"{how} {goal.name}", goal)
            if end.distance_to(goal.at) <= _ARRIVED:
                break


def _nearest_goals(battle: Battle, unit: Unit, start: Activation) -> Iterator[tactics.Goal]:
    """A unit that leaves a fight can head neither for its opponent nor for where it stands."""
    fighting = [enemy.id for enemy in start.battle.engaged_with(start.unit)]

    def is_elsewhere(goal: tactics.Goal) -> bool:
        if goal.landmark:
            return not goal.landmark.is_reached(start.unit.bases, victory.OBJECTIVE_RADIUS)
        return goal.place not in fighting

    found = (goal for goal in tactics.goals(battle, unit) if not fighting or is_elsewhere(goal))
    for purpose, goals in groupby(found, attrgetter("purpose")):
        yield from islice(goals, _MOST_LANDMARKS[purpose])


def _move(activation: Activation, step: Step, title: str, goal: tactics.Goal) -> _Move:
    """Say what a move gains, and count the shot that could follow it in its worth."""
    battle, unit = activation.battle, activation.unit
    free = len(activation.actions) == 1 and not (activation.broke_away or activation.forced)
    shot = tactics.best_shot(battle, unit) if free else None
    gains = [
        f"{count(bases, 'base')} on {'it' if at == goal.at else 'an objective'}"
        for at in battle.table.objectives
        if (bases := victory.weight(unit, at))
    ]
    gains += ["sheltered"] if ground.sheltered(battle.table, unit) else []
    label = _titled(title, [*gains, f"can then shoot {shot.target}"] if shot else gains)
    worth, option = _rated(Action.MOVE, activation, [step], label, goal.target)
    option = replace(option, point=goal.at if goal.purpose else None)
    return _Move(worth + (shot.worth if shot else 0), option, title, tuple(gains), shot)


def _best_moves(
    battle: Battle, unit: Unit, after: Sequence[Step], moves: Sequence[_Move]
) -> list[Rated]:
    """Offer the best move and its shot as one order, since most activations are both.

    That move alone comes last of all, for a player who wants something else to follow it.
    """
    for move in moves if not after else ():
        if both := _with_its_shot(battle, unit, move):
            alone = replace(
                move.option, label=_titled(f"{move.title} without shooting", move.gains)
            )
            others = [each[:2] for each in moves if each is not move]
            return [(move.worth, both), *others[:MOST_MOVES], (-math.inf, alone)]
    return [move[:2] for move in moves[:MOST_MOVES]]


def _with_its_shot(battle: Battle, unit: Unit, move: _Move) -> Option | None:
    if not move.shot:
        return None
    steps = [*move.option.order.steps, Shoot(target := move.shot.target)]
    activation = if_legal(Activation.dry_run, battle, unit, steps)
    if not (activation and activation.outlook):
        return None
    label = f"{move.title} and shoot {target}: {activation.outlook.brief()}"
    for gain in move.gains:
        if len(longer := f"{label}; {gain}") <= LONGEST_LABEL:
            label = longer
    _, option = _rated(Action.MOVE, activation, steps, label, target)
    return replace(option, point=move.option.point)


def _titled(title: str, gains: Sequence[str]) -> str:
    return clip(f"{title}: {', '.join(gains)}" if gains else title, LONGEST_LABEL)


def _rated(
    kind: Action,
    activation: Activation,
    steps: Sequence[Step],
    label: str,
    target: str | None = None,
) -> Rated:
    order = Order.to(activation.unit.id, *steps)
    return tactics.worth(activation), Option(kind, order, _label(label, activation), target)


def _label(label: str, *activations: Activation) -> str:
    """Add a warning of any crash, and see that it is never the part that is cut off."""
    lost = listing(each.unit.id for each in activations if each.unit.destroyed)
    warning = f" (⚠ {lost} would be destroyed)" if lost else ""
    return clip(label, max(LONGEST_LABEL - len(warning), 1)) + warning
