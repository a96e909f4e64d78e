"""The exact outcome of a fight between two units, from the same strikes as the real one."""

from dataclasses import replace

from rules.core.chance.distribution import Distribution
from rules.core.game import auras
from rules.warbands.mechanics import casualties, strikes
from rules.warbands.unit import Unit

LIKELY = 0.5


def after(unit: Unit, damage: int) -> Unit:
    """Give a copy of a unit as some damage would leave it."""
    pool = unit.pool.after(damage)
    lost = unit.lost + unit.models - pool.models
    return replace(unit, models=pool.models, damage=pool.carried, lost=lost)


def met(unit: Unit, target: Unit) -> tuple[Unit, Unit]:
    """Give two enemies as they would be in contact, each under the other's auras."""
    if unit.is_plain and target.is_plain:
        return unit, target
    return auras.as_if_in_contact(unit, target), auras.as_if_in_contact(target, unit)


def in_melee(unit: Unit, target: Unit) -> Distribution:
    """Give the damage that a target takes in one Fight phase, if the two fight alone."""
    if target.initiative <= unit.initiative:
        return strikes.suffered(target, [_dealt(unit, target)])
    least: dict[tuple[int, bool], int] = {}

    def least_alike(damage: int) -> int:
        """Merge amounts of damage that leave the same attacks, so each is worked out once."""
        left = after(unit, damage)
        return least.setdefault((left.models, left.at_half_health), damage)

    first = in_melee(target, unit).map(lambda damage: min(damage, unit.pool.left)).map(least_alike)
    return strikes.suffered(target, [first.then(lambda taken: _dealt(after(unit, taken), target))])


def lost(unit: Unit, damage: Distribution) -> Distribution:
    """Give the models that some damage costs, slain or fled, if no more comes this turn."""

    def with_morale(slain: int) -> Distribution:
        left = replace(unit, models=unit.models - slain, lost=unit.lost + slain)
        if not left.lost or left.fearless:
            return Distribution.certain(slain)
        return casualties.morale_test(left).totals.map(
            lambda n: slain + casualties.fleeing(left, n)
        )

    return unit.pool.losses(damage).then(with_morale)


def destroyed_in_charge(unit: Unit, target: Unit) -> float:
    """Give the chance that a charger which arrives loses every model this turn."""
    unit, target = met(replace(unit, charged=True), target)
    return lost(unit, in_melee(target, unit)).at_least(unit.models)


def _dealt(unit: Unit, target: Unit) -> Distribution:
    blows = strikes.melee(unit, target)
    return blows.distribution if blows else Distribution.certain(0)
