"""Moving in the Strategic phase: G28, with G15's terrain."""

import pytest

from tests.rules.regiments.table import BASE, Game, about, off, unit
from tests.support.game import terrain

FOOT = unit("R1", 30, 10 + BASE)
"""Its centre is at 30,10."""


def move(steps, *others, mover=FOOT, **position):
    return Game(mover, *others, **position).play(f"R1 {steps}")


def test_g28_advances_and_pivots_share_the_move_in_any_order():
    moved = move("advance 1; right 90; advance 2; left 90; advance 1")["R1"]
    assert (*moved.at, moved.facing) == about((32, 12, 0))
    Game(FOOT).refuses("R1 advance 8.01", "G28", '8.01"', '8" of its Move 8')
    Game(FOOT).refuses("R1 advance 7; left 90", "G28", 'left 90° costs 2"', '1" of its Move 8')


@pytest.mark.parametrize(
    ("type", "degrees", "left"), [("Infantry", 45, 7), ("Cavalry", 90, 12), ("Beasts", 30, 11)]
)
def test_g28_a_pivot_costs_a_quarter_of_the_move_for_90_degrees(type, degrees, left):
    game = Game(unit("R1", 30, 10, type=type))
    game.refuses(f"R1 left {degrees}; advance {left + 0.1}", "G28", f'has {left}"')
    assert game.play(f"R1 left {degrees}; advance {left}")["R1"].facing == 360 - degrees


def test_g28_a_pivot_is_about_the_centre():
    assert move("right 137")["R1"].at == about((30, 10))


def test_g28_a_war_machine_pivots_free_and_cannot_advance():
    game = Game(unit("R1", 30, 10, "Swift", type="War Machine"))
    game.refuses("R1 advance 0.5", "G28", "Move 0")
    assert game.play("R1 right 360; right 360; left 90")["R1"].facing == 270


def test_g28_a_war_machine_sent_toward_something_only_turns():
    game = move("toward 40,10", mover=unit("R1", 30, 10 + 25 / 25.4, type="War Machine"))
    assert game.text == "R1 War Machine pivots right 90°."


def test_g28_advances_go_straight_ahead_only():
    Game(FOOT).refuses("R1 advance -2", None, "R1 advance 6")


def test_g28_forest_costs_double_while_the_centre_is_in_it():
    wood = [terrain("forest", 20, 12, 40, 14), terrain("forest", 20, 13, 40, 14)]
    Game(FOOT, terrain=wood).refuses("R1 advance 6.5", "G28", "through forest", '8.5"')
    assert move("advance 6", terrain=wood)["R1"].at == about((30, 16))
    assert move("to 30,30", terrain=wood)["R1"].at == about((30, 16))


def test_g28_forest_beside_the_centre_and_pivots_in_forest_cost_no_more():
    assert move("advance 8", terrain=[terrain("forest", 30.2, 5, 40, 30)])["R1"].at[1] == about(18)
    inside = move("right 90; advance 3", terrain=[terrain("forest", 20, 5, 40, 30)])
    assert inside["R1"].at == about((33, 10))


@pytest.mark.parametrize("kind", ["water", "building", "rocks"])
def test_g15_g28_an_advance_stops_at_impassable_terrain(kind):
    game = move("advance 8", terrain=[terrain(kind, 31.5, 13, 40, 13.2)])
    assert game["R1"].front == about((30, 13))
    assert f"stopped by the {kind}" in game.text


@pytest.mark.parametrize("other", ["R2", "B1"])
@pytest.mark.parametrize("gap", [2, 8.3])
def test_g15_g28_an_advance_stops_half_an_inch_short_of_a_unit(other, gap):
    game = move("advance 8", off(FOOT, "front", gap, other))
    assert game["R1"].at == about((30, 10 + gap - 0.5))
    assert f"stopped by {other}" in game.text
    assert not game["R1"].engaged


def test_g28_an_advance_stops_at_the_table_edge():
    assert move("advance 8", mover=unit("R1", 30, 36))["R1"].front == about((30, 40))


def test_g28_a_stopped_advance_costs_only_what_was_moved():
    game = move("advance 8; right 180; advance 2", off(FOOT, "front", 2.5, "R2"))
    assert game["R1"].at == about((30, 10))


def test_g28_a_unit_may_pass_close_to_another_but_not_end_there():
    beside = unit("R2", 30 + 5 * BASE + 0.2, 14)
    assert move("advance 8", beside)["R1"].at == about((30, 18))
    assert move("advance 3", beside).gap("R1", "R2") == about(0.5)


def test_g28_only_enemies_block_a_pivot():
    Game(FOOT, off(FOOT, "front", 0.8, "B1")).refuses("R1 right 180", "G28", "B1 is in the way")
    assert move("right 180", off(FOOT, "front", 0.8, "R2"))["R1"].facing == 180
    assert move("right 180", terrain=[terrain("rocks", 20, 11, 40, 13)])["R1"].facing == 180


def test_g28_a_pivot_cannot_end_near_a_unit_on_impassable_terrain_or_off_the_table():
    Game(FOOT, off(FOOT, "front", 1.5, "R2")).refuses("R1 right 90", "G28", 'within 0.5" of R2')
    Game(FOOT, terrain=[terrain("water", 20, 11, 40, 13)]).refuses("R1 right 90", "G28", "water")
    Game(unit("R1", 30, 2)).refuses("R1 right 90", "G28", "edge")


def test_g28_a_unit_that_starts_too_close_may_stay_or_end_no_closer():
    beside = unit("R2", 30 + 5 * BASE + 0.2, 10 + BASE)
    Game(FOOT, beside).refuses("R1 right 5", "G28", "R2")
    assert move("hold", beside).gap("R1", "R2") == about(0.2)
    assert move("advance 1", beside)["R1"].at == about((30, 11))
    assert move("advance 3", off(FOOT, "front", 0.2, "R2")).gap("R1", "R2") == about(0.2)


@pytest.mark.parametrize(
    ("steps", "end"),
    [
        ("to 34,10", (34, 10, 90)),
        ("to 50,10", (36, 10, 90)),
        ("to 34,10 facing 0", (34, 10, 0)),
        ("to 50,10 facing 0", (34, 10, 0)),
        ("to 30,10 facing 270", (30, 10, 270)),
        ("to 30,14 facing 40,14", (30, 14, 90)),
        ("toward B1", (30, 18, 0)),
        ("right 90; face B1", (30, 10, 0)),
        ("face 20,10", (30, 10, 270)),
    ],
)
def test_g28_to_toward_and_face_work_out_the_pivots(steps, end):
    moved = move(steps, unit("B1", 30, 30))["R1"]
    assert (*moved.at, moved.facing) == about(end)


def test_g28_a_goal_must_make_sense():
    game = Game(FOOT)
    game.refuses("R1 to 70,10", "G13", "70,10", "60 by 40")
    game.refuses("R1 toward R1", "G28", "itself")
    game.refuses("R1 toward B7", None, "no unit", "b7")
    game.refuses("advance 3", None, "Start with the unit")
