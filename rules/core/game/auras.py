"""Hands each unit the effects that other units' rules have on it.

A unit carries these, so that the rules can ask about it without looking over the whole battle.
"""

from typing import Any

from rules.core.game.battle import AnyUnit, BaseBattle, BaseUnit
from rules.core.special_rules.effects import Effect, Whom
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import HAIR

_HOSTILE = (Whom.ENEMIES, Whom.CONTACT)


def spread(battle: BaseBattle[Any]) -> None:
    """Bring every unit's `auras` up to date. The referee does so whenever the table changes."""
    units = battle.units.values()
    sources = [(u, rule) for u in units for rule in u.rules if rule.auras and u.on_table]
    for unit in units:
        if sources or unit.auras:
            unit.auras = _reaching(battle, sources, unit) if unit.on_table else ()


def as_if_in_contact(unit: AnyUnit, enemy: BaseUnit) -> AnyUnit:
    """Copy a unit with the auras that an enemy would put on it, for the odds of a charge."""
    known, unit = {rule.name for rule in unit.auras}, unit.copy()
    for rule in enemy.rules:
        hostile = [_as_its_own(each) for each in rule.auras if each.affects in _HOSTILE]
        if hostile and rule.name not in known:
            unit.auras += (Rule(name=rule.name, effects=tuple(hostile)),)
    return unit


def _as_its_own(effect: Effect) -> Effect:
    return effect.model_copy(update={"affects": Whom.UNIT, "range": None})


def _reaching(
    battle: BaseBattle[Any], sources: list[tuple[BaseUnit, Rule]], unit: BaseUnit
) -> tuple[Rule, ...]:
    """Two auras of one name count once, as those of two banners do."""
    found: dict[str, dict[Effect, None]] = {}
    for source, rule in sources:
        for effect in rule.auras:
            if _reaches(battle, source, effect, unit):
                found.setdefault(rule.name, {})[_as_its_own(effect)] = None
    return tuple(Rule(name=name, effects=tuple(effects)) for name, effects in found.items())


def _reaches(battle: BaseBattle[Any], source: BaseUnit, effect: Effect, unit: BaseUnit) -> bool:
    if (source.side is unit.side) == (effect.affects in _HOSTILE):
        return False
    match effect.affects:
        case Whom.JOINED:
            return battle.is_with(source, unit)
        case Whom.CONTACT:
            return battle.in_contact(source, unit)
    return effect.range is None or battle.gap(source, unit) <= effect.range + HAIR
