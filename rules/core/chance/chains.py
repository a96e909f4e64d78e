"""Checks in a row, each rolling a die for every one that got through the last: hit, wound, save."""

from collections.abc import Callable
from dataclasses import dataclass
from math import prod

import numpy as np

from rules.core.chance.checks import Check
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Roll
from rules.core.text.words import count


@dataclass(frozen=True, slots=True)
class Link:
    check: Check
    unit: str
    """Whoever rolls."""
    purpose: str
    """A verb, such as "hit"."""
    outcome: str | Callable[[int], str]
    """What gets through: a noun such as "wound", or a function that words how many did."""
    cancels: bool = False
    """Whether the failures get through, as with a save."""

    @property
    def chance(self) -> float:
        """The chance that one die gets through."""
        return 1 - self.check.chance if self.cancels else self.check.chance

    def roll(self, tries: int, dice: Dice) -> tuple[Roll, int]:
        """The roll, and how many got through."""

        def through(successes: int) -> int:
            return tries - successes if self.cancels else successes

        roll = self.check.roll(
            tries, dice, self.unit, self.purpose, lambda good: self._say(through(good))
        )
        return roll, through(roll.result)

    def _say(self, through: int) -> str:
        outcome = self.outcome
        return count(through, outcome) if isinstance(outcome, str) else outcome(through)


@dataclass(frozen=True, slots=True)
class Chain:
    """The real rolls of an attack and its odds both come from this."""

    stages: tuple[Link, ...]

    @property
    def chance(self) -> float:
        """The chance that one die gets through every stage."""
        return prod(stage.chance for stage in self.stages)

    def distribution(self, tries: int | Distribution) -> Distribution:
        """How many get through every stage."""
        chance = self.chance
        if not isinstance(tries, Distribution):
            return Distribution.binomial(tries, chance)
        # Horner's rule adds one die at a time, which spares a binomial for each number of tries.
        die, through = (max(1 - chance, 0), max(chance, 0)), np.zeros(1)
        for most in range(tries.highest, -1, -1):
            through = np.convolve(through, die)
            through[0] += tries.exactly(most)
        return Distribution(dict(enumerate(through.tolist())))

    def roll(self, tries: int, dice: Dice) -> tuple[list[Roll], int]:
        """The rolls, which stop once nothing is left, and how many got through them all."""
        rolls = []
        for stage in self.stages:
            if not tries:
                break
            roll, tries = stage.roll(tries, dice)
            rolls.append(roll)
        return rolls, tries
