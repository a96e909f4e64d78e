"""Orders as people type them, which must never be taken for something else."""

import pytest

from rules.brigades.battle import PhaseName
from tests.rules.brigades.table import Game, foot, general, hero, skeletons


def army():
    leaders = general("R9", 50, 20), hero("R8", 56, 20)
    return Game(*leaders, skeletons("R1", 50, 30), foot("R2", 80, 20), foot("B1", 50, 48))


def test_a_bare_answer_after_a_failed_order_is_for_the_unit_that_was_asked():
    game = army().apply("R1 charge B1 by R8", [6, 5]).apply("hold")
    assert (game.state.phase, game.state.faltering) == (PhaseName.COMMAND, ())
    assert army().apply("R1 charge B1 by R8", [6, 5]).apply("advance 10").centre("R1") == (50, 40)


def test_hold_does_not_end_the_command_phase_by_accident():
    army().refuses("hold", None)
    army().refuses("characters hold", "C42")
    assert army().apply("the rest hold").state.phase is PhaseName.CHARACTER


@pytest.mark.parametrize("length", ['8"', "8 inches", "8in", "8 in", "8”"])
def test_inches_are_not_taken_for_centimetres(length):
    army().refuses(f"R1 advance {length}", None, "centimetres")


def test_by_at_the_end_covers_the_whole_line():
    game = army().apply("R2 advance 20; advance 20 by R9")
    assert [roll.unit for roll in game.rolls("order")] == ["R9", "R9"]


def test_fall_back_with_a_distance_is_an_ordinary_move_in_the_command_phase():
    assert army().apply("R1 fall back 4").centre("R1") == (50, 26)
    army().refuses("R1 fall back", None, "R1 back 10")


@pytest.mark.parametrize("order", ["advance 0", "form line", "to 50,30", "face 0", "to 50,32"])
def test_no_die_is_risked_on_an_order_that_moves_nothing(order):
    Game(general("R9", 50, 20), foot("R1", 50, 30), foot("R2", 50, 32)).refuses(
        f"R1 {order}", "C13"
    )
