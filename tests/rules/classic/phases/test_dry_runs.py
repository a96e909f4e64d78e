"""Buttons and previews say what really follows an order, and what it gives up."""

import re

import pytest

from rules.classic.mechanics import melee
from rules.core.chance.dice import LooseDice
from rules.core.sides import Side
from tests.rules.classic.table import CLASSIC, Game, facing_off, off, unit

TRIALS = 150


def preview(game, order):
    return "\n".join(CLASSIC.preview(game.state, Side.RED, order).lines)


def label(game, order, id=None):
    return next(o.label for o in CLASSIC.options(game.state, Side.RED, id) if o.text == order)


def share_won(game, order):
    """Of real battles from the order to the end of its fight."""
    start, dice, won = game.apply(order).state, LooseDice(3), 0
    for _ in range(TRIALS):
        state = CLASSIC.proceed(start, dice).state
        if state.engaged(state.units[order[:2]]):
            state.phase, state.resting = state.phase.COMBAT, True
            events = CLASSIC.proceed(state, dice).events
            won += next(e.winner for e in events if e.event == "fight") is Side.RED
    return 100 * won / TRIALS


@pytest.mark.parametrize("answer", ["hold", "shoot"])
def test_a_charge_gives_the_chance_under_each_answer_open_to_its_target(answer):
    game = facing_off(
        7,
        blue=["crossbow"],
        phase="charge",
        models=5,
        leadership=5,
        blue_models=5,
        blue_ballistic_skill=6,
        blue_leadership=9,
        blue_standing={"charged": answer},
    )
    said = re.search(r"win (\d+)% \((\d+)% if it shoots\)", label(game, "R1 charge B1"))
    assert all(f"wins the round {each}%" in preview(game, "R1 charge B1") for each in said.groups())
    assert int(said[1]) > int(said[2]) + 30
    promised = int(said[1 if answer == "hold" else 2])
    assert share_won(game, "R1 charge B1") == pytest.approx(promised, abs=12)


def test_a_charger_that_falls_short_adds_nothing_to_another_ones_odds():
    target = unit("B1", 24, 18)
    game = Game(
        target, off(target, "front", 3, "R1"), off(target, "left", 12, "R2"), phase="charge"
    )
    alone = label(game, "R1 charge B1")
    assert label(game.apply("R2 charge B1"), "R1 charge B1") == alone


def test_a_charger_that_an_earlier_one_leaves_no_room_is_told_so():
    left, right = unit("B1", 22, 18, models=1), unit("B2", 24, 18, models=1)
    wide, narrow = unit("R1", 17, 13, models=12, width=12), unit("R2", 25, 13, models=1)
    game = Game(left, right, wide, narrow, phase="charge").apply("R1 charge B1")
    assert "no room" in label(game, "R2 charge B2")
    assert "⚠ R2 will find no room" in preview(game, "R2 charge B2")
    assert "R2 Regiment finds no room" in game.play("R2 charge B2").text


def test_a_charge_names_those_that_it_takes_a_face_from():
    game = Game(unit("B1", 24, 18), unit("R1", 21, 13), unit("R2", 27, 13), phase="charge")
    assert "R1 takes B1's front, so R2 cannot charge it." in preview(game, "R1 charge B1")


def test_a_hopeless_charge_says_that_the_charger_is_likely_destroyed():
    game = facing_off(3, phase="charge", models=1, blue_attacks=10, blue_weapon_skill=9)
    assert "destroyed" in label(game, "R1 charge B1")
    assert "⚠ R1 will probably be destroyed." in preview(game, "R1 charge B1")


def test_an_order_that_sends_a_router_off_the_table_says_so():
    game = facing_off(3, phase="charge", others=[unit("R2", 8, 4, fleeing=True)])
    for order in ("pass", "R1 charge B1"):
        assert "R2 will flee the table" in label(game, order)
        assert re.search("⚠ R2 flees off the table.* destroyed", preview(game, order))
    assert game.play("pass")["R2"].destroyed


def test_the_whole_armys_advance_shows_the_threats_and_the_shots_that_it_costs():
    game = facing_off(11, others=[unit("R2", 40, 4, "crossbow")])
    said = preview(game, "all advance")
    assert "R1 could be charged by B1 (front)." in said
    assert "Having moved, R2 cannot shoot." in said


def test_passing_and_ending_the_turn_name_the_moves_that_are_given_up():
    game = facing_off(20, others=[unit("R2", 40, 4)])
    assert "R2 and R9 give up their moves." in preview(game, "R1 advance 1; pass")
    assert "reserve" not in preview(game, "pass")
    assert "R1, R2 and R9 give up their reserve moves." in preview(game, "end turn")


def test_the_odds_of_the_next_round_forget_this_turns_charge():
    def card(phase, charged):
        target = unit("B1", 24, 18)
        game = Game(target, off(target, "front", 0, "R1", charged=charged), phase=phase)
        return CLASSIC.views.odds(game.state, None, "R1", "B1").card

    assert card("reserves", True) == card("reserves", False) != card("shooting", True)


@pytest.mark.parametrize(("models", "width"), [(7, 4), (8, 4), (10, 5), (11, 4), (6, 2)])
def test_as_many_fight_on_one_flank_as_would_on_the_other(models, width):
    def fighters(flank):
        target = unit("B1", 24, 18, "spear", models=models, width=width)
        foes = off(target, "front", 0, "R1", models=1), off(target, flank, 0, "R2", models=2)
        state = Game(target, *foes, phase="combat").state
        return [
            (line.in_contact, line.able - line.in_contact)
            for line in melee.lines(state, state.units["B1"])
        ]

    assert fighters("left") == fighters("right")
