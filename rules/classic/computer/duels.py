"""How a fight between two units is likely to end, if nobody else joins in.

Few die in any one round. Fights are lost by being pushed back, round after round, until a quarter
of the unit is gone and its nerve fails. So one round's odds say little of what a charge is worth.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

from rules.classic.battle import Battle
from rules.classic.mechanics import leadership, odds
from rules.classic.mechanics.formation import Rows
from rules.classic.profiles import Profile
from rules.classic.unit import Unit
from rules.classic.vocabulary import BuiltIn
from rules.core.sides import Side
from rules.core.table.geometry import Edge, Point
from rules.core.table.terrain import Table

_OPEN_GROUND = Table(name="", width=1, depth=1)
_CHARGE = "charge"


@dataclass(frozen=True)
class Fighter:
    """All that matters of a unit in a fight on open ground."""

    profile: Profile
    rows: Rows
    starting: int
    wounds: int

    @classmethod
    def of(cls, unit: Unit) -> "Fighter":
        return cls(unit.profile, unit.rows, unit.starting, unit.wounds)

    def stand_in(self, side: Side) -> Unit:
        unit = Unit.muster(side.unit_id(1), self.profile, self.rows, Point(0, 0))
        unit.starting, unit.wounds = self.starting, self.wounds
        return unit


@dataclass
class Losses:
    wounds: float = 0
    routs: float = 0


@dataclass(frozen=True)
class _Round:
    wins: dict[Side, float]
    wounds: dict[Side, float]


@lru_cache(maxsize=4096)
def losses(charger: Fighter, target: Fighter, edge: Edge, rounds: int) -> tuple[Losses, Losses]:
    """Estimate the charger's losses, then the target's. Each round is at first-round strength."""
    units = {Side.RED: charger.stand_in(Side.RED), Side.BLUE: target.stand_in(Side.BLUE)}
    found = {side: Losses() for side in Side}
    taken = dict.fromkeys(Side, 0.0)
    """Each side has taken this many wounds, if the fight has lasted so long."""
    going_on: dict[str | None, float] = {_CHARGE: 1}
    """This gives the chance of another round, by who won the last."""
    for _ in range(rounds):
        alive = sum(going_on.values()) or 1
        ways = [(share, _round(charger, target, edge, last)) for last, share in going_on.items()]
        going_on = {None: sum(share * (1 - sum(way.wins.values())) for share, way in ways)}
        for side, unit in units.items():
            wounds = sum(share * way.wounds[side] for share, way in ways)
            found[side].wounds += wounds
            taken[side] += wounds / alive
            loses = sum(share * way.wins[side.enemy] for share, way in ways)
            routs = loses * _breaks(unit, taken[side])
            found[side].routs += routs
            going_on[side.enemy] = loses - routs
    return found[Side.RED], found[Side.BLUE]


@lru_cache(maxsize=4096)
def _round(charger: Fighter, target: Fighter, edge: Edge, last: str | None) -> _Round:
    red, blue = charger.stand_in(Side.RED), target.stand_in(Side.BLUE)
    apart = Battle(_OPEN_GROUND, {}, {red.id: red, blue.id: blue})
    battle = odds.as_charged(apart, red, blue, edge)
    for unit in battle.units.values() if last != _CHARGE else ():
        unit.charged, unit.has_fought = False, True
        unit.won = unit.following_up = unit.side is last
    fight = odds.Fight(battle, red)
    return _Round(
        {side: fight.margin(side).at_least(1) for side in Side},
        {unit.side: fight.wounds(unit).mean for unit in fight.units},
    )


def _breaks(unit: Unit, wounds: float) -> float:
    """Give the chance that a loser routs after about so many wounds. A lone model never does."""
    models = losses_to_a_test(unit)
    if models >= unit.models:
        return 0
    needed = models * unit.stats.wounds - unit.wounds
    too_few = sum(math.exp(-wounds) * wounds**n / math.factorial(n) for n in range(needed))
    return (1 - too_few) * fails(unit)


def losses_to_a_test(unit: Unit) -> int:
    """Count the models that must still fall before a lost round calls for a test."""
    return math.ceil(unit.starting / leadership.QUARTER) - (unit.starting - unit.models)


def fails(unit: Unit) -> float:
    """Give the chance of failing a Leadership test."""
    test = leadership.nerve_of(unit)
    return test.totals.at_least(test.target + 1)


def may_panic(unit: Unit) -> bool:
    return not unit.fleeing and not unit.has(BuiltIn.CALM)
