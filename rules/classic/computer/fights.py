"""How a fight is likely to end, if nobody else joins in.

Few die in any one round. Fights are lost by being pushed back, round after round, until a quarter
of a unit is gone and its nerve fails. So one round's odds say little of what a charge is worth.
This follows each side's wounds through the rounds. The blows and scores are the rules' own, but
only their averages are used, which is far quicker.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rules.classic.battle import Battle
from rules.classic.computer.places import Numbers
from rules.classic.mechanics import leadership, melee, psychology
from rules.classic.mechanics.melee import Round
from rules.classic.unit import Unit
from rules.core.sides import Side

LONGEST_FIGHT = 8
WOUNDED = 0.4
"""A wound that slays nobody counts for this share, since it scores nothing yet."""
_MOST_IN_A_ROUND, _FEWEST_FOLLOWED, _MOST_FOLLOWED = 7, 9, 18
_FACTORIALS = np.array([math.factorial(count) for count in range(_MOST_IN_A_ROUND + 1)])


class Fate(NamedTuple):
    slain: float
    """The unit loses this many models on average."""
    routs: float


class _Blows(NamedTuple):
    """What one side does in a round."""

    wounds: dict[str, float]
    ranks: int
    bonus: int
    """This is the rest of its score, apart from wounds."""


class _Force:
    """One side of a fight. Each array has a value for each number of wounds that it has taken."""

    def __init__(self, round: Round, side: Side, suffered: dict[str, float]) -> None:
        self.units = [unit for unit in round.units.values() if unit.side is side]
        needed = sum(max(losses_to_a_test(u), 0) * u.stats.wounds for u in self.units)
        followed = min(max(needed + 3, _FEWEST_FOLLOWED), _MOST_FOLLOWED)
        self.wounds = np.arange(min(sum(max(u.pool.left, 1) for u in self.units), followed) + 1)
        total = sum(suffered.values())
        shares = [suffered[u.id] / total if total else 1 / len(self.units) for u in self.units]
        rows = zip(*map(self._decline, self.units, shares, [round] * len(shares)), strict=True)
        self.slain, self.breaks, strength, ranks = (np.array(each) for each in rows)
        self.strength, self.ranks = strength.mean(axis=0), ranks.max(axis=0)
        self.holds_on = (1 - self.breaks.prod(axis=0)) * (self.strength > 0)

    def _decline(self, unit: Unit, share: float, round: Round) -> tuple[Numbers, ...]:
        """Give a unit's losses, its chance to break if beaten, its blows, and its ranks."""
        each, foes = unit.stats.wounds, round.foes(unit)
        slain, carried = np.divmod(self.wounds * share + unit.wounds + 1e-9, each)
        left = np.maximum(unit.models - slain, 0)
        steady, shaken = (psychology.routs_if_beaten(unit, foes, n) for n in (unit.models, 0))
        breaks = np.where(slain >= losses_to_a_test(unit), shaken, steady) * (left > 0)
        fighters = max(sum(line.able for line in round.lines[unit.id]), 1)
        lost = np.minimum(slain + WOUNDED * carried / each, unit.models)
        return lost, breaks, np.minimum(left / fighters, 1), np.maximum(left // unit.rows[0] - 1, 0)

    def chances(self, blows: _Blows) -> Numbers:
        """Give the chance of causing each number of wounds, with a row for each state."""
        average = sum(blows.wounds.values()) * self.strength[:, None]
        chances = np.exp(-average) * average ** np.arange(len(_FACTORIALS)) / _FACTORIALS
        chances[:, -1] += 1 - chances.sum(axis=1)
        return np.asarray(chances)

    def scores(self, blows: _Blows) -> Numbers:
        return np.asarray(blows.bonus + np.minimum(self.ranks, blows.ranks))


def fates(battle: Battle, units: Sequence[Unit]) -> list[dict[str, Fate]]:
    """Give each unit's fate after no rounds, after one, and so on."""
    first = [(chance, _blows(round)) for chance, round in melee.rounds(battle, units)]
    later = _later_round(battle, units, following_up=False)
    level, pressing = _blows(later), _blows(_later_round(battle, units, following_up=True))
    red, blue = (_Force(later, side, level[side.enemy].wounds) for side in Side)
    # After a round, the fight is in one of three cases: Blue has won, it is drawn, or Red has won.
    won = [level | {Side.BLUE: pressing[Side.BLUE]}, level, level | {Side.RED: pressing[Side.RED]}]
    state = np.zeros((len(first), len(red.wounds), len(blue.wounds)))
    state[:, 0, 0] = [chance for chance, _ in first]
    step, later_step = _Step(red, blue, [blows for _, blows in first]), _Step(red, blue, won)
    ids = [unit.id for unit in (*red.units, *blue.units)]
    slain, routs = np.zeros(len(ids)), np.zeros(len(ids))
    found = [dict.fromkeys(ids, Fate(0, 0))]
    for _ in range(LONGEST_FIGHT):
        after, step = step.taken(state), later_step
        change = after.sum(axis=0) - state.sum(axis=0)
        slain += [*red.slain @ change.sum(axis=1), *blue.slain @ change.sum(axis=0)]
        # A unit does not run from an enemy that is wiped out.
        after *= (red.strength > 0)[:, None] * (blue.strength > 0)
        routs += [*red.breaks @ after[0].sum(axis=1), *blue.breaks @ after[2].sum(axis=0)]
        after[0] *= red.holds_on[:, None]
        after[2] *= blue.holds_on
        state = after
        found.append(
            dict(zip(ids, map(Fate, slain.tolist(), routs.clip(0, 1).tolist()), strict=True))
        )
    return found


class _Step:
    """One round, which takes the chance of each case and each side's wounds to the next such."""

    def __init__(self, red: _Force, blue: _Force, cases: Sequence[dict[Side, _Blows]]) -> None:
        # The axes are the case, Red's wounds so far, Blue's, those that Red causes, and Blue's.
        reds = np.array([red.chances(case[Side.RED]) for case in cases])
        blues = np.array([blue.chances(case[Side.BLUE]) for case in cases])
        self._chances = reds[:, :, None, :, None] * blues[:, None, :, None, :]
        leads = [red.scores(c[Side.RED])[:, None] - blue.scores(c[Side.BLUE]) for c in cases]
        caused = np.arange(len(_FACTORIALS))
        result = 1 + np.sign(
            np.array(leads, dtype=np.int64)[..., None, None] + caused[:, None] - caused
        )
        on_red = np.minimum(red.wounds[:, None] + caused, red.wounds[-1])[:, None, None, :]
        on_blue = np.minimum(blue.wounds[:, None] + caused, blue.wounds[-1])[None, :, :, None]
        self._shape = 3, len(red.wounds), len(blue.wounds)
        self._ends = ((result * self._shape[1] + on_red) * self._shape[2] + on_blue).ravel()

    def taken(self, state: Numbers) -> Numbers:
        weights = (state[..., None, None] * self._chances).ravel()
        ends = np.bincount(self._ends, weights, math.prod(self._shape))
        return ends.reshape(self._shape).astype(np.float64)


def losses_to_a_test(unit: Unit) -> int:
    """Count the models that must still fall before a lost round calls for a test."""
    return math.ceil(unit.starting / leadership.QUARTER) - (unit.starting - unit.models)


def _later_round(battle: Battle, units: Sequence[Unit], following_up: bool) -> Round:
    later = {unit.id: unit.copy() for unit in units}
    for unit in later.values():
        unit.charged, unit.shot, unit.has_fought = False, False, True
        unit.won = unit.following_up = following_up
    return Round(replace(battle, units=battle.units | later), list(later.values()))


def _blows(round: Round) -> dict[Side, _Blows]:
    taken = dict.fromkeys(round.units, 0.0)
    for step in round.steps():
        before = dict(taken)
        for striker in step:
            unit = round.units[striker.id]
            fighters = sum(line.able for line in round.lines[unit.id]) or 1
            # Wounds on a model that has several seldom take it out of the round.
            slain = before[unit.id] / unit.stats.wounds**2 if striker is unit else 0
            for strike in round.strikes(striker, 0):
                taken[strike.target] += strike.mean * max(1 - slain / fighters, 0)
    found = {}
    for side in Side:
        scores = round.scores(side, {})
        caused = {id: wounds for id, wounds in taken.items() if Side.of(id) is not side}
        found[side] = _Blows(caused, scores["ranks"], sum(scores.values()) - scores["ranks"])
    return found
