"""Every way that a round can go, summed one unit at a time.

A charger is free when it charges, so the contacts of a fight form a tree. All that a unit needs to
know of the branch beyond one enemy is the wounds that come from it and what it does to the score.
So the work grows with the number of units, where listing every outcome would multiply by each.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np

from rules.classic.mechanics.joint_chances import NEVER, NOTHING, JointChances
from rules.core.chance.distribution import Distribution
from rules.core.chance.wounds import Pool


@dataclass(frozen=True, slots=True)
class Blows:
    """The attacks that one unit aims at one enemy."""

    fighters: int
    attacks: int
    chance: float
    """One attack wounds with this chance."""
    spared: int
    """The unit's other fighters take this many casualties first."""
    first: bool
    """The blows land before the enemy strikes."""

    def dice(self, slain: int) -> int:
        return self.attacks * max(self.fighters - max(slain - self.spared, 0), 0)


@dataclass(frozen=True, slots=True)
class Settled:
    """A contact whose wounds are taken as given, to cut a ring that a position file has made."""

    deals: int
    takes: int
    back: Blows


@dataclass(frozen=True, slots=True)
class Branch:
    """A unit, and all of the fight that lies beyond it."""

    pool: Pool
    score: int
    """Each of the unit's wounds adds this to Red's lead."""
    foes: tuple[tuple[Blows, "Branch | Settled"], ...]
    back: Blows
    """The unit aims these at the enemy from which the branch is seen."""
    falls: bool = False
    """Only the ways in which the unit is wiped out are counted."""


NO_BLOWS = Blows(0, 0, 0, 0, first=False)


@lru_cache(maxsize=256)
def outcomes(root: Branch) -> JointChances:
    """Give the chances of a unit's wounds, and of Red's lead on wounds in the whole fight."""
    return JointChances.either(joint for _, joint in _cases(root, NOTHING, first=False))


@lru_cache(maxsize=1024)
def _reply(foe: Branch | Settled, dice: int, chance: float, first: bool) -> JointChances:
    """Give the wounds that a foe deals and the lead in its branch, if so many dice attack it."""
    if isinstance(foe, Settled):
        return JointChances(
            np.array([[Distribution.binomial(dice, chance).exactly(foe.takes)]]), foe.deals
        )
    return JointChances.either(
        _wounds(foe.back.dice(slain), foe.back.chance) + joint.lead_alone()
        for slain, joint in _cases(foe, _wounds(dice, chance), first)
    )


def _cases(unit: Branch, struck: JointChances, first: bool) -> Iterator[tuple[int, JointChances]]:
    """List a unit's wounds and the lead, for each number of fighters lost before it strikes."""
    early, late = (struck, NOTHING) if first else (NOTHING, struck)
    for slain, fewest, most in _spans(unit, early):
        joint = _among_foes(unit, slain, early, fewest, most)
        if joint is not NEVER:
            joint = (joint + late).capped(unit.pool.left)
            joint = joint.between(unit.pool.left, unit.pool.left) if unit.falls else joint
            yield slain, joint.scored(unit.score)


@lru_cache(maxsize=128)
def _among_foes(
    unit: Branch, slain: int, early: JointChances, fewest: int, most: int
) -> JointChances:
    before = (early + _from_foes(unit, slain, first=True)).between(fewest, most)
    return NEVER if before is NEVER else before + _from_foes(unit, slain, first=False)


@lru_cache(maxsize=128)
def _from_foes(unit: Branch, slain: int, first: bool) -> JointChances:
    """Sum the blows of the foes that strike before a unit does, or of all the others."""
    replies = (
        _reply(foe, blows.dice(slain), blows.chance, blows.first)
        for blows, foe in unit.foes
        if foe.back.first == first
    )
    return sum(replies, NOTHING)


def _spans(unit: Branch, early: JointChances) -> Iterator[tuple[int, int, int]]:
    """List each number of fighters lost, with the fewest and most wounds that cost so many."""
    most = int(early.wounds[-1]) + sum(foe.back.dice(0) for _, foe in unit.foes if foe.back.first)
    lines = (unit.back, *(blows for blows, _ in unit.foes))
    fighters = sum(blows.fighters for blows in lines)
    for slain, span in groupby(
        range(early.fewest, most + 1), lambda n: min(unit.pool.slain(n), fighters)
    ):
        wounds = list(span)
        yield slain, wounds[0], wounds[-1]


@lru_cache(maxsize=1024)
def _wounds(dice: int, chance: float) -> JointChances:
    return JointChances.of(Distribution.binomial(dice, chance))
