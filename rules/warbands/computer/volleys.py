"""What one unit's shots and spells could do to another from afar, in gold."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.chance.checks import Amount
from rules.warbands.battle import Battle
from rules.warbands.computer import worth
from rules.warbands.mechanics import strikes
from rules.warbands.mechanics.spells import MAGIC
from rules.warbands.phases import magic
from rules.warbands.profiles import BIRD, Spell
from rules.warbands.unit import Unit
from rules.warbands.vocabulary import BuiltIn

_BOLT = Spell.BOLT.test.chance * magic.POWER.distribution.mean


class Volley(NamedTuple):
    worth: float
    reach: float
    needs_sight: bool


def reach_of(unit: Unit) -> float:
    """Say how far a unit can do harm without a charge."""
    reaches = [*map(unit.range_of, unit.sheet.ranged_weapons)]
    reaches += [spell.range for spell in unit.spellbook.known if spell.hits]
    return max([magic.RANGE if unit.sheet.wizard else 0, *reaches])


def shots(battle: Battle, unit: Unit, target: Unit, shelter: str | None) -> Iterator[Volley]:
    for weapon in unit.sheet.ranged_weapons:
        harm = worth.harm(battle, unit, target, strikes.shots(unit, target, weapon, shelter).mean)
        is_indirect = weapon is BIRD or unit.has(BuiltIn.INDIRECT)
        yield Volley(harm, unit.range_of(weapon), not is_indirect)


def spells(battle: Battle, unit: Unit, target: Unit) -> Iterator[Volley]:
    if unit.sheet.wizard:
        yield Volley(worth.harm(battle, unit, target, _BOLT), magic.RANGE, True)
    for spell in unit.spellbook.known:
        if spell.hits and unit.spellbook.uses_left(spell) != 0:
            hits = Amount.parse(spell.hits).distribution.mean
            chance = MAGIC.test(unit, spell.cast_on).chance if spell.cast_on else 1
            damage = chance * hits * MAGIC.wounding(battle, unit, spell, target).chance
            yield Volley(worth.harm(battle, unit, target, damage), spell.range, True)
