"""Rolls described before they are made.

Each description can be rolled or asked for its odds, so the two cannot drift apart.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.core.dice import Dice
from rules.core.events import Modifier, Roll
from rules.core.spread import Spread
from rules.core.words import signed

FACES = range(1, 7)
EASIEST, HARDEST = 2, 6


@dataclass(frozen=True, slots=True)
class Check:
    """Dice that each succeed on a target or more, which stays within 2 to 6."""

    base: int
    basis: str
    modifiers: tuple[Modifier, ...] = ()
    reroll_failures: str | None = None
    """The name of whatever grants this re-roll. No die is re-rolled twice."""
    reroll_sixes: str | None = None

    @property
    def target(self) -> int:
        return min(max(self.base + sum(each.by for each in self.modifiers), EASIEST), HARDEST)

    def rerolled_by(self, face: int) -> str | None:
        if face < self.target:
            return self.reroll_failures
        return self.reroll_sixes if face == 6 else None

    @property
    def chance(self) -> float:
        """The chance that one die succeeds."""
        fresh = sum(face >= self.target for face in FACES) / 6
        return sum(fresh if self.rerolled_by(face) else face >= self.target for face in FACES) / 6

    def roll(
        self, count: int, dice: Dice, unit: str, purpose: str, outcome: Callable[[int], str]
    ) -> Roll:
        first = [dice.roll() for _ in range(count)]
        faces = [dice.roll() if self.rerolled_by(face) else face for face in first]
        rerolled = [face for face in first if self.rerolled_by(face)]
        successes = sum(face >= self.target for face in faces)
        return Roll(
            unit=unit,
            purpose=purpose,
            dice=tuple(faces),
            target=self.target,
            basis=self.basis,
            modifiers=self.modifiers,
            rerolled=tuple(rerolled),
            rerolled_by=", ".join(sorted({self.rerolled_by(face) or "" for face in rerolled})),
            result=successes,
            text=outcome(successes),
        )


@dataclass(frozen=True, slots=True)
class Nerve:
    """A test that is passed when two dice add up to the target or less."""

    base: int
    basis: str
    modifiers: tuple[Modifier, ...] = ()
    reroll_failure: str | None = None

    @property
    def target(self) -> int:
        return self.base + sum(each.by for each in self.modifiers)

    @property
    def chance(self) -> float:
        once = Spread.die(6).times(2).at_most(self.target)
        return once + (1 - once) * once if self.reroll_failure else once

    def roll(self, dice: Dice, unit: str, purpose: str) -> Roll:
        faces = dice.roll(), dice.roll()
        rerolled: tuple[int, ...] = ()
        if sum(faces) > self.target and self.reroll_failure:
            rerolled, faces = faces, (dice.roll(), dice.roll())
        return Roll(
            unit=unit,
            purpose=purpose,
            dice=faces,
            target=self.target,
            summed=True,
            basis=self.basis,
            modifiers=self.modifiers,
            rerolled=rerolled,
            rerolled_by=self.reroll_failure if rerolled and self.reroll_failure else "",
            result=sum(faces),
            text="passed" if sum(faces) <= self.target else "failed",
        )

    def passed(self, roll: Roll) -> bool:
        return roll.result <= self.target


AMOUNT = r"^(?:(\d{0,2})[dD]([36])(?:\+(\d{1,2}))?|(\d{1,2}))$"
"""How an amount is written in data: "D3", "2D3+1" or "2"."""


@dataclass(frozen=True, slots=True)
class Amount:
    """A number that is rolled for, such as 2D3+1. A D3 is half a d6, rounded up."""

    dice: int
    sides: int = 6
    plus: int = 0
    each: tuple[Modifier, ...] = ()
    """Changes to every die, which cannot go below 0."""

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
    def spread(self) -> Spread:
        return Spread.die(6).map(self.value).times(self.dice) + Spread.certain(self.plus)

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
            text=outcome(total),
        )
