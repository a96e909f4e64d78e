"""The computer opponent."""

import random
from itertools import islice

from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.play.self_play import PLAYERS, random_setup, self_play
from tests.rules.classic.table import CLASSIC, Game, facing_off, off, unit

RED, BLUE = Side


def advice(game):
    return str(CLASSIC.computer.advise(game.state, game.side, Level.NORMAL, random.Random(1)))


def test_the_computer_makes_a_good_charge_and_declines_a_bad_one():
    knights = {"red": ["lance", "mount"], "cost": 20, "blue_cost": 8, "phase": "charge"}
    assert advice(facing_off(6, **knights)) == "R1 charge B1; pass"
    hopeless = {"blue_toughness": 7, "blue_attacks": 3, "cost": 8, "phase": "charge"}
    assert advice(facing_off(6, blue_move=2, **hopeless)) == "pass"


def test_the_computer_steps_onto_an_objective_at_the_last():
    game = Game(unit("R1", 12, 12), turn=6, phase="reserves")
    assert CLASSIC.views.facts(game.apply(advice(game)).state)["score"][RED] == 50


def test_the_computer_shoots_the_target_that_is_worth_more():
    shooter = unit("R1", 24, 8, "bow")
    cheap, dear = off(shooter, "front", 6, "B1", cost=3), unit("B2", 31, 16, cost=20)
    assert advice(Game(shooter, cheap, dear, phase="shooting")) == "R1 shoot B2; pass"


def test_the_computer_is_placed_to_reach_an_objective_with_its_last_reserve_move():
    game = Game(unit("R1", 12, 7.5), turn=6, phase="movement")
    game.apply(advice(game)).until(6, "reserves", RED)
    assert CLASSIC.views.facts(game.apply(advice(game)).state)["score"][RED] == 50


def test_the_computer_stops_short_of_a_charge_that_would_beat_it():
    def gap_left(**keys):
        game = facing_off(12.5, phase="reserves", blue_move=5, cost=8, blue_cost=8, **keys)
        return game.apply(advice(game)).gap("R1", "B1")

    assert gap_left(blue_attacks=4, blue_strength=6) > 10
    assert gap_left(blue_weapon_skill=1, blue_strength=1, blue_toughness=1) < 10


def test_the_computer_gives_its_standing_orders_once_and_then_deploys():
    setup = random_setup(CLASSIC, 600, random.Random(1))
    battle = self_play(CLASSIC, setup, dict.fromkeys(Side, PLAYERS["ai"]), 1)
    _, standing, placing = (played.order for played in islice(battle, 3))
    assert standing == "standing casualties ranks; standing pursuit restrain"
    assert placing.endswith("ready")
