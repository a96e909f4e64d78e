"""How a fight is likely to end, if nobody else joins in.

Few die in any one round. Fights are lost by being pushed back, round after round, until a quarter
of a unit is gone and its nerve fails. So one round's odds say little of what a charge is worth.
The blows and scores are the rules' own, but only their averages are used, which is far quicker.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from rules.classic.battle import Battle
from rules.classic.mechanics import leadership, melee, psychology
from rules.classic.mechanics.melee import Round
from rules.classic.unit import Unit
from rules.core.sides import Side

_BEATEN_BY = 0.4
"""A unit that loses a round has taken about this many wounds more than its average."""
_MOST_WOUNDS = 24


class Fate(NamedTuple):
    wounds: float
    routs: float


@dataclass(frozen=True)
class _Blows:
    """What one side does in a round."""

    wounds: Mapping[str, float]
    bonus: float


@dataclass(frozen=True)
class _Exchange:
    """One round: each unit's average wounds, and each side's chance of winning."""

    wounds: Mapping[str, float]
    wins: Mapping[Side, float]


class Course:
    """The rounds of a fight: the next one, and those that follow a win by either side or a draw."""

    def __init__(self, battle: Battle, units: Sequence[Unit]) -> None:
        cases = [(chance, _blows(round)) for chance, round in melee.rounds(battle, units)]
        self._first = [(chance, _exchange(blows)) for chance, blows in cases]
        level, pressing = (_blows(_later_round(battle, units, each)) for each in (False, True))
        self._after = {side: _exchange(level | {side: pressing[side]}) for side in Side}
        self._after_a_draw = _exchange(level)
        self._nerves = {unit.id: _Nerve.of(battle, unit) for unit in units}

    def fates(self, rounds: int) -> dict[str, Fate]:
        wounds, routs, taken = (dict.fromkeys(self._nerves, 0.0) for _ in range(3))
        ways = self._first
        for _ in range(rounds):
            going_on = sum(share for share, _ in ways) or 1
            wins = {side: sum(share * way.wins[side] for share, way in ways) for side in Side}
            all_break, all_fall = dict.fromkeys(Side, 1.0), dict.fromkeys(Side, 1.0)
            for id, nerve in self._nerves.items():
                now = sum(share * way.wounds[id] for share, way in ways)
                fallen = at_least(nerve.wounds_left, taken[id])
                wounds[id], taken[id] = wounds[id] + now, taken[id] + now / going_on
                breaks = nerve.breaks(taken[id] + _BEATEN_BY)
                routs[id] = min(routs[id] + wins[nerve.side.enemy] * breaks, 1)
                all_break[nerve.side] *= breaks
                falls = at_least(nerve.wounds_left, taken[id]) - fallen
                all_fall[nerve.side] *= falls / max(1 - fallen, 1e-9)
            lasts = (1 - all_fall[Side.RED]) * (1 - all_fall[Side.BLUE])
            drawn = max(going_on - sum(wins.values()), 0)
            ways = [(wins[s] * (1 - all_break[s.enemy]) * lasts, self._after[s]) for s in Side]
            ways.append((drawn * lasts, self._after_a_draw))
        return {id: Fate(wounds[id], routs[id]) for id in self._nerves}


class _Nerve(NamedTuple):
    """What it takes to break a unit that has lost a round."""

    side: Side
    wounds_left: int
    wounds_to_a_test: int
    routs_now: float
    routs_if_shaken: float

    @classmethod
    def of(cls, battle: Battle, unit: Unit) -> "_Nerve":
        foes = [battle.units[contact.enemy] for contact in battle.contacts_of(unit)]
        models = losses_to_a_test(unit)
        now = psychology.routs_if_beaten(unit, foes, unit.models)
        left = unit.models - max(models, 0)
        shaken = psychology.routs_if_beaten(unit, foes, left) if left > 0 else now
        return cls(unit.side, unit.pool.left, models * unit.stats.wounds - unit.wounds, now, shaken)

    def breaks(self, wounds: float) -> float:
        shaken: float = at_least(self.wounds_to_a_test, wounds)
        return self.routs_now + (self.routs_if_shaken - self.routs_now) * shaken


def losses_to_a_test(unit: Unit) -> int:
    """Count the models that must still fall before a lost round calls for a test."""
    return math.ceil(unit.starting / leadership.QUARTER) - (unit.starting - unit.models)


def at_least(wounds: int, average: Any) -> Any:
    """Give the chance of so many wounds or more, for one average or an array of them."""
    term = np.exp(-average) if isinstance(average, np.ndarray) else math.exp(-average)
    fewer = 0 * term
    for count in range(1, min(wounds, _MOST_WOUNDS) + 1):
        fewer, term = fewer + term, term * average / count
    return 1 - fewer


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
    return {
        side: _Blows(
            {id: wounds for id, wounds in taken.items() if Side.of(id) is not side},
            sum(round.scores(side, {}).values()),
        )
        for side in Side
    }


def _exchange(blows: Mapping[Side, _Blows]) -> _Exchange:
    red, blue = blows[Side.RED], blows[Side.BLUE]
    reds, blues = (round(sum(each.wounds.values()), 1) for each in (red, blue))
    lead = round(red.bonus - blue.bonus)
    wins = {Side.RED: _wins(reds, blues, lead), Side.BLUE: _wins(blues, reds, -lead)}
    return _Exchange({**red.wounds, **blue.wounds}, wins)


@lru_cache(maxsize=4096)
def _wins(dealt: float, taken: float, lead: int) -> float:
    """Give a side's chance of outscoring its enemy, from its average wounds and its other score."""
    too_few = [0, *accumulate(_chances(dealt))]
    return sum(
        chance * (1 - too_few[min(max(wounds + 1 - lead, 0), _MOST_WOUNDS)])
        for wounds, chance in enumerate(_chances(taken))
    )


@lru_cache(maxsize=256)
def _chances(average: float) -> list[float]:
    return [math.exp(-average) * average**n / math.factorial(n) for n in range(_MOST_WOUNDS)]
