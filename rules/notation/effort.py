"""Estimates the work of finding exact odds, so that a request that would stall is refused first.

Work is counted in steps of about one turn of a Python loop. Estimates err on the high side.
"""

from functools import reduce
from typing import NamedTuple

from rules.core.chance.distribution import NUMPY_SPEEDUP
from rules.core.refusals import Illegal
from rules.notation.attacks.attack import Attack, highest
from rules.notation.limits import bounds
from rules.notation.rolls import (
    D66,
    Artillery,
    Check,
    Expression,
    Pool,
    Product,
    Quotient,
    Stage,
    Sum,
)

_MOST_STEPS = 1_500_000
_STEPS_A_DISTRIBUTION = 60
_STEPS_A_VALUE = 4
_PRODUCTS_A_PASS = 20
"""Each pass of numpy over a value costs about as much as this many products."""


class _Job(NamedTuple):
    """A distribution that is yet to be worked out."""

    values: int
    width: int
    steps: float


def check_effort(rolls: list[Expression | Artillery | Attack]) -> None:
    if sum(_job(roll).steps for roll in rolls) > _MOST_STEPS:
        raise Illegal(
            "That has too many outcomes to work out exactly. Try fewer dice, sides or rolls."
        )


def _job(roll: Expression | Artillery | Attack) -> _Job:
    match roll:
        case int():
            return _dense(1)
        case Attack():
            return _attack(roll)
        case Quotient(dividend):
            return _mapped(_job(dividend))
        case D66() | Artillery():
            return _dense(56)
        case Pool():
            return _pool(roll)
        case Sum(terms):
            return reduce(_added, (_mapped(_job(term)) for _, term in terms))
        case Product(factors):
            job = _job(factors[0])
            for count, factor in enumerate(factors[1:], 2):
                low, high = bounds(Product(factors[:count]))
                job = _paired(job, _job(factor), width=high - low + 1)
            return job
        case Check(total):
            return _dense(2, _mapped(_job(total)).steps)


def _attack(attack: Attack) -> _Job:
    """Estimate an attack, whose dice and then whose wounds are added up one at a time."""
    dice, wounds, each = highest(attack.dice), attack.most_through + 1, attack.most_damage + 1
    products = wounds**2 + dice * wounds * _PRODUCTS_A_PASS
    if damage := attack.damage:
        products += wounds**2 * each * (max(each, damage.wounds or 0) + _PRODUCTS_A_PASS)
    steps = 50 * _STEPS_A_DISTRIBUTION * len(attack.steps) + 10 * (dice + wounds)
    steps += (damage.wounds or 0) ** 2 + each**2 if damage else 0
    return _dense(wounds * each, steps + products / NUMPY_SPEEDUP)


def _pool(pool: Pool) -> _Job:
    first, *later = pool.stages
    onward = _dense(2)
    for stage in reversed(later):
        onward = _rolled_on(_die(stage, pool.sides), onward)
    die = _die(first, pool.sides)
    if not first.keep:
        return _copies(_rolled_on(die, onward) if later else die, pool.dice)
    values = pool.sides * (1 + first.extra_dice)
    scores = pool.kept * die.width
    # Each value tries each count of dice found, with each count of dice showing, on each score.
    steps = values * pool.kept * (pool.kept + 3) * (15 + (scores / 6 if pool.kept > 1 else 0))
    kept = _dense(scores, die.steps + steps)
    return _rolled_on(kept, onward) if later else kept


def _die(stage: Stage, sides: int) -> _Job:
    throws = 1 + stage.extra_dice
    width = throws + 1 if stage.target else throws * sides
    each_throw = 6 * _dense(sides).steps + 2 * _dense(width).steps
    return _dense(width, throws * (each_throw + sides * width / NUMPY_SPEEDUP))


def _rolled_on(score: _Job, onward: _Job) -> _Job:
    """Estimate the work when each possible score rolls that many dice on."""
    most = _copies(onward._replace(steps=0), score.width - 1)
    return _dense(most.width, score.steps + onward.steps + score.values * _mapped(most).steps)


def _copies(job: _Job, copies: int) -> _Job:
    if copies <= 1:
        return job
    half = _copies(job, copies // 2)
    whole = _added(half, half._replace(steps=0))
    return _added(whole, job._replace(steps=0)) if copies % 2 else whole


def _added(left: _Job, right: _Job) -> _Job:
    width = left.width + right.width - 1
    if left.width * right.width > NUMPY_SPEEDUP * left.values * right.values:
        return _paired(left, right, width)
    values = min(left.values * right.values, width)
    steps = left.steps + right.steps + left.width * right.width / NUMPY_SPEEDUP
    return _Job(values, width, steps + _dense(width).steps)


def _paired(left: _Job, right: _Job, width: int) -> _Job:
    pairs = left.values * right.values
    values = min(pairs, width)
    return _Job(values, width, left.steps + right.steps + pairs + _dense(values).steps)


def _mapped(job: _Job) -> _Job:
    return job._replace(steps=job.steps + _dense(job.values).steps)


def _dense(width: int, steps: float = 0) -> _Job:
    return _Job(width, width, steps + _STEPS_A_DISTRIBUTION + _STEPS_A_VALUE * width)
