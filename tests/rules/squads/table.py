"""A table to try the rules on: positions in, typed orders and scripted dice, facts out.

Dice that a test does not script show 1, so every attack misses and every save fails.
"""

from types import SimpleNamespace

import pytest

from rules.core.chance.dice import ScriptedDice
from rules.core.chance.events import Roll
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play.report import report
from rules.squads.ruleset import Squads

SQUADS = Squads()
ARMIES = {army.name: army for army in SQUADS.armoury().armies()}
MAPS = {table.name: table for table in SQUADS.armoury().maps(500)}
ONES = SimpleNamespace(roll=lambda sides=6: 1)
FAR_RED = {"id": "R9", "entry": "Strider", "at": (2, 2)}
FAR_BLUE = {"id": "B9", "entry": "Strider", "at": (46, 34)}


def unit(id, entry, *bases, **more):
    """With a point for each base, or else `at` for its middle."""
    return {"id": id, "entry": entry, **({"bases": bases} if bases else {}), **more}


def piece(kind, left, bottom, right, top):
    outline = [(left, bottom), (right, bottom), (right, top), (left, top)]
    return {"kind": kind, "outline": outline}


class Game:
    def __init__(self, *units, state=None, **keys):
        self.state = state or SQUADS.position({"unit": units, **keys})
        self.events = ()

    def __getitem__(self, id):
        facts = SQUADS.views.facts(self.state)["units"]
        return SimpleNamespace(**next(each for each in facts if each["id"] == id))

    @property
    def side(self):
        return SQUADS.decision(self.state).sides[0]

    def give(self, *orders, dice=()):
        dice = ScriptedDice(dice, ONES)
        for order in orders:
            outcome = SQUADS.play(self.state, self.side, order, dice)
            self.state, self.events = outcome.state, outcome.events
        return self

    def refuses(self, order, rule, words=""):
        def roll(sides=6):
            raise AssertionError("a refusal rolled a die")

        with pytest.raises(Refusal) as refusal:
            SQUADS.play(self.state, self.side, order, SimpleNamespace(roll=roll))
        assert refusal.value.rule == rule
        assert words in refusal.value.message

    def rolls(self, purpose):
        """The number of dice and the target of each roll of a kind in the last order."""
        rolls = (e for e in self.events if isinstance(e, Roll) and e.purpose == purpose)
        return [(len(roll.dice), roll.target) for roll in rolls]

    @property
    def text(self):
        return "\n".join(report(self.events))

    @property
    def score(self):
        return tuple(self.state.score[side] for side in Side)
