"""Every row of G42's table."""

import pytest

from rules.regiments.armies.catalogue import catalogue
from tests.rules.regiments.table import (
    BASE,
    Game,
    ability,
    about,
    against,
    captain,
    change,
    charging,
    duel,
    fight,
    off,
    shoot,
    unit,
    wounds,
)
from tests.support.game import terrain

NUMBERS = {  # Changes to Move, Defense, Power and Attacks; then Power and Attacks on the charge.
    "Heavy Armor": (-1, 1, 0, 0, 0, 0),
    "Sturdy": (-1, 0, 0, 0, 0, 0),
    "Swift": (1, 0, 0, 0, 0, 0),
    "Scout": (0, 0, 0, 0, 0, 0),
    "Flying": (12, 0, 0, 0, 0, 0),
    "Ambusher": (0, 0, 0, 0, 0, 0),
    "Fearless": (0, 0, 0, 0, 0, 0),
    "Frenzy": (0, 0, 0, 0, 0, 0),
    "Regeneration": (0, 0, 0, 0, 0, 0),
    "Poisoned Attacks": (0, 0, 0, 0, 0, 0),
    "Reanimated": (-1, 0, 0, 0, 0, 0),
    "Demonic": (0, 0, 0, 0, 0, 0),
    "Construct": (0, 0, 0, 0, 0, 0),
    "Bodyguard": (0, 0, 0, 0, 0, 0),
    "Hand Weapon": (0, 0, 0, 0, 1, 0),
    "Claws": (0, 0, 0, 0, 1, 0),
    "Fangs": (0, 0, 0, 0, 1, 0),
    "Horns": (0, 0, 0, 0, 1, 1),
    "Tusks": (0, 0, 0, 0, 1, 1),
    "Hand Weapon and Shield": (0, 1, 0, 0, 1, 0),
    "Spear and Shield": (0, 1, 0, 0, 0, 0),
    "Greatweapon": (0, 0, 1, 0, 2, 0),
    "Halberd": (0, 0, 0, 0, 1, 0),
    "Two Hand Weapons": (0, 0, 0, 1, 0, 1),
    "Lance and Shield": (0, 1, 0, 0, 2, 0),
    "Lethal Strikes": (0, 0, 0, 0, 0, 0),
    "Crewed Weapon": (0, 0, 0, 0, 0, 0),
    "War Banner": (0, 0, 0, 0, 0, 0),
}
WOOD = [terrain("forest", 8, 5, 58, 35)]


def test_g42_there_are_no_other_properties():
    assert set(catalogue().properties) == set(NUMBERS)


@pytest.mark.parametrize("name", NUMBERS)
def test_g42_what_each_property_does_to_the_stats(name):
    move, defense, power, attacks, charge_power, charge_attacks = NUMBERS[name]
    idle = Game(unit("R1", 30, 20, name))["R1"]
    assert (idle.move, idle.stats["defense"]) == (8 + move, 3 + defense)
    for charged, more_power, more in (
        (False, power, attacks),
        (True, charge_power, charge_attacks),
    ):
        game = duel([name], models=1, charged=charged, dice=[6])
        assert game.dice("R1") == [1 + more]
        assert game.roll("save", "B1").basis == f"Power {3 + more_power} v Defense 3"


def test_g42_a_charge_bonus_is_the_chargers_alone_and_lasts_one_round():
    red = unit("R1", 30, 14, "Horns", models=5)
    game = charging(red, off(red, "front", 5, "B1", "Horns", models=5)).play("R1 charge B1")
    game.finish_turn()
    assert (game.dice("R1"), game.dice("B1")) == ([10], [5])
    assert game.until(3, "strategic").finish_turn().dice("R1") == [5]


def test_g42_scout_is_not_slowed_by_forest():
    game = Game(unit("R1", 30, 10, "Scout"), terrain=WOOD).play("R1 advance 8")
    assert game["R1"].front == about((30, 18))


def test_g42_flying_is_move_20_whatever_else_applies():
    mire = ability("Mire", "self", effects=change("move", -4))
    flyer = unit("R1", 30, 10, "Flying", "Heavy Armor", "Reanimated", abilities=[mire])
    assert Game(flyer).play("R1 use Mire")["R1"].move == 20


def test_g42_flying_crosses_terrain_and_units_and_may_end_in_forest():
    pieces = [*WOOD, terrain("building", 20, 12, 40, 14), terrain("water", 20, 15, 40, 17)]
    game = Game(unit("R1", 30, 10, "Flying"), unit("B1", 30, 20), terrain=pieces)
    assert game.play("R1 advance 20")["R1"].front == about((30, 30))


def test_g42_flying_cannot_end_on_a_unit_or_on_impassable_terrain():
    flyer = unit("R1", 30, 10, "Flying")
    game = Game(flyer, unit("B1", 30, 20))
    game.refuses("R1 advance 11; right 90", "G28", "B1")
    assert game.play("R1 advance 11")["R1"].front == about((30, 19.5))
    game = Game(flyer, terrain=[terrain("water", 20, 15, 40, 25)])
    assert game.play("R1 advance 11")["R1"].front == about((30, 15))


def test_g42_flying_pivots_over_enemies_and_flees_over_terrain():
    flyer = unit("R1", 30, 10, "Flying")
    assert Game(flyer, unit("B1", 30, 10.8)).play("R1 right 180")["R1"].facing == 180
    lake = [terrain("water", 25, 18, 31, 20)]
    game = charging(unit("R1", 30, 5), unit("B1", 30, 10, "Flying"), terrain=lake)
    assert game.play("R1 charge B1", "B1 flee")["B1"].at == about((30, 30 + BASE))


def test_g42_flying_is_never_in_cover():
    assert shoot(blue=["Flying"], terrain=WOOD).roll("hit", "R1").target == 4


def test_g42_fearless_takes_no_penalty_but_can_still_break():
    game = duel(blue=["Fearless"], blue_models=15, blue_attacks=0, dice=[*wounds(5, 10), 5, 5])
    assert game.roll("break", "B1").target == 7 + 2
    assert game["B1"].fleeing


def test_g42_frenzy_rerolls_misses_in_the_first_round_only_charging_or_not():
    game = duel(["Frenzy"], models=2, blue_models=2, dice=[1, 4, 5, 6, 6])
    assert (game.roll("hit", "R1").result, game.roll("hit", "R1").rerolled) == (2, (1,))
    assert not game.until(3, "strategic").finish_turn().roll("hit", "R1").rerolled
    assert not shoot(["Longbow", "Frenzy"]).roll("hit", "R1").rerolled


def test_g42_frenzy_comes_back_for_a_new_combat_however_the_last_one_ended():
    smite = ability("Smite", "enemy", combat=True, range=1, hits="1")
    red = unit("R1", 30, 20, "Frenzy", abilities=[smite], rounds_fought=2)
    game = Game(red, against(red, "front", "B1", models=1), unit("B2", 30, 26))
    game.play("R1 use Smite on B1").finish_turn().play("pass", "B2 charge R1", "R1 hold")
    assert game.finish_turn().roll("hit", "R1").rerolled


@pytest.mark.parametrize("name", ["Frenzy", "Reanimated", "Demonic", "Construct"])
def test_g42_some_cannot_flee_a_charge(name):
    game = charging(unit("R1", 30, 14), unit("B1", 30, 20, name)).play("R1 charge B1")
    game.refuses("B1 flee", "G25", name)


def test_g42_regeneration_empties_the_pool_at_the_turns_end_and_the_dead_stay_dead():
    game = shoot(blue=["Regeneration"], blue_wounds=3, dice=wounds(5, 10))
    assert (game["B1"].models, game["B1"].wounds) == (9, 2)
    game.finish_turn()
    assert (game["B1"].models, game["B1"].wounds) == (9, 0)


@pytest.mark.parametrize(("gear", "left"), [(["Regeneration"], 0), ([], 2)])
def test_g42_a_commander_regenerates_by_its_own_property(gear, left):
    game = Game(unit("R1", 30, 20, "Regeneration", commander=captain(*gear, carrying=2)))
    assert game.finish_turn()["R1"].commander == {"wounds": left}


def test_g42_poisoned_attacks_make_the_enemy_reroll_saves_of_6_once():
    game = duel(["Poisoned Attacks"], models=3, dice=[6, 6, 6, 6, 6, 5, 6, 3])
    assert game.roll("save", "B1").rerolled == (6, 6)
    assert game["B1"].models == 9


@pytest.mark.parametrize("name", ["Reanimated", "Demonic", "Construct"])
@pytest.mark.parametrize(("face", "lost"), [(2, 1), (3, 2), (6, 3)])
def test_g42_the_unliving_take_d3_wounds_and_no_test(name, face, lost):
    game = duel(blue=[name], blue_attacks=0, blue_discipline=0, dice=[*wounds(4, 10), face])
    assert not game.rolls("break", "B1")
    assert (game["B1"].models, game["B1"].engaged) == (6 - lost, ["R1"])


@pytest.mark.parametrize(("led", "fleeing"), [(True, False), (False, True)])
def test_g42_bodyguard_rerolls_a_failed_test_while_a_commander_is_with_it(led, fleeing):
    leader = {"commander": captain(attacks=0)} if led else {}
    game = Game(unit("R1", 30, 20, "Bodyguard", fleeing=True, **leader))
    assert game.play("R1 rally", dice=[6, 6])["R1"].fleeing == fleeing
    guard = unit("R1", 30, 20, "Bodyguard", attacks=0, **leader)
    enemy = against(guard, "front", "B1", models=15, attacks=0)
    assert fight(guard, enemy, dice=[6, 6])["R1"].fleeing == fleeing
    assert fight(guard, enemy, dice=[6, 6, 6, 6])["R1"].fleeing


def test_g42_spears_support_from_the_third_rank_only_and_only_to_the_front():
    assert duel(["Spear and Shield"], models=25, attacks=2).dice("R1") == [10 + 5 + 5]
    spears = unit("R1", 30, 20, "Spear and Shield", models=20)
    assert fight(spears, against(spears, "left", "B1")).dice("R1") == [4]


def test_g42_a_halberd_never_helps_the_save_and_does_nothing_for_a_shot():
    assert duel(["Halberd"], power=6, dice=[6]).roll("save", "B1").target == 6
    assert shoot(["Halberd", "Longbow"], blue_defense=6, dice=[6]).roll("save", "B1").target == 2


@pytest.mark.parametrize(
    ("each", "models", "pool", "score"), [(1, 8, 0, 2), (2, 8, 0, 4), (3, 9, 1, 4)]
)
def test_g42_lethal_strikes_cost_2_wounds_against_models_with_more_than_1(
    each, models, pool, score
):
    game = duel(["Lethal Strikes"], models=5, blue_wounds=each, dice=wounds(2, 5))
    assert (game["B1"].models, game["B1"].wounds, game.scores[0]) == (models, pool, score)


def test_g42_lethal_strikes_apply_to_shots():
    assert shoot(["Longbow", "Lethal Strikes"], blue_wounds=3, dice=[6])["B1"].wounds == 2


def test_g42_a_crewed_weapon_is_in_cover_weak_in_melee_and_cannot_charge():
    crew = {"blue": ["Crewed Weapon"], "blue_defense": 5, "dice": [6]}
    for pieces in ([], WOOD):
        game = shoot(terrain=pieces, **crew)
        assert (game.roll("hit", "R1").target, game.roll("save", "B1").target) == (5, 3)
    assert duel(**crew).roll("save", "B1").basis == "Power 3 v Defense 3"
    team = unit("R1", 30, 14, "Crewed Weapon", type="Weapon Team", models=4)
    charging(team, unit("B1", 30, 20)).refuses("R1 charge B1", "G21", "Crewed Weapon")


def test_g42_each_war_banner_scores_one():
    held = unit("B1", 30, 20, models=5)
    reds = (
        against(held, side, f"R{n}", "War Banner", models=1)
        for n, side in ((1, "front"), (2, "rear"))
    )
    assert fight(*reds, held).scores == (2 + 1, 0)
