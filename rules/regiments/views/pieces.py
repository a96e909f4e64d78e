"""How a unit is drawn on the board."""

from rules.core.ranked import ranks
from rules.core.table.scene import Emblem, Piece, Sign, Strength
from rules.regiments.battle import Battle, PhaseName
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Trait


def piece(battle: Battle, unit: Unit) -> Piece:
    wounds = unit.commander_wounds if unit.alone else unit.wounds
    mustered = 1 if unit.alone else unit.sheet.models
    return Piece(
        unit.id,
        unit.side,
        unit.block,
        ranks.bases(unit.rows, unit.sheet.type.base),
        _emblem(unit),
        unit.has_commander,
        signs(battle, unit),
        wounds=wounds,
        strength=Strength.of(unit.models, mustered, unit.pool.each, wounds),
    )


def signs(battle: Battle, unit: Unit) -> frozenset[Sign]:
    activating = battle.phase is PhaseName.STRATEGIC and not battle.result
    shown = {
        Sign.FLEEING: unit.fleeing,
        Sign.ENGAGED: battle.engaged(unit),
        Sign.ACTIVATED: unit.activated and activating,
    }
    return frozenset(sign for sign in shown if shown[sign])


def _emblem(unit: Unit) -> Emblem:
    emblem = unit.sheet.type.emblem
    if unit.flies:
        return Emblem.FLYER
    if emblem is Emblem.FOOT and unit.body.profile.weapon:
        return Emblem.MISSILES
    spears = Trait.THIRD_RANK in unit.body.profile.traits
    return Emblem.SPEARS if emblem is Emblem.FOOT and spears else emblem
