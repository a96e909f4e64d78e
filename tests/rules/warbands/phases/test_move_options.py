"""The order and the words of the moves that a player is offered."""

import pytest

from tests.rules.warbands.table import Game, unit
from tests.support.game import terrain

CENTRE = (24, 18)
ENEMIES = unit("B1", "giant", 24, 27), unit("B2", "spears", 16, 29), unit("B3", "guard", 32, 29)


def test_the_nearest_objective_comes_first_while_nothing_is_in_reach():
    rocks = terrain("rocks", 21, 10.5, 26, 13)
    game = Game(unit("R1", "guard", 24, 7), *ENEMIES, terrain=[rocks], turn=1)
    assert game.options("R1")[0].point == CENTRE


def test_a_move_onto_an_objective_comes_first_however_dangerous():
    game = Game(unit("R1", "wizard", 24, 12), *ENEMIES)
    assert "objective" in game.options("R1")[0].label
    assert "Weight 3 to 0" in game.options("R1")[0].label


def test_a_chest_in_reach_comes_before_an_objective_that_is_not():
    game = Game(unit("R1", "captain", 2, 13), *ENEMIES, objectives=[CENTRE])
    assert [option.point for option in game.options("R1")[:2]] == [(4, 18), CENTRE]


def test_the_nearest_objective_stays_near_the_top_when_many_moves_score():
    enemies = unit("B1", "spears", 10, 33), unit("B2", "spears", 38, 33)
    game = Game(unit("R1", "captain", 24, 33), *enemies)
    assert CENTRE in [option.point for option in game.options("R1")[:3]]


def test_a_chest_that_a_friend_is_about_to_take_is_not_offered():
    game = Game(unit("R1", "lancers", 36, 8), unit("R2", "captain", 44, 18), *ENEMIES)
    assert (44, 18) not in [option.point for option in game.options("R1")]


def test_a_unit_does_not_retreat_toward_the_objective_that_it_stands_on():
    game = Game(unit("R1", "captain", 24, 16), unit("B1", "captain", 24, 14.5))
    assert CENTRE not in [option.point for option in game.options("R1")]


@pytest.mark.parametrize(
    ("enemy", "told"),
    [
        (unit("B1", "spears", 24, 21, models=1), "holds it, Weight 3 to 1"),
        (unit("B1", "captain", 24, 21), "ties for it, Weight 3 to 3"),
        (unit("B1", "giant", 24, 22), "too few for it, Weight 3 to 10"),
    ],
)
def test_a_move_onto_an_objective_says_who_would_hold_it(enemy, told):
    labels = Game(unit("R1", "captain", 24, 12), enemy).labels("R1")
    assert f"Toward the objective at 24,18 ({told})" in labels
