"""The computer player."""

import random

from rules.core.game.answers import Level
from rules.core.sides import Side
from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import Game, unit


def test_the_computer_shoots_a_dying_general_and_does_not_charge_to_its_death():
    enemies = unit("B1", "giant", 10, 12), unit("B2", "wizard", 20, 12, general=True, damage=3)
    game = Game(unit("R1", "archers", 14, 5), *enemies, phase="shoot")
    assert (
        str(RULES.computer.advise(game.state, Side.RED, Level.NORMAL, random.Random(0)))
        == "R1 shoot B2"
    )
    game = Game(unit("R1", "wizard", 10, 6, general=True), enemies[0], phase="charge")
    assert (
        str(RULES.computer.advise(game.state, Side.RED, Level.NORMAL, random.Random(0))) == "pass"
    )
