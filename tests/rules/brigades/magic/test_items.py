"""Banners, swords and a general's items."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from rules.brigades.battle import Referee
from rules.brigades.mechanics.fighting import melee
from rules.core.chance.checks import Check
from rules.core.chance.dice import ScriptedDice
from tests.rules.brigades.magic.wizards import carrying
from tests.rules.brigades.table import Game, bows, foot, general, hero, hits, levy
from tests.support.game import NoDice


def fight(name, *things, red=foot):
    return Game(red("R1", 50, 48, **carrying(name)), foot("B1", 50, 50), *things, phase="combat")


def dice_in_two_rounds(game):
    first = game.apply("R1 fight", [*hits(1, 3)]).attack("R1")[0][0]
    game.play("R1 pursue")
    if not game.rolls("hit"):
        game.apply("R1 fight")
    return first, game.attack("R1")[0][0]


@pytest.mark.parametrize(
    ("name", "dice"),
    [("Battle Banner", (12, 15)), ("Sword of Might", (10, 13)), ("Sword of Fate", (10, 12))],
)
def test_an_item_adds_attacks_in_the_first_round_and_perhaps_in_the_pursuit(name, dice):
    assert dice_in_two_rounds(fight(name)) == dice


def test_a_characters_sword_serves_its_unit():
    def led(name):
        leader = hero("R8", 50, 45, joined="R1", **carrying(name))
        return Game(foot("R1", 50, 48), foot("B1", 50, 50), leader, phase="combat")

    assert dice_in_two_rounds(led("Sword of Fate")) == (11, 13)
    assert led("Sword of Cleaving").apply("R1 fight").roll("hit", "R1").rerolled == (1,)


def test_a_banner_ends_with_the_first_combat():
    game = fight("Battle Banner").play("R1 fight")
    assert (game.foes("R1"), game["R1"].rules) == ([], ())


def test_a_banner_adds_a_hit_only_in_combat():
    game = fight("Banner of Fortitude", red=levy).apply("R1 fight", [*hits(0, 9), *hits(3, 9)])
    assert len(game["R1"].roles) == 3
    shot = Game(bows("R1", 50, 30), levy("B1", 50, 50, **carrying("Banner of Fortitude")))
    assert len(shot.until(2, "shooting").apply("R1 shoot", hits(3, 3))["B1"].roles) == 2


def shot_at(name):
    archers = bows("R1", 44, 30), bows("R2", 57, 30)
    return Game(*archers, foot("B1", 50, 50, **carrying(name)), phase="shooting")


def test_a_banner_betters_armour_until_a_stand_is_lost():
    game = shot_at("Banner of Shielding")
    assert game.apply("R1 shoot", hits(3, 3)).roll("save").target == 5
    assert game.apply("R2 shoot", hits(3, 3)).roll("save").target == 6


def test_a_banner_ignores_one_shot_in_a_turn_and_the_odds_know_it():
    game = shot_at("Banner of Steadfastness")
    assert game.options("R1")[0].label.endswith("0.4 hits on average")
    assert game.apply("R1 shoot", hits(1, 3))["B1"].hits == 0
    assert game.apply("R2 shoot", hits(1, 3))["B1"].hits == 1


def test_swords_roll_one_miss_or_one_save_again():
    game = fight("Sword of Cleaving").apply("R1 fight", [*hits(2, 9), 6])
    assert game.roll("hit", "R1").result == 3
    game = fight("Sword of Destruction").apply("R1 fight", [*hits(2, 9), 6, 6, 1])
    assert game.roll("save", "B1").result == 1


@pytest.mark.parametrize(
    ("first", "wish", "result"), [(2, "use", 7), (3, "use", 3), (2, "keep", 2)]
)
def test_a_banner_rolls_a_poor_attack_again_once(first, wish, result):
    game = fight("Banner of Fortune")
    game.state.standing = {"red items": wish}
    assert game.apply("R1 fight", [*hits(first, 9), *hits(7, 9)]).roll("hit", "R1").result == result
    assert bool(game["R1"].spent) == (result == 7)


@pytest.mark.parametrize(
    ("dice", "item", "save_again"),
    [(2, "one_miss", None), (2, "one_save", None), (2, "one_save", "Ward"), (4, "all_again", None)],
)
def test_the_odds_of_an_items_reroll_are_those_of_its_dice(dice, item, save_again):
    state = fight("Sword of Might").state
    save = Check(None if item == "all_again" else 4, "", reroll_failures=save_again)
    strike = replace(melee.attacks(state, state.units["R1"])[0], dice=dice, save=save)
    strike = replace(strike, **{item: "Item"})
    rolls = product((1, 6), repeat=8)
    found = Counter(strike.roll(Referee(state, ScriptedDice(each, NoDice()))) for each in rolls)
    assert {n: times / 256 for n, times in found.items()} == pytest.approx(
        dict(strike.hits.items())
    )


def commanded(name, *things):
    return Game(general("R9", 50, 10, **carrying(name)), foot("R1", 50, 60), *things)


def test_a_crown_makes_the_first_order_easy_until_one_fails():
    game = commanded("Crown of Command").apply("R1 advance 20; advance 20")
    assert [roll.target for roll in game.rolls("order")] == [10, 5]
    game.until(3, "command", "red").proceed().apply("R1 back 5", [5, 6])
    assert game.until(4, "command", "red").proceed().needs("R1 back 5") < 10


def test_a_helm_is_announced_before_the_orders_and_lasts_one_turn():
    game = commanded("Helm of Dominion")
    game.at(game.state).apply("R1 back 5").refuses("R9 use helm", "C51", "before the first order")
    assert game.options()[0].text == "R9 use helm of dominion"
    assert game.apply("R9 use helm").needs("R1 back 5") == 8
    assert game.until(3, "command", "red").proceed().needs("R1 back 5") == 7


def test_an_orb_tries_one_failed_order_again_at_its_own_command():
    game = commanded("Orb of Majesty")
    assert "76%, with Orb of Majesty" in str(game.preview("R1 back 5").lines)
    game.apply("R1 back 5", [4, 4, 3, 3])
    assert ([roll.target for roll in game.rolls("order")], game.centre("R1")) == ([7, 6], (50, 55))
    assert len(game.apply("R1 back 5", [4, 4]).rolls("order")) == 1


def test_a_sceptre_passes_one_blunder_by_any_character():
    game = commanded("Sceptre of Sovereignty", hero("R8", 50, 50))
    assert "75%, with Sceptre" in str(game.preview("R1 advance 5 by R8").lines)
    assert game.apply("R1 advance 5 by R8", [6, 6]).centre("R1") == (50, 65)
    assert game.apply("R1 advance 5", [6, 6]).rolls("blunder")
