"""K1 to K9, and worked examples 1, 4, 5 and 6."""

from itertools import product

import pytest

from rules.classic.mechanics import formation, tables
from rules.classic.mechanics.formation import Losses
from rules.core.refusals import Refusal
from tests.rules.classic.table import CLASSIC, Game, about, duel, kills, off, shoot, unit

WOUND_TABLE = """
    4566NNNNNN 34566NNNNN 234566NNNN 2234566NNN 22234566NN
    222234566N 2222234566 2222223456 2222222345 2222222234
"""


def test_k1_an_attack_hits_then_wounds_then_is_saved():
    game = shoot(blue=["shield"], dice=[4, 4, 4, 1, 1, 4, 4, 3, 6, 5])
    rolls = [(e.unit, e.purpose, len(e.dice)) for e in game.events if e.event == "roll"]
    assert rolls == [("R1", "hit", 5), ("R1", "wound", 3), ("B1", "save", 2)]
    assert game["B1"].models == 9


def test_k2_the_whole_wound_table():
    stats = range(1, 11)
    table = ["".join(str(tables.to_wound(s, t) or "N") for t in stats) for s in stats]
    assert table == WOUND_TABLE.split()


@pytest.mark.parametrize(("toughness", "needs"), [(4, 5), (6, 6)])
def test_example_1_wounding(toughness, needs):
    assert shoot(blue_toughness=toughness, dice=[6]).roll("wound", "R1").target == needs


def test_k3_n_cannot_wound_and_rolls_no_dice():
    game = shoot(blue_toughness=7, dice=[6] * 20)
    assert (game.roll("wound", "R1").dice, game["B1"].models) == ((), 10)


def test_k4_each_wound_is_saved_on_the_armour_save():
    game = shoot(blue_save=4, dice=[*kills(3, of=5), 3, 4, 6])
    assert (game.roll("save", "B1").result, game["B1"].models) == (2, 9)


@pytest.mark.parametrize(("weapon", "left"), [("bow", 10), ("longbow", 9)])
def test_k5_and_example_4_a_save_of_1_fails_only_to_a_penalty(weapon, left):
    game = shoot(red=[weapon], blue_save=1, dice=[*kills(1, of=5), 1])
    assert (game.roll("save", "B1").dice, game["B1"].models) == ((1,), left)


def test_k6_and_example_5_wounds_are_never_spread():
    game = shoot(width=10, blue_wounds=3, blue_carrying=1, dice=kills(6, of=10))
    assert (game["B1"].models, game["B1"].wounds) == (8, 1)


@pytest.mark.parametrize(
    ("choice", "rows"), [(None, (5, 5, 2)), ("sides", (4, 4, 4)), ("ranks", (4, 4, 4))]
)
def test_k7_and_example_6_the_defender_chooses_casualties(choice, rows):
    standing = {"casualties": choice} if choice else {}
    game = shoot(blue_models=15, blue_standing=standing, dice=kills(3, of=5))
    assert game["B1"].rows == rows
    assert game.front("B1") == about((24, 13))


def test_k7_the_short_rear_rank_is_drawn_centred():
    scene = CLASSIC.scene(shoot(blue_models=15, dice=kills(3, of=5)).state, None)
    (piece,) = (piece for piece in scene.pieces if piece.id == "B1")
    assert [base.right for base in piece.bases if base.ahead == -1] == [-0.5, 0.5]


def test_k7_no_choice_leaves_a_rank_longer_than_one_ahead():
    shapes = (5, 5, 5), (5, 4, 4), (6, 6, 1), (3,)
    for rows, slain, choice in product(shapes, range(16), Losses):
        if slain <= sum(rows):
            left = formation.after_losses(rows, slain, choice)
            assert sum(left) == sum(rows) - slain
            assert list(left) == sorted(left, reverse=True)


def test_k7_keeping_ranks_gives_up_frontage_only_for_a_bonus():
    assert formation.after_losses((5, 5, 5, 2), 2, Losses.RANKS) == (5, 5, 5)
    assert formation.after_losses((4, 4, 4), 3, Losses.RANKS) == (4, 4, 1)


def test_example_6_a_position_cannot_have_a_long_rank_behind_a_short_one():
    with pytest.raises(Refusal, match="no rank may be longer"):
        Game(unit("R1", 24, 8, models=12, ranks=[4, 5, 3]))


@pytest.mark.parametrize(
    ("gear", "save", "move"),
    [
        ((), 7, 8),
        (("shield",), 6, 8),
        (("light armour", "shield"), 5, 7.5),
        (("heavy armour", "shield", "mount"), 3, 6.5),
        (("heavy armour", "shield", "mount", "barding"), 2, 6),
    ],
)
def test_k8_armour_improves_the_save_and_costs_move(gear, save, move):
    profile = Game(unit("R1", 24, 8, *gear, move=8))["R1"].profile
    assert (profile.save, profile.move) == (save, move)


@pytest.mark.parametrize(("edge", "save"), [("front", 5), ("left", 5), ("rear", 6)])
def test_k8_shields_are_ignored_from_the_rear(edge, save):
    target = unit("B1", 24, 18, "light armour", "shield")
    shot = Game(target, off(target, edge, 4, "R1", "bow"), phase="shooting")
    assert shot.apply("R1 shoot B1", [6] * 10).roll("save", "B1").target == save
    fight = Game(target, off(target, edge, 0, "R1", initiative=4), phase="combat")
    assert fight.proceed([6] * 10).roll("save", "B1").target == save


@pytest.mark.parametrize(("dice", "routs"), [([3, 4], False), ([4, 4], True)])
def test_k9_a_test_passes_on_leadership_or_less(dice, routs):
    game = duel(initiative=4, dice=[*kills(3, of=5), 1, 1, *dice])
    assert game["B1"].fleeing is routs
