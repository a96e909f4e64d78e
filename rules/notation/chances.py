"""The exact odds of a request, step for step as the roller would roll it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate
from math import comb
from operator import add, mul

from rules.core.chance.distribution import Distribution
from rules.core.refusals import Illegal
from rules.notation.attacks.attack import Attack
from rules.notation.attacks.chances import attack_odds
from rules.notation.effort import check_effort
from rules.notation.reading import reading
from rules.notation.rolls import (
    D66,
    Artillery,
    Check,
    Expression,
    Keep,
    Pool,
    Product,
    Quotient,
    Request,
    Scatter,
    Stage,
    Sum,
)

_HEADINGS = {
    "hit": "Hits",
    "wound": "Wounds",
    "unsaved": "Unsaved wounds",
    "damage": "Damage",
    "slain": "Models slain",
}


@dataclass(frozen=True)
class RollOdds:
    reading: str
    distribution: Distribution
    pass_or_fail: bool
    """This is true if the roll tests a total, so that its results are 1 (pass) and 0 (fail)."""
    heading: str = ""
    """This names what an attack's results are a number of, such as "Models slain"."""
    means: dict[str, float] = field(default_factory=dict)
    """These are the figures that lead up to an attack's result."""


def odds(request: Request) -> list[RollOdds]:
    """Work out the odds of each distinct roll, or refuse before any of the work is done."""
    rolls = [roll for roll in dict.fromkeys(request.rolls) if not isinstance(roll, Scatter)]
    if Scatter() in request.rolls:
        raise Illegal(
            "A scatter die has no number to give odds for. "
            "It hits one time in three, and every direction is as likely as any other."
        )
    check_effort(rolls)
    return list(map(_odds, rolls))


def _odds(roll: Expression | Artillery | Attack) -> RollOdds:
    match roll:
        case Attack():
            distribution, means = attack_odds(roll)
            return RollOdds(roll.reading, distribution, False, _HEADINGS[roll.counts], means)
        case Artillery():
            words = f"{reading(roll)}, with a misfire as 0"
            return RollOdds(words, Distribution.die(6).map(roll.read), False)
    return RollOdds(reading(roll), _distribution(roll), isinstance(roll, Check))


def _distribution(roll: Expression) -> Distribution:
    match roll:
        case int():
            return Distribution.certain(roll)
        case D66():
            return Distribution.die(6).combine(Distribution.die(6), roll.read)
        case Pool():
            return _pool(roll)
        case Sum(terms):
            return reduce(
                add, (_distribution(t) if sign > 0 else -_distribution(t) for sign, t in terms)
            )
        case Product(factors):
            return reduce(lambda left, right: left.combine(right, mul), map(_distribution, factors))
        case Quotient(dividend):
            return _distribution(dividend).map(roll.of)
        case Check(total, target, second_try):
            once = _distribution(total).map(lambda value: int(value in target))
            return once.combine(once, max) if second_try else once


def _pool(pool: Pool) -> Distribution:
    first, *later = pool.stages
    # Dice go through a chain without affecting each other, so one die's odds are enough.
    onward = Distribution.certain(1)
    for stage in reversed(later):
        onward = _die(stage, pool.sides, stage.worth).then(onward.times)
    if first.keep:
        score = _kept(_die(first, pool.sides, int), pool.dice, first.keep, first.worth)
        return score.then(onward.times) if later else score
    score = _die(first, pool.sides, first.worth)
    return (score.then(onward.times) if later else score).times(pool.dice)


def _die(stage: Stage, sides: int, worth: Callable[[int], int]) -> Distribution:
    """Work out what one die scores, with its re-roll and its extra dice."""
    fresh = Distribution.die(sides)
    again = fresh.chance(stage.rerolls)
    settled = Distribution(
        {face: again + (not stage.rerolls(face)) for face in range(1, sides + 1)}
    )
    if not stage.extra_dice:
        return settled.map(worth)

    def with_extras(faces: Distribution, extras: Distribution) -> Distribution:
        """Split the faces in two, so that the extras are added once and not to each face."""

        def score(explodes: int) -> Distribution:
            some = {face: p for face, p in faces.items() if stage.explodes(face) == explodes}
            return Distribution(some).map(worth) + (extras if explodes else Distribution.certain(0))

        return faces.map(stage.explodes).then(score)

    extras = fresh.map(worth)  # The last extra die cannot explode.
    for _ in range(stage.extra_dice - 1):
        extras = with_extras(fresh, extras)
    return with_extras(settled, extras)


def _kept(die: Distribution, dice: int, keep: Keep, worth: Callable[[int], int]) -> Distribution:
    """Go through the values from best to worst, asking how many dice show each, until enough do."""
    worst_first = die.items() if keep.highest else die.items()[::-1]
    this_or_worse = accumulate(chance for _, chance in worst_first)
    done: defaultdict[int, float] = defaultdict(float)
    scores_by_dice_found = [{0: 1.0}]
    for (value, chance), remaining in reversed(list(zip(worst_first, this_or_worse, strict=True))):
        share, each = chance / remaining, worth(value)
        following: list[dict[int, float]] = [defaultdict(float) for _ in range(keep.dice)]
        for found, scores in enumerate(scores_by_dice_found):
            left, wanted = dice - found, keep.dice - found
            too_few = [comb(left, n) * share**n * (1 - share) ** (left - n) for n in range(wanted)]
            for showing, likelihood in enumerate([*too_few, max(1 - sum(too_few), 0)]):
                into = done if showing == wanted else following[found + showing]
                for score, so_far in scores.items():
                    into[score + showing * each] += so_far * likelihood
        scores_by_dice_found = following
    return Distribution(done)
