"""What a volley or a fight is worth, in points."""

from dataclasses import dataclass
from functools import lru_cache

from rules.classic import odds
from rules.classic.battle import Battle, Charge
from rules.classic.formation import Rows
from rules.classic.profiles import Profile
from rules.classic.strikes import Strike
from rules.classic.unit import Unit
from rules.core.geometry import Edge, Point
from rules.core.sides import Side
from rules.core.terrain import Table

ROUT = 0.8
"""The share of a unit that a rout costs: some rally."""
MOMENTUM = 0.08
"""The share of a unit that losing a round costs, in the rounds to come."""
ROUTER = 0.25
"""What killing a router is worth: it scores nothing unless it rallies."""

_OPEN_GROUND = Table(name="", width=1, depth=1)


def of_wounds(unit: Unit, wounds: float) -> float:
    share = ROUTER if unit.fleeing else 1
    return min(wounds, unit.pool.left) / unit.stats.wounds * unit.profile.cost * share


def of_shot(shot: Strike, target: Unit) -> float:
    routs = odds.routs_under_fire(shot, target)
    return of_wounds(target, shot.wounds.mean) + routs * ROUT * target.worth


def of_fight(fight: odds.Fight, side: Side) -> float:
    total = 0.0
    for unit in fight.units:
        loses = fight.margin(unit.side).at_most(-1)
        loss = of_wounds(unit, fight.wounds(unit).mean)
        loss += unit.worth * (ROUT * fight.routs(unit) + MOMENTUM * loses)
        total += -loss if unit.side is side else loss
    return total


def of_charge(battle: Battle, charge: Charge) -> float:
    """What it adds to any fight that its target is in already."""
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    if target.fleeing:
        return of_wounds(target, odds.if_caught(battle, unit, target, charge.edge).wounds.mean)
    without = of_fight(odds.Fight(battle, target), unit.side) if battle.engaged(target) else 0
    return of_fight(odds.if_charged(battle, unit, target, charge.edge), unit.side) - without


@dataclass(frozen=True)
class _Shape:
    """All that matters of a unit in a fight on open ground."""

    profile: Profile
    rows: Rows
    starting: int
    wounds: int

    def stand_in(self, id: str) -> Unit:
        unit = Unit.muster(id, self.profile, self.rows, Point(0, 0))
        unit.starting, unit.wounds = self.starting, self.wounds
        return unit


def of_duel(charger: Unit, target: Unit, edge: Edge) -> float:
    """To the charger, if they met alone on open ground."""
    shapes = (_Shape(u.profile, u.rows, u.starting, u.wounds) for u in (charger, target))
    return _duel(*shapes, Edge.LEFT if edge.is_flank else edge)


@lru_cache(maxsize=4096)
def _duel(charger: _Shape, target: _Shape, edge: Edge) -> float:
    red, blue = charger.stand_in("R1"), target.stand_in("B1")
    battle = Battle(_OPEN_GROUND, {}, {red.id: red, blue.id: blue})
    return of_fight(odds.if_charged(battle, red, blue, edge), Side.RED)
