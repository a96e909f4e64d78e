"""Special rules in the Shooting phase."""

import random

import pytest

from rules.brigades.battle import Referee
from rules.brigades.mechanics.fighting import volleys
from tests.rules.brigades.table import Game, bows, foot, hero, hits, horse, levy, maker, ruled
from tests.support.game import terrain

gun = maker("artillery", 1, shots=1, hits=2, range=40)
PIERCING = {"change": "saves", "by": -1, "affects": "opponent", "when": "shooting"}
BANDS = (
    {"change": "shots", "becomes": 2, "when": "within 15"},
    {"change": "shots", "becomes": 1, "when": "at a charge"},
)


def shooting(shooter, *effects, gap=12, others=(), **target):
    enemy = levy("B1", 50, 43 + gap, **target)
    return Game(shooter("R1", 50, 40, **ruled(*effects)), enemy, *others, phase="shooting")


def test_a_rule_helps_the_die_to_hit_and_hinders_the_save_in_the_odds_too():
    game = shooting(bows, {"change": "to hit", "by": 1}, PIERCING, stats={"armour": 4})
    assert "1.3 hits on average" in game.options("R1")[0].label
    game.apply("R1 shoot", hits(3, 3))
    assert (game.attack("R1"), game.roll("save").target) == ([(3, 3)], 5)


def test_a_rule_may_give_armour_and_re_rolls():
    warded = ruled({"change": "armour", "becomes": 5}, {"reroll": "failed saves"}, name="Ward")
    game = shooting(bows, {"reroll": "misses"}, **warded)
    game.apply("R1 shoot", [1, 1, 1, 4, 4, 1, 1, 1, 5, 1])
    assert (game.roll("hit").result, game.roll("save").result, game["B1"].hits) == (2, 1, 1)


@pytest.mark.parametrize(("gap", "dice"), [(10, 6), (20, 3)])
def test_shots_go_by_range(gap, dice):
    assert shooting(bows, *BANDS, gap=gap).apply("R1 shoot").attack("R1") == [(dice, 4)]


def test_shots_at_a_charge_may_differ():
    game = Game(horse("R1", 50, 40), bows("B1", 50, 50, **ruled(*BANDS)))
    assert game.apply("R1 charge B1").attack("B1") == [(3, 4)]


def test_range_and_all_round_sight_find_a_target():
    behind = levy("B1", 50, 5)
    far = {"change": "range", "by": 10}
    for effects, allowed in (
        (["all-round sight"], False),
        ([far], False),
        (["all-round sight", far], True),
    ):
        game = Game(bows("R1", 50, 40, **ruled(*effects)), behind, phase="shooting")
        assert bool(volleys.targets(game.state, game["R1"])) is allowed


def test_an_attached_stand_lends_its_rules_only_while_it_lives():
    lizard = {"name": "Lizard", "type": "infantry", "attacks": 2, **ruled(PIERCING)}
    for stands, save in ((4, 5), (3, 4)):
        unit = bows("R1", 50, 40, skirmisher=lizard, stands=stands)
        game = Game(unit, levy("B1", 50, 55, stats={"armour": 4}), phase="shooting")
        assert game.apply("R1 shoot", hits(1, 3)).roll("save").target == save


@pytest.mark.parametrize(
    ("kind", "dice", "shots", "lives"),
    [
        ("flames", [2, 5], 7, True),
        ("flames", [1, 1], 0, False),
        ("flames", [2, 2, 1, 1], 6, False),
        ("flames", [4, 4], 0, True),
        ("flames", [5, 5], 10, True),
        ("flames", [6, 6, 2], 14, True),
        ("rockets", [4], 4, True),
        ("rockets", [1, 1], 0, False),
        ("rockets", [1, 3], 1, True),
        ("rockets", [1, 4], 0, True),
        ("rockets", [1, 6, 3, 4], 7, True),
    ],
)
def test_a_gun_rolls_for_its_shots_and_may_misfire(kind, dice, shots, lives):
    game = shooting(gun, kind).apply("R1 shoot", dice)
    assert (sum(n for n, _ in game.attack("R1")), game["R1"].on_table) == (shots, lives)


def test_a_choked_flame_gun_rolls_one_die_from_then_on():
    game = shooting(gun, "flames").apply("R1 shoot", [3, 3])
    assert game.attack("R1") == [(6, 4)]
    game["R1"].acted = False
    assert game.apply("R1 shoot", [1]).attack("R1") == [(1, 4)]


def test_a_rocket_overshoots_into_the_next_unit():
    game = shooting(gun, "rockets", others=[levy("B2", 50, 100)])
    game.apply("R1 shoot", [1, 5, 2, 6, 6])
    assert (game["B1"].hits, game["B2"].hits) == (0, 2)


@pytest.mark.parametrize(("ones", "taken", "lives"), [(2, 6, True), (3, 0, True), (4, 0, False)])
def test_an_organ_gun_jams_or_bursts_on_ones(ones, taken, lives):
    game = shooting(gun, "organ gun", {"change": "shots", "becomes": 8})
    game.apply("R1 shoot", hits(8 - ones, 8))
    assert (game["B1"].shot_hits, game["R1"].on_table) == (taken, lives)


def test_an_organ_gun_that_bursts_takes_the_charge_with_it():
    rules = ruled("organ gun", {"change": "shots", "becomes": 8})
    game = Game(horse("R1", 50, 40), gun("B1", 50, 55, **rules)).play("R1 charge B1")
    assert (len(game["R1"].roles), game["B1"].destroyed) == (1, True)


@pytest.mark.parametrize("kind", ["flames", "rockets", "organ gun"])
def test_the_odds_of_a_risky_gun_are_those_of_its_rolls(kind):
    game = shooting(gun, kind, {"change": "shots", "becomes": 8}, stats={"armour": 5})
    (strike,) = volleys.volley(game.state, game["R1"])
    luck = random.Random(1)
    dice = type("Dice", (), {"roll": lambda _, sides=6: luck.randint(1, sides)})()
    rolled = [sum(n for _, n in strike.fire(Referee(game.state.copy(), dice))) for _ in range(600)]
    assert sum(rolled) / 600 == pytest.approx(strike.hits.mean, abs=0.15)


@pytest.mark.parametrize(("dice", "confused"), [([1, 1, 5], True), ([1, 2, 5], False)])
def test_a_gun_backfires_on_two_ones(dice, confused):
    assert shooting(bows, "backfires").apply("R1 shoot", dice)["R1"].confused is confused


@pytest.mark.parametrize(("dice", "confused"), [([4, 1], True), ([3, 5], False)])
def test_only_the_dice_for_unnerving_hits_confuse_on_less(dice, confused):
    game = shooting(gun, {"change": "confusion", "becomes": 4}, others=[bows("R2", 60, 40)])
    game.apply("R1 shoot", [6]).apply("R2 shoot", hits(1, 3)).proceed(dice)
    assert game["B1"].confused is confused


def test_a_shot_that_shakes_the_ground_may_confuse_a_neighbour():
    game = shooting(gun, "shakes the ground", others=[levy("B2", 62, 55)])
    assert game.apply("R1 shoot", [6, 6])["B2"].confused


def test_steady_troops_roll_a_die_less_for_drive_back():
    game = shooting(bows, "fearless", **ruled({"change": "drive back", "by": -1}, name="Proud"))
    assert len(game.play("R1 shoot", dice=hits(2, 3)).roll("drive back").dice) == 1


@pytest.mark.parametrize(("dice", "lives"), [([6, 4], True), ([6, 5], False)])
def test_a_gun_that_is_dug_in_stays_or_is_destroyed(dice, lives):
    heavy = gun("B1", 50, 55, stats={"hits": 4}, **ruled("dug in"))
    game = Game(bows("R1", 50, 40), heavy, phase="shooting")
    game.play("R1 shoot", dice=[*hits(2, 3), *dice])
    assert game["B1"].on_table is lives
    assert not lives or (game.centre("B1"), game["B1"].confused) == ((50, 55), False)


def test_a_heavy_gun_moves_or_shoots():
    game = Game(gun("R1", 50, 40, **ruled("move or shoot")), levy("B1", 50, 70), hero("R2", 40, 35))
    assert volleys.has_shot(game.state, game["R1"])
    assert not volleys.has_shot(game.apply("R1 advance 2").state, game["R1"])


def test_a_rider_lends_its_breath_to_a_unit_but_takes_none_of_its_rules():
    drake = {"name": "Drake", **ruled({"grant": "breath", "value": 4, "affects": "joined unit"})}
    rider = hero("R2", 50, 37, mount=drake, joined="R1")
    game = shooting(bows, {"change": "to hit", "by": 1}, others=[rider])
    assert game.apply("R1 shoot").attack("R1") == [(3, 3), (4, 4)]
    unarmed = Game(foot("R1", 50, 40), rider, levy("B1", 50, 55), phase="shooting")
    assert unarmed.apply("the rest shoot").attack("R1") == [(4, 4)]
    charged = Game(foot("R1", 50, 40), rider, levy("B1", 50, 55), to_act="blue")
    assert charged.apply("B1 charge R1").attack("R1") == [(4, 4)]


def test_a_rule_may_deny_cover_or_give_it():
    hill = [terrain("hill", 30, 50, 70, 70)]
    beasts = ruled({"grant": "no cover", "when": "outside dense terrain"}, name="Beasts")
    assert shooting(bows, "fearless", others=hill, **beasts).apply("R1 shoot").attack("R1") == [
        (3, 4)
    ]
    walled = ruled("fortified", name="Walled")
    assert shooting(bows, "fearless", **walled).apply("R1 shoot").attack("R1") == [(3, 6)]
