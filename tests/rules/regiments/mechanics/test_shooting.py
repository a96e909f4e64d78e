"""Shooting and the weapons: G30 and G31."""

import pytest
from shapely import LineString, Polygon

from rules.core.chance.dice import LooseDice
from rules.core.sides import Side
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.profiles import Weapon
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import Game, ability, against, captain, change, off, shoot, unit
from tests.support.game import terrain

WEAPONS = {  # Range, Power and shots.
    "Longbow": (30, 3, 1),
    "Crossbow": (30, 3, 1),
    "Shortbow": (20, 3, 1),
    "Handgun": (24, 4, 1),
    "Sling": (20, 2, 1),
    "Javelins": (12, 3, 1),
    "Bolt Thrower": (48, 6, 3),
}
BLASTS = {  # Range, Power, the D3s rolled for hits, and what is added to them.
    "Cannon": (48, 8, 1, 0),
    "Catapult": (48, 5, 2, 0),
    "Mortar": (48, 4, 2, 1),
    "Fire Breath": (12, 5, 2, 0),
}
WOOD = [terrain("forest", 8, 10, 58, 30)]
"""It holds the target of `shoot`, and not the shooter."""


def test_g30_the_target_must_be_an_unengaged_enemy_and_the_shooter_armed():
    target = unit("B1", 30, 20)
    game = Game(
        unit("R1", 30, 10, "Longbow"), unit("R3", 40, 10), target, against(target, "rear", "R2")
    )
    game.refuses("R1 shoot B1", "G30", "B1 is engaged")
    game.refuses("R1 shoot R2", "G30", "friend")
    game.refuses("R3 shoot B1", "G30", "nothing to shoot with")


def test_g30_g31_there_are_no_other_weapons():
    assert set(catalogue().weapons) == {*WEAPONS, *BLASTS}


@pytest.mark.parametrize("weapon", [*WEAPONS, *BLASTS])
def test_g30_g31_range_to_the_nearest_point_and_power(weapon):
    reach, power, *_ = (WEAPONS | BLASTS)[weapon]
    game = shoot([weapon], gap=reach, models=1, power=1, dice=[6])
    assert game.roll("save", "B1").basis == f"Power {power} v Defense 3"
    shooter = unit("R1", 5, 20, weapon, facing=90)
    game = Game(shooter, off(shooter, "front", reach + 0.1, "B1"))
    game.refuses("R1 shoot B1", "G30", f'{reach}.1" away', f'{weapon} reaches {reach}"')


@pytest.mark.parametrize("weapon", WEAPONS)
def test_g30_shots_and_one_harder_beyond_half_range(weapon):
    reach, _, shots = WEAPONS[weapon]
    near, far = (shoot([weapon], gap=reach / 2 + more, models=1) for more in (0, 0.1))
    assert (near.roll("hit", "R1").target, far.roll("hit", "R1").target) == (4, 5)
    assert near.dice("R1") == [shots]


@pytest.mark.parametrize(
    ("models", "width", "dice"), [(20, 5, 10), (21, 7, 14), (7, 5, 7), (3, 5, 3)]
)
def test_g30_the_first_two_ranks_roll_a_die_each(models, width, dice):
    game = shoot(models=models, width=width, attacks=3, commander=captain())
    assert game.dice("R1") == [dice]


@pytest.mark.parametrize(("skill", "target"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (8, 2)])
def test_g30_skill_sets_the_roll_to_hit(skill, target):
    hit = shoot(skill=skill, dice=[2, 3, 4, 5, 6]).roll("hit", "R1")
    assert (hit.target, hit.result) == (target, 7 - target)


@pytest.mark.parametrize(
    ("skill", "gap", "target"), [(3, 5, 5), (3, 20, 6), (2, 20, 6), (8, 20, 4)]
)
def test_g30_cover_is_one_harder_and_a_six_always_hits(skill, gap, target):
    assert shoot(skill=skill, gap=gap, terrain=WOOD).roll("hit", "R1").target == target


@pytest.mark.parametrize(("edge", "target"), [(10.7, 5), (10.9, 4)])
def test_g15_g30_cover_goes_by_the_targets_centre(edge, target):
    game = shoot(terrain=[terrain("forest", edge, 10, 20, 30)])
    assert game.roll("hit", "R1").target == target


def test_g30_a_weapon_of_range_under_12_has_no_long_range(monkeypatch):
    monkeypatch.setitem(catalogue().weapons, "Darts", Weapon(name="Darts", range=11, power=3))
    assert shoot(["Darts"], gap=11).roll("hit", "R1").target == 4


def test_g30_hits_are_saved_against_the_weapons_power():
    game = shoot(["Handgun", "Greatweapon"], power=9, blue_defense=4, dice=[6, 6, *[1] * 8, 4, 3])
    assert game.roll("save", "B1").target == 4
    assert game["B1"].models == 9


@pytest.mark.parametrize("weapon", BLASTS)
@pytest.mark.parametrize(("face", "d3"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_g31_blasts_roll_for_hits_at_any_range_and_cover_takes_one_off_each_die(weapon, face, d3):
    reach, _, dice, plus = BLASTS[weapon]
    for pieces, each in (([], d3), (WOOD, d3 - 1)):
        keys = {"type": "War Machine", "skill": 1, "terrain": pieces}
        game = shoot([weapon], gap=reach, dice=[face] * dice, **keys)
        assert not game.rolls("hit", "R1")
        assert game["B1"].models == 10 - (dice * each + plus)


def test_a_shot_is_drawn_along_a_line_that_is_really_clear():
    wall = {"kind": "building", "outline": [[28.5, 14], [40, 14], [40, 16], [28.5, 16]]}
    units = [unit("R1", 30, 10, "Longbow"), unit("B1", 30, 20)]
    state = FLAGSHIP.position({"unit": units, "terrain": [wall]})
    shot = FLAGSHIP.apply(state, Side.RED, "R1 shoot B1", LooseDice(0)).state
    (arrow,) = FLAGSHIP.scene(shot, None).arrows
    assert not LineString(arrow.path).intersects(Polygon(wall["outline"]))


def armed(*troops, **leader):
    shooters = unit("R1", 30, 5, *troops, commander=captain("Handgun", **leader))
    return Game(shooters, unit("B1", 27, 15), unit("B2", 33, 15), unit("B3", 46, 20))


def test_g8_a_commander_fires_its_own_weapon_with_its_own_skill():
    roll = armed().play("R1 shoot B1").roll("hit", "R1")
    assert (len(roll.dice), roll.target) == (1, 3)


def test_g8_one_step_fires_both_the_troops_and_their_commander():
    assert armed("Longbow").play("R1 shoot B1").dice("R1") == [10, 1]


def test_g8_the_commander_may_shoot_at_a_second_target_but_nobody_at_a_third():
    game = armed("Longbow").refuses("R1 shoot B1; shoot B2; shoot B1", "G27")
    game.play("R1 shoot B1; shoot B2")
    assert (game.dice("R1"), [each.target for each in game.all("attack")]) == (
        [10, 1],
        ["B1", "B2"],
    )


def test_g8_whoever_is_in_range_fires():
    assert armed("Javelins").play("R1 shoot B3").dice("R1") == [1]


def test_g8_a_shot_is_the_commanders_one_ability():
    ward = ability("Ward", "self", effects=change("defense", 1))
    assert armed("Longbow", abilities=[ward]).play("R1 shoot B1; use Ward").dice("R1") == [10]
    armed(abilities=[ward]).refuses("R1 shoot B1; use Ward", "G8")
