"""Hands each unit the effects that other units' rules have on it.

A unit carries these, so that the rules can ask about it without looking over the whole battle.
"""

from typing import Any

from rules.core.game.battle import BaseBattle, BaseUnit
from rules.core.special_rules.effects import Effect, Whom
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import HAIR


def spread(battle: BaseBattle[Any]) -> None:
    """Bring every unit's `auras` up to date. The referee does so whenever the table changes."""
    units = battle.units.values()
    sources = [(u, rule) for u in units for rule in u.rules if rule.auras and u.on_table]
    for unit in units:
        if sources or unit.auras:
            unit.auras = _reaching(battle, sources, unit) if unit.on_table else ()


def _reaching(
    battle: BaseBattle[Any], sources: list[tuple[BaseUnit, Rule]], unit: BaseUnit
) -> tuple[Rule, ...]:
    """Two auras of one name count once, as those of two banners do."""
    found: dict[str, dict[Effect, None]] = {}
    for source, rule in sources:
        for effect in rule.auras:
            if _reaches(battle, source, effect, unit):
                own = effect.model_copy(update={"affects": Whom.UNIT, "range": None})
                found.setdefault(rule.name, {})[own] = None
    return tuple(Rule(name=name, effects=tuple(effects)) for name, effects in found.items())


def _reaches(battle: BaseBattle[Any], source: BaseUnit, effect: Effect, unit: BaseUnit) -> bool:
    if (source.side is unit.side) == (effect.affects in (Whom.ENEMIES, Whom.CONTACT)):
        return False
    match effect.affects:
        case Whom.JOINED:
            return battle.is_with(source, unit)
        case Whom.CONTACT:
            return battle.in_contact(source, unit)
    return effect.range is None or battle.gap(source, unit) <= effect.range + HAIR
