"""K17 to K19, the missiles of K22, and worked examples 2 and 3."""

import pytest

from tests.rules.classic.table import Game, facing_off, off, shoot, unit
from tests.support.game import terrain

WALL, HEDGE = terrain("wall", 20, 12.2, 28, 12.6), terrain("hedge", 20, 12.2, 28, 12.6)


def aiming(gap=5, red=("bow",), **keys):
    return facing_off(gap, red, phase="shooting", **keys)


def test_k17_only_the_front_rank_shoots():
    assert len(shoot(models=20, width=6).roll("hit", "R1").dice) == 6


def test_k17_foot_shoot_to_the_front_and_riders_all_round():
    target = unit("B1", 24, 4, facing=0)
    Game(unit("R1", 24, 18, "bow"), target, phase="shooting").refuses("R1 shoot B1", "K17", "90°")
    riders = Game(unit("R1", 24, 18, "bow", "mount"), target, phase="shooting")
    assert riders.apply("R1 shoot B1").attacks("shoot") == ["R1"]


@pytest.mark.parametrize(
    ("keys", "seen"),
    [
        ({"others": [unit("R2", 24, 12, width=10)]}, False),
        ({"others": [unit("R2", 23, 12)]}, True),
        ({"terrain": [terrain("building", 18, 11, 30, 12)]}, False),
        ({"terrain": [terrain("hill", 18, 11, 30, 12)]}, False),
        ({"terrain": [terrain("hill", 18, 7, 30, 12)]}, True),
        ({"terrain": [terrain("hill", 18, 11, 30, 19)]}, True),
        ({"terrain": [terrain("forest", 18, 11, 30, 13)]}, True),
        ({"terrain": [terrain("forest", 18, 11, 30, 13.1)]}, False),
        (
            {"terrain": [terrain("forest", 18, 9, 30, 10.1), terrain("forest", 18, 12, 30, 13)]},
            False,
        ),
        ({"terrain": [WALL]}, True),
    ],
)
def test_k17_what_blocks_sight(keys, seen):
    if seen:
        assert shoot(10, **keys).attacks("shoot")
    else:
        aiming(10, **keys).refuses("R1 shoot B1", "K17", "cannot see")


def test_k17_engaged_units_neither_shoot_nor_are_shot():
    target = unit("B1", 24, 18)
    game = Game(
        target, off(target, "left", 0, "R2", "bow"), unit("R1", 24, 8, "bow"), phase="shooting"
    )
    game.refuses("R1 shoot B1", "K17", "B1 is engaged").refuses(
        "R2 shoot B9", "K17", "R2 is engaged"
    )


@pytest.mark.parametrize(
    ("keys", "needs"),
    [
        ({}, 4),
        ({"ballistic_skill": 5}, 2),
        ({"blue": ["large"]}, 3),
        ({"terrain": [WALL]}, 6),
        ({"terrain": [HEDGE]}, 5),
        ({"terrain": [terrain("forest", 20, 12, 28, 18)]}, 5),
        ({"terrain": [terrain("wall", 20, 8.2, 28, 8.6)]}, 4),
        ({"gap": 12}, 4),
        ({"gap": 12.1}, 5),
        ({"moved": True}, 5),
        ({"moved": True, "terrain": [WALL], "blue": ["large"]}, 6),
    ],
)
def test_k18_the_hit_number_and_its_modifiers(keys, needs):
    assert shoot(**keys).roll("hit", "R1").target == needs


def test_k19_a_natural_1_always_misses():
    assert shoot(ballistic_skill=9, dice=[1, 1, 2, 1, 1]).roll("hit", "R1").result == 1


@pytest.mark.parametrize(("skill", "hits"), [(2, 3), (1, 2), (0, 1)])
def test_k19_seven_to_nine_take_a_six_and_another_die(skill, hits):
    game = shoot(ballistic_skill=skill, terrain=[WALL], dice=[6, 6, 6, 6, 5, 3, 4, 5, 6])
    assert game.roll("hit", "R1").result == hits


def test_k19_ten_is_impossible():
    assert shoot(ballistic_skill=0, moved=True, terrain=[WALL]).roll("hit", "R1").dice == ()


@pytest.mark.parametrize(
    ("weapon", "reach", "wounds_on", "close_save"),
    [("short bow", 16, 4, 4), ("bow", 24, 4, 4), ("longbow", 30, 4, 5), ("crossbow", 30, 3, 5)],
)
def test_k22_missile_weapons(weapon, reach, wounds_on, close_save):
    def at(gap):
        shooter = unit("R1", 5, 18, weapon, facing=90)
        return Game(shooter, off(shooter, "front", gap, "B1", save=4), phase="shooting")

    at(reach + 0.1).refuses("R1 shoot B1", "K17", f'reach {reach}"')
    far, near = (at(gap).apply("R1 shoot B1", [6] * 10) for gap in (reach, reach / 2))
    assert far.roll("wound", "R1").target == wounds_on
    assert (far.roll("save", "B1").target, near.roll("save", "B1").target) == (4, close_save)


def test_k22_a_crossbow_cannot_move_and_shoot_in_either_order():
    moved = facing_off(20, ["crossbow"]).apply("R1 left 5").until(1, "shooting", "red")
    moved.refuses("R1 shoot B1", "K22")
    aiming(20, ["crossbow"]).play("R1 shoot B1").refuses("R1 advance 1", "K22")
    assert aiming(20).play("R1 shoot B1").apply("R1 advance 1").front("R1") == (24, 9)


def test_a_volley_at_a_target_that_has_just_fallen_is_kept():
    game = aiming(blue_models=1, others=[unit("R2", 30, 8, "bow", facing=330)])
    game.apply("R1 shoot B1; R2 shoot B1", [6] * 10)
    assert game.attacks("shoot") == ["R1"]
    assert not game["R2"].done


def test_example_2_arbalests_shoot_reavers():
    arbalests = {"id": "R1", "entry": "Arbalests", "models": 5, "at": [24, 7.5]}
    reavers = {"id": "B1", "entry": "Reavers", "models": 20, "at": [24, 22]}
    game = Game(arbalests, reavers, phase="shooting")
    game.apply("R1 shoot B1", [1, 3, 4, 5, 6, 2, 4, 6, 5, 6])
    assert (game.roll("hit", "R1").result, game.roll("wound", "R1").result) == (3, 2)
    assert (game.roll("save", "B1").target, game["B1"].models) == (6, 19)


def test_example_3_long_range_and_hard_cover_need_seven():
    wall = terrain("wall", 20, 22.2, 28, 22.6)
    hit = shoot(15, width=3, terrain=[wall], dice=[6, 6, 5, 3, 4]).roll("hit", "R1")
    assert (hit.target, hit.second_dice, hit.result) == (7, (3, 4), 1)
