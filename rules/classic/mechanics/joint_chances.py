"""The joint chances of two numbers in a fight: one unit's wounds, and Red's lead."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules.core.chance.distribution import Distribution

NEGLIGIBLE = 1e-9


@dataclass(frozen=True, slots=True, eq=False)
class JointChances:
    """A row for each number of wounds and a column for each lead. It need not add up to 1."""

    chances: NDArray[np.float64]
    fewest: int = 0
    """The first row is for this many wounds."""
    lowest: int = 0
    """The first column is for this lead."""

    @classmethod
    def of(cls, wounds: Distribution) -> "JointChances":
        column = [[wounds.exactly(each)] for each in range(wounds.lowest, wounds.highest + 1)]
        return cls(np.array(column), wounds.lowest).trimmed()

    @classmethod
    def either(cls, cases: Iterable["JointChances"]) -> "JointChances":
        """Add up cases that exclude one another."""
        if not (found := list(cases)):
            return NEVER
        fewest, lowest = min(c.fewest for c in found), min(c.lowest for c in found)
        rows = max(case.fewest + case.chances.shape[0] for case in found) - fewest
        columns = max(case.lowest + case.chances.shape[1] for case in found) - lowest
        chances = np.zeros((rows, columns))
        for case in found:
            height, width = case.chances.shape
            chances[case.fewest - fewest :, case.lowest - lowest :][:height, :width] += case.chances
        return cls(chances, fewest, lowest).trimmed()

    @property
    def wounds(self) -> NDArray[np.int64]:
        return np.arange(len(self.chances)) + self.fewest

    @property
    def leads(self) -> NDArray[np.int64]:
        return np.arange(self.chances.shape[1]) + self.lowest

    def __add__(self, other: "JointChances") -> "JointChances":
        """Combine two independent things that both happen, adding their wounds and their leads."""
        fewest, lowest = self.fewest + other.fewest, self.lowest + other.lowest
        (rows, columns), (more_rows, more_columns) = self.chances.shape, other.chances.shape
        if 1 in (rows, more_rows) and 1 in (columns, more_columns):
            return JointChances(self.chances * other.chances, fewest, lowest)
        rows, columns = rows + more_rows - 1, columns + more_columns - 1
        size = rows + -rows % 8, columns + -columns % 8  # Round sizes transform quickly.
        waves = np.fft.rfft2(self.chances, size) * np.fft.rfft2(other.chances, size)
        return JointChances(np.fft.irfft2(waves, size)[:rows, :columns], fewest, lowest).trimmed()

    def between(self, fewest: int, most: int) -> "JointChances":
        """Keep only the cases whose wounds lie in a range."""
        first = max(fewest - self.fewest, 0)
        rows = self.chances[first : max(most + 1 - self.fewest, 0)]
        return JointChances(rows, self.fewest + first, self.lowest).trimmed()

    def capped(self, most: int) -> "JointChances":
        """Count any wounds beyond a limit as that limit."""
        kept = max(most - self.fewest, 0)
        if kept >= len(self.chances):
            return self
        rows = np.vstack([self.chances[:kept], self.chances[kept:].sum(axis=0)])
        return JointChances(rows, most - kept, self.lowest)

    def scored(self, each: int) -> "JointChances":
        """Add `each`, which is 1 or −1, to the lead for every wound."""
        rows, columns = self.chances.shape
        shifts = self.wounds * each
        lowest = int(shifts.min())
        chances = np.zeros((rows, rows + columns - 1))
        places = (shifts - lowest)[:, None] + np.arange(columns)
        chances[np.arange(rows)[:, None], places] = self.chances
        return JointChances(chances, self.fewest, self.lowest + lowest)

    def lead_alone(self) -> "JointChances":
        return JointChances(self.chances.sum(axis=0, keepdims=True), 0, self.lowest)

    def trimmed(self) -> "JointChances":
        likely = self.chances > NEGLIGIBLE
        rows, columns = np.flatnonzero(likely.any(axis=1)), np.flatnonzero(likely.any(axis=0))
        if not len(rows):
            return NEVER
        kept = (self.chances * likely)[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        return JointChances(kept, self.fewest + int(rows[0]), self.lowest + int(columns[0]))


NEVER, NOTHING = JointChances(np.zeros((1, 1))), JointChances(np.ones((1, 1)))
