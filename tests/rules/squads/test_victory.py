import pytest

from rules.core.sides import Side
from tests.rules.squads.table import FAR_BLUE, Game, unit


@pytest.mark.parametrize(
    ("red", "turn", "score"),
    [
        (unit("R1", "Rifles", at=(22, 16), shaken=True), 2, (0, 1)),  # Worked example 8.
        (unit("R1", "Rifles", at=(22, 16)), 2, (1, 0)),
        (unit("R1", "Rifles", at=(22, 16)), 1, (0, 0)),
        (unit("R1", "Rifles", (24, 14.5), (24, 13)), 2, (0, 0)),
        (unit("R1", "Rifles", (24, 14.49), (24, 13)), 2, (0, 1)),
        (unit("R1", "Updrafters", at=(22, 16)), 2, (0, 1)),
    ],
)
def test_an_objective_goes_to_more_eligible_bases_within_three(red, turn, score):
    game = Game(red, unit("B1", "Strider", (25, 21)), turn=turn)
    assert game.play("pass", "pass").score == score


def test_a_side_with_no_units_loses_at_once_whatever_the_score():
    game = Game(unit("R1", "Tank", (9, 9)), unit("B1", "Rocketeers", (9, 15)), score={"blue": 9})
    assert game.play("R1 shoot B1; advance 2", dice=[6, 6]).result.winner is Side.RED
    assert game.facts("R1").at == [9, 9]


@pytest.mark.parametrize(
    ("score", "hits", "winner"),
    [({"blue": 1}, 4, Side.BLUE), ({}, 4, Side.RED), ({}, 3, None)],
)
def test_victory_points_decide_and_then_whole_units_destroyed(score, hits, winner):
    units = unit("R1", "Tank", (4, 9)), unit("B1", "Rocketeers", at=(4, 15)), FAR_BLUE
    game = Game(*units, turn=5, score=score).play("R1 shoot B1", "pass", dice=[6] * hits)
    assert game.result.winner is winner
