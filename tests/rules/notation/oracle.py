"""Checks the odds of a roll against a model in icepool, and against real rolls."""

from collections import Counter
from math import sqrt

import pytest

from rules.core.chance.dice import LooseDice
from rules.notation import odds, parse, roll


def spread(text):
    (only,) = odds(parse(text))
    return only.distribution


def assert_matches_model(text, die):
    expected = {int(value): ways / die.denominator() for value, ways in die.items() if ways}
    assert dict(spread(text).items()) == pytest.approx(expected, abs=1e-12)


def assert_matches_real_rolls(text, rolls):
    request, dice = parse(text), LooseDice(text)
    seen = Counter(roll(request, dice).results[0] for _ in range(rolls))
    exact = spread(text)
    assert all(exact.exactly(value) > 0 for value in seen)
    for value, _ in exact.items():
        share = sum(times for result, times in seen.items() if result <= value) / rolls
        # The Kolmogorov-Smirnov bound, which fair rolls pass 999 times in 1,000.
        assert share == pytest.approx(exact.at_most(value), abs=1.95 / sqrt(rolls))
