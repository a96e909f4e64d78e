"""Break points, withdrawal and the score."""

import pytest

from rules.brigades import victory
from rules.core.chance.events import Result
from rules.core.sides import Side
from tests.rules.brigades.table import (
    RULES,
    SKIRMISHER,
    Game,
    bows,
    cannon,
    foot,
    general,
    levy,
    spawn,
)


def overrun(*things, mover=foot, order="R1 advance 20"):
    return Game(general("R9", 50, 20), mover("R1", 50, 30), *things).apply(order)


def army(*more):
    return Game(
        general("R9", 10, 10),
        foot("R1", 30, 10),
        foot("R2", 50, 10),
        *more,
        foot("B1", 50, 100),
        bystanders=False,
    )


def test_f38_a_skirmisher_is_not_a_unit():
    game = army(foot("R3", 70, 10, skirmisher=SKIRMISHER), foot("R4", 90, 10))
    assert (len(game["R3"].stands), victory.break_point(game.state, Side.RED)) == (4, 2)


def test_f39_a_spawn_is_one_even_in_a_brigade():
    assert victory.break_point(army().state, Side.RED) == 1
    assert victory.break_point(army(spawn("R3", 57, 10)).state, Side.RED) == 2


def test_c55_losing_the_skirmisher_brings_no_penalty():
    game = Game(
        general("R9", 50, 20),
        levy("R1", 50, 30, skirmisher=SKIRMISHER),
        bows("B1", 50, 50),
        phase="shooting",
        to_act="blue",
    )
    game.apply("B1 shoot", [6, 6, 6]).play("pass")
    assert (len(game["R1"].stands), game["R1"].lost) == (3, 0)


def test_c48_c50_the_last_stand_of_three_counts_a_half():
    game = army(foot("R3", 70, 10, stands=1), cannon("R4", 90, 10, stands=1))
    assert (victory.losses(game.state, Side.RED), victory.score(game.state, Side.BLUE)) == (0.5, 25)


@pytest.mark.parametrize(("cost", "winner"), [(40, Side.BLUE), (500, None)])
def test_c48_c50_a_broken_army_withdraws_at_once_and_at_best_draws(cost, winner):
    theirs = levy("B1", 50, 50), levy("B2", 100, 100, stands=1, stats={"points": cost})
    ours = general("R9", 10, 10), levy("R1", 50, 48, stands=1), levy("R2", 90, 10)
    game = Game(*ours, *theirs, phase="combat", bystanders=False).proceed([1, 1, 1, 6, 6, 6])
    assert game.state.result.winner is winner


def test_c48_losing_the_general_ends_the_battle():
    result = overrun(general("B9", 50, 40)).state.result
    assert result.winner is Side.RED
    assert "general" in result.reason


def test_c49_the_last_turn_ends_it_and_conceding_scores_nothing():
    game = Game(
        foot("R1", 50, 10), foot("B1", 50, 100, stands=1), turn=6, to_act="blue", phase="combat"
    )
    conceded = RULES.end(game.state, Result(winner=Side.BLUE, reason="Red concedes")).state
    assert game.proceed().state.result.winner is Side.RED
    assert RULES.views.facts(conceded)["score"][Side.RED] == 0
