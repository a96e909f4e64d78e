"""Describes a unit's stands for the renderer."""

from functools import lru_cache

from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.unit_state import Role
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.table.geometry import turn_between
from rules.core.table.scene import Base, Emblem, Footing, Piece, Sign, Strength

_EMBLEMS = {
    Kind.INFANTRY: Emblem.FOOT,
    Kind.CAVALRY: Emblem.HORSE,
    Kind.CHARIOT: Emblem.CHARIOT,
    Kind.MONSTER: Emblem.MONSTER,
    Kind.ARTILLERY: Emblem.ARTILLERY,
    Kind.MACHINE: Emblem.MACHINE,
    Kind.GENERAL: Emblem.HERO,
    Kind.HERO: Emblem.HERO,
    Kind.WIZARD: Emblem.WIZARD,
}
_BUILT_IN_EMBLEMS = {
    BuiltIn.FLYING: Emblem.FLYER,
    BuiltIn.WAGON: Emblem.WAGON,
    BuiltIn.SIDEWAYS_SUPPORT: Emblem.SPEARS,
    BuiltIn.REGENERATES: Emblem.BRUTES,
}
_ROLE_EMBLEMS = {Role.TEAM: Emblem.HORSE}


def piece(unit: Unit, signs: frozenset[Sign] = frozenset()) -> Piece:
    return Piece(
        unit.id,
        unit.side,
        unit.footprint.bounds,
        _bases(unit.footprint, unit.roles),
        _emblem(unit),
        commander=unit.kind is Kind.GENERAL,
        signs=signs,
        footing=Footing.LOOSE if unit.is_round else Footing.STANDS,
        faces=not unit.is_character,
        wounds=unit.hits,
        strength=Strength(len(unit.roles), unit.sheet.stands),
    )


@lru_cache(maxsize=1024)
def _bases(footprint: Footprint, roles: tuple[Role, ...]) -> tuple[Base, ...]:
    frame = footprint.bounds
    return tuple(
        Base(
            *frame.locate(stand.centre),
            width=stand.width,
            depth=stand.depth,
            turn=round(turn_between(frame.facing, stand.facing), 3),
            emblem=_ROLE_EMBLEMS.get(role),
        )
        for stand, role in zip(footprint.stands, roles, strict=True)
    )


def _emblem(unit: Unit) -> Emblem:
    for built_in, emblem in () if unit.is_character else _BUILT_IN_EMBLEMS.items():
        if unit.has(built_in):
            return emblem
    return Emblem.MISSILES if unit.is_infantry and unit.profile.shots else _EMBLEMS[unit.kind]
