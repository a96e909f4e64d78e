"""An order: some steps, and the units that they are for."""

import re
from dataclasses import dataclass
from typing import Self

from rules.core.orders.steps import PASS, Step


@dataclass(frozen=True)
class Clause:
    subject: str | None
    """This is the unit as it was typed. A step for the whole army has none."""
    step: Step


class Order(tuple[Clause, ...]):
    """All that a player says at once. It prints itself, as in `R1 advance 6; shoot B3`."""

    __slots__ = ()

    @classmethod
    def to(cls, subject: str | None, *steps: Step) -> Self:
        """Make an order to one unit or, with no subject, to the whole army."""
        return cls(Clause(subject, step) for step in steps)

    @property
    def subject(self) -> str | None:
        return self[0].subject

    @property
    def unit(self) -> str | None:
        """The id that the order starts with, if it starts with one."""
        found = re.match(r"[RB][0-9]+\b", self.subject or "")
        return found[0] if found else None

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(clause.step for clause in self)

    def then(self, *steps: Step) -> "Order":
        """Add steps for whoever had the last one."""
        return Order((*self, *Order.to(self[-1].subject, *steps)))

    def __str__(self) -> str:
        before = (None, *(clause.subject for clause in self))
        return "; ".join(
            str(clause.step)
            if clause.subject in (None, last)
            else f"{clause.subject} {clause.step}"
            for clause, last in zip(self, before, strict=False)
        )


PASSING = Order.to(None, PASS)


@dataclass(frozen=True)
class Blanket:
    """What a plan can tell the whole army in one phase, such as "no charges"."""

    words: str
    order: Order = PASSING
    """The plan gives this order when the phase comes."""

    def __str__(self) -> str:
        return self.words


THE_REST_HOLD = Blanket("the rest hold")
