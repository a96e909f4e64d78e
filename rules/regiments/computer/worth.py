"""What units and wounds are worth, all in victory points.

The exact odds are too slow to ask of every pair of units. These estimates start from the same
strikes and tests, and treat a sum of dice as a bell curve.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Point
from rules.regiments.mechanics import shooting
from rules.regiments.mechanics.strikes import HitDice, Strike
from rules.regiments.profiles import Ability, Profile, Sheet
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Stat, Trait, When

WEAR = 0.7
"""This share of a unit's cost goes wound by wound. The rest goes with its last model."""
UNHEALED = 0.5
"""A shot counts for this share if its target would regenerate what it does alone."""
_UNPRICED_WOUND = 8
"""A wound is worth this if a position file gave its unit no cost."""


@dataclass(frozen=True, eq=False)
class Condition:
    """A unit's fighting state, wherever it stands. Equal states share one, to key the caches."""

    unit: Unit
    kind: object
    """States share this if the same rules hold for them, whatever their number of models."""

    @staticmethod
    def of(unit: Unit) -> "Condition":
        hurts = unit.wounds, unit.commander_wounds
        return _condition(
            unit.id, unit.sheet, unit.models, unit.has_commander, hurts, unit.spells, unit.auras
        )


@lru_cache(maxsize=4096)
def _condition(
    id: str,
    sheet: Sheet,
    models: int,
    has_commander: bool,
    hurts: tuple[int, int],
    spells: tuple[Ability, ...],
    auras: tuple[Rule, ...],
) -> Condition:
    unit = Unit.muster(id, sheet, Point(0, 0), 0, models)
    unit.has_commander, unit.spells, unit.auras = has_commander, spells, auras
    unit.wounds, unit.commander_wounds = hurts
    wounded = tuple(fighter.holds(When.WOUNDED) for fighter in unit.fighters)
    return Condition(unit, _kind(sheet, has_commander, wounded, spells, auras))


@lru_cache(maxsize=4096)
def _kind(*facts: Hashable) -> object:
    """Stand in for facts that are slow to hash."""
    return object()


@dataclass(frozen=True, slots=True)
class Wounds:
    mean: float = 0
    variance: float = 0

    @staticmethod
    def of(strike: Strike) -> "Wounds":
        unsaved = 1 - strike.save.chance
        if isinstance(strike.hits, HitDice):
            tries, chance = float(strike.hits.dice), strike.hits.check.chance * unsaved
        else:
            tries, chance = strike.hits.distribution.mean, unsaved
        mean = tries * chance * strike.damage
        return Wounds(mean, mean * (1 - chance) * strike.damage)

    def __add__(self, other: "Wounds") -> "Wounds":
        return Wounds(self.mean + other.mean, self.variance + other.variance)

    def __mul__(self, times: int) -> "Wounds":
        return Wounds(self.mean * times, self.variance * times)

    def at_least(self, count: float) -> float:
        return above(count - 0.5, self.mean, self.variance)


@dataclass(frozen=True, slots=True)
class Health:
    """What is left of a unit's troops, or of its commander."""

    wounds: int = 0
    taken: int = 0
    per_wound: float = 0
    at_the_last: float = 0

    @staticmethod
    def of(profile: Profile, models: int, taken: int) -> "Health":
        full = profile.stats.wounds * models
        cost = profile.cost or full * _UNPRICED_WOUND
        return Health(full - taken, taken, WEAR * cost / full, (1 - WEAR) * cost)

    @property
    def points(self) -> float:
        return self.wounds * self.per_wound + self.at_the_last

    def harm(self, wounds: Wounds) -> float:
        worn = min(wounds.mean, self.wounds) * self.per_wound
        return worn + wounds.at_least(self.wounds) * self.at_the_last


@lru_cache(maxsize=4096)
def health(condition: Condition) -> tuple[Health, Health]:
    """Give the health of whoever takes a unit's hits, and of a commander among them."""
    unit, sheet = condition.unit, condition.unit.sheet
    leader = Health()
    if sheet.commander and unit.has_commander:
        leader = Health.of(sheet.commander, 1, unit.commander_wounds)
    if not (sheet.troops and unit.models):
        return leader, Health()
    taken = (sheet.models - unit.models) * sheet.troops.stats.wounds + unit.wounds
    return Health.of(sheet.troops, sheet.models, taken), leader


def stake(condition: Condition) -> float:
    """Estimate what a unit still has to lose."""
    return sum(each.points for each in health(condition))


def harm(condition: Condition, strike: Strike) -> float:
    body, wounds = condition.unit.body, Wounds.of(strike)
    healed = body.has(Trait.REGENERATE) and body.stat(Stat.WOUNDS) > max(wounds.mean, 1)
    return health(condition)[0].harm(wounds) * (UNHEALED if healed else 1)


@lru_cache(maxsize=16384)
def volley(
    shooter: Condition, target: Condition, long_range: bool, cover: bool, by_commander: bool
) -> float:
    """Give the harm of one shot, by a unit's troops or by its commander."""
    for fighter in shooter.unit.fighters:
        if (weapon := fighter.profile.weapon) and fighter.is_commander is by_commander:
            far = long_range and weapon.range >= shooting.SHORTEST_LONG_RANGE_WEAPON
            models, body = shooting.firing(fighter), target.unit.body
            return harm(target, shooting.volley(fighter, body, weapon, models, far, cover))
    return 0


def firepower(shooter: Condition, target: Condition) -> float:
    """Give the harm of all a unit's shots together, at long range and in the open."""
    return sum(volley(shooter, target, True, False, by_commander) for by_commander in (False, True))


def above(limit: float, mean: float, variance: float) -> float:
    """Give the chance of more than a limit, on a bell curve."""
    return math.erfc((limit - mean) / math.sqrt(2 * variance + 1e-9)) / 2
