"""The odds of a roll, in a few lines."""

import math

from rules.core.chance.distribution import Distribution
from rules.core.text.words import number, percent, quoted
from rules.notation import Request, RollOdds
from rules.notation.limits import MAX_CHARACTERS

_MOST_RUNGS = 12


def chances(roll: RollOdds, at_least: int | None, brief: bool = False) -> list[str]:
    """The mean, and the chance of the result asked for or else of a ladder of results."""
    spread = roll.distribution
    if roll.pass_or_fail:
        lines = [f"Passes {percent(spread.exactly(1), 1)} of the time."]
        if at_least is not None:
            lines.append(f"Left out: at least {at_least}, as this roll has its own target.")
        return lines
    lines = [f"Mean {number(spread.mean, 2)}, from {spread.lowest} to {spread.highest}."]
    rungs = [at_least] if at_least is not None else [] if brief else _rungs(spread)
    return lines + [f"At least {rung}: {percent(spread.at_least(rung), 1)}" for rung in rungs]


def left_out(request: Request) -> str:
    """Names the comment, lest it be taken for a rule that was applied."""
    comment = " ".join(request.comment.split())
    return f"Left out, as a comment: {quoted(comment, MAX_CHARACTERS)}" if comment else ""


def _rungs(spread: Distribution) -> list[int]:
    """A few values, evenly spaced over those that are neither near certain nor near impossible."""
    likely, remaining = [], 1.0
    for value, chance in spread.items():
        if 0.005 < remaining < 0.995:
            likely.append(value)
        remaining -= chance
    return likely[:: math.ceil(len(likely) / _MOST_RUNGS) or 1]
