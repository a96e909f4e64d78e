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

from rules.classic.mechanics import damage
from rules.classic.mechanics.damage import Attacks
from rules.classic.mechanics.joint_chances import NEVER, NOTHING, JointChances
from rules.core.chance.wounds import Pool


@dataclass(frozen=True, slots=True)
class Blows:
    """The attacks that one unit's troops aim at one enemy."""

    fighters: int
    attacks: Attacks
    """Each fighter makes these."""
    spared: int
    """The unit's other fighters take this many casualties first."""
    first: bool
    """The blows land before the enemy strikes."""

    def left(self, slain: int) -> int:
        """Count the fighters that are left to strike."""
        return max(self.fighters - max(slain - self.spared, 0), 0)

    @property
    def most_wounds(self) -> int:
        return damage.wounds(self.attacks, self.fighters).highest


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
    early: Attacks
    """Characters make these attacks on the unit before it strikes. No casualty can stop them."""
    late: Attacks
    """Characters make these attacks on it as it strikes, or afterwards."""
    falls: bool = False
    """Only the ways in which the unit is wiped out are counted."""


NO_BLOWS = Blows(0, (), 0, first=False)


@lru_cache(maxsize=256)
def outcomes(root: Branch) -> JointChances:
    """Give the chances of a unit's wounds, and of Red's lead on wounds in the whole fight."""
    return JointChances.either(joint for _, joint in _cases(root, NOTHING, first=False))


@lru_cache(maxsize=1024)
def _reply(foe: Branch | Settled, attacks: Attacks, models: int, first: bool) -> JointChances:
    """Give the wounds that a foe deals and the lead in its branch, if so many models attack it."""
    if isinstance(foe, Settled):
        chance = damage.wounds(attacks, models).exactly(foe.takes)
        return JointChances(np.array([[chance]]), foe.deals)
    return JointChances.either(
        _wounds(foe.back.attacks, foe.back.left(slain)) + joint.lead_alone()
        for slain, joint in _cases(foe, _wounds(attacks, models), first)
    )


def _cases(unit: Branch, struck: JointChances, first: bool) -> Iterator[tuple[int, JointChances]]:
    """List a unit's wounds and the lead, for each number of fighters lost before it strikes."""
    early, late = (struck, NOTHING) if first else (NOTHING, struck)
    early = early + _wounds(unit.early, 1) if unit.early else early
    late = late + _wounds(unit.late, 1) if unit.late else late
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
        _reply(foe, blows.attacks, blows.left(slain), blows.first)
        for blows, foe in unit.foes
        if foe.back.first == first
    )
    return sum(replies, NOTHING)


def _spans(unit: Branch, early: JointChances) -> Iterator[tuple[int, int, int]]:
    """List each number of fighters lost, with the fewest and most wounds that cost so many."""
    most = int(early.wounds[-1])
    most += sum(foe.back.most_wounds for _, foe in unit.foes if foe.back.first)
    lines = (unit.back, *(blows for blows, _ in unit.foes))
    fighters = sum(blows.fighters for blows in lines)
    for slain, span in groupby(
        range(early.fewest, most + 1), lambda n: min(unit.pool.slain(n), fighters)
    ):
        wounds = list(span)
        yield slain, wounds[0], wounds[-1]


@lru_cache(maxsize=1024)
def _wounds(attacks: Attacks, models: int) -> JointChances:
    return JointChances.of(damage.wounds(attacks, models))
