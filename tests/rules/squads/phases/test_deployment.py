from rules.core.chance.events import Moved
from rules.core.sides import Side
from tests.rules.squads.table import Game


def test_units_are_placed_in_turn_within_six_of_the_edge():
    game = Game.between().play("go first")
    game.refuses("R5 deploy 20,9", "Q16", "The nearest is 20,5")
    assert game.play("R5 deploy 20,6 facing 45").facts("R5").at == [20, 5]
    assert game.play("auto deploy").side is Side.RED
    game.refuses("R5 deploy 30,3", "Q16", "already")
    game.play("auto deploy")
    placed = [event.unit[0] for event in game.events if isinstance(event, Moved)]
    assert "".join(placed) == "RBRBRBRB"
    assert game.facts("R5").facing == 45
    assert all(y - 0.5 >= 30 for _, y in game.facts("B1").bases)
