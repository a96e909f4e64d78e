"""Turns an army list into units, and finds what is wrong with it (G3, G6, G16)."""

from collections import Counter
from collections.abc import Iterator

from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import size_fault
from rules.core.armies.lists import ArmyList, Choice, section_faults
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from rules.core.text.words import listing
from rules.regiments.armies.catalogue import Catalogue, catalogue, pick
from rules.regiments.armies.factions import MOST_UNITS, Entry, Faction
from rules.regiments.armies.packs import catalogue_with
from rules.regiments.phases.deployment import zones
from rules.regiments.profiles import MAX_MODELS, Lore, Profile, Sheet, TroopType
from rules.regiments.unit import Unit


def units(army: ArmyList, side: Side) -> list[Unit]:
    """The army's units, waiting to deploy."""
    mustered = [
        Unit.muster(side.unit_id(number), sheet_in(army, choice), Point(0, 0), 0)
        for number, choice in enumerate(army.units, 1)
    ]
    for unit in mustered:
        unit.deployed = False
    return mustered


def find_faction(name: str, data: Catalogue) -> Faction:
    return pick(name, data.factions, "faction")


def find_entry(faction: Faction, name: str) -> Entry:
    return pick(name, by_name(faction.entries), f"{faction.name} entry")


def troop_type(entry: Entry) -> TroopType:
    if not entry.type:
        raise Illegal(f"{entry.name} needs a retinue: {listing(entry.retinues, 'or')}.", "G6")
    found = catalogue().types[entry.type]
    return found.on_long_base() if entry.long_base else found


def sheet_in(army: ArmyList, choice: Choice) -> Sheet:
    return sheet(*_sources(army), choice)


def cost(army: ArmyList, choice: Choice) -> int:
    found = if_legal(sheet_in, army, choice)
    return found.cost if found else 0


def sheet(data: Catalogue, faction: Faction, choice: Choice) -> Sheet:
    entry = find_entry(faction, choice.entry)
    commander = profile(data, entry, choice) if entry.is_commander else None
    if commander and not choice.retinue:
        return Sheet(type=troop_type(entry), width=1, models=0, commander=commander)
    if commander and choice.retinue:
        choice = choice.retinue
        entry = find_entry(faction, choice.entry)
    kind = troop_type(entry)
    return Sheet(
        type=kind,
        width=_within_reason(kind.widths[0] if choice.width is None else choice.width),
        models=_models(entry, choice),
        troops=profile(data, entry, choice),
        commander=commander,
    )


def profile(data: Catalogue, entry: Entry, choice: Choice) -> Profile:
    models = _models(entry, choice)
    offered = by_name(entry.options)
    upgrades = [pick(name, offered, f"option for {entry.name}") for name in choice.options]
    replaced = {upgrade.replaces for upgrade in upgrades}
    gear = [name for name in entry.properties if name not in replaced]
    gear += [upgrade.name for upgrade in upgrades]
    cost = entry.cost * models
    cost += sum(upgrade.cost * (models if upgrade.per == "model" else 1) for upgrade in upgrades)
    abilities = (*entry.abilities, *choice.spells)
    return data.profile(entry.name, entry.stats, gear, abilities, cost)


def faults(army: ArmyList, table: Table | None = None) -> list[Illegal]:
    try:
        _sources(army)
    except Illegal as fault:
        return [fault]
    if army.points not in MOST_UNITS:
        sizes = listing(map(str, MOST_UNITS), "or")
        return [Illegal(f"An army is {sizes} points, not {army.points}.", "G16")]

    found = [fault for choice in army.units for fault in unit_faults(army, choice)]
    found += army_faults(army)
    if table and not found:
        try:
            zones.require_table(table, army.points)
            for side in Side:
                zones.lay_out(table, units(army, side), [])
        except Illegal as fault:
            found.append(fault)
    return found


def unit_faults(army: ArmyList, choice: Choice) -> list[Illegal]:
    found = []
    try:
        for each in _unit_faults(*_sources(army), choice):
            found.append(each)
    except Illegal as fault:
        found.append(fault)
    return found


def army_faults(army: ArmyList) -> Iterator[Illegal]:
    _, faction = _sources(army)
    entries = [e for choice in army.units if (e := if_legal(find_entry, faction, choice.entry))]
    if (total := sum(cost(army, choice) for choice in army.units)) > army.points:
        yield Illegal(f"The army costs {total} points; the limit is {army.points}.", "G16")
    if len(army.units) > (most := MOST_UNITS[army.points]):
        yield Illegal(f"The army has {len(army.units)} units; the most is {most}.", "G16")
    if not any(entry.is_commander for entry in entries):
        yield Illegal("The army has no commander.", "G6")
    for fault in section_faults(faction.sections, (e.section for e in entries), army.points):
        yield Illegal(fault, "G16")


def _sources(army: ArmyList) -> tuple[Catalogue, Faction]:
    data = catalogue_with(army.pack)
    return data, find_faction(army.faction, data)


def _models(entry: Entry, choice: Choice) -> int:
    return _within_reason(entry.models[0] if choice.models is None else choice.models)


def _within_reason(models: int) -> int:
    if not 1 <= models <= MAX_MODELS:
        raise Illegal(f"A count of models is from 1 to {MAX_MODELS}, not {models}.", "G16")
    return models


def _unit_faults(data: Catalogue, faction: Faction, choice: Choice) -> Iterator[Illegal]:
    entry = find_entry(faction, choice.entry)
    yield from _choice_faults(data, entry, choice)
    if choice.retinue:
        retinue = find_entry(faction, choice.retinue.entry)
        yield from _choice_faults(data, retinue, choice.retinue)
        if retinue.name not in entry.retinues or choice.retinue.retinue:
            allowed = listing(entry.retinues, "or") or "no retinue"
            yield Illegal(f"{entry.name} takes {allowed}, not {retinue.name}.", "G6")
    sheet(data, faction, choice)


def _choice_faults(data: Catalogue, entry: Entry, choice: Choice) -> Iterator[Illegal]:
    if choice.models is not None and (fault := size_fault(entry.name, entry.models, choice.models)):
        yield Illegal(fault, "G16")
    if entry.type and choice.width is not None:
        narrowest, widest = troop_type(entry).widths
        if not narrowest <= choice.width <= widest:
            yield Illegal(
                f"{entry.name} is {narrowest} to {widest} wide, not {choice.width}.", "G3"
            )

    offered = by_name(entry.options)
    upgrades = [pick(name, offered, f"option for {entry.name}") for name in choice.options]
    for slot, times in Counter(each.replaces or each.name for each in upgrades).items():
        if times > 1:
            yield Illegal(f"{entry.name} has {times} options for its {slot}; take one.", "G16")

    lore = {name: data.abilities[name] for name in entry.spells}
    kinds = [pick(name, lore, f"spell for {entry.name}").kind for name in choice.spells]
    if entry.spells and sorted(kinds) != sorted([Lore.MINOR, Lore.MAJOR]):
        yield Illegal(f"{entry.name} picks one minor and one major spell.", "G16")
