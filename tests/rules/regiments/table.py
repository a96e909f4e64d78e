"""A table to try the rules on: positions in, typed orders and scripted dice, facts out.

A unit is placed by the middle of its front edge, from which the rules measure. Dice that a test
does not script show 1: every blow misses, every save fails and every Discipline test is passed.
"""

import math
from types import SimpleNamespace
from unittest import mock

import pytest

from rules.core.game.answers import Setup
from rules.core.sides import Side
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.profiles import Ability
from rules.registry import FLAGSHIP
from tests.support import game

TYPES = {  # G3: the base in mm, the Move, and the legal widths.
    "Infantry": ((20, 20), 8, (5, 7)),
    "Large Infantry": ((25, 25), 8, (4, 6)),
    "Cavalry": ((25, 50), 16, (4, 6)),
    "Lance Cavalry": ((25, 50), 16, (3, 6)),
    "Beasts": ((20, 40), 12, (4, 6)),
    "Monstrous Infantry": ((40, 40), 12, (3, 4)),
    "Swarm": ((40, 40), 8, (3, 4)),
    "Weapon Team": ((25, 50), 8, (4, 6)),
    "Light Chariot": ((50, 100), 16, (2, 3)),
    "Chariot": ((50, 100), 16, (1, 1)),
    "War Wagon": ((50, 100), 12, (1, 1)),
    "Large Monster": ((50, 50), 12, (1, 1)),
    "Gargantuan": ((100, 150), 12, (1, 1)),
    "War Machine": ((50, 50), 0, (1, 1)),
}
SOLDIER = {"skill": 3, "power": 3, "defense": 3, "attacks": 1, "wounds": 1, "discipline": 7}
CAPTAIN = {"skill": 4, "power": 4, "defense": 4, "attacks": 3, "wounds": 3, "discipline": 9}
BASE = 20 / 25.4
"""This is the side of an Infantry base."""
SIDES = {"front": 0, "right": 90, "rear": 180, "left": 270}


def about(expected):
    return pytest.approx(expected, abs=0.005)


def step(point, heading, distance):
    angle = math.radians(heading)
    return point[0] + distance * math.sin(angle), point[1] + distance * math.cos(angle)


def size(written):
    (wide, deep), _, _ = TYPES[written["type"]]
    models, width = max(written["models"], 1), written["width"]
    return min(models, width) * wide / 25.4, math.ceil(models / width) * deep / 25.4


def _profile(stats, gear, keys):
    stats = {stat: keys.pop(stat, value) for stat, value in stats.items()}
    if "carrying" in keys:
        keys["wounds"] = keys.pop("carrying")
    return {"stats": stats, "properties": list(gear), **keys}


def unit(id, x, y, *gear, type="Infantry", facing=None, **keys):
    """Write a unit, by default ten models, five wide, that face the enemy's edge."""
    narrowest = TYPES[type][2][0]
    written = {
        "id": id,
        "type": type,
        "models": 1 if narrowest == 1 else 10,
        "width": narrowest,
        "facing": (0 if id[0] == "R" else 180) if facing is None else facing,
    } | _profile(SOLDIER, gear, keys)
    return written | {"at": step((x, y), written["facing"], -size(written)[1] / 2)}


def captain(*gear, **keys):
    return _profile(CAPTAIN, gear, keys)


def middle(written, side):
    width, depth = size(written)
    reach = (width if side in ("left", "right") else depth) / 2
    return step(written["at"], written["facing"] + SIDES[side], reach)


def off(other, side, gap, id, *gear, slide=0, **keys):
    """Place a unit so that it squarely faces one side of another, `gap` away."""
    outward = other["facing"] + SIDES[side]
    front = step(step(middle(other, side), outward, gap), outward + 90, slide)
    return unit(id, *front, *gear, facing=(outward + 180) % 360, **keys)


def against(other, side, id, *gear, **keys):
    return off(other, side, 0, id, *gear, **keys)


def ability(name, targets, **keys):
    """Make an ability for one test, so that retuning a faction breaks no test of the rules."""
    if "grants" in keys:
        keys["effects"] = catalogue().properties[keys["grants"]].effects
    return Ability.model_validate({"name": name, "targets": targets, **keys})


def change(stat, by):
    return [{"change": stat, "by": by}]


def wounds(caused, of):
    """Give the faces with which `of` attacks cause so many wounds: the hits, then the saves."""
    return [6] * caused + [1] * (of - caused) + [1] * caused


class Game(game.Game):
    ruleset = FLAGSHIP
    BYSTANDERS = (
        unit("R9", 1.5, 2.5, type="War Machine"),
        unit("B9", 58.5, 37.5, type="War Machine"),
    )
    """They keep an army from being routed, and every Strategic phase from playing itself."""

    def __init__(self, *units, **position):
        own = {}

        def named(profile):
            given = profile.get("abilities", ())
            own.update({each.name: each for each in given})
            leader = {"commander": named(profile["commander"])} if "commander" in profile else {}
            return profile | leader | {"abilities": [each.name for each in given]}

        written = [named(each) for each in units]
        with mock.patch.dict(catalogue().abilities, own):
            super().__init__(*written, **position)

    @classmethod
    def started(cls, red, blue, table, scenario="pitched"):
        return super().started(Setup({Side.RED: red, Side.BLUE: blue}, table, scenario))

    def __getitem__(self, id):
        """Give a unit's facts, with its block and the middle of its front."""
        block = self.state.units[id].block
        front = step(block.centre, block.facing, block.depth / 2)
        return SimpleNamespace(**vars(self.facts(id)), block=block, front=front)

    @property
    def moment(self):
        facts = self.facts()
        return facts.turn, facts.phase, facts.to_act

    def gap(self, first, second):
        return self[first].block.gap(self[second].block)

    def resolve_charges(self):
        return self.until(self.state.turn, "strategic")

    def finish_turn(self, dice=()):
        return self.until(self.state.turn + 1, "charge", dice=dice)

    def dice(self, id):
        """Count the dice that a unit rolled to hit, for each of its strikes."""
        return [len(roll.dice) for roll in self.rolls("hit", id)]

    @property
    def scores(self):
        (scored,) = self.all("fight")
        return scored.scores[Side.RED], scored.scores[Side.BLUE]


def charging(*units, **position):
    return Game(*units, phase="charge", **position)


def fight(*units, dice=(), **position):
    """Play one Combat phase. Chargers strike first, then the rest as listed."""
    return Game(*units, phase="combat", **position).proceed(dice)


def duel(red=(), blue=(), dice=(), **keys):
    """Fight R1 and B1 front to front. `red` and `blue` are gear, and `blue_skill` is a stat."""
    blues = {key[5:]: keys.pop(key) for key in list(keys) if key.startswith("blue_")}
    first = unit("R1", 30, 20, *red, **keys)
    return fight(first, against(first, "front", "B1", *blue, **blues), dice=dice)


def shoot(red=("Longbow",), blue=(), gap=5, dice=(), terrain=(), **keys):
    """Have R1 shoot at B1, which is straight ahead. The keys are those of `duel`."""
    blues = {key[5:]: keys.pop(key) for key in list(keys) if key.startswith("blue_")}
    first = unit("R1", 5, 20, *red, facing=90, **keys)
    facing_off = Game(first, off(first, "front", gap, "B1", *blue, **blues), terrain=terrain)
    return facing_off.play("R1 shoot B1", dice=dice)
