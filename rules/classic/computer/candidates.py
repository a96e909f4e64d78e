"""The moves that the computer weighs, which are many more than a player is offered."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.classic.mechanics.manoeuvres import HALF_MOVE
from rules.classic.mechanics.move_order import STRAIGHT_ENOUGH, round_down
from rules.core.orders.steps import Advance, Pivot, Step
from rules.core.table.geometry import Block, Point, turn_between

_SHARES = (1, 0.75, 0.5, 0.25)
"""An advance may go these shares of the Move."""
_SWERVES = (-45, 45, -90, 90, 180)


class Candidate(NamedTuple):
    """An advance, the one pivot, and another advance. Any of them may be nothing."""

    before: float = 0
    turn: int = 0
    after: float = 0

    @property
    def steps(self) -> list[Step]:
        every = Advance(self.before), Pivot(self.turn), Advance(self.after)
        return [step for step, size in zip(every, self, strict=True) if size]

    def end(self, block: Block) -> Block:
        """Give the place where the move would end on open ground."""
        return block.advanced(self.before).pivoted(self.turn).advanced(self.after)


def candidate_moves(
    block: Block, move: float, aims: Sequence[Point], longest: float = math.inf
) -> Iterator[Candidate]:
    """List moves to weigh. `longest` is the advance that the ground ahead allows."""
    half = round_down(move * (1 - HALF_MOVE), 2)
    yield from (Candidate(round_down(min(share * move, longest), 2)) for share in _SHARES)
    yield from (Candidate(0, turn, half) for turn in _SWERVES)
    halfway = block.advanced(half)
    for aim in aims:
        if turn := _turn_to(block, aim):
            yield from (Candidate(0, turn), Candidate(0, turn, half))
        if turn := _turn_to(halfway, aim):
            yield Candidate(half, turn)


def _turn_to(block: Block, aim: Point) -> int:
    turn = round(turn_between(block.facing, block.centre.bearing_to(aim)))
    return turn if abs(turn) > STRAIGHT_ENOUGH else 0
