"""K31 to K33."""

import pytest

from rules.core.game.answers import Nudge
from rules.core.refusals import Refusal
from rules.play.language.reading import read
from tests.rules.classic.table import CLASSIC, FAIL, PASS, Game, about, facing_off, unit
from tests.support.game import terrain


def after(order, dice=(), **keys):
    return facing_off(20, **keys).apply(order, dice)["R1"]


@pytest.mark.parametrize(("way", "corner", "facing"), [("left", 0, 330), ("right", 1, 30)])
def test_k31_a_wheel_keeps_one_corner_still_and_costs_the_other_one_s_arc(way, corner, facing):
    game = facing_off(20).refuses(f"R1 wheel {way} 30; advance 1.5", "K12", '1.4" of its Move')
    game.refuses(f"R1 wheel {way} 50", "K31", 'costs 4.4"')
    still = game["R1"].block.corners[corner]
    block = game.apply(f"R1 wheel {way} 30")["R1"].block
    assert (block.corners[corner], block.facing) == (about(still), facing)


def test_k31_a_wheel_needs_room_all_the_way_and_pays_for_the_ground():
    post = terrain("building", 25.6, 9.2, 26, 9.6)
    facing_off(20, terrain=[post], move=12).refuses("R1 wheel left 90", "K31", "building")
    facing_off(20, terrain=[terrain("forest", 20, 4, 28, 12)]).refuses("R1 wheel left 30", "K31")
    facing_off(20, terrain=[terrain("hedge", 20, 9, 28, 9.5)]).refuses("R1 wheel left 30", "K31")


@pytest.mark.parametrize("order", ["wheel toward 30,30", "to 30,30", "to 18,30"])
def test_k31_a_wheel_can_bring_a_place_dead_ahead(order):
    game = facing_off(20).apply(f"R1 {order}")
    goal = game["R1"].block.centre._make(map(float, order.split()[-1].split(",")))
    assert "wheels" in game.text
    assert game["R1"].block.locate(goal)[0] == about(0)


def test_k32_a_small_pivot_costs_little_and_none_more_than_half_the_move():
    game = facing_off(20).refuses("R1 left 10; advance 3.2", "K12", '3.1" of its Move')
    game.refuses("R1 left 100; advance 2.1", "K12", '2" of its Move')
    assert after("R1 left 10; advance 3.1").block.facing == 350


def test_k32_turns_cost_nothing_and_make_ranks_into_files():
    turned = after("R1 left turn; advance 4")
    assert (turned.rows, turned.block.centre) == ((2,) * 5, about((20, 7)))
    assert after("R1 about face; advance 4").block.centre == about((24, 3))
    assert after("R1 right 180; advance 4").block.centre == about((24, 3))
    assert after("R1 right turn", red=["mount"]).rows == (4, 4, 2)


def test_k32_four_files_come_or_go_for_nothing():
    assert after("R1 reform 9; advance 4").rows == (9, 1)
    facing_off(20).refuses("R1 reform 10; advance 2.1", "K12").refuses("R1 reform 11", "K12")
    assert after("R1 reform 10; advance 2").rows == (10,)


def test_k32_a_pivot_needs_room():
    facing_off(1.5).refuses("R1 left 90", "K32", 'within 1" of B1')
    facing_off(20, terrain=[terrain("building", 22, 8.5, 26, 11)]).refuses("R1 left 90", "K32")


def test_k33_the_first_manoeuvre_is_free_and_the_next_two_are_tested():
    order = "R1 left turn; advance 2; right turn; advance 1; reform 6"
    assert not facing_off(20).apply("R1 left turn").all("roll")
    assert after(order, PASS + PASS).rows == (6, 4)
    assert after(order, PASS + FAIL).block.centre == about((22, 8))
    halted = after(order, FAIL)
    assert (halted.block.centre, halted.block.facing) == (about((22, 7)), 270)
    game = facing_off(20).refuses(f"{order}; about face", "K33", "at most 3")
    assert "R1 must pass a test (58%) for a second manoeuvre" in " ".join(
        CLASSIC.preview(game.state, game.side, order).lines
    )


def test_k33_woods_allow_one_manoeuvre():
    game = facing_off(20, terrain=[terrain("forest", 20, 4, 28, 12)])
    game.refuses("R1 left 10; right 10", "K33", "woods")


def test_k33_a_halt_gives_the_rest_of_the_order_back():
    game = Game(unit("R1", 24, 8), unit("R2", 24, 5))
    game.play("R1 left 10; right 10; advance 2; R2 advance 3; pass", dice=FAIL)
    assert "the rest of the order is not given" in game.text
    assert (game.moment, game["R2"].done) == ((1, "red", "movement"), False)


def test_k33_no_test_is_rolled_for_an_order_that_a_later_unit_cannot_obey():
    game = Game(unit("R1", 24, 8), unit("R2", 34, 8))
    game.refuses("R1 left 10; right 10; R2 advance 30", "K12", "R2")


def test_k33_going_backwards_is_slow_tested_and_the_whole_move():
    game = facing_off(20).refuses("R1 back 2.1", "K12", 'costs 4.2"')
    game.refuses("R1 back 1; left 5", "K33").refuses("R1 advance 1; back 1", "K33")
    assert after("R1 back 2", PASS).block.centre == about((24, 5))
    assert after("R1 wheel back left 20", PASS).block.corners[1] == about((26.5, 8))
    game.play("R1 back 2", dice=FAIL).play("pass").refuses("R1 advance 1", "K33", "no reserve move")
    assert game.front("R1") == (24, 8)


def test_to_pivots_when_a_wheel_is_dearer_and_tests_for_a_last_facing():
    assert after("R1 to 40,7").block.centre == about((26, 7))
    block = after("R1 to 24,20 facing 90").block
    assert (block.centre, block.facing) == (about((24, 9)), 90)
    assert after("R1 to 30,30 facing 0", PASS).block.facing == about(0)
    assert after("R1 to 30,30 facing 0", FAIL).block.facing > 10


@pytest.mark.parametrize(
    ("order", "nudge", "result"),
    [
        ("advance 4", Nudge.LEFT, "wheel left 15; advance 2.69"),
        ("wheel left 15; advance 2", Nudge.TURN_RIGHT, "advance 2"),
        ("wheel left 45", Nudge.TURN_LEFT, "left 60"),
        ("advance 3; right 10", Nudge.TURN_RIGHT, "advance 2; right 25"),
        ("left turn; advance 2", Nudge.FORWARD, "left turn; advance 2.5"),
        ("back 1", Nudge.FORWARD, "back 1.5"),
    ],
)
def test_a_nudge_adds_no_manoeuvre_beyond_the_free_one(order, nudge, result):
    game = facing_off(20)
    assert str(CLASSIC.nudge(game.state, game.side, f"R1 {order}", nudge)) == f"R1 {result}"


@pytest.mark.parametrize(
    ("said", "meant", "inferred"),
    [
        ("wheel 20 degrees to the left", "wheel left 20", False),
        ("swing to face B9", "wheel toward B9", False),
        ("wheel left 90", "left 90", True),
        ("wheel 2 inches to the left", "wheel left 22", True),
        ("fall back", "back 2", True),
        ("turn around", "about face", False),
        ("turn left", "left turn", True),
        ("right turn and advance 2", "right turn; advance 2", True),
        ("turn 90 to the left", "left 90", False),
        ("pivot left", "left 90", True),
        ("step back 2", "back 2", False),
    ],
)
def test_sentences_use_the_manoeuvres(said, meant, inferred):
    game = facing_off(20)
    reading = read(CLASSIC, game.state, game.side, f"R1 {said}")
    assert (reading.text.casefold(), reading.inferred) == (f"R1 {meant}".casefold(), inferred)


def test_the_panel_offers_wheels_and_a_way_out_of_a_charge_s_reach():
    assert 'Wheel left 20°, and advance 2.2"' in [
        option.label for option in Game(unit("R1", 24, 16), bystanders=False).options("R1")
    ]
    labels = [option.label for option in facing_off(7).options("R1")]
    assert 'Back 1.2", out of reach of B1, if it passes a test: 58%' in labels


def test_k52_a_unit_that_has_lost_its_leader_has_only_the_free_manoeuvre():
    game = facing_off(20)
    game["R1"].has_routed = True
    game.refuses("R1 left 5; right 5", "K52").refuses("R1 back 1", "K52").apply("R1 left 5")


def test_k53_a_musician_helps_with_a_second_manoeuvre():
    assert after("R1 about face; about face", [4, 4], rules=["Musician"]).block.facing == 0
    assert after("R1 about face; about face", [4, 4]).block.facing == 180


def test_a_wheel_with_no_side_is_offered_both_ways():
    game = facing_off(20)
    with pytest.raises(Refusal) as refused:
        read(CLASSIC, game.state, game.side, "R1 wheel 20")
    assert refused.value.offers == ("R1 wheel left 20", "R1 wheel right 20")
