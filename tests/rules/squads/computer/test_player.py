import random

import pytest

from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.play.self_play import ComputerPlayer, random_player, random_setup, record_battle
from rules.squads import ground, victory
from rules.squads.mechanics import attacks
from tests.rules.squads.table import FAR_BLUE, SQUADS, Game, unit
from tests.support.game import terrain


def advice(game):
    return str(SQUADS.computer.advise(game.state, game.side, Level.NORMAL, random.Random(1)))


def test_the_computer_beats_chance():
    setup = random_setup(SQUADS, 300, random.Random(4))
    players = {Side.RED: random_player, Side.BLUE: ComputerPlayer()}
    assert record_battle(SQUADS, setup, players, "4").result.winner is Side.BLUE


def test_the_computer_rallies_to_hold_an_objective_in_the_last_round():
    game = Game(unit("R1", "Rifles", at=(24, 18), shaken=True), FAR_BLUE, turn=5)
    assert game.play(advice(game), "pass").score == (1, 0)


def test_the_computer_does_not_charge_a_walker_with_rocketeers():
    game = Game(unit("R1", "Rocketeers", at=(24, 18)), unit("B1", "Strider", (24, 23)), turn=2)
    assert advice(game).endswith("shoot B1") or advice(game).startswith("R1 shoot B1")


def after_its_order(*units, **position):
    game = Game(*units, **{"turn": 2} | position)
    return game.play(advice(game))


def test_the_computer_holds_an_objective_from_cover_when_it_can_be_shot():
    ruins, tank = terrain("ruins", 25, 13, 31, 21), unit("B1", "Tank", (24, 34))
    game = after_its_order(unit("R1", "Breachers", at=(23, 15)), tank, terrain=[ruins])
    assert ground.sheltered(game.state.table, game["R1"])
    assert victory.weight(game["R1"], Point(24, 18))


@pytest.mark.parametrize(("enemy", "stays"), [("Skimmers", True), ("Wrecker", False)])
def test_the_computer_keeps_out_of_reach_of_a_charge_that_it_would_lose(enemy, stays):
    units = unit("R1", "Rocketeers", at=(24, 8)), unit("B1", enemy, at=(24, 23))
    game = after_its_order(*units, objectives=[])
    assert game["R1"].bases.within(15, game["B1"].bases) is stays


def test_the_computer_turns_its_overwatch_to_a_charger():
    troopers = unit("R1", "Line Troopers", at=(24, 18), facing=180)
    game = after_its_order(troopers, unit("B1", "Breachers", at=(24, 28)))
    assert attacks.overwatch(game.state, game["R1"], game["B1"])


def test_the_computer_hits_and_runs():
    rats = unit("R1", "Duct Rats", at=(24, 14))
    game = after_its_order(rats, unit("B1", "Tank", (24, 10.5)))
    assert game.dice("hit")
    assert not game.state.engaged_with(game["R1"])
