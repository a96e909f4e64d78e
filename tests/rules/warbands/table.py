"""A Warbands position to give orders in. Units have the plain stat lines, with no adjustments."""

import pytest

from rules.core.chance.dice import LooseDice, ScriptedDice
from rules.core.chance.events import Roll
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play.report import report
from tests.rules.warbands.invariants import RULES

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
    """Side by side from a point rightward, so that distances up the table are easy to see."""
    bases = [[x + across * place, y] for place in range(models)]
    return {"id": id, "entry": ENTRIES.get(kind, kind), "bases": bases, **keys}


def terrain(kind, left, bottom, right, top):
    return {"kind": kind, "outline": [[left, bottom], [right, bottom], [right, top], [left, top]]}


def stats(**changes):
    return {"move": 5, "health": 1, "armor": 2, "initiative": 3, "bravery": 6} | changes


class NoDice:
    def roll(self, sides=6):
        raise AssertionError("a die was rolled")


class Game:
    """Each side also has a bystander in a corner, so that a death does not end the battle."""

    def __init__(self, *units, bystanders=True, **position):
        idle = [unit("R20", "captain", 47, 1), unit("B20", "captain", 1, 35)] * bystanders
        self.battle = RULES.position({"unit": [*units, *idle], **position})
        self.events = []

    def __getitem__(self, id):
        return self.battle.units[id]

    def order(self, order, *faces):
        """With no faces, no die may be rolled."""
        side = RULES.decision(self.battle).sides[0]
        return self._take(RULES.apply(self.battle, side, order, self._dice(faces)))

    def step(self, *faces):
        """Finish a phase that leaves no choice."""
        return self._take(RULES.proceed(self.battle, self._dice(faces)))

    def until(self, turn, side, phase):
        """Pass, with any dice, until that phase begins or the battle ends."""
        dice = LooseDice(0)
        while not (battle := self.battle).result:
            if (battle.turn, battle.to_act, battle.phase) == (turn, side, phase):
                break
            outcome = RULES.proceed(battle, dice)
            self._take(outcome or RULES.apply(battle, battle.to_act, "pass", dice))
        return self

    def refuses(self, order, rule, words=""):
        with pytest.raises(Refusal) as refusal:
            self.order(order)
        assert refusal.value.rule == rule
        assert words in refusal.value.message
        return self

    def allows(self, order):
        return RULES.allows(self.battle, self.battle.to_act, order)

    def rolls(self, purpose, unit=None):
        rolls = (event for event in self.events if isinstance(event, Roll))
        return [roll for roll in rolls if roll.purpose == purpose and unit in (None, roll.unit)]

    def roll(self, purpose, unit=None):
        return self.rolls(purpose, unit)[-1]

    @property
    def strikers(self):
        return [event.unit for event in self.events if event.event == "attack"]

    @property
    def score(self):
        return tuple(self.battle.score(side) for side in Side)

    @property
    def text(self):
        return "\n".join(report(self.events))

    def _dice(self, faces):
        return ScriptedDice(faces, then=NoDice())

    def _take(self, outcome):
        self.battle = outcome.state
        self.events += outcome.events
        return self
