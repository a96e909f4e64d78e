"""How the computer moves its units, in the Movement and Reserves phases."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rules.classic.computer.candidates import Candidate, candidate_moves
from rules.classic.computer.judge import Judge
from rules.classic.computer.place_value import PlaceValue
from rules.classic.computer.places import Numbers, Places
from rules.classic.mechanics import formation, manoeuvres
from rules.classic.mechanics.formation import RANK_FRONTAGE
from rules.classic.mechanics.move_order import Move, round_down
from rules.classic.unit import Unit
from rules.classic.verbs import Reform
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, Advance, Step
from rules.core.ranked import ranks
from rules.core.refusals import if_legal
from rules.core.table.geometry import Block

_MOST_CHECKED = 8
_SAME_PLACE = 0.05
_WORTH_A_MOVE = 0.5
"""A unit stays where it is unless a move gains this many points."""


class _Made(NamedTuple):
    steps: list[Step]
    move: Move


def orders(judge: Judge, units: Sequence[Unit]) -> Iterator[Order]:
    """Move those nearest to the enemy first, since they have the least choice."""

    def distance(unit: Unit) -> float:
        enemy = judge.battle.nearest_enemy(unit)
        return unit.block.gap(enemy.block) if enemy else 0

    for unit in sorted(units, key=distance):
        made = _best_move(judge, unit)
        if made := _with_better_ranks(judge, unit, made) or made:
            unit.block, unit.rows, unit.moved = made.move.march.block, made.move.march.rows, True
        unit.done = True
        yield Order.to(unit.id, *(made.steps if made else [HOLD]))


def best_value(value: PlaceValue) -> float:
    """Give the worth of the best move that a unit seems to have, or of staying."""
    return float(_weighed(value)[1].max())


def _weighed(value: PlaceValue) -> tuple[list[Candidate], Numbers]:
    """List the moves that look legal, and value staying and then each of them."""
    battle, unit = value.battle, value.unit
    here = unit.block.centre
    enemies = sorted((e.block.centre for e in battle.enemies(unit)), key=here.distance_to)
    markers = sorted(battle.table.objectives, key=here.distance_to)
    moves = list(candidate_moves(unit, [*enemies[:3], *markers[:2]]))
    is_legal = value.is_legal(Places.of([each.end for each in moves]))
    # A move that would be stopped is kept if it is straight, since it then goes as far as it can.
    moves = [each for index, each in enumerate(moves) if is_legal[index] or not index]
    return moves, _values(value, [each.end for each in moves])


def _values(value: PlaceValue, ends: Sequence[Block]) -> Numbers:
    places = Places.of([value.unit.block, *ends])
    moved = np.arange(len(places)) > 0
    return value.of_moves(places, moved) - moved * _WORTH_A_MOVE


def _best_move(judge: Judge, unit: Unit) -> _Made | None:
    """Have the rules check the best moves in turn, until one ends where it was meant to."""
    value = judge.value_for(unit)
    moves, values = _weighed(value)
    errors = np.array([judge.error() for _ in values])
    found: list[tuple[_Made, float]] = []
    for index in np.argsort(-(values + errors))[:_MOST_CHECKED].tolist():
        if not index:
            break
        if made := if_legal(_made, judge, unit, moves[index - 1].steps):
            astray = made.move.march.block.centre.distance_to(moves[index - 1].end.centre)
            if astray <= _SAME_PLACE and not found:
                return made
            found.append((made, errors[index]))
            if astray <= _SAME_PLACE:
                break
    if not (found := [each for each in found if each[0].steps]):
        return None
    judged = _values(value, [made.move.march.block for made, _ in found])
    best = int(np.argmax(judged + np.array([errors[0], *(error for _, error in found)])))
    return found[best - 1][0] if best else None


def _made(judge: Judge, unit: Unit, steps: Sequence[Step]) -> _Made:
    """Make a move by the rules, with each advance cut to what the ground allows."""
    move, taken = Move(judge.battle, unit), []
    for step in steps:
        if isinstance(step, Advance):
            allowed = min(step.distance, move.march.reach())
            step = Advance(round_down(move.march.room(allowed)[0], 2))
        if step != Advance(0):
            move.take(step)
            taken.append(step)
    return _Made(taken, move)


def _with_better_ranks(judge: Judge, unit: Unit, made: _Made | None) -> _Made | None:
    """Spend a free manoeuvre that the move has not used on more ranks, if it can have them."""
    if unit.missile or (made and made.move.march.manoeuvres):
        return None
    width = unit.rows[0]
    widths = range(max(width - manoeuvres.FREE_FILES, RANK_FRONTAGE), width + 1)
    best = max(widths, key=lambda each: (_rank_bonus(unit, each), each), default=width)
    steps = [*(made.steps if made else ()), Reform(best)]
    return None if best == width else if_legal(_made, judge, unit, steps)


def _rank_bonus(unit: Unit, width: int) -> int:
    rows = unit.rows if width == unit.rows[0] else tuple(ranks.rows(unit.models, width))
    return formation.rank_bonus(rows, width)
