"""What players are told of units' special rules: on a card, and when a battle starts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.core.armies.armoury import Armoury
from rules.core.armies.catalogue import by_name
from rules.core.game.answers import Card
from rules.core.game.battle import BaseBattle, BaseUnit
from rules.core.sides import Side
from rules.core.special_rules import wording
from rules.core.text.words import listing

_MOST_NAMED = 20


def with_rules(card: Card, unit: BaseUnit, armoury: Armoury) -> Card:
    """Add a unit's rules to its card, but for any that the game's own lines already explain."""
    shown = "\n".join(line for _, lines in card.sections for line in lines).casefold()
    rules = by_name(unit.rules).values()
    refereed = [
        armoury.rule_line(rule)
        for rule in rules
        if rule.is_refereed and armoury.describe_rule(rule).casefold() not in shown
    ]
    others = [armoury.rule_line(rule) for rule in rules if not rule.is_refereed]
    own = by_name(rules)
    reaching = [
        armoury.rule_line(aura)
        for aura in unit.auras
        if aura.name not in own and f"{aura.name}:".casefold() not in shown
    ]
    sections = (
        ("Special rules", tuple(refereed)),
        ("From other units", tuple(reaching)),
        ("Spells and abilities", tuple(_spell_lines(unit, armoury))),
        ("Rules for you to apply", (*others, wording.ADJUST) if others else ()),
    )
    return replace(card, sections=(*card.sections, *(each for each in sections if each[1])))


def _spell_lines(unit: BaseUnit, armoury: Armoury) -> Iterator[str]:
    book = unit.pack_spells
    for spell in book.known:
        left = f" Uses left: {book.uses_left(spell)}." if spell.name in book.spent else ""
        yield armoury.rule_line(spell) + left


def at_the_start(battle: BaseBattle[Any]) -> Iterator[str]:
    """Name the rules that the referee will not apply, with the units that have them."""
    owners: dict[Side, dict[str, dict[str, None]]] = {}
    for unit in battle.units.values():
        for rule in (rule for rule in (*unit.rules, *unit.known_spells) if not rule.is_refereed):
            ids = owners.setdefault(unit.side, {}).setdefault(wording.marked_name(rule), {})
            ids[unit.id] = None
    for side, rules in owners.items():
        everyone = len(battle.army(side))
        named = [
            f"{name}: {'every unit' if len(ids) == everyone else listing(ids)}"
            for name, ids in rules.items()
        ]
        more = f"; and {rest} more" if (rest := len(named) - _MOST_NAMED) > 0 else ""
        yield f"{side.label}'s rules that I do not referee. {'; '.join(named[:_MOST_NAMED])}{more}."
    if owners:
        yield "/unit shows such rules, and /battle adjust applies them if both players agree."
