"""Shooting, cover, artillery and drive back."""

import pytest

from tests.rules.brigades.table import (
    Game,
    ballista,
    bows,
    cannon,
    catapult,
    fanatics,
    flyers,
    foot,
    general,
    hits,
    horse,
    levy,
    pikes,
    tank,
    wagon,
)
from tests.support.game import terrain


def range_(*things):
    return Game(*things, phase="shooting")


def test_c25_the_nearest_unengaged_enemy_within_range_and_once():
    game = range_(
        bows("R1", 50, 30),
        foot("B1", 30, 45),
        foot("B2", 55, 55),
        foot("B3", 70, 38),
        foot("R2", 70, 36),
    )
    game.refuses("R1 shoot B2", "C25", "B1")
    game.refuses("R1 shoot B3", "C25")
    assert game.apply("R1 shoot").targets("R1") == ["B1"]
    game.refuses("R1 shoot", "C25")


def test_c25_range_is_for_each_stand_and_fire_splits_only_if_it_must():
    units = bows("R1", 50, 30), foot("B1", 18, 45)
    assert range_(*units).apply("R1 shoot").attack("R1") == [(2, 4)]
    assert range_(*units, foot("B2", 56, 61)).apply("R1 shoot").targets("R1") == ["B1", "B2"]


@pytest.mark.parametrize(("gap", "shoots"), [(1.05, True), (0.8, False)])
def test_f10_a_shot_needs_a_corridor(gap, shoots):
    screen = foot("R2", 44 - gap / 2, 40), foot("R3", 56 + gap / 2, 40)
    game = range_(bows("R1", 50, 30, stands=1), foot("B1", 50, 50), *screen)
    assert game.allows("R1 shoot B1") == shoots
    if not shoots:
        game.refuses("R1 shoot B1", "F10")


def test_f19_a_unit_may_hold_its_fire_but_if_it_shoots_every_stand_does():
    assert range_(bows("R1", 50, 30), foot("B1", 50, 50)).apply("R1 shoot").attack("R1") == [(3, 4)]
    units = foot("R1", 50, 30), bows("B1", 50, 45)
    assert Game(*units).apply("R1 charge B1").attack("B1") == [(3, 4)]
    game = Game(*units, to_act="blue").apply("B1 standing chargers hold")
    game.state.to_act = game.state.to_act.enemy
    assert not game.apply("R1 charge B1").attack("B1")


def test_c27_c28_hits_on_a_charger_score_in_the_first_round():
    game = Game(levy("R1", 50, 30), bows("B1", 50, 45)).apply("R1 charge B1", [6, 6, 6])
    assert len(game["R1"].stands) == 2
    assert not game.rolls("drive back")
    game.apply("pass").apply("pass").apply("pass").proceed()
    assert "Blue wins, 3–0" in game.report


def test_c27_stands_already_in_contact_do_not_shoot():
    game = Game(foot("R1", 54, 30, stands=2), foot("R2", 45, 43, stands=1), bows("B1", 50, 45))
    assert game.apply("R1 charge B1").attack("B1") == [(2, 4)]


@pytest.mark.parametrize(
    ("make", "ground", "needs"),
    [
        (foot, terrain("village", 30, 48, 70, 60), 5),
        (foot, terrain("hill", 30, 45, 70, 60), 5),
        (foot, terrain("hill", 10, 20, 90, 90), 4),
        (foot, terrain("wall", 30, 48, 70, 48.5), 5),
        (foot, terrain("wall", 30, 51.5, 70, 52), 4),
        (foot, terrain("high wall", 30, 48, 70, 48.5), 6),
        (cannon, terrain("marsh", 30, 45, 70, 60), 4),
        (pikes, terrain("marsh", 30, 45, 70, 60), 4),
    ],
)
def test_c9_cover(make, ground, needs):
    assert range_(bows("R1", 50, 30), make("B1", 50, 50), ground).apply("R1 shoot").attack(
        "R1"
    ) == [(3, needs)]


def test_f4_cavalry_is_in_the_open_anywhere():
    game = range_(bows("R1", 50, 30), horse("B1", 50, 50), terrain("village", 30, 47, 70, 60))
    assert game.apply("R1 shoot").attack("R1") == [(3, 4)]
    assert "cavalry stands take no cover" in game.report


def test_f4_cover_is_for_each_stand_and_the_open_one_dies_first():
    units = (
        bows("R1", 50, 30, stats={"shots": 2}),
        levy("B1", 50, 50),
        terrain("marsh", 48, 45, 70, 60),
    )
    game = range_(*units).apply("R1 shoot", [4, 4, 4, 4, 4, 4])
    assert game.attack("R1") == [(3, 4), (3, 5)]
    assert game.stands("B1") == [(50, 50, 180), (54, 50, 180)]


@pytest.mark.parametrize("target", [tank("B1", 50, 50), wagon("B1", 50, 50, formation="laager")])
def test_f40_a_tank_or_laager_is_defended_anywhere(target):
    assert range_(bows("R1", 50, 30), target).apply("R1 shoot").attack("R1") == [(3, 5)]
    game = Game(horse("R1", 50, 46, stands=1, charged=True), target, phase="combat")
    assert game.proceed().attack("R1") == [(3, 5)]
    assert "(defended: " in game.report


def test_c58_a_wagon_in_column_is_open_and_a_laager_shelters_infantry():
    assert range_(bows("R1", 50, 30), wagon("B1", 50, 50)).apply("R1 shoot").attack("R1") == [
        (3, 4)
    ]
    camp = wagon("B2", 40, 51, 90, formation="laager"), foot("B1", 44, 50, stands=1)
    assert range_(bows("R1", 55, 30), *camp).apply("R1 shoot B1").attack("R1") == [(3, 5)]


def test_c57_a_tank_shoots_all_round_and_worsens_armour():
    game = range_(tank("R1", 50, 60), foot("B1", 50, 40, stats={"armour": 4})).apply(
        "R1 shoot", [6]
    )
    assert game.rolls("save")[0].target == 5


def test_f41_a_cannon_makes_cover_one_step_worse_and_allows_no_save():
    game = range_(cannon("R1", 50, 10), foot("B1", 50, 60), terrain("marsh", 30, 55, 70, 70)).apply(
        "R1 shoot", [4]
    )
    assert game.attack("R1") == [(4, 4)]
    assert not game.rolls("save")
    assert "cannon −1" in game.report


def test_c46_a_cannonball_bounces_five_further():
    behind = foot("B2", 50, 64), foot("B3", 50, 67.5)
    game = range_(cannon("R1", 50, 10), foot("B1", 50, 60), *behind).apply("R1 shoot")
    assert list(zip(game.targets("R1"), game.attack("R1"), strict=True)) == [
        ("B1", (4, 4)),
        ("B2", (2, 4)),
    ]


def test_c46_a_cannonball_that_runs_down_a_column_says_that_it_hits_more_of_it():
    game = range_(cannon("R1", 50, 10), foot("B1", 50, 60, formation="column")).apply("R1 shoot")
    assert "The shot carries on into more of B1" in game.text


def test_c46_a_bolt_skewers_one_touching_stand():
    game = range_(
        ballista("R1", 50, 20), foot("B1", 50, 50), foot("B2", 50, 52), foot("B3", 50, 54)
    )
    assert game.apply("R1 shoot").targets("R1") == ["B1", "B2"]


def test_c46_artillery_fires_over_friends_from_a_hill_and_stones_fall_blind():
    units = foot("R2", 50, 20), foot("B1", 50, 50)
    range_(cannon("R1", 50, 10), *units).refuses("R1 shoot", "C25")
    assert range_(cannon("R1", 50, 10), *units, terrain("hill", 40, 5, 60, 15)).allows("R1 shoot")
    assert range_(catapult("R1", 50, 10), *units).apply("R1 shoot").attack("R1") == [(3, 6)]


def test_c46_against_chargers():
    game = Game(foot("R1", 50, 30), cannon("B1", 50, 45)).apply("R1 charge B1", [6])
    assert game.attack("B1") == [(4, 4)]
    assert game.rolls("save")
    assert not Game(foot("R1", 50, 30), catapult("B1", 50, 45)).apply("R1 charge B1").attack("B1")


def driven(*things, faces, shots=2, target=levy, y=50):
    game = range_(bows("R1", 50, y - 20), target("B1", 50, y), *things)
    return game.apply("R1 shoot", hits(shots, 3)).apply("pass", faces)


def test_c26_a_die_for_each_hit_and_then_the_hits_vanish():
    game = driven(faces=[2, 3])
    assert (game.centre("B1"), game["B1"].hits, game["B1"].confused) == ((50, 55), 0, False)
    assert driven(faces=[6, 1])["B1"].confused


def test_c26_one_die_fewer_in_cover_and_a_rout_beyond_full_pace():
    assert driven(terrain("marsh", 30, 45, 70, 52), faces=[2, 3]).centre("B1") == (50, 52)
    assert driven(faces=[5, 5, 1], shots=3, target=cannon)["B1"].destroyed
    assert not driven(faces=[5, 4, 1], shots=3, target=cannon)["B1"].destroyed


def test_f29_fanatics_roll_no_drive_back_but_can_be_confused_otherwise():
    game = driven(faces=[6, 6], target=fanatics)
    assert (game.centre("B1"), game["B1"].confused) == ((50, 50), False)
    assert "rolls no drive back (fanatic)" in game.report
    assert driven(fanatics("B2", 50, 53), faces=[2, 2, 1, 6])["B2"].confused


def test_c23_what_a_driven_unit_runs_into():
    game = driven(terrain("cliff", 30, 54, 70, 60), faces=[4, 4, 6])
    assert (game.centre("B1"), game["B1"].confused) == ((50, 53), True)
    game = driven(foot("R2", 50, 57), faces=[4, 4])
    assert (game.centre("B1"), game["B1"].confused) == ((50, 54), True)


def test_c24_a_friend_makes_way_or_by_standing_order_does_not():
    game = driven(levy("B2", 50, 53), faces=[2, 2, 6, 1])
    assert (game.centre("B1"), game.centre("B2")) == ((50, 54), (50, 56))
    assert (game["B1"].confused, game["B2"].confused) == (True, False)
    assert driven(levy("B2", 60, 53), faces=[4, 4]).centre("B2") == (62, 53)

    game = range_(bows("R1", 50, 30), levy("B1", 50, 50), levy("B2", 50, 53))
    game.state.standing = {"blue way": "refuse"}
    game.apply("R1 shoot", [6, 6]).apply("pass", [2, 2])
    assert (game.centre("B1"), game.centre("B2"), game["B1"].confused) == ((50, 51), (50, 53), True)


def test_c58_a_laager_is_confused_but_not_moved():
    game = range_(bows("R1", 50, 30), wagon("B1", 50, 50, formation="laager"))
    game.apply("R1 shoot", [6, 6, 1, 1, 1]).apply("pass", [6])
    assert (game.centre("B1"), game["B1"].confused) == ((50, 50), True)


@pytest.mark.parametrize(
    ("face", "shots", "fate"), [(1, 3, "destroyed"), (2, 2, "absent"), (3, 2, "on_table")]
)
def test_c10_a_unit_driven_off_the_table_rolls_to_return(face, shots, fate):
    game = driven(faces=[*[3] * shots, face], shots=shots, y=116)
    assert getattr(game["B1"], fate)
    assert fate == "destroyed" or game.centre("B1") == (50, 119)


@pytest.mark.parametrize(("face", "moves"), [(4, False), (5, True)])
def test_c10_and_again_at_the_start_of_its_turn(face, moves):
    game = driven(general("B9", 60, 110), faces=[3, 3, 1], y=116).proceed().proceed([face])
    assert game["B1"].on_table
    assert game.allows("B1 advance 5") is moves


def test_c44_flyers_are_driven_back_over_a_high_wall():
    game = range_(bows("R1", 50, 30), flyers("B1", 50, 50), terrain("high wall", 30, 53, 70, 54))
    assert game.apply("R1 shoot", [6, 6, 1]).apply("pass", [4, 4]).centre("B1") == (50, 58)


def test_c46_a_wagon_shoots_past_its_team_and_from_a_hill_over_friends():
    units = wagon("R1", 50, 30), foot("R2", 50, 42), foot("B1", 50, 55, stands=1)
    assert not range_(*units).allows("R1 shoot B1")
    assert range_(*units, terrain("hill", 30, 20, 70, 38)).allows("R1 shoot B1")
