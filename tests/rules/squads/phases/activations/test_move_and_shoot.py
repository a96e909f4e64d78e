"""The commonest activation takes one choice."""

from tests.rules.squads.table import Game, unit


def test_the_best_move_is_offered_with_its_shot_and_last_of_all_without():
    units = unit("R1", "Rifles", at=(24, 8)), unit("B1", "Rifles", at=(24, 28))
    both, *_, move = Game(*units, objectives=[(24, 13)]).options("R1")
    assert (both.text, move.text) == ("R1 to 24,13; shoot B1", "R1 to 24,13")
    assert (both.target, both.point) == ("B1", (24, 13))
    assert both.label.endswith("; 4 bases on it")
    assert move.label.endswith("24,13 without shooting: 4 bases on it")
