"""Odds, worked out rather than sampled."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import fsum
from operator import add, neg

import numpy as np
from numpy.typing import NDArray

# About how many products numpy makes in the time that Python makes one.
NUMPY_SPEEDUP = 400


class Distribution:
    """The chance of each whole number that a roll can give. It never changes once made.

    The weights that it is made from are scaled to sum to 1, and those of 0 are left out.
    Distributions combine as independent rolls: `d6 + d6` is 2d6.
    """

    __slots__ = ("_chances",)

    def __init__(self, weights: Mapping[int, float]) -> None:
        total = fsum(weights.values())
        if not total > 0 or min(weights.values()) < 0:
            raise ValueError("A distribution needs an outcome, and no weight can be negative.")
        self._chances = {
            value: weights[value] / total for value in sorted(weights) if weights[value]
        }

    @classmethod
    def certain(cls, value: int) -> "Distribution":
        return cls({value: 1})

    @classmethod
    def die(cls, sides: int = 6) -> "Distribution":
        return cls(dict.fromkeys(range(1, sides + 1), 1))

    @staticmethod
    @lru_cache(maxsize=4096)
    def binomial(tries: int, chance: float) -> "Distribution":
        """Give the chance of each number of the tries succeeding."""
        # A chance that was summed from floats can stray just past 0 or 1.
        return Distribution({0: max(1 - chance, 0), 1: max(chance, 0)}).times(tries)

    def items(self) -> list[tuple[int, float]]:
        """List each possible value with its chance, lowest value first."""
        return list(self._chances.items())

    @property
    def lowest(self) -> int:
        return next(iter(self._chances))

    @property
    def highest(self) -> int:
        return next(reversed(self._chances))

    @property
    def mean(self) -> float:
        return fsum(value * chance for value, chance in self._chances.items())

    def exactly(self, value: int) -> float:
        return self._chances.get(value, 0.0)

    def chance(self, test: Callable[[int], bool]) -> float:
        """Give the chance of a value that passes the test."""
        return min(fsum(chance for value, chance in self._chances.items() if test(value)), 1.0)

    def at_least(self, least: int) -> float:
        return self.chance(lambda value: value >= least)

    def at_most(self, most: int) -> float:
        return self.chance(lambda value: value <= most)

    def map(self, change: Callable[[int], int]) -> "Distribution":
        weights: defaultdict[int, float] = defaultdict(float)
        for value, chance in self._chances.items():
            weights[change(value)] += chance
        return Distribution(weights)

    def then(self, follow: Callable[[int], "Distribution"]) -> "Distribution":
        """Follow this roll with a second one that depends on it."""
        weights: defaultdict[int, float] = defaultdict(float)
        for value, chance in self._chances.items():
            for outcome, share in follow(value)._chances.items():
                weights[outcome] += chance * share
        return Distribution(weights)

    def combine(self, other: "Distribution", join: Callable[[int, int], int]) -> "Distribution":
        """Apply `join` to this roll and another, for every pair of their values."""
        weights: defaultdict[int, float] = defaultdict(float)
        for left, chance in self._chances.items():
            for right, share in other._chances.items():
                weights[join(left, right)] += chance * share
        return Distribution(weights)

    def times(self, copies: int) -> "Distribution":
        """Add up this many separate rolls."""
        if copies < 0:
            raise ValueError("A roll cannot be made fewer than 0 times.")
        if copies <= 1:
            return self if copies else Distribution.certain(0)
        half = self.times(copies // 2)
        return half + half + self if copies % 2 else half + half

    def repeated(self, tries: "Distribution") -> "Distribution":
        """Add up a rolled number of these rolls, none of which can be negative."""
        if len(tries) == 1:
            return self.times(tries.lowest)
        # Horner's rule adds one roll at a time, which spares a sum for each number of tries.
        one, total = np.array([*map(self.exactly, range(self.highest + 1))]), np.zeros(1)
        for most in range(tries.highest, -1, -1):
            total = np.convolve(total, one)
            total[0] += tries.exactly(most)
        return Distribution(dict(enumerate(total.tolist())))

    def __add__(self, other: "Distribution") -> "Distribution":
        if self._width * other._width > NUMPY_SPEEDUP * len(self) * len(other):
            return self.combine(other, add)  # mostly gaps, as in d6 × 1000
        sums = np.convolve(self._row(), other._row())
        return Distribution(dict(enumerate(sums.tolist(), self.lowest + other.lowest)))

    def __neg__(self) -> "Distribution":
        return self.map(neg)

    def __sub__(self, other: "Distribution") -> "Distribution":
        return self + -other

    def __len__(self) -> int:
        return len(self._chances)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self._chances == other._chances

    def __hash__(self) -> int:
        return hash(tuple(self._chances.items()))

    def __repr__(self) -> str:
        return f"Distribution({self._chances})"

    @property
    def _width(self) -> int:
        return self.highest - self.lowest + 1

    def _row(self) -> NDArray[np.float64]:
        return np.array([self.exactly(value) for value in range(self.lowest, self.highest + 1)])
