"""Sides taking turns. `roll_off` decides who starts."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.core.sides import Side


def whose_turn(due: Side, has_any: Callable[[Side], object]) -> Side | None:
    """The side that is due, or the other if that has nothing left. None when neither has."""
    return next((side for side in (due, due.enemy) if has_any(side)), None)


@dataclass(frozen=True)
class Placing:
    """Deployment a unit at a time.

    `auto deploy` stands for all the rest of a side's units, but each is still placed in its turn,
    so that saying it gives nothing away.
    """

    due: Side = Side.RED
    automatic: tuple[Side, ...] = ()

    def side(self, has_unplaced: Callable[[Side], object]) -> Side | None:
        """Who places next. None when deployment is over."""
        return whose_turn(self.due, has_unplaced)

    def placed_by(self, side: Side) -> "Placing":
        return replace(self, due=side.enemy)

    def left_to_the_bot(self, side: Side) -> "Placing":
        return replace(self, automatic=tuple(dict.fromkeys((*self.automatic, side))))
