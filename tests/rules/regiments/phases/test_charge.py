"""The Charge phase: G20 to G26."""

import pytest

from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import (
    BASE,
    ability,
    about,
    against,
    change,
    charging,
    middle,
    off,
    unit,
)
from tests.support.game import NoDice, terrain

TARGET = unit("B1", 30, 20, models=25)
"""A square, facing down: its right flank is on the left of the table."""
AHEAD = off(TARGET, "front", 6, "R1")
HORSE = {"type": "Cavalry", "models": 4}
SECOND_PAIR = unit("R2", 10, 14), unit("B2", 10, 20)


def declared(game):
    return {charge.charger: (charge.target, charge.edge) for charge in game.state.charges}


def answers(game):
    return {option.action for option in FLAGSHIP.options(game.state, game.moment[2])}


def test_g20_players_alternate_and_nothing_moves_until_both_have_passed():
    game = charging(AHEAD, TARGET, *SECOND_PAIR, unit("R3", 50, 14), unit("B3", 50, 20))
    assert game.play("R1 charge B1", "B1 hold").moment == (2, "charge", "blue")
    assert game.play("B2 charge R2", "R2 hold").moment == (2, "charge", "red")
    game.play("pass")
    assert (game["R1"].at, game["R1"].engaged) == (about(AHEAD["at"]), [])
    assert game.play("pass").moment == (2, "strategic", "blue")
    assert (game["R1"].engaged, game["B2"].engaged) == (["B1"], ["R2"])


def test_g20_a_pass_is_for_the_whole_phase_but_a_charged_unit_is_still_asked():
    game = charging(AHEAD, TARGET, *SECOND_PAIR, to_act="blue").play("pass", "R1 charge B1")
    assert (game.moment[2], game.decision.units) == ("blue", ("B1",))
    assert answers(game) == {"hold", "flee", "charge"}
    assert game.play("B1 hold").moment == (2, "charge", "red")


def test_g20_a_player_who_has_passed_cannot_declare_even_before_play_moves_on():
    state = charging(AHEAD, TARGET, *SECOND_PAIR, to_act="blue").play("pass", "R1 charge B1").state
    state = FLAGSHIP.apply(state, Side.BLUE, "B1 hold", NoDice()).state
    with pytest.raises(Refusal, match="passed"):
        FLAGSHIP.apply(state, Side.BLUE, "B2 charge R2", NoDice())


@pytest.mark.parametrize("answer", ["B1 hold", "B1 flee", "B1 counter-charge", "flee"])
def test_g20_the_answer_comes_first_and_does_not_use_up_a_declaration(answer):
    game = charging(AHEAD, TARGET, *SECOND_PAIR).play("R1 charge B1")
    game.refuses("B2 charge R2", "G20", "First, B1")
    assert game.play(answer).moment == (2, "charge", "blue")


def test_g20_a_unit_that_can_only_hold_is_not_asked():
    game = charging(off(TARGET, "rear", 2, "R1", **HORSE), TARGET).play("R1 charge B1")
    assert game["R1"].engaged == ["B1"]


def test_g20_one_charge_is_a_whole_order_and_an_answer_needs_a_charge():
    game = charging(AHEAD, TARGET, *SECOND_PAIR)
    game.refuses("R1 charge B1; R2 charge B2", "G20", "declare one")
    game.refuses("R1 flee", "G20", "no charge is waiting")


def test_g21_who_may_charge():
    charging(AHEAD, TARGET, against(AHEAD, "left", "B2")).refuses("R1 charge B1", "G21", "engaged")
    charging(AHEAD | {"fleeing": True}, TARGET).refuses("R1 charge B1", "G21", "fleeing")
    engine = off(TARGET, "front", 1, "R1", type="War Machine")
    charging(engine, TARGET).refuses("R1 charge B1", "G21", "Move 0")
    charging(AHEAD, TARGET, unit("R2", 30, 17)).refuses("R1 charge R2", "G21", "friend")


def test_g21_a_charged_unit_cannot_declare_and_no_unit_declares_twice():
    game = charging(AHEAD, TARGET, *SECOND_PAIR).play("R1 charge B1", "B1 hold")
    game.refuses("B1 charge R1", "G21", "being charged")
    game.play("pass").refuses("R1 charge B1", "G21", "already declared")


def test_g21_the_target_must_be_in_sight():
    charging(unit("R1", 30, 15, facing=180), TARGET).refuses("R1 charge B1", "G19", "front arc")
    wood = [terrain("forest", 20, 16, 40, 18)]
    charging(AHEAD, TARGET, terrain=wood).refuses("R1 charge B1", "G19", "in the way")


def test_g21_reach_is_the_move_from_the_middle_of_the_front_to_the_middle_of_the_side():
    assert "R1" in declared(charging(off(TARGET, "front", 8, "R1"), TARGET).play("R1 charge B1"))
    game = charging(off(TARGET, "front", 8.02, "R1"), TARGET)
    game.refuses("R1 charge B1", "G21", '8.02" away', 'reaches 8"')
    game = charging(off(TARGET, "front", 7.5, "R1", slide=4), TARGET)
    game.refuses("R1 charge B1", "G21", '8.5" away')
    game = charging(off(TARGET, "front", 7.5, "R1", "Heavy Armor"), TARGET)
    game.refuses("R1 charge B1", "G21", 'reaches 7"')


def test_g21_forest_does_not_lengthen_a_charge():
    game = charging(
        off(TARGET, "front", 8, "R1"), TARGET, terrain=[terrain("forest", 20, 5, 40, 30)]
    )
    assert game.play("R1 charge B1").resolve_charges()["R1"].engaged == ["B1"]


@pytest.mark.parametrize(
    ("others", "terrain", "blocker"),
    [
        ([unit("R2", 30, 17, models=1)], [], "R2"),
        ([unit("B2", 30, 16, models=1)], [], "B2"),
        ([], [terrain("water", 29.9, 16, 30.1, 17)], "the water"),
    ],
)
def test_g21_the_path_must_be_clear_except_for_flyers(others, terrain, blocker):
    game = charging(AHEAD, TARGET, *others, terrain=terrain)
    game.refuses("R1 charge B1", "G21", f"blocked by {blocker}")
    game = charging(off(TARGET, "front", 6, "R1", "Flying"), TARGET, *others, terrain=terrain)
    assert game.play("R1 charge B1").resolve_charges()["R1"].engaged == ["B1"]


def test_g21_the_path_is_only_a_line():
    game = charging(AHEAD, TARGET, terrain=[terrain("water", 30.1, 16, 40, 17)])
    assert game.play("R1 charge B1").resolve_charges()["R1"].engaged == ["B1"]


def test_g21_there_must_be_room_for_contact():
    banks = [terrain("water", 20, 18, 29, 19.9), terrain("water", 31, 18, 40, 19.9)]
    charging(AHEAD, TARGET, terrain=banks).refuses("R1 charge B1", "G21", "no room", "front")


@pytest.mark.parametrize("side", ["front", "left", "right", "rear"])
def test_g22_g26_a_charger_ends_flush_and_centred_on_the_side_that_it_faces(side):
    slanted = unit("B1", 30, 20, models=25, facing=200)
    charger = off(slanted, side, 5, "R1", slide=2)
    game = charging(charger | {"facing": charger["facing"] + 10}, slanted).play("R1 charge B1")
    assert side in game.text
    arrived = game.resolve_charges()["R1"]
    assert (*arrived.front, arrived.facing) == about((*middle(slanted, side), charger["facing"]))


def on_the_diagonal(id, beyond):
    """Its centre is 3 ahead of the target's front, and this far outside the corner's 45° line."""
    return unit(id, 0, 0, facing=315) | {"at": (30 + 2.5 * BASE + 3 + beyond, 17)}


@pytest.mark.parametrize(("beyond", "side"), [(-0.05, "front"), (0.05, "left flank")])
def test_g22_the_arc_that_holds_the_chargers_centre_names_the_side(beyond, side):
    game = charging(on_the_diagonal("R1", beyond), TARGET).play("R1 charge B1")
    assert declared(game)["R1"] == ("B1", side)


def test_g22_a_side_takes_one_enemy_declared_or_engaged():
    second = on_the_diagonal("R2", -0.5)
    game = charging(against(TARGET, "front", "R1"), second, TARGET)
    game.refuses("R2 charge B1", "G22", "front is taken by R1")
    game = charging(AHEAD, second, TARGET, unit("R3", 10, 14), unit("B2", 10, 20))
    game.play("R1 charge B1", "B1 hold", "pass").refuses("R2 charge B1", "G22", "taken by R1")


def test_g22_a_flank_charger_tries_the_front_only_from_ahead_of_the_front_line():
    holder = against(TARGET, "left", "R2", models=1)
    game = charging(on_the_diagonal("R1", 0.5), holder, TARGET).play("R1 charge B1")
    assert game["R1"].front == about((30, 20))
    game = charging(off(TARGET, "left", 4, "R1"), holder, TARGET)
    game.refuses("R1 charge B1", "G22", "left flank is taken by R2")


@pytest.mark.parametrize(("slide", "side"), [(3.5, "left"), (-3.5, "right")])
def test_g22_a_rear_charger_tries_the_nearer_flank(slide, side):
    holder = against(TARGET, "rear", "R2", models=1)
    charger = off(TARGET, "rear", 3, "R1", slide=slide)
    game = charging(charger, holder, TARGET).play("R1 charge B1")
    assert game["R1"].front == about(middle(TARGET, side))
    game = charging(charger, holder, against(TARGET, side, "R3", models=1), TARGET)
    game.refuses("R1 charge B1", "G22", "rear is taken by R2", f"{side} flank by R3")


def test_g23_they_meet_midway_and_both_count_as_charging():
    red = unit("R1", 30, 14, "Hand Weapon")
    game = charging(red, unit("B1", 30, 20, "Hand Weapon")).play("R1 charge B1", "B1 counter")
    assert game["R1"].front == about((30, 17)) == game["B1"].front
    game.finish_turn(dice=[6, *[1] * 10, 6])
    assert game.roll("save", "R1").target == game.roll("save", "B1").target == 5


def test_g23_they_meet_front_to_front_from_any_angle():
    game = charging(on_the_diagonal("R1", 0.5), TARGET).play("R1 charge B1", "B1 charge R1")
    assert game["R1"].front == about(game["B1"].front)
    assert (game["R1"].facing - game["B1"].facing) % 360 == about(180)


def test_g23_with_no_room_midway_they_meet_as_near_to_it_as_they_can():
    game = charging(AHEAD, TARGET, terrain=[terrain("water", 31, 14.5, 35, 16)])
    game.play("R1 charge B1", "B1 counter-charge")
    assert game["R1"].front == pytest.approx((30, 16 + 2 * BASE), abs=0.25)
    assert game["R1"].engaged == ["B1"]


def test_g23_a_counter_charger_must_see_and_reach_the_charger():
    game = charging(off(TARGET, "rear", 6, "R1"), TARGET).play("R1 charge B1")
    game.refuses("B1 counter-charge", "G21", "away")
    game = charging(off(TARGET, "left", 3, "R1"), TARGET).play("R1 charge B1")
    game.refuses("B1 counter-charge", "G19", "cannot see")
    game = charging(off(TARGET, "front", 10, "R1", **HORSE), TARGET).play("R1 charge B1")
    game.refuses("B1 counter-charge", "G21", '10" away', 'reaches 8"')


def test_g23_only_the_charger_can_be_counter_charged():
    game = charging(AHEAD, on_the_diagonal("R2", 0.5), TARGET).play("R1 charge B1")
    game.refuses("B1 charge R2", "G23", "only counter-charge R1")


def test_g23_g25_a_unit_charged_twice_can_neither_counter_charge_nor_flee():
    game = charging(AHEAD, off(TARGET, "rear", 6, "R2"), TARGET)
    game.play("R2 charge B1", "B1 hold", "R1 charge B1")
    assert sorted(game["B1"].engaged) == ["R1", "R2"]


VICTIM = unit("B1", 25.5, 19, facing=135, models=3)
RUNNER_UP = unit("R1", 30, 13)
"""Its charge on the victim is 7.5 long."""


def test_g24_from_the_front_only_a_shorter_charge_intercepts():
    game = charging(RUNNER_UP, VICTIM, unit("B2", 30, 20.5), unit("R3", 10, 14), unit("B3", 10, 20))
    game.play("R1 charge B1", "B1 hold").refuses("B2 charge R1", "G24", "shorter", '7.5"')
    game = charging(RUNNER_UP, VICTIM, unit("B2", 30, 20.4))
    game.play("R1 charge B1", "B1 hold", "B2 charge R1", "R1 hold").resolve_charges()
    assert (game["R1"].front, game["R1"].engaged) == (about((30, 13)), ["B2"])


@pytest.mark.parametrize("side", ["right", "rear"])
def test_g24_any_charge_in_flank_or_rear_intercepts(side):
    game = charging(RUNNER_UP, VICTIM, off(RUNNER_UP, side, 8, "B2"))
    game.play("R1 charge B1", "B1 hold", "B2 charge R1").resolve_charges()
    assert (game["R1"].front, game["R1"].engaged) == (about((30, 13)), ["B2"])


def test_g24_a_longer_charge_in_front_may_join_another():
    game = charging(RUNNER_UP, VICTIM, off(RUNNER_UP, "rear", 8, "B2"), unit("B3", 30, 21))
    game.play("R1 charge B1", "B1 hold", "B2 charge R1", "B3 charge R1").resolve_charges()
    assert game["R1"].engaged == ["B2", "B3"]


def test_g24_a_counter_charger_is_already_being_charged_so_any_charge_intercepts_it():
    game = charging(on_the_diagonal("R1", 0.5), off(TARGET, "front", 8, "R2"), TARGET)
    game.play("R1 charge B1", "B1 counter-charge", "R2 charge B1")
    assert (game["B1"].front, game["B1"].engaged) == (about((30, 20)), ["R1", "R2"])


def test_g24_an_intercept_frees_the_side_and_voids_the_flight():
    game = charging(AHEAD, on_the_diagonal("R2", -0.5), TARGET, off(AHEAD, "rear", 4, "B2"))
    game.play("R1 charge B1", "B1 flee", "B2 charge R1", "R2 charge B1", "B1 hold")
    game.resolve_charges()
    assert (game["B1"].fleeing, game["B1"].engaged) == (False, ["R2"])


def test_g24_intercepting_a_counter_charger_leaves_the_first_charge_standing():
    game = charging(AHEAD, TARGET, off(TARGET, "rear", 4, "R2"))
    game.play("R1 charge B1", "B1 counter-charge", "R2 charge B1")
    assert (game["B1"].front, game["B1"].engaged) == (about((30, 20)), ["R1", "R2"])


def test_g25_a_unit_that_has_declared_cannot_flee():
    game = charging(RUNNER_UP, VICTIM, unit("B2", 30, 20))
    game.play("R1 charge B1", "B1 hold", "B2 charge R1").refuses("R1 flee", "G25", "declared")


def test_g25_an_engaged_unit_or_one_with_no_move_is_not_offered_flight():
    game = charging(off(TARGET, "rear", 8, "R1"), against(TARGET, "front", "R2"), TARGET)
    assert "R1" in game.play("R1 charge B1")["B1"].engaged
    game = charging(unit("R1", 30, 12), unit("B1", 30, 20, type="War Machine"))
    assert game.play("R1 charge B1")["B1"].engaged == ["R1"]


def test_g25_a_second_charge_cancels_the_flight():
    game = charging(AHEAD, off(TARGET, "left", 6, "R2"), TARGET)
    game.play("R1 charge B1", "B1 flee", "R2 charge B1")
    assert (game["B1"].fleeing, game["B1"].engaged) == (False, ["R1", "R2"])


def test_g25_it_runs_its_move_straight_away_and_the_charger_follows_its_own():
    x, y = TARGET["at"]
    charger = unit("R1", 0, 0, facing=20) | {"at": (x - 4.5, y - 6)}
    game = charging(charger, TARGET).play("R1 charge B1", "B1 flee")
    assert (game["B1"].at, game["B1"].fleeing) == (about((x + 4.8, y + 6.4)), True)
    assert (*game["R1"].at, game["R1"].facing) == about((x + 0.3, y + 0.4, 36.87))
    assert not game["R1"].engaged


def test_g25_the_charger_cannot_move_again_but_its_abilities_work():
    cheer = ability("Cheer", "self", effects=change("skill", 1))
    game = charging(AHEAD | {"abilities": [cheer]}, TARGET).play("R1 charge B1", "B1 flee", "pass")
    game.refuses("R1 advance 1", "G25", "cannot move").refuses("R1 left 5", "G25", "cannot move")
    assert game.play("R1 use Cheer")["R1"].stats["skill"] == 4
    assert game.until(3, "strategic").play("R1 left 5")["R1"].facing == 355


def test_g25_the_charger_stops_half_an_inch_short_of_a_unit_an_obstacle_or_the_edge():
    horse = off(TARGET, "front", 8, "R1", **HORSE)
    assert charging(horse, TARGET).play("R1 charge B1", "B1 flee").gap("R1", "B1") == about(0.5)
    game = charging(AHEAD, TARGET, terrain=[terrain("water", 31, 17, 35, 18)])
    assert game.play("R1 charge B1", "B1 flee")["R1"].front == about((30, 16.5))
    game = charging(unit("R1", 30, 33), unit("B1", 30, 37)).play("R1 charge B1", "B1 flee")
    assert (game["B1"].destroyed, game["R1"].front) == (True, about((30, 39.5)))


def test_g25_the_charger_turns_after_a_unit_that_swerves():
    game = charging(AHEAD, TARGET, terrain=[terrain("rocks", 25, 28, 31, 30)])
    game.play("R1 charge B1", "B1 flee")
    start = Point(*AHEAD["at"])
    assert 5 < game["R1"].facing == about(start.bearing_to(game["B1"].block.centre))


def test_g26_counter_charges_go_first_and_the_rest_as_declared():
    pairs = [unit(f"R{n}", 12 * n, 14) for n in (1, 2, 3)]
    pairs += [unit(f"B{n}", 12 * n, 20) for n in (1, 2, 3)]
    game = charging(*pairs).play(
        "R3 charge B3", "B3 hold", "B1 charge R1", "R1 hold", "R2 charge B2", "B2 counter-charge"
    )
    assert [moved.unit for moved in game.all("move")] == ["R2", "B2", "R3", "B1"]


def test_g26_a_charger_slides_to_the_nearest_clear_place():
    game = charging(AHEAD, TARGET, terrain=[terrain("water", 31, 18, 40, 19.9)])
    arrived = game.play("R1 charge B1").resolve_charges()["R1"]
    assert arrived.front == pytest.approx((31 - 2.5 * BASE, 20), abs=0.1)


def test_g26_a_charge_fails_if_its_place_has_been_taken():
    first, second = unit("B1", 30, 20, models=1), unit("B2", 31.5, 20, models=1)
    chargers = unit("R1", 27.5, 14, width=7), unit("R2", 34, 14)
    game = charging(*chargers, first, second)
    game.play("R1 charge B1", "B1 hold", "pass", "R2 charge B2", "B2 hold")
    assert (game["R1"].engaged, game["R2"].engaged) == (["B1"], [])
    assert game["R2"].front == about((34, 14))
    assert "fails" in game.text


def test_g39_a_fleeing_unit_caught_by_a_charge_is_destroyed():
    game = charging(AHEAD, TARGET | {"fleeing": True}).play("R1 charge B1", "B1 hold")
    assert (game["B1"].destroyed, game["R1"].front) == (True, about((30, 20)))


def test_g39_a_unit_that_catches_fleers_cannot_move_again_and_a_second_charger_stays():
    behind = off(TARGET, "rear", 6, "R2")
    game = charging(AHEAD, behind, TARGET | {"fleeing": True})
    game.play("R1 charge B1", "B1 flee", "R2 charge B1", "pass")
    assert (game["B1"].destroyed, game["R2"].at) == (True, about(behind["at"]))
    game.refuses("R1 right 90", "G25", "cannot move").play("R2 advance 1")
