"""The computer player, and a whole battle against it."""

import random

import pytest

from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.play.self_play import PLAYERS, random_setup, self_play
from tests.rules.brigades.invariants import check
from tests.rules.brigades.table import (
    RULES,
    Game,
    horse,
    levy,
)


@pytest.mark.parametrize(("seed", "red", "blue"), [(2, "random", "ai")])
def test_a_battle_keeps_its_invariants(seed, red, blue):
    setup = random_setup(RULES, 1000, random.Random(seed))
    for played in self_play(RULES, setup, {Side.RED: PLAYERS[red], Side.BLUE: PLAYERS[blue]}, seed):
        check(played.outcome.state)
    assert played.outcome.state.result


def test_the_computer_takes_a_good_charge_and_declines_a_bad_one():
    def advice(ours, theirs):
        state = Game(ours, theirs).state
        return str(RULES.computer.advise(state, Side.RED, Level.NORMAL, random.Random(1)))

    assert advice(horse("R1", 50, 30, stats={"armour": 4}), levy("B1", 50, 45)) == "R1 charge B1"
    assert advice(levy("R1", 50, 30, stands=1), horse("B1", 50, 45, stats={"armour": 4})) == "pass"
