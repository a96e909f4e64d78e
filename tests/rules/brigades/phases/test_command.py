"""Orders, brigades, initiative and blunders."""

from copy import copy

import pytest

from tests.rules.brigades.table import (
    DRAGON,
    RULES,
    Game,
    bows,
    cannon,
    fanatics,
    flyers,
    foot,
    general,
    hero,
    skeletons,
    spawn,
    tank,
    trolls,
    wagon,
    wizard,
)
from tests.support.game import terrain


@pytest.mark.parametrize(
    ("gap", "needs"), [(20, 9), (20.1, 8), (40, 8), (40.1, 7), (60, 7), (81, 5)]
)
def test_c13_distance(gap, needs):
    assert Game(general("R9", 50, 5), foot("R1", 50, 8 + gap)).needs("R1 advance 1") == needs


def test_c13_each_other_penalty():
    game = Game(
        general("R9", 50, 20),
        foot("R1", 50, 30, stands=2),
        foot("B1", 70, 20),
        terrain("marsh", 53.5, 0, 60, 31),
    )
    assert game.needs("R1 advance 3") == 9 - 1 - 1 - 1


def test_c13_command_ranges():
    game = Game(hero("R8", 50, 5), wizard("R7", 50, 47), foot("R1", 50, 71), flyers("R2", 20, 20))
    game.refuses("R1 advance 5 by R8", "C13")
    game.refuses("R7 orders R1 advance 5", "C13")
    game.refuses("R2 advance 5 by R8", "C44")


def test_f3_a_small_base_measures_from_its_edge_and_a_large_one_from_a_point():
    assert Game(hero("R9", 50, 7), foot("R1", 50, 30)).needs("R1 advance 1") == 8
    assert Game(hero("R9", 50, 7, mount=DRAGON), foot("R1", 50, 30)).needs("R1 advance 1") == 7


def test_c63_a_joined_character_measures_from_its_unit():
    game = Game(hero("R9", 40, 27, joined="R2"), foot("R2", 44, 30), foot("R1", 76, 30))
    assert game.needs("R1 advance 1") == 8


def test_c14_three_orders_each_harder_than_the_last():
    game = Game(general("R9", 50, 30), foot("R1", 50, 10)).apply(
        "R1 advance 15; advance 15; advance 15"
    )
    assert [roll.target for roll in game.rolls("order")] == [9, 8, 7]
    game.refuses("R1 advance 1", "C14")


def test_a_chain_of_orders_is_checked_before_any_die_and_stops_at_a_failure():
    game = Game(general("R9", 50, 30), foot("R1", 50, 10))
    game.refuses("R1 advance 15; advance 15; advance 15; advance 15", "C14")
    assert game.apply("R1 advance 15; advance 15; advance 15", [1, 1, 6, 5]).centre("R1") == (
        50,
        25,
    )
    assert len(game.rolls("order")) == 2
    assert "not given" in game.report


def three_units():
    return Game(
        general("R9", 50, 20),
        hero("R8", 60, 20),
        foot("R1", 30, 30),
        foot("R2", 50, 30),
        foot("R3", 70, 30),
    )


def test_c14_a_finished_unit_or_character_is_not_resumed():
    game = three_units().apply("R1 advance 5 by R8")
    game.refuses("R1 advance 5 by R9", "C14")
    game.apply("R2 advance 5 by R9")
    game.refuses("R1 advance 5", "C14")
    game.refuses("R3 advance 5 by R8", "C14")


def test_c14_a_heros_failure_ends_his_orders_and_a_generals_ends_all():
    assert three_units().apply("R1 advance 5 by R8", [6, 5]).needs("R2 advance 5") == 9
    three_units().apply("R1 advance 5 by R9", [6, 5]).refuses("R2 advance 5", "C14")


def test_the_general_is_kept_for_last():
    assert three_units().apply("R2 advance 5").rolls("order")[0].unit == "R8"


def test_c14_a_failed_first_order_goes_on_at_half_pace_and_a_later_one_not_at_all():
    assert three_units().apply("R2 advance 20", [6, 5]).centre("R2") == (50, 40)
    assert three_units().apply("R2 advance 20").apply("R2 advance 20", [6, 5]).centre("R2") == (
        50,
        50,
    )


def test_c14_the_half_move_after_a_failed_charge_is_the_players_and_never_makes_contact():
    game = Game(general("R9", 50, 20), skeletons("R1", 50, 30), foot("B1", 50, 40)).apply(
        "R1 charge B1", [6, 5]
    )
    assert RULES.decision(game.state).units == ("R1",)
    game.refuses("R1 charge B1", "C14")
    game.refuses("R1 back 11", "C6")
    assert game.apply("R1 back 10").centre("R1") == (50, 20)
    assert not game.rolls("order")
    game.refuses("R1 back 1", "C14")


def test_c14_no_half_move_into_support():
    game = Game(general("R9", 30, 20), foot("R1", 50, 30), foot("B1", 50, 32), foot("R2", 50, 22))
    game.apply("standing failure ask").apply("R2 advance 6", [6, 5]).refuses("R2 advance 6", "C14")


def brigade(*others):
    units = [foot(f"R{n}", 20 + 12 * n, 30) for n in range(1, 6)]
    return Game(general("R9", 32, 20), *units, *others)


def test_c15_a_brigade_shares_one_roll_at_its_worst():
    game = brigade(terrain("marsh", 30, 29, 50, 31)).apply("R1, R2, R3 and R4 advance 10")
    assert [roll.target for roll in game.rolls("order")] == [9 - 1 - 1]
    assert [game.centre(f"R{n}")[1] for n in range(1, 6)] == [40, 40, 40, 40, 30]


def test_c15_four_units_at_most_touching_before_and_after():
    game = brigade()
    game.refuses("R1 R2 R3 R4 R5 advance 5", "C15")
    game.refuses("R1 R3 advance 5", "C15")
    game.refuses("R1 advance 5; with R2 advance 10", "C15")
    assert len(game.apply("R1 advance 5; with R2 advance 6").rolls("order")) == 1


def test_c15_subgroups_inherit_the_count_and_are_finished_in_turn():
    game = brigade().apply("R1 R2 R3 advance 5")
    game.refuses("R3 R4 advance 1", "C15")
    assert game.needs("R1 R2 advance 5") == 8
    game.apply("R1 R2 advance 5").apply("R3 advance 5").refuses("R1 advance 5", "C14")


def test_c52_c56_c57_special_units_in_brigades():
    assert (
        Game(general("R9", 50, 5), trolls("R1", 50, 50), foot("R2", 50, 52)).needs(
            "R1 R2 advance 5"
        )
        == 5
    )
    game = brigade(spawn("R6", 32, 27), spawn("R7", 44, 27), tank("R8", 56, 27))
    assert game.needs("R6 back 1") == game.needs("R1 R6 back 1") == 8
    assert game.needs("R1 R2 R6 advance 1") == 9
    assert game.allows("R1 R2 R3 R4 R6 R7 advance 5")
    game.refuses("R3 R8 back 1", "C57")


def test_c60_the_undead_have_no_initiative_and_ignore_the_enemy():
    game = Game(general("R9", 50, 20), skeletons("R1", 50, 30), foot("B1", 50, 40))
    assert game.needs("R1 charge B1") == 9
    game.refuses("R1 evade", "C60")


def test_c22_a_confused_unit_waits_out_its_command_phase():
    game = Game(
        general("R9", 50, 20), foot("R1", 50, 30, confused=True), foot("B1", 50, 40, confused=True)
    )
    game.refuses("R1 charge B1", "C22")
    game.apply("pass")
    assert (game["R1"].confused, game["B1"].confused) == (False, True)


def blundering(*faces, enemy=55):
    units = (
        hero("R8", 50, 20),
        general("R9", 30, 20),
        skeletons("R1", 50, 30),
        foot("B1", 50, enemy),
    )
    return Game(*units).apply("R1 advance 5 by R8", [6, 6, *faces])


def test_c16_a_twelve_allows_no_half_move_and_only_a_general_does_not_blunder():
    game = Game(general("R9", 50, 20), foot("R1", 50, 30)).apply("R1 advance 20", [6, 6])
    assert game.centre("R1") == (50, 30)
    assert not game.rolls("blunder")
    assert not game.state.faltering
    assert blundering(4).centre("R1") == (50, 30)


def test_c16_blunder_one_lasts():
    game = blundering(1)
    game.state.units["R1"].finished, game.state.units["R1"].orders = False, 0
    assert game.needs("R1 advance 5 by R9") == 8


def test_c16_blunder_two_backs_out_of_reach():
    assert blundering(2, enemy=45).centre("R1") == (50, 22)
    assert blundering(3, enemy=55).centre("R1") == (50, 30)


def test_c16_blunder_six_rushes_or_charges():
    assert blundering(6, enemy=70).centre("R1") == (50, 50)
    assert blundering(6, enemy=45).foes("R1") == ["B1"]
    assert blundering(6, enemy=100).centre("R1") == (50, 30)
    assert "halts" in blundering(6, enemy=100).report


@pytest.mark.parametrize(
    ("face", "field", "value"),
    [
        (1, "roles", ()),
        (2, "stalled", True),
        (3, "volleys", 0),
        (4, "penalty", 1),
        (6, "volleys", 2),
    ],
)
def test_c57_a_tank_has_mishaps_even_under_the_general(face, field, value):
    game = Game(general("R9", 50, 20), tank("R1", 50, 30)).apply("R1 advance 5", [6, 6, face])
    assert getattr(game["R1"], field) == value


def facing_two(*others):
    return Game(
        general("R9", 50, 15), foot("R1", 50, 30), foot("B1", 50, 45), foot("B2", 64, 47), *others
    )


def test_c11_initiative_is_for_the_nearest_enemy_before_any_order():
    game = facing_two(foot("R2", 20, 20))
    assert game.needs("R1 charge B1") is None
    assert game.needs("R1 charge B2") == 8
    assert game.apply("R2 advance 1").needs("R1 charge B1") == 8
    game.refuses("R1 evade", "C11")


def test_c11_a_fortified_enemy_or_one_over_a_river_may_be_disregarded():
    assert facing_two(terrain("high wall", 44, 43, 52, 43.5)).needs("R1 charge B2") is None
    pair = general("R9", 50, 15), foot("R1", 50, 30), foot("B1", 40, 42), foot("B2", 72, 34)
    assert Game(*pair).needs("R1 charge B2") == 8
    assert Game(*pair, terrain("water", 0, 37, 120, 39)).needs("R1 charge B2") is None


def test_c11_artillery_does_not_charge_on_initiative():
    assert (
        Game(general("R9", 50, 15), cannon("R1", 50, 30), foot("B1", 50, 40)).needs("R1 charge B1")
        == 8
    )


def test_c12_evading_goes_straight_away_and_confuses_friends_that_it_crosses():
    game = facing_two(foot("R2", 50, 25))
    game.refuses("R1 evade 5", "C12")
    game.refuses("R1 evade 21", "C12")
    assert game.apply("R1 evade 10").centre("R1") == (50, 20)
    assert (game["R1"].confused, game["R2"].confused) == (False, True)
    game.refuses("R1 advance 1", "C14")


def test_c12_an_evader_ends_five_from_the_enemy():
    game = Game(foot("R1", 50, 30), foot("B1", 50, 34))
    game.refuses("R1 evade 2", "C12")
    assert game.allows("R1 evade 3")


def test_c54_fanatics_charge_unasked_and_never_evade():
    game = Game(general("R9", 50, 15), fanatics("R1", 50, 30), foot("B1", 50, 45))
    game.refuses("pass", "C54")
    assert game.proceed().foes("R1") == ["B1"]


def test_c45_homing_back_stops_at_the_character_and_orders_may_follow():
    units = general("R9", 50, 10), flyers("R1", 50, 60, confused=True), flyers("R2", 90, 10)
    assert Game(*units).apply("R1 home back", [2]).centre("R1") == (50, 40)
    game = Game(*units).apply("R1 home back", [6])
    assert game.centre("R1") == (50, 13)
    assert game.apply("R2 home back", [3]).needs("R2 advance 50") == 9


def test_f16_an_engaged_flyer_does_not_home_back():
    Game(general("R9", 50, 10), flyers("R1", 50, 60), foot("B1", 50, 62)).refuses(
        "R1 home back", "F16"
    )


def test_f17_nor_does_one_with_any_character_within_twenty():
    game = Game(general("R9", 50, 10), wizard("R8", 50, 83), flyers("R1", 50, 60))
    game.refuses("R1 home back to R9", "F17")


def test_c4_characters_move_after_orders_and_then_comes_shooting():
    game = Game(general("R9", 50, 20), bows("R1", 50, 30), foot("B1", 50, 60))
    game.refuses("R9 to 60,20", "C4")
    game.refuses("R1 shoot", "C4")
    assert RULES.decision(game.play("pass").state).units == ("R9",)
    assert RULES.decision(game.play("R9 to 60,20").state).units == ("R1",)
    assert (game.play("pass").state.turn, game.state.phase) == (3, "command")


def test_a_line_of_orders_goes_to_a_character_who_can_give_them_all():
    game = Game(general("R9", 150, 20), wizard("R8", 50, 20), foot("R1", 50, 30))
    assert game.needs("R1 advance 20") == 7
    game.refuses("R1 advance 20; advance 20 by R8", "C13")
    copy(game).apply("R1 advance 20").refuses("R1 advance 5", "C13", "27 cm away")
    assert [roll.unit for roll in game.apply("R1 advance 20; advance 20").rolls("order")] == [
        "R9"
    ] * 2


def test_c14_a_failed_change_of_shape_does_not_slide_the_unit_instead():
    game = Game(general("R9", 50, 20), wagon("R1", 50, 30)).apply("R1 form laager", [6, 5])
    assert (game.centre("R1"), game.state.faltering) == ((50, 30), ("R1",))
    game = brigade().apply("R1 R2 R3 form column", [6, 5])
    assert (game.centre("R1"), len(game.state.faltering)) == ((32, 30), 3)
