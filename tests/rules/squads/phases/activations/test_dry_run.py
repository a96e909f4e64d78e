from rules.core.game.answers import Nudge
from rules.core.sides import Side
from tests.rules.squads.table import FAR_BLUE, FAR_RED, SQUADS, Game, unit
from tests.support.game import terrain


def test_the_preview_of_a_pass_says_what_it_gives_up():
    game = Game(unit("R1", "Strider", (20, 10)), FAR_RED, unit("B1", "Tank", (20, 17)))
    assert game.preview("pass").lines[:3] == (
        "Red gives up this round's moves and attacks for R1 and R9.",
        "R1 is near enough to charge B1.",
        "⚠ R1 has a shot that it is not taking.",
    )


def test_a_nudge_keeps_the_shot_or_the_run():
    game = Game(unit("R1", "Rifles", at=(24, 8)), unit("B1", "Tank", (24, 24)))

    def nudged(order):
        return str(SQUADS.nudge(game.state, Side.RED, order, Nudge.BACK))

    assert nudged("R1 advance 4; shoot B1") == "R1 to 24,11 facing 0; shoot b1"
    assert nudged("R1 run to 24,17 facing 0") == "R1 run to 24,16 facing 0"


def test_a_run_can_be_nudged_beyond_the_length_of_one_move():
    game = Game(unit("R1", "Rifles", at=(24, 8)), FAR_BLUE)
    nudged = SQUADS.nudge(game.state, Side.RED, "R1 run to 24,16 facing 0", Nudge.FORWARD)
    assert str(nudged) == "R1 run to 24,17 facing 0"


def test_a_nudge_keeps_the_way_to_veer():
    game = Game(unit("R1", "Reference Flyer", (24, 8)), FAR_BLUE)
    nudged = SQUADS.nudge(game.state, Side.RED, "R1 advance 8; veer 270", Nudge.BACK)
    assert str(nudged) == "R1 to 24,15 facing 0; veer 270"


def test_a_preview_warns_of_a_shot_not_taken_and_of_a_crash():
    game = Game(unit("R1", "Rifles", at=(24, 8)), unit("B1", "Tank", (24, 24)))
    assert "⚠ R1 has a shot that it is not taking." in (game.preview("R1 advance 4").lines)
    walls = [terrain("rocks", 2.5, 0, 9, 9), terrain("rocks", 0, 2.5, 2.5, 9)]
    game = Game(unit("R1", "Reference Flyer", (1.2, 1.2)), FAR_BLUE, terrain=walls)
    assert "⚠ R1 would crash, and be destroyed." in game.preview("pass").lines
