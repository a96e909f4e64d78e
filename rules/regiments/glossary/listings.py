"""An article for each troop type, property, weapon, map, faction, unit and spell in the data."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.resources import files

from rules.core.armies.factions import Recruit, span
from rules.core.glossary.articles import FACTION, UNIT, Article, Draft
from rules.core.glossary.listings import Listing, articles, bullets, headed, of_map, pack_articles
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from rules.core.text import data_files
from rules.core.text.words import count, inches, listing
from rules.regiments.armies import factions, muster
from rules.regiments.armies.catalogue import Catalogue, catalogue
from rules.regiments.armies.factions import Faction
from rules.regiments.mechanics import describe, shooting
from rules.regiments.phases.deployment import zones
from rules.regiments.profiles import Ability, Lore, TroopType, Weapon
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import STAT_LINE

RULESET = "regiments"


class _Notes(data_files.Data):
    note: dict[str, Draft]


def listings(
    data: Catalogue, written: Collection[str], facts: Mapping[str, object]
) -> Iterator[Article]:
    notes = data_files.load(_Notes, files(__package__) / "notes.toml").note
    return articles(RULESET, _everything(data), written, notes, facts)


def of_pack(own: Faction, rules: Iterable[Listing]) -> Iterator[Article]:
    data = catalogue().for_faction(own)
    units = list(own.entries)
    things = [
        *_chapter(data, own),
        *(_weapon(each, _owners(each.name, units)) for each in own.weapons),
        *rules,
    ]
    return pack_articles(RULESET, own.name, things)


def _everything(data: Catalogue) -> Iterator[Listing]:
    units = [entry for faction in data.factions.values() for entry in faction.entries]
    for kind in data.types.values():
        yield _troop_type(kind, [unit.name for unit in units if unit.type == kind.name])
    yield from (_property(each, _owners(each.name, units)) for each in data.properties.values())
    for weapon in data.weapons.values():
        yield _weapon(weapon, _owners(weapon.name, units))
    yield from map(_map, data.maps)
    for faction in data.factions.values():
        yield from _chapter(data, faction)


def _chapter(data: Catalogue, faction: Faction) -> Iterator[Listing]:
    yield _faction(faction)
    yield from (_unit(data, faction, entry) for entry in faction.entries)
    yield from (_ability(data.abilities[each.name], faction) for each in faction.abilities)


def _property(each: Rule, owners: str) -> Listing:
    text = _sentence(describe.effects(each))
    return Listing(each.name, "property", "Properties", (text,), ("properties",), ("G42",), owners)


def _troop_type(kind: TroopType, units: list[str]) -> Listing:
    bases = (f"{base[0]} × {base[1]} mm" for base in (kind.base_mm, kind.long_base_mm) if base)
    lines = [
        f"Move {kind.move}",
        "Always a single model" if kind.single else f"{span(kind.widths)} models wide",
        f"Base (width × depth): {listing(bases, 'or')}",
    ]
    wedge = (
        f"At {kind.wedge_width} wide it is a wedge: both outer files fight to the front with "
        "their full Attacks."
    )
    paragraphs = bullets(lines), wedge if kind.wedge_width else ""
    related, footer = ("troop-types", *units), _named("Units", units)
    return Listing(kind.name, "unit type", "Troop types", paragraphs, related, ("G3",), footer)


def _weapon(weapon: Weapon, owners: str) -> Listing:
    if weapon.hits:
        how, rule, more = "blast-weapons", "G31", "A blast weapon: it has no long range."
    elif weapon.range >= shooting.SHORTEST_LONG_RANGE_WEAPON:
        how, rule, more = "shooting", "G30", f"Long range is beyond {inches(weapon.range / 2)}."
    else:
        how, rule, more = "shooting", "G30", "It has no long range."
    text = f"{_sentence(describe.weapon(weapon))} {more}"
    related = how, "ranged-weapons", "saves"
    return Listing(weapon.name, "weapon", "Ranged weapons", (text,), related, (rule,), owners)


def _map(table: Table) -> Listing:
    size = zones.size_of(table)
    armies = "up to" if size is zones.SMALL_TABLE else "more than"
    return of_map(
        table,
        f"For armies of {armies} {zones.MOST_POINTS_ON_SMALL_TABLE} points",
        f"Deployment zones {inches(size.strip)} deep, or {inches(size.ambush_strip)} for ambushers",
    )


def _faction(faction: Faction) -> Listing:
    sections = [
        f"{section.name}: {listing(e.name for e in faction.entries if e.section == section.name)}."
        + "\n"
        + bullets(f"{size} points: {span(limits)}" for size, limits in section.limits.items())
        for section in faction.sections
    ]
    paragraphs = faction.about, "Its sections, and how many units an army takes from each:"
    related = "armies", *(entry.name for entry in faction.entries if entry.is_commander)
    return Listing(faction.name, FACTION, faction.name, (*paragraphs, *sections), related)


def _unit(data: Catalogue, faction: Faction, entry: factions.Entry) -> Listing:
    stats = ", ".join(f"{stat.label} {getattr(entry.stats, stat)}" for stat in STAT_LINE)
    lines = [
        f"{faction.name}, {entry.section}",
        _formation(data, faction, entry),
        describe.price(entry),
        f"Before equipment: {stats}",
        *entry.limits_in_words(),
    ]
    has = [f"{name}: {describe.gear(data, name)}" for name in entry.properties]
    has += [f"{name}. {describe.ability(data.abilities[name])}" for name in entry.abilities]
    has += [*faction.army_rules, *entry.rules]
    spells = [
        f"One {lore}: {listing(names, 'or')}"
        for lore in factions.SPELL_LORES
        if (names := [name for name in entry.spells if data.abilities[name].kind is lore])
    ]
    if entry.most_spells and entry.spells:
        spells = [f"Up to {entry.most_spells} of {listing(entry.spells)}"]
    mounts = [each.name for each in faction.entries if each.type and data.types[each.type].single]
    retinues = [f"{name} (as a mount)" if name in mounts else name for name in entry.retinues]
    paragraphs = (
        entry.about,
        bullets(lines),
        headed("Has", has),
        headed("Options", [describe.option(option, entry) for option in entry.options]),
        headed("Picks", spells),
        f"Joins {listing(retinues, 'or')}." if retinues else "",
    )
    related = faction.name, *entry.abilities, *entry.spells, *entry.standard
    return Listing(entry.name, UNIT, faction.name, paragraphs, related)


def _formation(data: Catalogue, faction: Faction, entry: factions.Entry) -> str:
    if not entry.type:
        return "Moves with its retinue"
    smallest = Recruit(faction.name, entry, entry.models[0], width=None)
    unit = Unit.muster("R1", muster.sheet(data, smallest), Point(0, 0), 0)
    kind = unit.sheet.type
    width = "a single model" if kind.single else f"{span(kind.widths)} wide"
    return f"{kind.name}, {width}, Move {unit.move} as equipped"


def _ability(ability: Ability, faction: Faction) -> Listing:
    users = [e.name for e in faction.entries if ability.name in (*e.abilities, *e.spells)]
    lines = [
        f"{ability.kind.capitalize()}, {count(ability.uses, 'use')} a battle",
        "" if ability.combat else "Not for use by an engaged unit, or on one",
        _named("Known to", users).rstrip("."),
    ]
    paragraphs = describe.ability(ability), bullets(lines)
    kind = "ability" if ability.kind is Lore.ABILITY else "spell"
    related = "abilities", *filter(None, [ability.grants, ability.heals and "healing"]), *users
    return Listing(ability.name, kind, faction.name, paragraphs, related)


def _owners(gear: str, units: list[factions.Entry]) -> str:
    have = [unit.name for unit in units if gear in unit.properties]
    may = [unit.name for unit in units if any(option.name == gear for option in unit.options)]
    return f"{_named('Standard for', have)} {_named('An option for', may)}".strip()


def _named(label: str, names: Iterable[str]) -> str:
    return f"{label}: {text}." if (text := listing(names)) else ""


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
