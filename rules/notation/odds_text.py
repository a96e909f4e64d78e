"""The odds of a roll, in a few lines."""

import math

from rules.core.chance.distribution import Distribution
from rules.core.text.words import listing, number, percent, quoted
from rules.notation import Request, RollOdds
from rules.notation.limits import MAX_CHARACTERS

_MOST_THRESHOLDS = 12


def chances(roll: RollOdds, at_least: int | None, brief: bool = False) -> list[str]:
    """Give the mean, and the chance of the result asked for or else of a range of results."""
    distribution = roll.distribution
    if roll.pass_or_fail:
        lines = [f"Passes {percent(distribution.exactly(1), 1)} of the time."]
        if at_least is not None:
            lines.append(f"Left out: at least {at_least}, as this roll has its own target.")
        return lines
    mean = number(distribution.mean, 2)
    lines = [f"Mean {mean}, from {distribution.lowest} to {distribution.highest}."]
    if roll.means and not brief:
        means = (f"{number(mean, 2)} {name}" for name, mean in roll.means.items())
        lines.append(f"On average, {listing(means)}.")
    thresholds = [at_least] if at_least is not None else [] if brief else _thresholds(distribution)
    return lines + [
        f"At least {least}: {percent(distribution.at_least(least), 1)}" for least in thresholds
    ]


def left_out(request: Request) -> str:
    """Name the comment, so that it is not taken for a rule that was applied."""
    comment = " ".join(request.comment.split())
    return f"Left out, as a comment: {quoted(comment, MAX_CHARACTERS)}" if comment else ""


def _thresholds(distribution: Distribution) -> list[int]:
    """Pick a few values, evenly spaced over those that are neither near certain nor near nil."""
    likely, remaining = [], 1.0
    for value, chance in distribution.items():
        if 0.005 < remaining < 0.995:
            likely.append(value)
        remaining -= chance
    return likely[:: math.ceil(len(likely) / _MOST_THRESHOLDS) or 1]
