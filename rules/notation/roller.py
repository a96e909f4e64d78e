"""Rolls a request. Faces are drawn as it is read, so that scripted dice land where expected."""

from dataclasses import dataclass
from math import prod

from rules.core.chance.dice import Dice
from rules.notation.attacks.attack import Attack
from rules.notation.attacks.roller import Handful, roll_attack
from rules.notation.rolls import (
    D66,
    Artillery,
    Check,
    Expression,
    Pool,
    Product,
    Quotient,
    Request,
    Roll,
    Scatter,
    Stage,
    Sum,
)

Die = tuple[int, ...]
"""A die is its face after any re-roll, and then the faces of the dice that it exploded into."""

_SCATTER_HITS_ON = 5


@dataclass(frozen=True)
class Throw:
    """One stage of a pool, as it fell."""

    stage: Stage
    sides: int
    rerolled: tuple[tuple[int, int], ...]
    """Each re-roll is given as the old face and the new."""
    kept: tuple[Die, ...]
    dropped: tuple[Die, ...]
    score: int


@dataclass(frozen=True)
class Digits:
    """A d66, as it fell."""

    tens: int
    units: int


@dataclass(frozen=True)
class Tested:
    """A total that was set against a target."""

    total: int
    passed: bool


Working = Throw | Digits | Tested | Handful


@dataclass(frozen=True)
class RollResult:
    roll: Roll
    result: int
    steps: tuple[Working, ...]


@dataclass(frozen=True)
class Rolled:
    outcomes: tuple[RollResult, ...]

    @property
    def results(self) -> list[int]:
        return [outcome.result for outcome in self.outcomes]


def roll(request: Request, dice: Dice) -> Rolled:
    return Rolled(tuple(_outcome(asked, dice) for asked in request.rolls))


def _outcome(asked: Roll, dice: Dice) -> RollResult:
    steps: list[Working] = []
    match asked:
        case Attack():
            result, handfuls = roll_attack(asked, dice)
            steps += handfuls
        case Artillery():
            result = asked.read(dice.roll(6))
        case Scatter():
            result = 0 if dice.roll(6) >= _SCATTER_HITS_ON else dice.roll(12)
        case _:
            result = _result(asked, dice, steps)
    return RollResult(asked, result, tuple(steps))


def _result(asked: Expression, dice: Dice, steps: list[Working]) -> int:
    match asked:
        case int():
            return asked
        case Sum(terms):
            return sum(sign * _result(term, dice, steps) for sign, term in terms)
        case Product(factors):
            return prod(_result(factor, dice, steps) for factor in factors)
        case Quotient(dividend):
            return asked.of(_result(dividend, dice, steps))
        case D66():
            digits = Digits(dice.roll(6), dice.roll(6))
            steps.append(digits)
            return asked.read(digits.tens, digits.units)
        case Check():
            passed = _test_total(asked, dice, steps)
            return int(passed or (asked.second_try and _test_total(asked, dice, steps)))
        case Pool(score, sides, stages):
            for stage in stages:
                throw = _throw(score, sides, stage, dice)
                steps.append(throw)
                score = throw.score
            return score


def _test_total(check: Check, dice: Dice, steps: list[Working]) -> bool:
    total = _result(check.total, dice, steps)
    steps.append(Tested(total, total in check.target))
    return total in check.target


def _throw(count: int, sides: int, stage: Stage, dice: Dice) -> Throw:
    faces = [dice.roll(sides) for _ in range(count)]

    rerolled = []
    for index, face in enumerate(faces):
        if stage.rerolls(face):
            faces[index] = dice.roll(sides)
            rerolled.append((face, faces[index]))

    # As at a table, all the extra dice are thrown together, and then the extras of those.
    grown = live = [[face] for face in faces]
    for _ in range(stage.extra_dice):
        live = [die for die in live if stage.explodes(die[-1])]
        for die in live:
            die.append(dice.roll(sides))

    kept, dropped = tuple(map(tuple, grown)), tuple[Die, ...]()
    if stage.keep:
        ranked = tuple(sorted(kept, key=sum, reverse=stage.keep.highest))
        kept, dropped = ranked[: stage.keep.dice], ranked[stage.keep.dice :]
    score = sum(stage.worth(face) for die in kept for face in die)
    return Throw(stage, sides, tuple(rerolled), kept, dropped, score)
