"""Works out what a faction's equipment is on offer to, and which rules a unit ends up with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import BaseEntry, Faction, Upgrade
from rules.core.armies.limits import Limited
from rules.core.armies.pack_parts import ANY, Equipment, EquipmentKind
from rules.core.special_rules import wording
from rules.core.special_rules.rule import Rule

AnyFaction = TypeVar("AnyFaction", bound=Faction[Any])


def with_equipment_on_offer(faction: AnyFaction) -> AnyFaction:
    """Add to each entry's options the equipment that it may buy, at its own price."""
    if not faction.equipment:
        return faction
    entries = (
        entry.model_copy(update={"options": tuple(_options(entry, faction.equipment))})
        for entry in faction.entries
    )
    return faction.model_copy(update={"entries": tuple(entries)})


def equipment_of(
    faction: Faction[Any], entry: BaseEntry, bought: Sequence[Upgrade]
) -> tuple[Equipment, ...]:
    """List the faction's equipment that a unit came with and kept, and then what it bought."""
    stock = by_name(faction.equipment)
    names = *_kept(faction, entry, bought), *(each.name for each in bought)
    return tuple(stock[name] for name in dict.fromkeys(names) if name in stock)


def rules_of(
    faction: Faction[Any], entry: BaseEntry, bought: Sequence[Upgrade], built_in: Mapping[str, Rule]
) -> tuple[Rule, ...]:
    """List a unit's rules, each once: its army's, its entry's and its equipment's."""
    known, stock = {**built_in, **by_name(faction.rules)}, by_name(faction.equipment)
    found = [known[name] for name in _kept(faction, entry, bought) if name not in stock]
    for each in equipment_of(faction, entry, bought):
        found += [*filter(None, [each.own_rule]), *(known[name] for name in each.rules)]
    return tuple(carried(rule) for rule in by_name(found).values())


def _kept(faction: Faction[Any], entry: BaseEntry, bought: Iterable[Upgrade]) -> list[str]:
    replaced = {each.replaces for each in bought}
    return [name for name in (*faction.army_rules, *entry.rules) if name not in replaced]


def carried(rule: Rule) -> Rule:
    """Every snapshot holds each unit's rules, so they keep only the text that a card shows."""
    text = "" if rule.is_refereed else wording.short_text(rule)
    if type(rule) is Rule and text == rule.text:
        return rule
    return Rule(**{key: getattr(rule, key) for key in Rule.model_fields} | {"text": text})


def _options(entry: BaseEntry, equipment: Sequence[Equipment]) -> Iterator[Upgrade]:
    listed, stock, names = by_name(entry.options), by_name(equipment), {ANY, *entry.goes_by}
    for option in entry.options:
        if option.name in stock:
            given = {key: getattr(option, key) for key in option.model_fields_set}
            option = _offer(stock[option.name], entry).model_copy(update=given)
        yield option
    for each in equipment:
        may_buy = names.intersection(each.bearers) and names.isdisjoint(each.not_for)
        if may_buy and each.name not in (*listed, *entry.rules):
            yield _offer(each, entry)


def _offer(equipment: Equipment, entry: BaseEntry) -> Upgrade:
    kind, costs = equipment.kind, equipment.costs
    has_a_slot = kind in (EquipmentKind.MOUNT, EquipmentKind.ITEM)
    limits = {key: getattr(equipment, key) for key in Limited.model_fields}
    limits["most"] = equipment.most or (1 if kind is EquipmentKind.ITEM else None)
    return Upgrade(
        **limits,
        cost=next((costs[name] for name in costs if name in entry.goes_by), equipment.cost),
        per=equipment.per,
        replaces=equipment.replaces if equipment.replaces in entry.standard else None,
        slot=equipment.slot or (kind.value if has_a_slot else None),
    )
