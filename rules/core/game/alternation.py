"""Two sides that take turns, a unit at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.core.sides import Side


def whose_turn(due: Side, has_any: Callable[[Side], object]) -> Side | None:
    """Give the side that is due, or the other if that has nothing left, or None if neither has."""
    return next((side for side in (due, due.enemy) if has_any(side)), None)


@dataclass(frozen=True)
class Placing:
    """How far a deployment has got, when the sides place a unit each in turn.

    `auto deploy` stands for all the rest of a side's units, but each is still placed in its turn,
    so that saying it gives nothing away.
    """

    due: Side = Side.RED
    automatic: tuple[Side, ...] = ()
    """These sides have said `auto deploy`."""

    def side(self, has_unplaced: Callable[[Side], object]) -> Side | None:
        """Give the side that places next, or None when deployment is over."""
        return whose_turn(self.due, has_unplaced)

    def placed_by(self, side: Side) -> "Placing":
        return replace(self, due=side.enemy)

    def left_to_the_bot(self, side: Side) -> "Placing":
        return replace(self, automatic=tuple(dict.fromkeys((*self.automatic, side))))
