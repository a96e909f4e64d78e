"""K10 to K12, and K16."""

import pytest

from rules.core.game.answers import Setup
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from tests.rules.classic.table import CLASSIC, Game, about, facing_off, unit
from tests.support.game import terrain


def started():
    muster, rising = (
        next(army for army in CLASSIC.armoury().armies() if army.name == name)
        for name in ("Shire Muster", "Fen Rising")
    )
    setup = Setup(
        {Side.RED: muster, Side.BLUE: rising}, CLASSIC.armoury().maps(600)[0], "objectives"
    )
    return Game.started(setup)


@pytest.mark.parametrize(("dice", "winner"), [([3, 3, 5, 2], Side.RED), ([2, 5], Side.BLUE)])
def test_k10_the_roll_off_winner_deploys_first_and_moves_first(dice, winner):
    game = started().refuses("auto deploy", "K10", "roll off").play("roll off", dice=dice)
    assert game.moment == (0, winner, "deployment")
    game.refuses("ready", "K10", "Place").play("auto deploy; ready")
    assert game.moment == (0, winner.enemy, "deployment")
    assert CLASSIC.scene(game.state, winner.enemy).pieces
    game.refuses("swap edges", "K10").play("auto deploy; ready")
    assert game.moment == (1, winner, "movement")


def test_k10_the_winner_may_take_the_other_edge():
    game = started().play("roll off", dice=[6, 1])
    x, y = game.state.table.terrain[0].outline[0]
    assert game.play("swap edges").state.table.terrain[0].outline[0] == about((48 - x, 36 - y))
    game.play("R1 deploy 24,4").refuses("swap edges", "K10", "before any unit")


def test_k10_units_deploy_wholly_within_8():
    game = started().play("roll off", dice=[6, 1]).play("R1 deploy 24,6")
    game.refuses("R2 deploy 10,6.1", "K10", "y = 0 to 8").refuses("R2 deploy 26,4", "K10", "R1")
    assert (game["R4"].block.width, game["R4"].block.depth) == (5, 2)
    assert (game["B5"].block.width, game["B5"].block.depth) == (2, 2)


def test_auto_deploy_starts_again_if_the_player_has_left_no_room():
    game = started().play("roll off", dice=[1, 6])
    for id, x in (("B1", 7), ("B2", 18), ("B4", 29), ("B5", 40)):
        game[id].block, game[id].deployed = Block(Point(x, 32), 180, 2, 8), True
    game.play("auto deploy; ready")
    assert all(unit.deployed for unit in game.state.army(Side.BLUE))
    assert game["B1"].block.centre != (7, 32)


def test_k11_a_whole_turn_is_one_sitting():
    game = facing_off(7, red=["bow"], phase="charge")
    asked = [game.moment] + [game.play("pass").moment for _ in range(4)]
    phases = "charge", "movement", "shooting", "reserves"
    assert asked == [*((1, "red", phase) for phase in phases), (1, "blue", "charge")]


def test_k11_charges_come_before_other_moves():
    game = facing_off(7).play("R9 advance 1")
    game.refuses("R1 charge B1", "K11", "your Charge phase is over")
    facing_off(7, phase="charge").refuses("R1 advance 1", "K11", "`pass`")
    facing_off(7).refuses("R1 charge B1; R9 advance 1", "K11", "on their own")


def test_k11_a_unit_has_one_order_in_a_phase():
    game = facing_off(20, red=["bow"]).refuses("R1 advance 1; shoot B1", "K11", "Shooting phase")
    game.play("R1 advance 1").refuses("R1 advance 1", "K11", "R9")


def test_an_order_for_several_units_is_all_or_nothing():
    game = facing_off(20).refuses("R1 advance 2; R9 advance 5", "K12")
    assert game.play("R1 advance 2; R9 advance 4; pass").moment == (1, "red", "reserves")
    assert (game.front("R1"), game.front("R9")) == ((24, 10), (1, 6))


def test_end_turn_passes_every_phase_that_is_left():
    assert facing_off(20, red=["bow"]).play("end turn").moment == (1, "blue", "movement")


def test_all_advance_lets_the_front_unit_go_first():
    game = Game(unit("R1", 24, 5), unit("R2", 24, 8)).apply("all advance")
    assert (game.front("R1"), game.front("R2")) == ((24, 9), (24, 12))


def test_k12_a_unit_advances_up_to_its_move():
    game = facing_off(20, red=["light armour", "shield"]).refuses("R1 advance 4", "K12", '3.5"')
    assert game.apply("R1 advance 3.5").front("R1") == (24, 11.5)


def test_k12_a_unit_halts_an_inch_from_enemies_and_touching_friends():
    assert facing_off(3).apply("R1 advance 4").gap("R1", "B1") == about(1)
    game = Game(unit("R1", 24, 8), unit("R2", 26, 13)).apply("R1 advance 4")
    assert game.front("R1") == about((24, 11))
    assert "stopped by R2" in game.text


def test_k12_an_engaged_unit_cannot_move():
    facing_off(0).refuses("R1 advance 1", "K12", "engaged")


def test_k12_woods_halve_movement():
    game = facing_off(20, terrain=[terrain("forest", 20, 8, 28, 16)])
    game.refuses("R1 advance 3", "K12", 'costs 5"')
    assert game.apply("R1 to 24,20").front("R1") == about((24, 10.5))


@pytest.mark.parametrize("kind", ["hedge", "wall"])
def test_k12_an_obstacle_costs_half_the_move(kind):
    game = facing_off(20, terrain=[terrain(kind, 20, 9, 28, 9.5)])
    game.refuses("R1 advance 2.5", "K12", 'costs 4.5"').play("R1 advance 2; pass")
    assert game.apply("R1 advance 4").front("R1") == (24, 14)


def test_k12_a_unit_that_cannot_pay_for_an_obstacle_stops_at_it():
    game = facing_off(20, terrain=[terrain("wall", 20, 11, 28, 11.5)]).apply("R1 toward B1")
    assert game.front("R1") == about((24, 11))


def test_terrain_with_no_rule_is_refused():
    with pytest.raises(Refusal, match="no rule for water"):
        facing_off(5, terrain=[terrain("water", 1, 20, 5, 25)])


def test_k16_a_reserve_move_stops_4_from_enemies():
    assert facing_off(6, phase="reserves").apply("R1 advance 4").gap("R1", "B1") == about(4)


@pytest.mark.parametrize(
    ("keys", "rule", "why"),
    [
        ({"gap": 0}, "K12", "engaged"),
        ({"gap": 4}, "K16", 'within 4" of B1'),
        ({"fleeing": True}, "K26", "routing"),
        ({"terrain": [terrain("forest", 20, 4, 28, 12)]}, "K16", "woods"),
        ({"others": [unit("R2", 31, 8, fleeing=True)]}, "K16", 'within 4" of R2'),
    ],
)
def test_k16_who_has_no_reserve_move(keys, rule, why):
    facing_off(**{"gap": 20, "phase": "reserves"} | keys).refuses("R1 advance 1", rule, why)
