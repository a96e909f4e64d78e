"""Who holds an objective marker: the side with more weight near it. A tie holds nothing."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Marker
from rules.core.table.terrain import Table
from rules.core.text.words import number


@dataclass(frozen=True)
class Contest:
    at: Point
    radius: float
    weights: Mapping[Side, float]

    @property
    def holder(self) -> Side | None:
        return leader(self.weights)

    @property
    def marker(self) -> Marker:
        return Marker(self.at, self.radius, self.holder)

    def __str__(self) -> str:
        high, low = (number(weight) for weight in sorted(self.weights.values(), reverse=True))
        if self.holder:
            return f"{self.holder.label} holds the objective at {self.at}, by {high} to {low}"
        tied = f", at {high} each" if any(self.weights.values()) else ""
        return f"Nobody holds the objective at {self.at}{tied}"


def contests(table: Table, radius: float, weigh: Callable[[Side, Point], float]) -> list[Contest]:
    """Work out who holds each marker. `weigh` gives all that a side has within reach of one."""
    return [
        Contest(at, radius, {side: weigh(side, at) for side in Side}) for at in table.objectives
    ]


def held(standing: Iterable[Contest | Marker]) -> dict[Side, int]:
    """Count the markers that each side holds."""
    holders = [contest.holder for contest in standing]
    return {side: holders.count(side) for side in Side}


def leader(scores: Mapping[Side, float]) -> Side | None:
    """Give the side that has more, or None for a tie."""
    if scores[Side.RED] == scores[Side.BLUE]:
        return None
    return max(Side, key=scores.__getitem__)
