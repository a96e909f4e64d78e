"""The shared harness, set up for Classic.

A unit is placed by the middle of its front edge. Dice that a test does not script show 1: every
blow misses, and every Leadership test is passed.
"""

import math

import pytest

from rules.classic.ruleset import Classic
from rules.core.table.geometry import Block, Edge, Point
from tests.support import game as harness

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


BYSTANDERS = unit("R9", 1, 2, models=1), unit("B9", 47, 34, models=1)
"""They keep an army from being wiped out, and give each side a Movement phase."""


class Game(harness.Game):
    ruleset = CLASSIC

    def __init__(self, *units, bystanders=True, **position):
        written = (
            {key: value for key, value in each.items() if key != "block"}
            for each in (*units, *(BYSTANDERS if bystanders else ()))
        )
        super().__init__(*written, **position)

    @property
    def moment(self):
        return self.state.turn, self.state.to_act, self.state.phase

    @property
    def scores(self):
        (scored,) = self.all("fight")
        return scored.scores["red"], scored.scores["blue"]

    def front(self, id):
        return tuple(self[id].block.middle(Edge.FRONT))

    def gap(self, first, second):
        return self[first].block.gap(self[second].block)

    def attacks(self, how):
        return [event.unit for event in self.all("attack") if event.how == how]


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
