"""The example game's own rules. The conformance suite tests all that it shares with the others."""

from rules.core.sides import Side
from rules.registry import RULESETS
from tests.example_game.ruleset import Volleys
from tests.support import game


class Game(game.Game):
    ruleset = Volleys()


def facing_off(gap):
    return Game(
        {"id": "R1", "entry": "Longbows", "at": [20, 5]},
        {"id": "B1", "entry": "Marksmen", "at": [20, 6 + gap]},
    )


def test_a_unit_goes_no_further_than_its_move():
    assert facing_off(25).apply("R1 to 20,30")["R1"].at == (20, 10)


def test_a_shot_needs_the_range_and_its_own_phase():
    facing_off(18).refuses("R1 shoot B1", "V1", "for the Shoot phase")
    assert facing_off(18).play("pass").state.phase == "shoot"
    assert facing_off(19).play("pass").state.to_act is Side.BLUE


def test_each_hit_slays_a_model_and_the_last_wins_the_battle():
    assert facing_off(10).play("pass").apply("R1 shoot B1", [6, 5, 4, 1])["B1"].models == 1
    assert facing_off(10).play("pass", "R1 shoot B1", dice=[6, 6, 6, 6]).result.winner is Side.RED


def test_players_are_not_offered_it():
    assert Volleys.key not in RULESETS
