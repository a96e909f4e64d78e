import pytest

from rules.core.sides import Side
from tests.rules.squads.table import Game, unit
from tests.support.game import terrain

RIFLES = unit("R1", "Rifles", (20, 10), (18, 10), (16, 10), (14, 10))


def test_example_4_wounds_carry_over():
    game = Game(RIFLES, unit("B1", "Reference Flyer", at=(20, 16), wounds=3))
    game.play("R1 shoot B1", dice=[6, 6, 6, 6])
    assert (game.facts("B1").models, game.facts("B1").wounds) == (1, 2)
    assert game.play("B1 shoot R1").dice("hit")[0][0] == 4


def test_striking_back_can_shake_and_destroy_the_charger():
    charger = unit("R1", "Rocketeers", (20, 10))
    game = Game(charger, unit("B1", "Strider", (20, 14)))
    game.play("R1 charge B1; to 20,2", dice=[1, 1, 1, 4, 4, 4, 1])
    assert "R1 is Shaken" in game.report
    assert game.result.winner is Side.BLUE


@pytest.mark.parametrize(
    ("choice", "left"), [("rear", [5, 7]), ("front", [7, 9]), ("exposed", [7, 9])]
)
def test_the_owner_picks_the_base_by_standing_order(choice, left):
    row = unit("R1", "Rifles", (5, 10), (7, 10), (9, 10))
    cover = [terrain("ruins", 8, 8, 12, 12)]
    game = Game(row, unit("B1", "Tank", (1.5, 10), facing=90), terrain=cover)
    game.play(f"standing casualties {choice}", "R1 hold").play("B1 shoot R1", dice=[6, 6])
    assert [x for x, _ in game.facts("R1").bases] == left


def test_the_default_casualty_spares_the_objective_and_the_chain():
    row = unit("B1", "Rifles", (24, 10), (24, 13), (24, 16))
    game = Game(unit("R1", "Tank", (24, 4)), row).play("R1 shoot B1", dice=[6, 6])
    assert game.facts("B1").bases == [[24, 13], [24, 16]]
