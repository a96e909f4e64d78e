"""K13 to K15."""

import pytest

from rules.core.game.answers import Action
from rules.core.sides import Side
from tests.rules.classic.table import (
    CLASSIC,
    FAIL,
    PASS,
    Game,
    about,
    duel,
    facing_off,
    kills,
    off,
    unit,
)
from tests.support.game import terrain


def charge(gap, dice=(), **keys):
    return facing_off(gap, phase="charge", **keys).apply("R1 charge B1; pass").proceed(dice)


def test_k13_a_charge_reaches_double_move():
    game = charge(8)
    assert game.state.engaged(game["R1"])
    assert game.front("R1") == about((24, 16))
    assert not CLASSIC.can(facing_off(8.1, phase="charge").state, Side.RED, "R1", Action.CHARGE)


@pytest.mark.parametrize("edge", ["front", "left", "right", "rear"])
def test_k13_a_charger_lines_up_centrally_on_the_face_of_its_quadrant(edge):
    target = unit("B1", 24, 18, models=20, facing=160)
    square = off(target, edge, 5, "R1", width=4)
    askew = unit("R1", *square["block"].point(1.5, 1), width=4, facing=square["facing"] + 20)
    game = Game(target, askew).play("R1 charge B1")
    assert game.front("R1") == about(tuple(off(target, edge, 0, "R1")["block"].point(0, 1)))
    assert game["R1"].block.facing == about(square["facing"])


def test_k13_the_target_must_be_visible_and_in_the_front_90():
    Game(unit("R1", 24, 8), unit("B1", 32, 6)).refuses("R1 charge B1", "K13", "front 90°")
    hidden = facing_off(6, terrain=[terrain("hill", 14, 10, 34, 12)])
    hidden.refuses("R1 charge B1", "K17", "cannot see")


def test_k13_the_way_must_be_clear_and_the_face_free():
    game = facing_off(6, others=[unit("R2", 24, 11, models=1)], phase="charge")
    game.refuses("R1 charge B1", "K13", "blocked by R2")
    game.apply("R2 charge B1").refuses("R1 charge B1", "K13", "taken by R2")


def test_k11_no_charger_moves_until_all_are_declared():
    others = [unit("R2", 34, 8), unit("B2", 34, 13)]
    game = facing_off(6, others=others, phase="charge").play("R1 charge B1")
    assert game.front("R1") == (24, 8)
    assert game.play("R2 charge B2").front("R1") == about((24, 14))


@pytest.mark.parametrize(
    ("piece", "arrives"),
    [
        (terrain("forest", 20, 9, 28, 10), True),
        (terrain("forest", 20, 9, 28, 10.5), False),
        (terrain("wall", 20, 10, 28, 10.4), False),
        (terrain("wall", 20, 14.4, 28, 14.8), True),
    ],
)
def test_terrain_shortens_a_charge_unless_the_target_defends_it(piece, arrives):
    assert charge(7, terrain=[piece])["R1"].charged is arrives


def test_k14_a_missile_unit_stands_and_shoots_then_has_no_shields():
    game = charge(5, [*PASS, *kills(1, of=5)], blue=["bow", "shield", "light armour"])
    assert (game.roll("hit", "B1").target, game["R1"].models) == (5, 9)
    assert game.until(1, "reserves", "red", [6] * 10).roll("save", "B1").target == 6


@pytest.mark.parametrize(
    ("gap", "dice", "standing", "tests"),
    [(4, [], {}, 0), (5, FAIL, {}, 1), (5, [], {"charged": "hold"}, 0)],
)
def test_k14_otherwise_it_holds_and_keeps_its_shields(gap, dice, standing, tests):
    game = charge(gap, dice, blue=["bow", "shield", "light armour"], blue_standing=standing)
    assert (len(game.rolls("stand", "B1")), game.attacks("shoot")) == (tests, [])
    assert game.until(1, "reserves", "red", [6] * 10).roll("save", "B1").target == 5


def test_a_charger_that_is_shot_to_a_rout_never_arrives_and_runs_only_once():
    game = charge(3, [*PASS, *kills(3, of=5), *FAIL], blue=["bow"], move=2)
    assert game["R1"].fleeing
    assert not game.state.contacts
    assert game.text.count("flees") == 1


def test_k15_a_charger_that_falls_short_goes_its_full_distance_and_is_unformed():
    game = charge(12)
    assert (game.front("R1"), game["R1"].unformed) == (about((24, 16)), True)
    game.until(1, "reserves", "red").refuses("R1 advance 1", "K15", "unformed")
    game.until(2, "charge", "red").refuses("R1 charge B1", "K15")
    game.until(2, "movement", "red").refuses("R1 left 10", "K15")
    assert not game.until(2, "shooting", "red")["R1"].unformed


def test_k15_a_near_miss_still_halts_an_inch_off():
    assert charge(8.5).gap("R1", "B1") == about(1)


def test_the_preview_warns_of_falling_short():
    lines = CLASSIC.preview(facing_off(12).state, Side.RED, "R1 charge B1").lines
    assert "⚠ R1 will fall short, and be unformed." in lines


def test_k15_an_unformed_unit_has_less_leadership_and_routs_if_pushed_back():
    assert duel(blue_unformed=True, charged=True)["B1"].fleeing
    assert not duel(blue_unformed=True)["B1"].fleeing
    game = duel(blue_unformed=True, charged=True, dice=kills(3, of=5))
    assert game.roll("rout", "B1").target == 6


def test_a_warning_about_routers_leaves_a_charge_its_odds():
    game = Game(
        unit("R1", 24, 14),
        unit("R2", 5, 3, fleeing=True),
        unit("B1", 24, 19, name="Keepers of the Long Northern Road"),
        phase="charge",
    )
    label = game.options()[0].label
    assert label.startswith("R1 charge B1 (front): win ")
    assert label.endswith("%; R2 will flee the table")
