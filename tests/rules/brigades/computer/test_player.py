"""The computer player, and a whole battle against it."""

import random

import pytest

from rules.core.sides import Side
from rules.play.self_play import PLAYERS, random_setup, self_play
from tests.rules.brigades.invariants import check
from tests.rules.brigades.table import (
    RULES,
)


@pytest.mark.parametrize(("seed", "red", "blue"), [(2, "random", "ai")])
def test_a_battle_keeps_its_invariants(seed, red, blue):
    setup = random_setup(RULES, 1000, random.Random(seed))
    for played in self_play(RULES, setup, {Side.RED: PLAYERS[red], Side.BLUE: PLAYERS[blue]}, seed):
        check(played.outcome.state)
    assert played.outcome.state.result
