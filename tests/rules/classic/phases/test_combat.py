"""K20 to K24, and worked example 7."""

import pytest

from rules.classic.mechanics import tables
from rules.core.refusals import Refusal
from tests.rules.classic.table import Game, about, duel, kills, off, unit
from tests.support.game import terrain

HEDGE = terrain("hedge", 20, 17.4, 28, 17.8)
"""Just in front of B1, in a duel."""


def dice(game, id):
    return [len(roll.dice) for roll in game.rolls("hit", id)]


@pytest.mark.parametrize(
    ("keys", "red", "blue"),
    [
        ({"attacks": 2}, 10, 5),
        ({"width": 8, "blue_width": 3}, 3, 3),
        ({"red": ["large"], "models": 1}, 1, 2),
        ({"red": ["large"], "models": 3}, 3, 5),
    ],
)
def test_k20_the_narrower_face_sets_how_many_fight(keys, red, blue):
    game = duel(**keys)
    assert (dice(game, "R1"), dice(game, "B1")) == ([red], [blue])


def test_k20_flanked_models_turn_and_fight_and_a_corner_fights_once():
    target = unit("B1", 24, 18, models=20)
    flanker = off(target, "left", 0, "R2", width=4, models=4)
    assert dice(Game(target, flanker, phase="combat").proceed(), "B1") == [4]
    both = Game(target, flanker, off(target, "front", 0, "R1"), phase="combat").proceed()
    assert (dice(both, "B1"), dice(both, "R2")) == ([5, 3], [4])


@pytest.mark.parametrize(
    ("keys", "first"),
    [
        ({"blue_initiative": 4, "charged": True}, "B1"),
        ({"blue_charged": True, "following_up": True}, "B1"),
        ({"blue_following_up": True}, "B1"),
        ({"initiative": 4}, "R1"),
    ],
)
def test_k20_initiative_then_chargers_then_last_rounds_winner(keys, first):
    game = duel(dice=kills(2, of=5), **keys)
    first_struck, second = game.attacks("melee")
    assert (first_struck, dice(game, second)) == (first, [3])


def test_k20_a_tie_strikes_together():
    game = duel(models=5, blue_models=5, dice=kills(5, of=5) * 2)
    assert game["R1"].destroyed
    assert game["B1"].destroyed


def test_k21_the_whole_hit_table():
    needs = [tables.to_hit(10 + lead, 10) for lead in range(9, -10, -1)]
    assert needs == [2] * 5 + [3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9]


@pytest.mark.parametrize(
    ("keys", "red", "blue"),
    [
        ({}, 5, 5),
        ({"charged": True}, 4, 5),
        ({"following_up": True}, 4, 5),
        ({"terrain": [terrain("hill", 20, 10, 28, 18)]}, 4, 5),
        ({"terrain": [terrain("hill", 20, 10, 28, 26)]}, 5, 5),
        ({"terrain": [HEDGE]}, 6, 5),
        ({"blue_weapon_skill": 7}, 7, 3),
    ],
)
def test_k21_modifiers_to_hit(keys, red, blue):
    game = duel(**keys)
    assert (game.roll("hit", "R1").target, game.roll("hit", "B1").target) == (red, blue)


@pytest.mark.parametrize(
    ("gear", "keys", "initiative", "wounds_on", "save"),
    [
        (["spear"], {}, 4, 4, 4),
        (["spear"], {"has_fought": True}, 3, 4, 4),
        (["halberd"], {}, 3, 3, 4),
        (["two-handed weapon"], {}, 2, 3, 5),
        (["lance", "mount"], {"charged": True}, 5, 2, 5),
        (["lance", "mount"], {}, 3, 4, 4),
    ],
)
def test_k22_weapons(gear, keys, initiative, wounds_on, save):
    game = duel(gear, blue_save=4, blue_initiative=1, dice=[6] * 14, **keys)
    assert f"R1 Regiment (I{initiative}" in game.text
    assert (game.roll("wound", "R1").target, game.roll("save", "B1").target) == (wounds_on, save)


@pytest.mark.parametrize(
    ("keys", "attacks"),
    [
        ({}, 7),
        ({"models": 8}, 6),
        ({"models": 5}, 5),
        ({"blue_width": 3}, 4),
        ({"has_fought": True}, 7),
    ],
)
def test_k22_half_the_second_rank_of_spears_strikes(keys, attacks):
    assert dice(duel(["spear"], **keys), "R1") == [attacks]


def test_k22_spears_do_not_reach_to_the_flank():
    target = unit("B1", 24, 18, "spear", models=20)
    assert dice(Game(target, off(target, "left", 0, "R1"), phase="combat").proceed(), "B1") == [4]


def test_k22_two_hands_leave_none_for_a_shield():
    with pytest.raises(Refusal, match="both halberd and shield"):
        duel(["halberd", "shield"])


@pytest.mark.parametrize(
    ("keys", "score"),
    [
        ({"models": 14}, 1),
        ({"models": 15}, 2),
        ({"models": 30}, 3),
        ({"models": 12, "width": 3}, 0),
        ({"models": 20, "blue_width": 3}, 0),
        ({"models": 5, "charged": True}, 1),
        ({"models": 5, "following_up": True}, 1),
    ],
)
def test_k23_what_scores(keys, score):
    assert duel(**keys).scores[0] == score


def test_k23_ranks_count_as_the_round_began_and_overkill_does_not():
    assert duel(initiative=4, dice=kills(2, of=5)).scores == (3, 1)
    assert duel(initiative=4, attacks=5, blue_models=1, dice=[6] * 10).scores == (1, 0)


def test_k23_and_k24_linked_units_total_together_and_nobody_moves():
    target = unit("B1", 24, 18, models=20)
    front = off(target, "front", 0, "R1", models=15, charged=True)
    rear = off(target, "rear", 0, "R2", charged=True)
    game = Game(target, front, rear, phase="combat").proceed(kills(1, of=5))
    assert game.scores == (1 + 1 + 2, 3)
    assert game.front("B1") == about((24, 18))
    assert game["R1"].following_up
    assert game.gap("R2", "B1") == about(0)


def test_k24_a_draw_holds():
    game = duel()
    assert (game.front("R1"), game["R1"].following_up) == ((24, 18), False)


def test_k24_the_loser_is_pushed_back_and_the_winner_follows_up_into_the_next_round():
    game = duel(charged=True)
    assert (game.front("R1"), game.front("B1")) == (about((24, 20)), about((24, 20)))
    game.until(1, "reserves", "blue")
    assert (game.roll("hit", "R1").target, game.scores) == (4, (2, 1))


def test_k24_a_flanked_loser_is_pushed_sideways():
    target = unit("B1", 24, 18, models=5)
    game = Game(target, off(target, "left", 0, "R1", charged=True), phase="combat").proceed()
    assert game.front("B1") == about((22, 18))


def test_k24_a_blocked_push_back_still_counts():
    game = duel(charged=True, others=[unit("B2", 24, 21)])
    assert (game.front("B1"), game["R1"].following_up) == (about((24, 18)), True)
    assert "B1 would be pushed back, but B2 is in the way" in game.text


@pytest.mark.parametrize(("standing", "gap"), [({}, 2), ({"follow-up": "follow"}, 0)])
def test_k24_the_defender_of_an_obstacle_need_not_follow_up(standing, gap):
    game = duel(terrain=[HEDGE], blue_models=15, blue_standing=standing)
    assert (game.front("R1"), game.gap("R1", "B1")) == (about((24, 16)), about(gap))
    assert game.state.engaged(game["B1"]) is not bool(gap)


def test_example_7_knights_charge_reavers():
    knights = {"id": "R1", "entry": "Knights", "at": [24, 4]}
    reavers = {"id": "B1", "entry": "Reavers", "models": 20, "at": [24, 20]}
    game = Game(knights, reavers).play("R1 charge B1")
    game.until(1, "reserves", "red", [3, 3, 3, 3, 2, 3, 3, 3, 2, 5, 5, 5])
    rolls = ("hit", "R1"), ("wound", "R1"), ("save", "B1")
    assert [game.roll(*roll).target for roll in rolls] == [3, 3, 6]
    assert (game["B1"].models, dice(game, "B1"), game.scores) == (17, [2], (4, 3))
    assert game.front("B1") == about((24, 20))
    assert not game.rolls("rout", "B1")
