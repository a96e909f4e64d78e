"""A Warbands position to give orders in. Units have the plain stat lines, with no adjustments."""

from rules.core.chance.dice import ScriptedDice
from rules.core.sides import Side
from tests.rules.warbands.invariants import RULES
from tests.support import game

MISSES = (1,) * 60
ENTRIES = {
    "captain": "March Captain",
    "wizard": "Hedge Mage",
    "spears": "Town Spears",
    "archers": "Fen Bowmen",
    "guard": "Oath Guard",
    "lancers": "Errant Lancers",
    "catapult": "Mangonel",
    "giant": "Hired Giant",
    "gryphon": "Gryphon Marshal",
    "tower": "Watchtower",
}


def unit(id, kind, x, y, **keys):
    return {"id": id, "entry": ENTRIES.get(kind, kind), "at": [x, y], **keys}


def row(id, kind, x, y, models, across=1, **keys):
    """Stand models in a row from a point rightward, so that distances are easy to see."""
    bases = [[x + across * place, y] for place in range(models)]
    return {"id": id, "entry": ENTRIES.get(kind, kind), "bases": bases, **keys}


def stats(**changes):
    return {"move": 5, "health": 1, "armor": 2, "initiative": 3, "bravery": 6} | changes


def only(*faces):
    """Script some dice, and fail the test if any more are rolled."""
    return ScriptedDice(faces, then=game.NoDice())


class Game(game.Game):
    ruleset = RULES
    BYSTANDERS = (unit("R20", "captain", 47, 1), unit("B20", "captain", 1, 35))

    def order(self, order, *faces):
        return self.apply(order, only(*faces))

    def step(self, *faces):
        return self.proceed(only(*faces))

    def preview_text(self, order):
        return "\n".join(self.preview(order).lines)

    def labels(self, unit=None):
        return [option.label for option in self.options(unit)]

    @property
    def strikers(self):
        return [event.unit for event in self.all("attack")]

    @property
    def score(self):
        return tuple(self.state.score(side) for side in Side)
