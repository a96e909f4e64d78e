"""Shooting from a hill (K35), and thrown and gunpowder weapons (K36)."""

import pytest

from rules.classic.mechanics import missiles
from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Roll
from tests.rules.classic.table import CLASSIC, facing_off, shoot, unit
from tests.support.game import terrain

SCREEN = unit("R2", 24, 12, width=10)


@pytest.mark.parametrize(
    ("hill", "seen"),
    [((18, 4, 30, 9), True), ((18, 17, 30, 22), True), ((18, 4, 30, 13), False)],
    ids=["shooter above", "target above", "screen as high"],
)
def test_k35_a_hill_sees_over_lower_units(hill, seen):
    game = facing_off(10, ["bow"], (), "shooting", [terrain("hill", *hill)], [SCREEN])
    if seen:
        assert game.apply("R1 shoot B1").attacks("shoot") == ["R1"]
    else:
        game.refuses("R1 shoot B1", "K17", "cannot see")


@pytest.mark.parametrize(
    ("weapon", "gap", "wounds_on", "saves_on"),
    [
        ("javelin", 8, 2, 4),
        ("throwing axe", 4, 2, 5),
        ("throwing knife", 2, 2, 4),
        ("sling", 18, 4, 4),
        ("arquebus", 6, 3, 6),
        ("arquebus", 12, 3, 5),
        ("arquebus", 13, 3, 4),
        ("blunderbuss", 8, 4, 6),
        ("blunderbuss", 9, 6, 4),
        ("pistol", 6, 3, 5),
    ],
)
def test_k36_strength_and_save_by_range(weapon, gap, wounds_on, saves_on):
    game = facing_off(gap, [weapon], ["heavy armour", "shield"], "shooting", strength=5)
    shot = missiles.aim(game.state, game["R1"], game["B1"])
    assert (shot.wound.target, shot.save.target) == (wounds_on, saves_on)


def test_k36_long_guns_cannot_move_and_shoot_but_pistols_can():
    game = facing_off(5, ["arquebus"], phase="shooting", moved=True)
    game.refuses("R1 shoot B1", "K22", "arquebuses cannot move and shoot")
    assert "5 pistols" in shoot(5, ["pistol"], moved=True).text


def test_resolve_knows_point_blank():
    events = CLASSIC.resolve(
        "shoot 40 shots, BS 5, T 3, save 4, arquebus, point blank", LooseDice(1)
    )
    assert [event.target for event in events if isinstance(event, Roll)] == [2, 3, 6]
