"""The exact outcome of a fight between two units, from the same strikes as the real one."""

from dataclasses import replace

from rules.core.spread import Spread
from rules.warbands import casualties, fights, strikes
from rules.warbands.unit import Unit


def after(unit: Unit, damage: int) -> Unit:
    pool = unit.pool.after(damage)
    lost = unit.lost + unit.models - pool.models
    return replace(unit, models=pool.models, damage=pool.carried, lost=lost)


def in_melee(unit: Unit, target: Unit) -> Spread:
    """The damage that a target takes in one Fight phase, if the two fight alone."""
    if target.initiative <= unit.initiative:
        return _struck(unit, target)
    first = _struck(target, unit).map(lambda damage: min(damage, unit.pool.left))
    return first.then(lambda damage: _struck(after(unit, damage), target))


def lost(unit: Unit, damage: Spread) -> Spread:
    """The models that some damage costs a unit, slain or fled, if it takes no more this turn."""

    def with_morale(taken: int) -> Spread:
        left = after(unit, taken)
        slain = unit.models - left.models
        if not left.lost or unit.sheet.fearless:
            return Spread.certain(slain)
        return casualties.nerve(left).totals.map(lambda n: slain + casualties.fleeing(left, n))

    return damage.then(with_morale)


def _struck(unit: Unit, target: Unit) -> Spread:
    blows = fights.strike(unit, target)
    return strikes.suffered(target, [blows.spread] if blows else [])
