"""The Morale phase (W27)."""

import pytest

from tests.rules.warbands.table import Game, row, stats, unit


@pytest.mark.parametrize(("face", "left"), [(5, 3), (3, 5), (2, 6)])
def test_example_8_one_model_flees_for_each_point_over_bravery(face, left):
    game = Game(unit("B1", "spears", 10, 20, models=6, lost=4), phase="morale").step(face)
    assert (game["B1"].models, len(game["B1"].bases)) == (left, left)


def test_morale_counts_this_turns_losses_from_every_phase_and_then_forgets_them():
    units = unit("R1", "wizard", 10, 5), row("R2", "archers", 14, 5, 1)
    game = Game(*units, unit("B1", "spears", 10, 15), phase="magic")
    game.order("R1 cast Bolt on B1", 6, 6, 6).until(2, "shoot", "red").order("R2 shoot B1", 6, 1)
    assert game.until(2, "morale", "red").step(1).roll("morale").target == 6 - 4
    assert not game.until(3, "move", "red").rolls("morale")


def test_the_undead_skip_morale():
    assert (
        not Game(unit("B1", "Bone Spears", 10, 20, lost=9), phase="morale").step().rolls("morale")
    )


def test_the_wounded_model_flees_first_and_a_fleeing_general_counts_as_killed():
    guard = unit("B1", "guard", 10, 20, models=2, lost=3, damage=1, general=True)
    guard["stats"] = stats(health=2, bravery=4)
    game = Game(guard, phase="morale").step(2)
    assert (game["B1"].models, game["B1"].damage, game.score) == (1, 0, (0, 0))
    assert Game(guard, phase="morale").step(6).score == (1, 0)
