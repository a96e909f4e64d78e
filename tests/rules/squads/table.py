"""The test harness, with the units and questions that only Squads has.

A die that a test does not script shows 1, so every attack misses and every save fails.
"""

from rules.core.game.answers import Setup
from rules.core.sides import Side
from rules.squads.ruleset import Squads
from tests.support import game

SQUADS = Squads()
ARMIES = {army.name: army for army in SQUADS.armoury().armies()}
MAPS = {table.name: table for table in SQUADS.armoury().maps(500)}
FAR_RED = {"id": "R9", "entry": "Strider", "at": (2, 2)}
FAR_BLUE = {"id": "B9", "entry": "Strider", "at": (46, 34)}


def unit(id, entry, *bases, **more):
    """Write a unit for a position, with a point for each base or else `at` for its middle."""
    return {"id": id, "entry": entry, **({"bases": bases} if bases else {}), **more}


class Game(game.Game):
    ruleset = SQUADS

    @classmethod
    def between(cls, red="Garrison", blue="Raiders", table="Relay Station"):
        armies = {Side.RED: ARMIES[red], Side.BLUE: ARMIES[blue]}
        return cls.started(Setup(armies, MAPS[table], "objectives"))

    def dice(self, purpose):
        """List the number of dice and the target of each roll of one kind."""
        return [(len(roll.dice), roll.target) for roll in self.rolls(purpose)]

    @property
    def score(self):
        return tuple(self.state.score[side] for side in Side)
