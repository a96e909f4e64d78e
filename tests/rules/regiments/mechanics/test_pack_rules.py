"""What a pack's rules do in play, beyond what any built-in property does."""

from unittest import mock

import pytest

from rules.core.special_rules.rule import Rule
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.computer import worth
from rules.regiments.mechanics.odds import Fight
from tests.rules.regiments.table import (
    Game,
    about,
    against,
    captain,
    duel,
    fight,
    off,
    shoot,
    unit,
    wounds,
)

RULES = {
    "Plated": {"change": "saves", "by": 1},
    "Pavise": {"change": "saves", "by": 1, "when": "shot at"},
    "Keen": {"change": "to hit", "by": 1, "when": "shooting"},
    "Sundering": {"change": "saves", "by": -1, "affects": "opponent"},
    "Reek": {"reroll": "hits", "affects": "opponent", "when": "in melee"},
    "Steady": {"reroll": "ones to hit"},
    "Pikes": {"change": "attacks", "by": 1, "against": "Cavalry"},
    "Sly": {"change": "power", "by": 1, "when": "on the flank"},
    "Rage": {"change": "attacks", "by": 2, "when": "wounded"},
    "Will": {"change": "crumbling", "by": -1, "affects": "joined unit"},
    "Glory": {"change": "combat score", "by": 3, "affects": "joined unit"},
    "Spotter": {"change": "to hit", "by": 1, "affects": "friends", "range": 3},
}


@pytest.fixture(autouse=True)
def rules():
    own = {name: Rule(name=name, effects=[effect]) for name, effect in RULES.items()}
    with mock.patch.dict(catalogue().properties, own):
        yield


def needed(game, purpose, id):
    return game.rolls(purpose, id)[0].target


@pytest.mark.parametrize(
    ("red", "blue", "save"),
    [
        ([], ["Plated"], 3),
        ([], ["Pavise"], 4),
        (["Sundering"], [], 5),
        (["Halberd"], ["Plated"], 4),
    ],
)
def test_a_rule_changes_a_save_but_never_past_a_piercing_weapon(red, blue, save):
    assert needed(duel(red, blue, dice=[6]), "save", "B1") == save


def test_rules_for_shooting_apply_to_a_shot_and_not_to_a_blow():
    game = shoot(["Longbow", "Keen"], ["Pavise"], dice=[6])
    assert (needed(game, "hit", "R1"), needed(game, "save", "B1")) == (3, 3)
    assert needed(duel(["Keen"]), "hit", "R1") == 4


@pytest.mark.parametrize(
    ("red", "blue", "dice", "hits", "chance"),
    [([], ["Reek"], [6, 1], 0, 1 / 4), (["Steady"], [], [1, 6], 1, 7 / 12)],
)
def test_hits_and_ones_are_rolled_again(red, blue, dice, hits, chance):
    (roll,) = duel(red, blue, dice=dice, models=1).rolls("hit", "R1")
    assert (roll.result, roll.expected) == (hits, about(chance))


def test_a_rule_may_be_against_one_kind_of_enemy():
    assert duel(["Pikes"], models=1, blue_type="Cavalry").dice("R1") == [2]
    assert duel(["Pikes"], models=1).dice("R1") == [1]


@pytest.mark.parametrize(("edge", "save"), [("front", 4), ("left", 5), ("rear", 5)])
def test_a_rule_may_be_for_fighting_a_flank_or_rear(edge, save):
    victim = unit("B1", 30, 20)
    game = fight(against(victim, edge, "R1", "Sly"), victim, dice=[6])
    assert needed(game, "save", "B1") == save


def test_a_rule_may_be_for_the_wounded():
    assert duel(["Rage"], models=1, wounds=2, carrying=1).dice("R1") == [3]
    assert duel(["Rage"], models=1, wounds=2).dice("R1") == [1]


def test_a_commanders_rule_lessens_its_retinues_crumbling_in_the_roll_and_the_odds():
    def pair(*gear):
        red = unit("R1", 30, 20, "War Banner", models=15)
        return red, against(red, "front", "B1", "Demonic", commander=captain(*gear, attacks=0))

    (roll,) = fight(*pair("Will"), dice=[*wounds(0, 10), *wounds(0, 10), 6]).rolls("crumble", "B1")
    assert roll.result == 2
    battles = (Game(*pair(*gear)).state for gear in (["Will"], []))
    less, more = (
        Fight(each, each.units["B1"], None).wounds(each.units["B1"]).mean for each in battles
    )
    assert 0.5 < more - less < 1


def test_the_odds_know_that_a_slain_commander_takes_its_rule_with_it():
    led = Game(unit("R1", 30, 20, commander=captain("Glory"))).state.units["R1"].copy()
    assert led.body.value("combat score") == 3
    led.take(0, 3)
    assert led.body.value("combat score") == 0


def test_an_aura_reaches_a_unit_that_moves_into_it_and_the_computer_sees_it():
    archers = unit("R1", 30, 10, "Longbow")
    game = Game(archers, unit("R2", 36, 16, "Spotter"), off(archers, "front", 12, "B1"))

    def harm():
        return worth.firepower(*(worth.Condition.of(game.state.units[id]) for id in ("R1", "B1")))

    before = harm()
    game.play("R1 advance 5; shoot B1")
    assert needed(game, "hit", "R1") == 3
    assert harm() > before
    assert "Spotter: To hit +1" in str(game.ruleset.card(game.state, None, "R1"))
