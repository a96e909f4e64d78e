"""Rolls described before they are made.

Each description can be rolled or asked for its odds, so the two cannot drift apart.
`rules.core.chance.chains` chains checks: to hit, to wound, to save.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Modifier, Roll
from rules.core.text.words import signed

FACES = range(1, 7)
SECOND_DIE = {7: 4, 8: 5, 9: 6}
"""In a game that allows it, a 6 and then a die of this much reaches each higher target."""


@dataclass(frozen=True, slots=True)
class Limits:
    """What a game makes of very easy and very hard targets."""

    one_fails: bool = True
    """With this off, a target of 1 or less cannot fail."""
    six_succeeds: bool = True
    """With this off, a target of 7 or more cannot be reached with one die."""
    second_die: bool = False
    """With this on, a 6 and then another die reach 7, 8 and 9, whatever `six_succeeds` says."""

    def settle(self, target: int) -> int | None:
        """Give the target as it is rolled for, or None if it is out of reach."""
        if target <= 6:
            return max(target, 2 if self.one_fails else 1)
        if self.second_die:
            return target if target in SECOND_DIE else None
        return 6 if self.six_succeeds else None


NATURAL = Limits()
"""A 1 always fails, and a 6 always succeeds."""
NONE_AT_SEVEN = Limits(six_succeeds=False)
"""A 1 always fails, and 7+ is impossible."""
AS_WRITTEN = Limits(one_fails=False, six_succeeds=False)
"""1+ cannot fail, and 7+ is impossible."""
UP_TO_NINE = Limits(second_die=True)
"""A 1 always fails; 7, 8 and 9 need a second die; 10+ is impossible."""


@dataclass(frozen=True, slots=True)
class Check:
    """Dice that each succeed on a target or more. An impossible check rolls none."""

    base: int | None
    """The base is None where no roll can succeed, whatever the modifiers."""
    basis: str
    modifiers: tuple[Modifier, ...] = ()
    reroll_failures: str | None = None
    """This names whatever grants the re-roll. No die is re-rolled twice."""
    reroll_sixes: str | None = None
    limits: Limits = NATURAL
    on_die: bool = False
    """With this on, modifiers add to the die, so +1 helps. Otherwise they add to the target."""
    reroll_successes: str | None = None
    reroll_ones: str | None = None

    @property
    def target(self) -> int | None:
        if self.base is None:
            return None
        change = sum(each.by for each in self.modifiers)
        return self.limits.settle(self.base - change if self.on_die else self.base + change)

    @property
    def chance(self) -> float:
        """Give the chance that one die succeeds."""
        if (target := self.target) is None:
            return 0.0
        least = min(target, 6)
        fresh = (7 - least) / 6
        first = sum(fresh if self._rerolls(face, least) else face >= least for face in FACES) / 6
        return first * (7 - SECOND_DIE[target]) / 6 if target in SECOND_DIE else first

    def roll(
        self, count: int, dice: Dice, unit: str, purpose: str, outcome: Callable[[int], str]
    ) -> Roll:
        target = self.target
        least, then = min(target or 6, 6), SECOND_DIE.get(target or 0)
        first = [dice.roll() for _ in range(count if target else 0)]
        faces = [dice.roll() if self._rerolls(face, least) else face for face in first]
        rerolled = [face for face in first if self._rerolls(face, least)]
        successes = sum(face >= least for face in faces)
        second = [dice.roll() for _ in range(successes if then else 0)]
        if then:
            successes = sum(face >= then for face in second)
        return Roll(
            unit=unit,
            purpose=purpose,
            dice=tuple(faces),
            target=target,
            basis=self.basis,
            modifiers=self.modifiers,
            rerolled=tuple(rerolled),
            rerolled_by=", ".join(sorted({self._rerolls(face, least) or "" for face in rerolled})),
            second_target=then,
            second_dice=tuple(second),
            result=successes,
            expected=count * self.chance,
            text=outcome(successes),
        )

    def _rerolls(self, face: int, least: int) -> str | None:
        if face < least:
            return self.reroll_failures or (self.reroll_ones if face == 1 else None)
        return self.reroll_successes or (self.reroll_sixes if face == 6 else None)


@dataclass(frozen=True, slots=True)
class _Test:
    """Dice that are added up, and pass or fail together. Modifiers add to the target."""

    reach: ClassVar[bool]

    base: int
    basis: str
    modifiers: tuple[Modifier, ...] = ()
    reroll_failure: str | None = None
    dice: int = 2

    @property
    def target(self) -> int:
        return self.base + sum(each.by for each in self.modifiers)

    @property
    def totals(self) -> Distribution:
        """Give the chance of each total that can stand, after any re-roll."""
        once = _total_of(self.dice)
        if not self.reroll_failure:
            return once
        return once.then(lambda total: Distribution.certain(total) if self.passes(total) else once)

    @property
    def chance(self) -> float:
        totals, target = self.totals, self.target
        return totals.at_least(target) if self.reach else totals.at_most(target)

    def passes(self, total: int) -> bool:
        return total >= self.target if self.reach else total <= self.target

    def passed(self, roll: Roll) -> bool:
        return self.passes(roll.result)

    def roll(
        self, dice: Dice, unit: str, purpose: str, outcome: Callable[[int], str] | None = None
    ) -> Roll:
        """Roll the test. `outcome` words the total, in place of "passed" or "failed"."""
        faces = tuple(dice.roll() for _ in range(self.dice))
        rerolled: tuple[int, ...] = ()
        if self.reroll_failure and not self.passes(sum(faces)):
            rerolled, faces = faces, tuple(dice.roll() for _ in faces)
        total = sum(faces)
        return Roll(
            unit=unit,
            purpose=purpose,
            dice=faces,
            target=self.target,
            summed=True,
            reach=self.reach,
            basis=self.basis,
            modifiers=self.modifiers,
            rerolled=rerolled,
            rerolled_by=self.reroll_failure if rerolled and self.reroll_failure else "",
            result=total,
            expected=self.totals.mean,
            text=outcome(total) if outcome else "passed" if self.passes(total) else "failed",
        )


class Nerve(_Test):
    """A test that is passed when the dice add up to the target or less."""

    reach = False


class Reach(_Test):
    """A test that is passed when the dice add up to the target or more: a charge, or a spell."""

    reach = True


@lru_cache(maxsize=8)
def _total_of(dice: int) -> Distribution:
    return Distribution.die(6).times(dice)


AMOUNT = r"^(?:(\d{0,2})[dD]([36])(?:\+(\d{1,2}))?|(\d{1,2}))$"
"""The data files write an amount as "D3", "2D3+1" or "2"."""


@dataclass(frozen=True, slots=True)
class Amount:
    """A number that is rolled for, such as 2D3+1. A D3 is half a d6, rounded up."""

    dice: int
    sides: int = 6
    plus: int = 0
    each: tuple[Modifier, ...] = ()
    """These change every die, which cannot go below 0."""
    harmful: bool = False
    """A high total is bad for the unit that rolls a harmful amount."""

    @classmethod
    def parse(cls, text: str) -> "Amount":
        match = re.match(AMOUNT, text)
        if not match:
            raise ValueError(f"{text!r} is not an amount such as 2D3+1")
        dice, sides, plus, fixed = match.groups()
        return cls(0, plus=int(fixed)) if fixed else cls(int(dice or 1), int(sides), int(plus or 0))

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        dice = f"{self.dice if self.dice > 1 else ''}D{self.sides}"
        return dice + (signed(self.plus) if self.plus else "")

    def value(self, face: int) -> int:
        return max(-(-face * self.sides // 6) + sum(change.by for change in self.each), 0)

    @property
    def distribution(self) -> Distribution:
        return Distribution.die(6).map(self.value).times(self.dice) + Distribution.certain(
            self.plus
        )

    def roll(self, dice: Dice, unit: str, purpose: str, outcome: Callable[[int], str]) -> Roll:
        faces = tuple(dice.roll() for _ in range(self.dice))
        total = sum(map(self.value, faces)) + self.plus
        halved = ", each die halved" if self.dice and self.sides == 3 else ""
        return Roll(
            unit=unit,
            purpose=purpose,
            dice=faces,
            summed=True,
            basis=f"{self}{halved}",
            modifiers=self.each,
            result=total,
            expected=self.distribution.mean,
            harmful=self.harmful,
            text=outcome(total),
        )
