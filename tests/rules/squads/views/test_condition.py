"""A unit's condition, in the few words that go beside its name."""

from tests.rules.squads.table import SQUADS, Game, unit


def test_wounds_that_a_unit_has_taken_cannot_be_read_as_those_it_has_left():
    game = Game(unit("R1", "Strider", at=(10, 10), wounds=1))
    assert SQUADS.views.line(game.state, None, game["R1"]).condition.startswith("1 wound taken,")
