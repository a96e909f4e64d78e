"""Stands, formations, paces and terrain."""

import pytest

from rules.brigades.mechanics.table.footprints import Formation
from tests.rules.brigades.table import (
    SKIRMISHER,
    Game,
    cannon,
    chariots,
    flyers,
    foot,
    general,
    horse,
    pikes,
    spawn,
    tank,
    wagon,
)
from tests.support.game import terrain


def ordered(*things):
    return Game(general("R9", 40, 20), *things)


@pytest.mark.parametrize(
    ("make", "width"), [(foot, 4), (horse, 2), (pikes, 2), (flyers, 4), (spawn, 2)]
)
def test_f2_c1_frontage_goes_by_type_except_for_pikes_and_long_edged_flyers(make, width):
    stand = Game(make("R1", 50, 30))["R1"].stands[0]
    assert (stand.width, stand.depth) == (width, 6 - width)


@pytest.mark.parametrize(
    ("places", "formation"),
    [
        ([[46, 30, 0], [54, 30, 0], [50, 30, 0]], Formation.LINE),
        ([[50, 30, 0], [50, 28, 0], [50, 26, 0]], Formation.COLUMN),
        ([[50, 30, 0], [51, 28, 0], [52, 26, 0]], Formation.COLUMN),
        ([[46, 30, 0], [50, 30, 0], [50, 28, 0]], Formation.IRREGULAR),
        ([[46, 30, 0], [50, 30, 0], [54, 30, 180]], Formation.IRREGULAR),
        ([[46, 30, 0], [50, 30, 0], [54, 29, 0]], Formation.IRREGULAR),
    ],
)
def test_c3_formations(places, formation):
    assert Game(foot("R1", places=places))["R1"].formation is formation


@pytest.mark.parametrize(
    ("make", "pace"),
    [(foot, 20), (horse, 30), (chariots, 30), (cannon, 10), (spawn, 20), (tank, 20)],
)
def test_c5_full_pace(make, pace):
    game = ordered(make("R1", 50, 30))
    game.refuses(f"R1 advance {pace + 0.1}", "C6")
    assert game.apply(f"R1 advance {pace}").centre("R1") == (50, 30 + pace)


def test_c6_an_irregular_or_fortified_unit_goes_at_half_pace():
    bent = foot("R1", places=[[46, 30, 0], [50, 30, 0], [50, 28, 0]])
    game = ordered(bent, foot("R2", 20, 30), terrain("high wall", 10, 31.5, 30, 32))
    game.refuses("R1 advance 11", "C6", "irregular")
    game.refuses("R2 back 11", "C6", "fortified")
    assert game.allows("R1 advance 10")
    assert game.allows("R2 back 10")


def test_c55_a_skirmisher_never_makes_a_unit_irregular():
    places = [[46, 30, 0], [50, 30, 0], [54, 30, 0], [50, 28, 0]]
    assert ordered(foot("R1", places=places, skirmisher=SKIRMISHER)).allows("R1 advance 20")


def test_c6_the_furthest_corner_sets_the_cost():
    game = ordered(foot("R1", 50, 30))
    assert len(game.apply("R1 left 90; advance 10").rolls("order")) == 1
    assert game.stands("R1") == [(40, 26, 270), (40, 30, 270), (40, 34, 270)]
    assert "moves 17 cm" in game.report


def test_f11_turning_about_on_the_move_pays_for_the_diagonal():
    game = ordered(foot("R1", 50, 30))
    assert len(game.apply("R1 about face; advance 17").rolls("order")) == 1
    assert "19.4 cm" in game.report
    assert "turns about on the way" in game.report
    assert len(ordered(foot("R1", 50, 30)).apply("R1 about face; advance 18").rolls("order")) == 2


def test_f12_artillery_can_turn_about_after_a_failed_order():
    game = (
        ordered(cannon("R1", 50, 30)).apply("standing failure ask").apply("R1 advance 10", [6, 5])
    )
    game.apply("R1 about face")
    assert game.stands("R1") == [(49, 30, 180), (51, 30, 180)]
    assert "4.5 cm" in game.report
    assert "turns about on the spot" in game.report


@pytest.mark.parametrize(("gap", "passes"), [(2, True), (1.8, False)])
def test_c6_a_gap_must_be_two_wide(gap, passes):
    walls = (
        terrain("building", 0, 35, 50 - gap / 2, 37),
        terrain("building", 50 + gap / 2, 35, 120, 37),
    )
    assert ordered(foot("R1", 50, 30), *walls).allows("R1 advance 12") is passes


@pytest.mark.parametrize(("gap", "passes"), [(4.2, True), (4, False)])
def test_c6_a_gap_beside_an_enemy_must_be_wider_than_the_stand(gap, passes):
    sides = terrain("building", 0, 35, 48, 37), terrain("building", 60 + gap, 35, 120, 37)
    game = ordered(foot("R1", 50, 30, stands=1), foot("B1", 54 + gap, 36), *sides)
    assert game.allows("R1 advance 12") is passes


def test_c6_stands_go_round_friends_and_pay_for_it():
    game = ordered(foot("R1", 50, 30), foot("R2", 50, 36))
    assert game.allows("R1 advance 10")
    game.refuses("R1 advance 12", "C6")
    game.refuses("R1 advance 6", "C6", "over R2")


def test_only_a_charge_ends_in_contact():
    game = ordered(foot("R1", 50, 30), foot("B1", 50, 45))
    game.refuses("R1 advance 13", "C17")
    assert not game.apply("R1 toward B1").foes("R1")


@pytest.mark.parametrize(
    ("kind", "enters"),
    [
        ("forest", [foot]),
        ("high wall", [foot]),
        ("scrub", [foot, horse, spawn]),
        ("stream", [foot, horse, spawn]),
        ("village", [foot, horse, spawn, chariots, cannon]),
        ("water", []),
    ],
)
def test_c8_who_enters_what(kind, enters):
    for make in (foot, horse, spawn, chariots, cannon):
        game = ordered(make("R1", 50, 30), terrain(kind, 30, 36, 70, 50))
        assert game.allows("R1 advance 10") is (make in enters)


def test_c8_bridges_cross_water_and_roads_take_columns_through_woods():
    river = terrain("water", 0, 36, 120, 40), terrain("bridge", 47, 35, 53, 41)
    assert ordered(horse("R1", 50, 30), *river).allows("R1 advance 20")
    wood = terrain("forest", 0, 40, 120, 80), terrain("road", 46, 0, 54, 120)
    assert not ordered(horse("R1", 50, 30), *wood).allows("R1 advance 20")
    game = ordered(horse("R1", 50, 30, formation="column"), *wood).apply("R1 advance 20")
    game.refuses("R1 form line", "C8")


def test_c8_a_whole_move_on_a_road_helps_the_next_order():
    for formation, needs in (("column", 9), ("line", 8)):
        game = ordered(foot("R1", 50, 20, formation=formation), terrain("road", 42, 0, 58, 120))
        assert game.apply("R1 advance 10").needs("R1 advance 10") == needs


def test_to_goes_as_far_as_one_move_allows_and_round_what_is_in_the_way():
    assert ordered(foot("R1", 50, 30)).apply("R1 to 50,100").centre("R1") == (50, 50)
    game = ordered(horse("R1", 50, 30), terrain("forest", 40, 36, 55, 70)).apply("R1 to 50,100")
    assert game.centre("R1")[1] > 45


def test_a_brigade_forms_one_column():
    game = ordered(foot("R1", 44, 30), foot("R2", 56, 30)).apply("R1 R2 form column")
    assert {x for x, _, _ in game.stands("R1") + game.stands("R2")} == {50}
    assert game["R1"].touches(game["R2"])


def test_c44_flyers_overfly_everything_but_do_not_land_in_woods():
    game = ordered(flyers("R1", 50, 20), foot("B1", 50, 60), terrain("forest", 0, 40, 120, 50))
    game.refuses("R1 advance 25", "C44")
    assert game.apply("R1 advance 90").centre("R1") == (50, 110)


def test_f34_forming_a_laager_measures_one_stand():
    game = ordered(wagon("R1", 50, 30)).apply("R1 form laager; advance 4")
    assert game["R1"].in_laager
    assert len(game.rolls("order")) == 1
    assert "only one stand's move is measured" in game.report
    assert len(ordered(wagon("R1", 50, 30)).apply("R1 form laager; advance 5").rolls("order")) == 2


def test_c58_no_laager_after_a_failed_order():
    game = (
        ordered(wagon("R1", 50, 30)).apply("standing failure ask").apply("R1 form laager", [6, 5])
    )
    game.refuses("R1 form laager", "C58")


def test_f35_a_laager_moves_five_or_else_in_column():
    assert ordered(wagon("R1", 50, 30, formation="laager")).apply("R1 advance 5")["R1"].in_laager
    game = ordered(wagon("R1", 50, 30, formation="laager"))
    game.refuses("R1 advance 19", "C6")
    assert game.apply("R1 advance 6")["R1"].formation is Formation.COLUMN
    assert "a laager keeps its shape" in game.report


def test_c58_a_wagon_without_its_team_cannot_move():
    ordered(wagon("R1", 50, 30, stands=1)).refuses("R1 advance 5", "C58")
