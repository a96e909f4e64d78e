import random

from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.play.self_play import ComputerPlayer, random_player, random_setup, record_battle
from tests.rules.squads.table import FAR_BLUE, SQUADS, Game, unit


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
