"""The moves that it weighs: many more than a player is offered, since it never tires of them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.classic.mechanics.march import MANOEUVRE_SHARE
from rules.classic.mechanics.move_order import STRAIGHT_ENOUGH, round_down
from rules.core.orders.steps import Advance, Pivot, Step
from rules.core.table.geometry import Block, Point, turn_between
from rules.core.text.words import number

_SHARES = (1, 0.75, 0.5, 0.25)
"""Of the Move, for an advance."""
_SWERVES = (-45, 45, -90, 90, 180)


class Stride(NamedTuple):
    """An advance, the one pivot, and another advance. Any of them may be nothing."""

    before: float = 0
    turn: int = 0
    after: float = 0

    @property
    def steps(self) -> list[Step]:
        every = Advance(self.before), Pivot(self.turn), Advance(self.after)
        return [step for step, size in zip(every, self, strict=True) if size]

    def __str__(self) -> str:
        pivot = f"{'left' if self.turn < 0 else 'right'} {abs(self.turn)}"
        every = f"advance {number(self.before, 2)}", pivot, f"advance {number(self.after, 2)}"
        return "; ".join(step for step, size in zip(every, self, strict=True) if size)

    def end(self, block: Block) -> Block:
        """On open ground."""
        return block.advanced(self.before).pivoted(self.turn).advanced(self.after)


def strides(
    block: Block, move: float, aims: Sequence[Point], longest: float = math.inf
) -> Iterator[Stride]:
    """`longest` is the advance that the ground ahead allows."""
    half = round_down(move * (1 - MANOEUVRE_SHARE), 2)
    yield from (Stride(round_down(min(share * move, longest), 2)) for share in _SHARES)
    yield from (Stride(0, turn, half) for turn in _SWERVES)
    halfway = block.advanced(half)
    for aim in aims:
        if turn := _turn_to(block, aim):
            yield from (Stride(0, turn), Stride(0, turn, half))
        if turn := _turn_to(halfway, aim):
            yield Stride(half, turn)


def _turn_to(block: Block, aim: Point) -> int:
    turn = round(turn_between(block.facing, block.centre.bearing_to(aim)))
    return turn if abs(turn) > STRAIGHT_ENOUGH else 0
