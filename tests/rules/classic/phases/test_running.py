"""Running from a charge (K34)."""

import pytest

from tests.rules.classic.table import CLASSIC, FAIL, PASS, Game, about, facing_off, unit


def charged(gap, choice="run", dice=PASS, **keys):
    game = facing_off(gap, phase="charge", blue_standing={"charged": choice}, **keys)
    return game.play("R1 charge B1", dice=dice)


def test_k34_a_unit_runs_double_its_move_and_the_charger_falls_short():
    game = charged(6)
    assert (game["B1"].block.centre, game["B1"].block.facing) == (about((24, 23)), 0)
    assert game["R1"].unformed
    assert not game["B1"].fleeing


def test_k34_a_unit_that_has_run_may_move_but_not_charge_in_its_next_turn():
    game = charged(6, others=[unit("R2", 24, 28, facing=180)]).play("end turn")
    game.refuses("B1 charge R2", "K34").play("B1 advance 1").play("end turn").play("end turn")
    assert game.allows("B1 charge R2")


def test_k34_a_failed_test_is_a_rout_which_a_slow_charger_does_not_catch():
    game = charged(6, dice=FAIL)
    assert game["B1"].fleeing
    assert not game.attacks("free strike")


def test_k34_a_fast_charger_catches_it_in_the_rear():
    assert "charges B1 Regiment in the rear" in charged(3, move=8).text


@pytest.mark.parametrize("keys", [{"blue_unformed": True}, {"blue_move": 12}], ids=str)
def test_k34_a_unit_holds_if_it_is_unformed_or_would_leave_the_table(keys):
    assert "charges B1 Regiment in the front" in charged(6, **keys).text


def test_k34_only_a_player_who_has_said_so_is_asked():
    assert CLASSIC.decision(charged(6, "shoot").state).sides == ("red",)
    game = charged(6, "ask", (), blue=["bow"])
    assert [option.label for option in CLASSIC.options(game.state, game.side)] == [
        "1 · Stand and shoot: test 58%",
        "2 · Hold",
        "3 · Run away: it escapes (test 58%, or it routs)",
    ]
    assert game.play("choose flee", dice=PASS)["R1"].unformed
    assert "Blue chooses for B1: Run away.\n" in game.text


def test_k34_the_preview_of_a_charge_says_what_running_would_do():
    game = Game(unit("R1", 24, 8), unit("B1", 24, 14), phase="charge")
    lines = CLASSIC.preview(game.state, game.side, "R1 charge B1").lines
    assert "If B1 runs away instead, R1 falls short." in lines
