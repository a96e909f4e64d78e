"""A breath weapon, such as a rider's dragon lends to the unit that it has joined."""

from functools import cache

from rules.brigades.mechanics.unit_state import Role
from rules.brigades.profiles import Kind, Profile, Sheet
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn

RANGE = 20


def of(unit: Unit) -> Unit | None:
    """Give a stand-in that shoots the breath from the unit's place, under none of its rules.

    Any one of its stands may be the one that breathes, since a character has no place in a unit.
    """
    if not (name := unit.has(BuiltIn.BREATH)):
        return None
    sheet = _sheet(name, max(Situation(unit).values_of(BuiltIn.BREATH)))
    return Unit(unit.id, sheet, (Role.TROOPS,) * len(unit.roles), unit.footprint)


@cache
def _sheet(name: str, dice: int) -> Sheet:
    shots = min(dice, 12)
    return Sheet(profile=Profile(name=name, type=Kind.MONSTER, attacks=0, shots=shots, range=RANGE))
