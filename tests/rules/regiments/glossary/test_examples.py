"""The rulebook's worked examples."""

from itertools import product

import pytest

from rules.regiments.mechanics import shooting
from tests.rules.regiments.table import Game, about, charging, duel, off, shoot, unit, wounds

FACES = range(1, 7)


@pytest.mark.parametrize(("models", "ranks"), [(20, 4), (18, 4), (17, 3), (3, 1), (2, 0)])
def test_example_1_ranks_five_wide(models, ranks):
    assert Game(unit("R1", 30, 20, models=models, width=5))["R1"].ranks == ranks


def lose_by_five(gear, dice):
    """Red scores 5 wounds and 2 for ranks; Blue is left with four ranks, and scores 2."""
    return duel(models=15, blue=gear, blue_models=25, blue_attacks=0, dice=[*wounds(5, 10), *dice])


def test_example_2_a_break_test():
    games = [lose_by_five([], dice) for dice in product(FACES, FACES)]
    assert games[0].roll("break", "B1").target == 6
    assert sum(not game["B1"].fleeing for game in games) == 15
    assert lose_by_five(["Fearless"], []).roll("break", "B1").target == 11


def test_example_3_the_wound_pool():
    target = shoot(blue_wounds=3, blue_carrying=2, dice=wounds(5, 10))["B1"]
    assert (target.models, target.wounds) == (8, 1)


def test_example_4_sturdy_in_heavy_armor():
    game = Game(unit("R1", 30, 20, "Sturdy", "Heavy Armor"))
    assert game["R1"].move == 7
    game.refuses("R1 right 180; advance 3.6", "G28", '3.6"', '3.5" of its Move 7')
    assert game.play("R1 right 180; advance 3.5")["R1"].facing == about(180)


@pytest.mark.parametrize(("charged", "dice"), [(False, 18), (True, 12)])
def test_example_5_spearmen(charged, dice):
    game = duel(["Spear and Shield"], models=18, width=6, charged=charged, blue_charged=not charged)
    assert game.dice("R1") == [dice]


def test_example_6_a_greatweapon_charge():
    swords = unit("R1", 30, 10, "Greatweapon")
    game = charging(swords, off(swords, "front", 5, "B1", defense=4)).play("R1 charge B1")
    save = game.finish_turn(dice=[6]).roll("save", "B1")
    assert (save.basis, save.target) == ("Power 5 v Defense 4", 5)
    assert game.until(3, "strategic").finish_turn(dice=[6]).roll("save", "B1").target == 4


def test_example_7_halberds_against_armor():
    assert duel(["Halberd"], blue_defense=6, dice=[6]).roll("save", "B1").target == 4
    assert duel(blue_defense=6, dice=[6]).roll("save", "B1").target == 2


def test_example_8_poison():
    gear = ["Longbow", "Poisoned Attacks"]
    games = [shoot(gear, models=1, dice=[6, *saves]) for saves in product(FACES, FACES)]
    assert sum(game["B1"].models == 9 for game in games) / 36 == 7 / 12
    battle = games[-1].state
    odds = shooting.aim(battle, battle.units["R1"].body, battle.units["B1"])
    assert 1 - odds.save.chance == pytest.approx(7 / 12)


def test_example_9_fleeing_from_cavalry():
    horse = unit("R1", 30, 10, type="Cavalry", models=4)
    game = charging(horse, off(horse, "front", 7, "B1")).play("R1 charge B1")
    game.refuses("B1 flee", "G25", "Move 8", 'needs 9"')
    game = charging(horse, off(horse, "front", 8, "B1")).play("R1 charge B1", "B1 flee")
    assert game["B1"].fleeing
