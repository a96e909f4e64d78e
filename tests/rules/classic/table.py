"""A table to try the rules on: positions in, typed orders and scripted dice, facts out.

A unit is placed by the middle of its front edge. Dice that a test does not script show 1: every
blow misses, and every Leadership test is passed.
"""

import math

import pytest

from rules.classic.ruleset import Classic
from rules.core.chance.dice import ScriptedDice
from rules.core.refusals import Refusal
from rules.core.table.geometry import Block, Edge, Point

CLASSIC = Classic()
SOLDIER = {
    "move": 4,
    "weapon_skill": 3,
    "ballistic_skill": 3,
    "strength": 3,
    "toughness": 3,
    "wounds": 1,
    "initiative": 3,
    "attacks": 1,
    "leadership": 7,
}
FAIL, PASS = [6, 6], [1, 1]
"""A Leadership test."""


def about(expected):
    return pytest.approx(expected, abs=0.005)


def kills(slain, of):
    """The faces with which so many attacks slay unarmoured models."""
    return [6] * slain + [1] * (of - slain) + [6] * slain


def unit(id, x, y, *gear, models=10, width=5, facing=None, **keys):
    stats = {stat: keys.pop(stat, value) for stat, value in SOLDIER.items()}
    facing = (0 if id[0] == "R" else 180) if facing is None else facing
    wide, deep = (2, 2) if "large" in gear else (1, 2) if "mount" in gear else (1, 1)
    size = min(models, width) * wide, math.ceil(models / width) * deep
    block = Block(Point(x, y).step(facing, -size[1] / 2), facing, *size)
    written = {"id": id, "models": models, "width": width, "facing": facing, "block": block}
    carried = {"wounds": keys.pop("carrying", 0)}
    return written | {"at": block.centre, "stats": stats, "equipment": gear} | carried | keys


def off(other, edge, gap, id, *gear, **keys):
    """A unit that squarely faces one side of another, `gap` away."""
    edge = Edge[edge.upper()]
    outward = other["block"].outward(edge)
    front = other["block"].middle(edge).step(outward, gap)
    return unit(id, *front, *gear, facing=(outward + 180) % 360, **keys)


def ground(kind, left, bottom, right, top):
    return {"kind": kind, "outline": [[left, bottom], [right, bottom], [right, top], [left, top]]}


BYSTANDERS = unit("R9", 1, 2, models=1), unit("B9", 47, 34, models=1)
"""They keep an army from being wiped out, and give each side a Movement phase."""


class Ones:
    def roll(self, sides=6):
        return 1


class NoDice:
    def roll(self, sides=6):
        raise AssertionError("a die was rolled")


class Game:
    """A battle in progress. `events` holds what the last call led to."""

    def __init__(self, *units, bystanders=True, **position):
        written = [
            {key: value for key, value in each.items() if key != "block"}
            for each in (*units, *BYSTANDERS * bystanders)
        ]
        self.state, self.events = CLASSIC.position({"unit": written, **position}), []

    def __getitem__(self, id):
        return self.state.units[id]

    @property
    def moment(self):
        return self.state.turn, self.state.to_act, self.state.phase

    @property
    def text(self):
        return "\n".join(event.text for event in self.events)

    @property
    def scores(self):
        (scored,) = (event for event in self.events if event.event == "fight")
        return scored.scores["red"], scored.scores["blue"]

    def front(self, id):
        return tuple(self[id].block.middle(Edge.FRONT))

    def gap(self, first, second):
        return self[first].block.gap(self[second].block)

    def rolls(self, id, purpose):
        return [
            e for e in self.events if e.event == "roll" and (e.unit, e.purpose) == (id, purpose)
        ]

    def roll(self, id, purpose):
        (roll,) = self.rolls(id, purpose)
        return roll

    def attacks(self, how):
        return [event.unit for event in self.events if event.event == "attack" and event.how == how]

    def apply(self, order, dice=()):
        """One order, and nothing that follows from it."""
        return self._take(CLASSIC.apply(self.state, self.state.to_act, order, _dice(dice)))

    def play(self, order, dice=()):
        """An order, and on to the next decision."""
        return self._take(CLASSIC.play(self.state, self.state.to_act, order, _dice(dice)))

    def proceed(self, dice=()):
        return self._take(CLASSIC.proceed(self.state, _dice(dice)))

    def until(self, turn, side, phase, dice=()):
        """Both players pass until a phase begins, or the battle ends."""
        events, rolled = [], _dice(dice)
        while self.moment != (turn, side, phase) and not self.state.result:
            outcome = CLASSIC.proceed(self.state, rolled)
            self._take(outcome or CLASSIC.apply(self.state, self.state.to_act, "pass", rolled))
            events += self.events
        self.events = events
        return self

    def refuses(self, order, rule, *words):
        """The order is refused by this rule, in these words, with nothing rolled or changed."""
        before = CLASSIC.save(self.state)
        with pytest.raises(Refusal) as refused:
            CLASSIC.play(self.state, self.state.to_act, order, NoDice())
        assert CLASSIC.save(self.state) == before
        assert refused.value.rule == rule, refused.value
        assert all(each in refused.value.message for each in words), refused.value
        return self

    def _take(self, outcome):
        self.state, self.events = outcome.state, list(outcome.events)
        return self


def _dice(faces):
    return ScriptedDice(faces, Ones())


def _pair(red, blue, gap, keys, y):
    """`red` and `blue` are equipment; `blue_toughness=4` is a key of B1's."""
    blues = {key[5:]: keys.pop(key) for key in list(keys) if key.startswith("blue_")}
    first = unit("R1", 24, y, *red, **keys)
    return first, off(first, "front", gap, "B1", *blue, **blues)


def facing_off(gap, red=(), blue=(), phase="movement", terrain=(), others=(), **keys):
    """R1, with its front at 24,8, and B1 straight ahead of it."""
    return Game(*_pair(red, blue, gap, keys, 8), *others, phase=phase, terrain=terrain)


def shoot(gap=5, red=("bow",), blue=(), dice=(), **keys):
    return facing_off(gap, red, blue, "shooting", **keys).apply("R1 shoot B1", dice)


def duel(red=(), blue=(), dice=(), terrain=(), others=(), **keys):
    """One Combat phase between R1 and B1, whose fronts meet at 24,18."""
    game = Game(*_pair(red, blue, 0, keys, 18), *others, phase="combat", terrain=terrain)
    return game.proceed(dice)
