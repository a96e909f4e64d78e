"""Winning: G40 and G41."""

import pytest

from rules.core.sides import Side
from tests.rules.regiments.table import Game, against, captain, charging, fight, unit, wounds


def final(*units, **position):
    return fight(*units, turn=7, **position)


def test_g40_an_army_that_is_destroyed_or_fleeing_loses_at_once():
    blues = unit("B1", 30, 20, models=1), unit("B2", 50, 20, fleeing=True)
    game = Game(unit("R1", 30, 10, "Longbow"), *blues, bystanders=False)
    game.play("R1 shoot B1", dice=wounds(1, 10))
    assert (game.result.winner, game.decision, len(game.all("end"))) == (Side.RED, None, 1)
    assert not game.rolls("rally", "B2")


def test_g40_the_last_unit_loses_the_battle_by_fleeing_a_charge_or_breaking():
    red = unit("R1", 30, 14, models=15, attacks=0)
    game = charging(red, unit("B1", 30, 20), bystanders=False).play("R1 charge B1", "B1 flee")
    assert game.result.winner is Side.RED
    game = fight(red, against(red, "front", "B1", attacks=0), bystanders=False, dice=[6, 6])
    assert game.result.winner is Side.RED


def test_g40_both_at_once_is_a_draw():
    red = unit("R1", 30, 20, cost=500)
    game = fight(red, against(red, "front", "B1"), bystanders=False, dice=wounds(10, 10) * 2)
    assert game.result.winner is None


@pytest.mark.parametrize(
    ("keys", "score"),
    [
        ({"models": 10}, 0),
        ({"models": 9}, 50.5),
        ({"models": 20, "fleeing": True}, 101),
        ({"models": 1, "fleeing": True}, 101),
        ({"models": 9, "commander": captain(cost=60)}, 50.5),
        ({"models": 0, "commander": captain(cost=60, carrying=2)}, 101),
        ({"models": 20, "commander": captain(cost=60), "fleeing": True}, 161),
    ],
)
def test_g40_what_an_enemy_unit_is_worth(keys, score):
    game = final(unit("B1", 30, 20, starting_models=20, cost=101, **keys))
    assert game.facts().score == {"red": score, "blue": 0}


def test_g40_a_dead_commander_and_a_destroyed_unit_score_in_full():
    red = unit("R1", 30, 20, attacks=0, commander=captain())
    blue = against(red, "front", "B1", attacks=0, cost=100, commander=captain(cost=60, attacks=0))
    assert final(red, blue, dice=wounds(3, 3)).facts().score["red"] == 60
    routed = final(red, blue, against(blue, "rear", "R2", attacks=0), dice=[1, 1, 1, 6, 6])
    assert (routed["B1"].destroyed, routed.facts().score["red"]) == (True, 160)


@pytest.mark.parametrize(
    ("cost", "winner"), [(149, None), (150, Side.RED), (51, None), (50, Side.BLUE)]
)
def test_g40_after_turn_7_a_lead_under_50_is_a_draw(cost, winner):
    units = unit("B1", 30, 25, fleeing=True, cost=cost), unit("R1", 30, 15, fleeing=True, cost=100)
    assert final(*units).result.winner is winner
    assert fight(*units, turn=6).result is None


def contest(*units, **position):
    return Game(
        *units, scenario="objectives", objectives=[[30, 20], [10, 20], [50, 20]], **position
    )


@pytest.mark.parametrize(("short", "holder"), [(3.76, Side.RED), (3.8, None)])
def test_g41_touching_the_circle_takes_a_marker(short, holder):
    game = contest(unit("R1", 30, 15 - short)).play("R1 advance 5")
    assert game.state.holders == (holder, None, None)


def test_g41_a_marker_stays_taken_until_an_enemy_has_it_alone():
    game = contest(unit("R1", 30, 17), unit("B1", 30, 27)).play("R1 hold", "B1 advance 4")
    assert game.state.holders[0] is Side.RED
    game.until(3, "strategic").play("B1 hold", "R1 right 180; advance 4")
    assert game.state.holders[0] is Side.BLUE
    game.until(4, "strategic").play("pass", "B1 right 180; advance 4")
    assert game.finish_turn().state.holders[0] is Side.BLUE


def test_g41_nobody_takes_a_marker_that_both_touch():
    game = contest(unit("R1", 30, 17), unit("B1", 30, 23)).finish_turn()
    assert game.state.holders[0] is None


@pytest.mark.parametrize(("gear", "keys"), [(["Flying"], {}), ([], {"fleeing": True})])
def test_g41_fleeing_and_flying_units_neither_take_nor_contest(gear, keys):
    blue = unit("B1", 30, 23, *gear, **keys)
    assert contest(blue).play("R9 hold").state.holders[0] is None
    assert contest(blue, unit("R1", 30, 17)).play("R9 hold").state.holders[0] is Side.RED


def test_g41_from_turn_2_holding_more_gains_50_a_turn():
    game = contest(unit("R1", 30, 17), unit("R2", 10, 17), turn=1)
    assert [game.until(turn, "strategic").facts().score["red"] for turn in (2, 3, 4)] == [
        0,
        50,
        100,
    ]
    assert game.until(8, "strategic").facts().score == {"red": 300, "blue": 0}
    assert game.result.winner is Side.RED


def test_g41_equal_holdings_and_pitched_battles_gain_nothing():
    nothing = {"red": 0, "blue": 0}
    assert contest(unit("R1", 30, 17), unit("B1", 10, 23)).finish_turn().facts().score == nothing
    assert Game(unit("R1", 30, 17)).finish_turn().facts().score == nothing
