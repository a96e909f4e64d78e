"""Abilities and spells: uses, targets, durations and effects."""

import pytest

from tests.rules.regiments.table import (
    BASE,
    Game,
    ability,
    about,
    against,
    captain,
    change,
    off,
    unit,
)
from tests.support.game import terrain

RULE = "abilities"
SHARPEN = change("skill", 1)
CASTER = unit("R1", 30, 10)


def caster(targets, *gear, unit_keys=None, **keys):
    """R1, whose one ability is called Charm."""
    keys = keys if {"hits", "heals", "grants"} & set(keys) else {"effects": SHARPEN} | keys
    return unit(
        "R1", 30, 10, *gear, abilities=[ability("Charm", targets, **keys)], **unit_keys or {}
    )


def charmed(game):
    return [each["id"] for each in game.facts().units if each["stats"]["skill"] == 4]


def test_an_ability_needs_no_roll_and_has_so_many_uses_a_battle():
    game = Game(caster("self", uses=2)).play("R1 use Charm")
    assert (charmed(game), game.all("roll")) == (["R1"], [])
    game.until(3, "strategic").play("pass", "R1 cast charm").until(4, "strategic")
    game.refuses("R1 use Charm", RULE, "2 uses", "none left")


def test_an_ability_must_be_the_units_own():
    game = Game(caster("self"), unit("R2", 40, 10))
    game.refuses("R2 use Charm", RULE, "no abilities")
    game.refuses("R1 use Chram", None, "Did you mean Charm")
    game.refuses("R1 use Charm on R2", RULE, "takes no target")


def test_a_friend_must_be_in_range_but_need_not_be_in_sight():
    others = off(CASTER, "rear", 6, "R2"), off(CASTER, "left", 6.1, "R3"), unit("B1", 30, 13)
    game = Game(caster("friend", range=6), *others)
    game.refuses("R1 use Charm on R3", RULE, '6.1" away', 'reaches 6"')
    game.refuses("R1 use Charm on B1", RULE, "a friend", "not B1")
    game.refuses("R1 use Charm", RULE, "Name a target")
    assert charmed(game.play("R1 use Charm on R2")) == ["R2"]


def test_an_enemy_must_be_in_range_and_in_sight():
    others = (
        unit("B1", 30, 16),
        off(CASTER, "rear", 3, "B2"),
        unit("B3", 38, 25),
        unit("R2", 25, 14),
    )
    game = Game(caster("enemy", range=6), *others)
    game.refuses("R1 use Charm on B2", "G19", "cannot see")
    game.refuses("R1 use Charm on B3", RULE, 'reaches 6"')
    game.refuses("R1 use Charm on R2", RULE, "an enemy", "not R2")
    assert charmed(game.play("R1 use Charm on B1")) == ["B1"]


@pytest.mark.parametrize(
    ("targets", "reached"), [("all friends", ["R1", "R2"]), ("all enemies", ["B1"])]
)
def test_all_in_range(targets, reached):
    near = off(CASTER, "left", 5, "R2"), off(CASTER, "rear", 5, "B1")
    far = off(CASTER, "right", 5.1, "R3"), off(CASTER, "front", 5.1, "B2")
    assert charmed(Game(caster(targets, range=5), *near, *far).play("R1 use Charm")) == reached


def test_a_use_is_not_wasted_on_nobody():
    Game(caster("all enemies", range=5)).refuses("R1 use Charm", RULE, 'no target within 5"')


def test_only_a_combat_ability_reaches_an_engaged_unit():
    friend = unit("R2", 38, 10)
    melee = friend, against(friend, "front", "B1")
    Game(caster("friend", range=9), *melee).refuses("R1 use Charm on R2", RULE, "R2 is engaged")
    assert charmed(Game(caster("all friends", range=9), *melee).play("R1 use Charm")) == ["R1"]
    game = Game(caster("friend", range=9, combat=True), *melee).play("R1 use Charm on R2")
    assert charmed(game) == ["R2"]


def test_g27_an_engaged_unit_uses_only_combat_abilities():
    enemy = against(CASTER, "front", "B1")
    Game(caster("self"), enemy).refuses("R1 use Charm", "G27", "engaged")
    assert charmed(Game(caster("self", combat=True), enemy).play("R1 use Charm")) == ["R1"]


def test_an_enemy_in_contact_need_not_be_in_sight():
    game = Game(caster("enemy", range=6, combat=True), against(CASTER, "rear", "B1"))
    assert charmed(game.play("R1 use Charm on B1")) == ["B1"]


def test_an_effect_lasts_to_the_next_strategic_phase():
    game = Game(caster("self", lasts="next strategic phase")).play("R1 use Charm")
    assert charmed(game.until(3, "charge")) == ["R1"]
    assert charmed(game.until(3, "strategic")) == []


def test_an_effect_waits_for_the_targets_next_combat():
    game = Game(caster("self", lasts="next combat"), unit("B1", 30, 15)).play("R1 use Charm")
    game.until(4, "charge").play("pass", "R1 charge B1")
    assert game.finish_turn().roll("hit", "R1").target == 3
    assert charmed(game) == []


def test_an_effect_lasts_the_whole_battle_and_never_stacks_with_itself():
    game = Game(caster("self", lasts="battle", uses=2, combat=True), against(CASTER, "front", "B1"))
    game.play("R1 use Charm").until(4, "strategic").play("R1 use Charm")
    assert charmed(game.until(7, "strategic")) == ["R1"]


def test_hits_are_saved_against_the_abilitys_power_and_ignore_the_casters_gear():
    mage = caster("enemy", "Poisoned Attacks", "Lethal Strikes", range=9, hits="D3+1", power=5)
    game = Game(mage, unit("B1", 30, 15, wounds=2)).play("R1 use Charm on B1", dice=[3, 6, 5, 4])
    assert game.roll("save", "B1").dice == (6, 5, 4)
    assert (game["B1"].models, game["B1"].wounds) == (10, 1)


def test_hits_on_all_in_range_are_rolled_for_each():
    game = Game(caster("all enemies", range=9, hits="D3"), unit("B1", 26, 15), unit("B2", 34, 15))
    game.play("R1 use Charm", dice=[1, 1, 6])
    assert (game["B1"].models, game["B2"].models) == (9, 7)


@pytest.mark.parametrize(
    ("heals", "models", "pool", "commander"),
    [("1", 5, 0, 2), ("2", 6, 1, 2), ("6", 7, 0, 1), ("20", 7, 0, 0)],
)
def test_healing_empties_the_pool_then_returns_models_then_tends_the_commander(
    heals, models, pool, commander
):
    hurt = {"models": 5, "starting_models": 7, "wounds": 2, "carrying": 1}
    game = Game(caster("self", heals=heals, unit_keys=hurt | {"commander": captain(carrying=2)}))
    healed = game.play("R1 use Charm")["R1"]
    assert (healed.models, healed.wounds, healed.commander["wounds"]) == (models, pool, commander)
    assert healed.front == about((30, 10))


def test_models_return_only_where_there_is_room():
    healer = caster("self", heals="5", unit_keys={"models": 4, "starting_models": 10})
    game = Game(healer, terrain=[terrain("rocks", 20, 5, 40, 10 - BASE - 0.1)])
    assert game.play("R1 use Charm")["R1"].models == 5


def test_a_change_to_move_counts_from_that_step_on():
    game = Game(caster("self", effects=change("move", 3)))
    game.refuses("R1 advance 11; use Charm", "G28", "Move 8")
    assert game.play("R1 advance 8; use Charm; advance 3")["R1"].front == about((30, 21))


def test_a_stat_cannot_go_below_zero():
    game = Game(caster("self", effects=change("move", -10))).play("R1 use Charm")
    assert game["R1"].move == 0


@pytest.mark.parametrize("gear", [[], ["Heavy Armor"]])
def test_a_granted_property_works_and_does_not_count_twice(gear):
    game = Game(caster("self", *gear, grants="Heavy Armor")).play("R1 use Charm")
    assert (game["R1"].stats["defense"], game["R1"].move) == (4, 7)


def test_a_reroll_helps_a_shot_taken_after_it_and_not_one_before():
    luck = ability("Luck", "self", effects=[{"reroll": "misses"}])
    units = unit("R1", 30, 10, "Longbow", commander=captain(abilities=[luck])), unit("B1", 30, 20)
    assert Game(*units).play("R1 use Luck; shoot B1").roll("hit", "R1").rerolled
    assert not Game(*units).play("R1 shoot B1; use Luck").roll("hit", "R1").rerolled


def test_g36_an_ability_adds_to_the_combat_score_once():
    keys = {"combat": True, "effects": change("combat score", 2)}
    red = caster("self", unit_keys={"commander": captain()}, **keys)
    game = Game(red, against(red, "front", "B1")).play("R1 use Charm")
    assert game.finish_turn().scores == (1 + 2, 1)


def test_g8_a_dead_commanders_abilities_are_gone():
    leader = captain(
        carrying=2, attacks=0, abilities=[ability("Luck", "self", combat=True, effects=SHARPEN)]
    )
    red = unit("R1", 30, 10, attacks=0, commander=leader)
    game = Game(red, against(red, "front", "B1", attacks=0, commander=captain()))
    game.until(4, "strategic", dice=[6]).refuses("R1 use Luck", RULE, "no abilities")


@pytest.mark.parametrize(
    "keys",
    [
        {"targets": "enemy"},
        {"targets": "enemy", "effects": change("move", -1)},
        {"targets": "all enemies"},
    ],
)
def test_a_spell_is_announced_once(keys):
    bolt = ability("Bolt", kind="minor spell", range=20, hits="1", power=3, **keys)
    game = Game(unit("R1", 30, 5, abilities=[bolt]), unit("B1", 27, 15), unit("B2", 33, 15))
    game.play("R1 use Bolt on B1" if keys["targets"] == "enemy" else "R1 use Bolt")
    assert game.text.count("casts Bolt") == 1
