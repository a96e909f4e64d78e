"""The computer minds enemy shooting and cover, and does not turn its back on a charge."""

import pytest

from rules.core.table.geometry import Edge
from rules.regiments import ground
from tests.rules.regiments.computer.support import ELITE, acted, advice, alone, threats
from tests.rules.regiments.table import charging, off, unit
from tests.support.game import terrain

FEEBLE = {"models": 5, "skill": 1, "power": 1, "cost": 10}


def under_fire(gear, *pieces, **keys):
    """Move a costly unit on the last turn, when nothing but an enemy's shot is at stake."""
    enemy = unit("B1", 30, 37, *gear, **keys)
    game = alone(unit("R1", 30, 15, cost=200), enemy, terrain=pieces, turn=7, to_act="red")
    return acted(game).state


@pytest.mark.parametrize(("gear", "hides"), [(["Longbow"], True), ([], False)])
def test_it_takes_cover_from_archers(gear, hides):
    battle = under_fire(gear, terrain("forest", 32, 13, 38, 18))
    assert ground.in_cover(battle, battle.units["R1"]) is hides


@pytest.mark.parametrize(("gear", "hides"), [(["Cannon"], True), ([], False)])
def test_it_hides_behind_a_building_from_a_cannon(gear, hides):
    battle = under_fire(gear, terrain("building", 31, 19, 38, 25), type="War Machine")
    assert ground.sees(battle, battle.units["B1"], battle.units["R1"]) is not hides


def test_it_steps_out_of_range_of_a_gun():
    red, blue = under_fire(["Handgun"], type="War Machine").units.values()
    assert red.block.gap(blue.block) > 24


def test_enemy_archers_do_not_stop_it_closing_on_them():
    game = acted(alone(unit("R1", 30, 5, models=20), unit("B1", 30, 33, "Longbow")))
    assert game.gap("R1", "B1") < 22


@pytest.mark.parametrize("type", ["Infantry", "Cavalry"])
def test_it_will_not_turn_its_back_even_on_a_feeble_enemy(type):
    foot = unit("R1", 30, 15, models=20, **ELITE)
    behind = off(foot, "rear", 2, "B1", type="Cavalry", activated=True, **FEEBLE)
    prize = unit("B2", 30, 28, type=type, cost=150, activated=True)
    assert ("B1", Edge.REAR) not in threats(acted(alone(foot, behind, prize)), "R1")


def test_it_declines_a_charge_that_would_leave_its_back_to_another():
    target = unit("B1", 30, 20, models=15)
    horse = off(target, "left", 4, "R1", models=15)
    behind = off(horse, "rear", 2, "B2", type="Cavalry", **FEEBLE)
    assert advice(charging(horse, target)) == "R1 charge B1"
    assert advice(charging(horse, target, behind)) == "pass"
    assert advice(charging(horse, target, behind, turn=7)) == "R1 charge B1"


def test_it_declines_a_long_fight_that_a_strong_enemy_would_join_from_the_flank():
    target = unit("B1", 30, 20, "Fearless", models=25, discipline=12, skill=1, power=1)
    foot = off(target, "front", 4, "R1", models=20)
    knights = unit("B2", 20, 19, type="Cavalry", facing=90, **ELITE)
    assert advice(charging(foot, target)) == "R1 charge B1"
    assert advice(charging(foot, target, knights)) == "pass"
