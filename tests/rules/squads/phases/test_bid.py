from rules.core.sides import Side
from tests.rules.squads.table import Game


def test_example_7_the_higher_bid_chooses():
    game = Game.between("Raiders", "Garrison")
    assert "Red 0, Blue 5. Blue chooses" in game.report
    game.refuses("auto deploy", "Q16", "`go first` or `go second`")
    assert game.play("go second").side is Side.RED
    assert game.play("auto deploy", "auto deploy").side is Side.RED
    assert game.state.turn == 1


def test_a_tied_bid_goes_to_whoever_wins_the_roll_off():
    assert Game.between("Raiders").play("go second", dice=[2, 2, 5, 1]).state.first is Side.BLUE
    game = Game.between("Raiders").play("go first", dice=[1, 5])
    assert game.side is Side.BLUE
    assert game.play("go first").state.first is Side.BLUE
