"""Asks the computer for its order in a small position."""

import random

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Level
from rules.regiments.mechanics import charges
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import Game

ELITE = {"skill": 5, "power": 5, "defense": 5, "attacks": 2, "discipline": 9}


def alone(*units, **position):
    return Game(*units, bystanders=False, **position)


def advice(game, level=Level.NORMAL, seed=0):
    return str(FLAGSHIP.computer.advise(game.state, game.side, level, random.Random(seed)))


def acted(game):
    """The position straight after the computer's order."""
    side = game.decision.sides[0]
    game.state = FLAGSHIP.apply(game.state, side, advice(game), LooseDice(0)).state
    return game


def threats(game, id):
    return [(c.charger, c.edge) for c in charges.threats(game.state, game.state.units[id])]
