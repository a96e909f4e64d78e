"""The moves that the computer weighs. Each has one manoeuvre at most, so that none needs a test."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.classic.mechanics import formation, manoeuvres
from rules.classic.mechanics.formation import RANK_FRONTAGE
from rules.classic.mechanics.manoeuvres import ABOUT, RIGHT_ANGLE
from rules.classic.mechanics.move_order import STRAIGHT_ENOUGH
from rules.classic.unit import Unit
from rules.classic.verbs import Turn, Wheel
from rules.core.orders.steps import Advance, Pivot, Step
from rules.core.table.geometry import Block, Point, turn_between

_SHARES = (1, 0.75, 0.5, 0.25)
"""An advance may go these shares of the Move."""
_WHEELS = (15, 30)
_PIVOTS = (60, 90, 135)


class Candidate(NamedTuple):
    steps: tuple[Step, ...]
    end: Block
    """The move would end here on open ground."""


def candidate_moves(unit: Unit, aims: Sequence[Point]) -> Iterator[Candidate]:
    """List moves to weigh, starting with the longest advance."""
    block, move = unit.block, unit.move
    yield from (Candidate((Advance(s * move),), block.advanced(s * move)) for s in _SHARES)
    yield from _turns(unit)
    wheels = [way * degrees for way in (-1, 1) for degrees in _WHEELS]
    wheels += [round(manoeuvres.wheel_to(block, aim) or 0) for aim in aims]
    for degrees in dict.fromkeys(wheels):
        left = move - manoeuvres.arc(block, degrees)
        if STRAIGHT_ENOUGH < abs(degrees) <= RIGHT_ANGLE and left >= 0:
            yield _then_on(Wheel(degrees), manoeuvres.wheeled(block, degrees), left)
    pivots = [way * degrees for way in (-1, 1) for degrees in _PIVOTS]
    ahead = block.advanced(half := move * (1 - manoeuvres.HALF_MOVE))
    for aim in aims:
        if degrees := _turn_to(block, aim):
            pivots.append(degrees)
            yield Candidate((Pivot(degrees),), block.pivoted(degrees))
        if degrees := _turn_to(ahead, aim):
            yield Candidate((Advance(half), Pivot(degrees)), ahead.pivoted(degrees))
    for degrees in dict.fromkeys(pivots):
        left = move - manoeuvres.pivot_cost(block, degrees, move)
        yield _then_on(Pivot(degrees), block.pivoted(degrees), left)


def _turns(unit: Unit) -> Iterator[Candidate]:
    block, move = unit.block, unit.move
    yield from (_then_on(Turn(ABOUT), block.pivoted(ABOUT), s * move) for s in (0, 0.5, 1))
    for distance in move, move / 2:
        yield Candidate((Advance(distance), Turn(ABOUT)), block.advanced(distance).pivoted(ABOUT))
    for degrees in -RIGHT_ANGLE, RIGHT_ANGLE:
        turned, rows = manoeuvres.turned(unit, block, unit.rows, degrees)
        if _is_as_good(rows, unit):
            yield _then_on(Turn(degrees), turned, move)


def _then_on(manoeuvre: Step, turned: Block, distance: float) -> Candidate:
    return Candidate((manoeuvre, Advance(distance)), turned.advanced(distance))


def _is_as_good(rows: formation.Rows, unit: Unit) -> bool:
    """Say whether a unit would fight and shoot about as well in other ranks."""
    now, then = (formation.rank_bonus(each, each[0]) for each in (unit.rows, rows))
    least = unit.rows[0] if unit.missile else min(unit.rows[0], RANK_FRONTAGE)
    return then >= now and rows[0] >= least


def _turn_to(block: Block, aim: Point) -> int:
    turn = round(turn_between(block.facing, block.centre.bearing_to(aim)))
    return turn if abs(turn) > STRAIGHT_ENOUGH else 0
