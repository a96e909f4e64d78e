"""The one harness for trying rules: a position, typed orders and scripted dice in, facts out.

A die that a test does not script shows 1. Each ruleset's tests subclass `Game` in their own
`table.py`, to name the ruleset and to add the units and questions that only it has.
"""

from types import SimpleNamespace

import pytest

from rules.core.chance.dice import ScriptedDice
from rules.core.refusals import Refusal
from rules.play.report import report


class Ones:
    def roll(self, sides=6):
        return 1


class NoDice:
    def roll(self, sides=6):
        raise AssertionError("a die was rolled")


def terrain(kind, left, bottom, right, top, **keys):
    outline = [[left, bottom], [right, bottom], [right, top], [left, top]]
    return {"kind": kind, "outline": outline, **keys}


class Game:
    """A battle in progress. `events` holds what the last call led to."""

    ruleset = None
    BYSTANDERS = ()
    """These units stand in the corners, so that no test ends the battle by accident."""

    def __init__(self, *units, bystanders=True, **position):
        written = [*units, *(self.BYSTANDERS if bystanders else ())]
        self.state, self.events = self.ruleset.position({"unit": written, **position}), []

    @classmethod
    def at(cls, state, events=()):
        game = cls.__new__(cls)
        game.state, game.events = state, list(events)
        return game

    @classmethod
    def started(cls, setup):
        outcome = cls.ruleset.start(setup)
        return cls.at(outcome.state, outcome.events)

    # How it stands.

    def __getitem__(self, id):
        return self.state.units[id]

    def facts(self, id=None):
        """Give what `warherald run --json` would print, for the battle or for one unit."""
        whole = self.ruleset.views.facts(self.state)
        return SimpleNamespace(**next(u for u in whole["units"] if u["id"] == id) if id else whole)

    @property
    def decision(self):
        return self.ruleset.decision(self.state)

    @property
    def side(self):
        return self.decision.sides[0] if self.decision else self.state.to_act

    @property
    def result(self):
        return self.state.result

    # Playing.

    def apply(self, order, dice=(), side=None):
        """Give one order, and take no step that follows from it."""
        self.events = []
        return self._take(self.ruleset.apply(self.state, side or self.side, order, _loaded(dice)))

    def play(self, *orders, dice=(), side=None):
        """Give each order for whoever must act, and play on to the next decision."""
        self.events, rolled = [], _loaded(dice)
        for order in orders:
            self._take(self.ruleset.play(self.state, side or self.side, order, rolled))
        return self

    def proceed(self, dice=()):
        """Take one step that needs no decision, such as a round of combat."""
        self.events = []
        return self._take(self.ruleset.proceed(self.state, _loaded(dice)))

    def until(self, turn, phase, side=None, dice=()):
        """Pass for both players until a phase begins, or the battle ends."""
        self.events, rolled = [], _loaded(dice)
        while not self.result:
            now = self.state
            if (now.turn, now.phase) == (turn, phase) and side in (None, now.to_act):
                break
            outcome = self.ruleset.proceed(now, rolled)
            self._take(outcome or self.ruleset.apply(now, self.side, "pass", rolled))
        return self

    def allows(self, order):
        return self.ruleset.allows(self.state, self.side, order)

    def refuses(self, order, rule, *words, side=None):
        """Check that this rule refuses an order, in these words, with nothing rolled or changed."""
        before = self.ruleset.save(self.state)
        with pytest.raises(Refusal) as refused:
            self.ruleset.play(self.state, side or self.side, order, NoDice())
        assert self.ruleset.save(self.state) == before
        assert refused.value.rule == rule, refused.value
        assert all(each in refused.value.message for each in words), refused.value
        return self

    # Looking.

    def options(self, unit=None, after=""):
        return self.ruleset.options(self.state, self.side, unit, after)

    def preview(self, order):
        return self.ruleset.preview(self.state, self.side, order)

    # What the last call led to.

    @property
    def text(self):
        return "\n".join(event.text for event in self.events)

    @property
    def report(self):
        return "\n".join(report(self.events))

    def all(self, kind):
        return [event for event in self.events if event.event == kind]

    def rolls(self, purpose, unit=None):
        return [r for r in self.all("roll") if r.purpose == purpose and unit in (None, r.unit)]

    def roll(self, purpose, unit=None):
        (roll,) = self.rolls(purpose, unit)
        return roll

    def _take(self, outcome):
        self.state = outcome.state
        self.events += outcome.events
        return self


def _loaded(dice):
    """Take some faces, or dice of the test's own such as `NoDice()`."""
    return dice if hasattr(dice, "roll") else ScriptedDice(dice, Ones())
