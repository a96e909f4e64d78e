"""Checks in a row, each rolling a die for every one that got through the last: hit, wound, save."""

from collections.abc import Callable
from dataclasses import dataclass
from math import prod

from rules.core.chance.checks import Check
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Roll
from rules.core.text.words import count


@dataclass(frozen=True, slots=True)
class Link:
    check: Check
    unit: str
    """This is the id of the unit that rolls."""
    purpose: str
    """The purpose is a verb, such as "hit"."""
    outcome: str | Callable[[int], str]
    """This names what gets through, as in "wound", or is a function that words how many did."""
    cancels: bool = False
    """With this set, it is the failures that get through, as with a save."""

    @property
    def chance(self) -> float:
        """Give the chance that one die gets through."""
        return 1 - self.check.chance if self.cancels else self.check.chance

    def roll(self, tries: int, dice: Dice) -> tuple[Roll, int]:
        """Roll the dice, and say how many got through."""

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
    """A whole attack. Its real rolls and its odds both come from this one object."""

    links: tuple[Link, ...]

    @property
    def chance(self) -> float:
        """Give the chance that one die gets through every link."""
        return prod(link.chance for link in self.links)

    def distribution(self, tries: int | Distribution) -> Distribution:
        """Give the chance of each number of dice getting through every link."""
        if isinstance(tries, Distribution):
            return Distribution.binomial(1, self.chance).repeated(tries)
        return Distribution.binomial(tries, self.chance)

    def roll(self, tries: int, dice: Dice) -> tuple[list[Roll], int]:
        """Roll each link until no dice are left, and say how many got through them all."""
        rolls = []
        for link in self.links:
            if not tries:
                break
            roll, tries = link.roll(tries, dice)
            rolls.append(roll)
        return rolls, tries
