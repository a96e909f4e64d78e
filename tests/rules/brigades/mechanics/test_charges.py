"""Where a charge puts each stand."""

import pytest

from tests.rules.brigades.table import (
    Game,
    bows,
    fanatics,
    flyers,
    foot,
    general,
    hero,
    horse,
    levy,
    wagon,
)
from tests.support.game import terrain


def test_f7_a_charge_opens_once_a_friend_has_moved_off():
    game = Game(general("R9", 20, 20), horse("R1", 50, 20), foot("R2", 50, 24), foot("B1", 50, 50))
    game.refuses("R1 charge B1", "C7")
    assert game.apply("R2 to 68,24").apply("R1 charge B1").foes("R1") == ["B1"]


def charge(*things, order="R1 charge B1", faces=()):
    return Game(general("R9", 20, 20), *things).apply(order, faces)


def test_c17_a_charge_reaches_full_pace_even_from_irregular_formation():
    bent = foot("R1", places=[[46, 30, 0], [50, 30, 0], [50, 28, 0]])
    assert charge(bent, foot("B1", 50, 52)).foes("R1") == ["B1"]
    Game(general("R9", 20, 20), foot("R1", 50, 30), foot("B1", 50, 52.1)).refuses(
        "R1 charge B1", "C17"
    )


@pytest.mark.parametrize(
    ("x", "y", "facing", "edge"),
    [
        (50, 35, 0, "front"),
        (50, 65, 180, "rear"),
        (66, 48, 270, "left flank"),
        (34, 52, 90, "right flank"),
        (62, 36, 315, "front"),
    ],
)
def test_c17_the_zone_with_most_of_the_charger_fixes_the_edge(x, y, facing, edge):
    assert f"into the {edge} of B1" in charge(horse("R1", x, y, facing), foot("B1", 50, 50)).report


@pytest.mark.parametrize(("face", "edge"), [(3, "front"), (4, "left flank")])
def test_c17_a_die_settles_a_tie(face, edge):
    game = charge(horse("R1", 66, 39, 315), foot("B1", 50, 50), faces=[face])
    assert f"into the {edge} of B1" in game.report


def test_c18_the_first_stand_goes_centre_to_centre_or_as_near_as_it_can():
    assert charge(foot("R1", 47, 35, stands=1), horse("B1", 50, 50)).stands("R1") == [(48, 47, 0)]
    hut = terrain("building", 40, 45, 47, 47.9)
    assert charge(foot("R1", 48, 35, stands=1), horse("B1", 50, 50), hut).stands("R1") == [
        (49, 47, 0)
    ]


def test_c18_an_edge_with_under_one_free_passes_the_charge_to_the_next_stand():
    game = charge(horse("R1", 41, 35, stands=1), foot("R2", 45.5, 48, stands=1), foot("B1", 50, 50))
    assert game.stands("R1") == [(50, 47, 0)]


def test_f14_the_placement_with_most_front_contact_is_the_one_made():
    game = charge(foot("R1", 40, 36), foot("B1", 50, 50))
    assert game.stands("R1") == [(46, 48, 0), (50, 48, 0), (54, 48, 0)]


def test_f14_with_the_edge_all_taken_a_corner_will_do():
    game = charge(foot("R1", 40, 36), foot("R2", 50, 48), foot("B1", 50, 50))
    assert (42, 48, 0) in game.stands("R1")
    assert game.foes("R1") == ["B1"]
    assert "by a corner" in game.report


def test_f15_a_neighbour_is_engaged_when_full_contact_needs_it():
    game = charge(foot("R1", 46, 36), foot("B1", 50, 50, stands=2), foot("B2", 60, 50))
    assert game.stands("R1") == [(48, 48, 0), (52, 48, 0), (56, 48, 0)]
    assert game.foes("R1") == ["B1", "B2"]
    assert "as much contact as it can" in game.report


def test_f15_and_left_alone_when_the_target_suffices_even_if_it_is_nearer():
    game = charge(horse("R1", 59, 34), foot("B1", 50, 50), foot("B2", 62, 50))
    assert game.stands("R1") == [(50, 47, 0), (52, 47, 0), (54, 47, 0)]
    assert game.foes("R1") == ["B1"]


def test_c19_stands_are_staggered_against_an_irregular_target():
    ragged = foot("B1", places=[[46, 50, 180], [50, 51, 180], [54, 52, 180]])
    assert charge(foot("R1", 50, 36), ragged).stands("R1") == [
        (46, 48, 0),
        (50, 49, 0),
        (54, 50, 0),
    ]


def test_c19_stands_short_of_movement_go_behind():
    game = charge(foot("R1", 50, 26, formation="column"), foot("B1", 50, 50))
    assert game.stands("R1") == [(50, 44, 0), (50, 46, 0), (50, 48, 0)]


def test_c20_a_flank_charge_wraps_round_unless_told_not_to():
    units = general("R9", 20, 20), foot("R1", 66, 50, 270), foot("B1", 50, 50)
    assert Game(*units).apply("R1 charge B1").stands("R1") == [
        (54, 48, 0),
        (54, 52, 180),
        (57, 50, 270),
    ]
    plain = Game(*units).apply("standing wrap never").apply("R1 charge B1")
    assert plain.stands("R1") == [(57, 46, 270), (57, 50, 270), (57, 54, 270)]


def test_c21_one_supporting_unit_follows_without_an_order():
    units = foot("R1", 50, 35), foot("R2", 50, 33), foot("R3", 62, 35), foot("B1", 50, 50)
    game = charge(*units)
    assert game.needs("R3 support R1") is not None
    assert game.apply("R2 support R1").centre("R2") == (50, 46)
    assert not game.rolls("order")


def test_a_brigade_charges_with_those_that_can_and_the_rest_support():
    units = (
        foot("R1", 44, 35),
        foot("R2", 56, 35),
        foot("R3", 44, 33),
        foot("B1", 44, 50),
        foot("B2", 56, 50),
    )
    game = charge(*units, order="R1 R2 R3 charge B1 B2")
    assert [game.centre(id) for id in ("R1", "R2", "R3")] == [(44, 48), (56, 48), (44, 46)]
    assert len(game.rolls("order")) == 1


def test_c9_only_infantry_and_flyers_reach_a_fortified_stand():
    def storms(make):
        wall = terrain("high wall", 30, 50.2, 70, 50.6)
        return Game(general("R9", 40, 30), make("R1", 50, 35), foot("B1", 50, 50), wall).allows(
            "R1 charge B1"
        )

    assert (storms(foot), storms(flyers), storms(horse)) == (True, True, False)


def test_c44_a_flyer_charges_sixty_or_ten_when_irregular():
    assert charge(flyers("R1", 30, 20), foot("B1", 30, 80)).foes("R1") == ["B1"]
    bent = flyers("R1", places=[[26, 30, 0], [30, 30, 0], [30, 28, 0]])
    Game(general("R9", 20, 20), bent, foot("B1", 30, 45)).refuses("R1 charge B1", "C44")


def test_characters_and_friends_are_not_charged_and_wagons_do_not_charge():
    game = Game(
        general("R9", 20, 20),
        foot("R1", 50, 35),
        wagon("R2", 60, 35),
        hero("B2", 50, 45),
        foot("B1", 60, 50),
    )
    game.refuses("R1 charge B2", "C42")
    game.refuses("R1 charge R2", "C17")
    game.refuses("R2 charge B1", "C58")


def test_f7_in_a_brigade_too_and_the_report_says_so():
    units = horse("R1", 50, 26), foot("R2", 50, 29), foot("B1", 62, 42), foot("B2", 46, 52)
    game = charge(*units, order="R1 R2 charge B1 B2")
    assert (game.foes("R1"), game.foes("R2")) == (["B2"], ["B1"])
    assert "a friend has cleared its view" in game.report


def test_c27_a_charger_under_fire_keeps_the_stand_that_is_in_contact():
    column = levy("R1", places=[[50, 24, 0], [50, 26, 0], [50, 28, 0]])
    assert charge(column, bows("B1", 50, 50), faces=[6, 6, 6]).foes("R1") == ["B1"]


def test_c21_nobody_follows_a_charger_that_is_shot_down():
    units = levy("R1", 50, 35, stands=1), foot("R2", 50, 33), bows("B1", 50, 50)
    game = charge(*units, order="R1 charge B1; R2 support R1", faces=[6, 6, 6])
    assert (game["R1"].destroyed, game.centre("R2"), game["R2"].finished) == (True, (50, 33), False)


def test_c21_each_of_several_chargers_has_its_follower():
    fronts = fanatics("R1", 30, 35), fanatics("R2", 70, 35), foot("B1", 30, 50), foot("B2", 70, 50)
    game = Game(*fronts, foot("R3", 30, 33), foot("R4", 70, 33)).proceed().proceed()
    game.apply("R3 support R1").apply("R4 support R2")
    assert (game.centre("R3"), game.centre("R4")) == ((30, 46), (70, 46))
