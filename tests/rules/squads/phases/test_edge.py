from rules.core.sides import Side
from rules.core.table import maps
from tests.rules.squads.table import Game


def test_second_picks_an_edge_where_the_edges_differ():
    game = Game.between(table="Spore Line").play("go first")
    assert game.side is Side.BLUE
    before = game.state.table
    assert game.play("swap edges").state.table.terrain[0].outline[0] == (42, 26)
    assert before.terrain[0].outline[0] == (6, 10)
    assert maps.turned(game.state.table) == before


def test_the_preview_of_swapping_edges_shows_the_turned_map():
    game = Game.between(table="Spore Line").play("go first")
    shown = game.preview("swap edges").scene.table
    assert shown != game.state.table
    assert shown == game.play("swap edges").state.table
