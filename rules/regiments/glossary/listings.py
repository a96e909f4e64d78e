"""An entry for each troop type, property, weapon, map, faction, unit and spell in the data."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files

from rules.core import datafiles
from rules.core.armies import Choice, Pack
from rules.core.geometry import Point
from rules.core.glossary import FACTION, LONGEST_TEXT, MOST_RELATED, UNIT, Draft, Entry, fill, slug
from rules.core.terrain import Table
from rules.core.words import count, inches, listing, number
from rules.regiments import deployment, describe, factions, muster, packs, shooting
from rules.regiments.catalogue import Catalogue
from rules.regiments.effects import STAT_LINE
from rules.regiments.factions import Faction
from rules.regiments.glossary.facts import bullets
from rules.regiments.profiles import Ability, Lore, Property, TroopType, Weapon
from rules.regiments.unit import Unit

RULESET = "regiments"


class _Notes(datafiles.Data):
    note: dict[str, Draft]


@dataclass(frozen=True)
class _Listing:
    """What the data says of one thing. An empty paragraph is left out."""

    name: str
    kind: str
    chapter: str
    paragraphs: tuple[str, ...]
    related: tuple[str, ...]
    """By name or by key."""
    rules: tuple[str, ...] = ()
    footer: str = ""


def listings(data: Catalogue, facts: Mapping[str, object]) -> Iterator[Entry]:
    notes = datafiles.load(_Notes, files(__package__) / "notes.toml").note
    for thing in _everything(data):
        note = notes.get(thing.name, Draft())
        paragraphs = (*thing.paragraphs, fill(note.text, facts), thing.footer)
        related = dict.fromkeys((*note.related, *map(slug, thing.related)))
        yield Entry(
            ruleset=RULESET,
            key=slug(thing.name),
            title=thing.name,
            kind=thing.kind,
            chapter=thing.chapter,
            text="\n\n".join(filter(None, paragraphs)),
            rules=thing.rules + note.rules,
            related=tuple(related)[:MOST_RELATED],
            synonyms=note.synonyms,
            questions=note.questions,
        )


def pack_listings(pack: Pack) -> Iterator[Entry]:
    data, own = packs.catalogue_with(pack), packs.contents(pack)
    units = list(own.entries)
    things = [
        *_chapter(data, own),
        *(_property(each, _owners(each.name, units)) for each in own.properties),
        *(_weapon(each, _owners(each.name, units)) for each in own.weapons),
    ]
    # A name may be in any script, and another pack may have it too, so its key is a digest.
    keys = {
        each.name: "pack-" + hashlib.sha256(f"{pack.name}/{each.name}".encode()).hexdigest()[:16]
        for each in things
    }
    for thing in things:
        text = "\n\n".join(filter(None, (*thing.paragraphs, thing.footer)))
        related = dict.fromkeys(keys.get(name) or slug(name) for name in thing.related)
        yield Entry(
            ruleset=RULESET,
            key=keys[thing.name],
            title=thing.name,
            kind=thing.kind,
            chapter=pack.name,
            text=text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…",
            related=tuple(related)[:MOST_RELATED],
            from_pack=True,
        )


def _everything(data: Catalogue) -> Iterator[_Listing]:
    units = [entry for faction in data.factions.values() for entry in faction.entries]
    for kind in data.types.values():
        yield _troop_type(kind, [unit.name for unit in units if unit.type == kind.name])
    yield from (_property(each, _owners(each.name, units)) for each in data.properties.values())
    for weapon in data.weapons.values():
        yield _weapon(weapon, _owners(weapon.name, units))
    yield from map(_map, data.maps)
    for faction in data.factions.values():
        yield from _chapter(data, faction)


def _chapter(data: Catalogue, faction: Faction) -> Iterator[_Listing]:
    yield _faction(faction)
    yield from (_unit(data, faction, entry) for entry in faction.entries)
    yield from (_ability(data.abilities[each.name], faction) for each in faction.abilities)


def _property(each: Property, owners: str) -> _Listing:
    text = _sentence(describe.effects(each))
    return _Listing(each.name, "property", "Properties", (text,), ("properties",), ("G42",), owners)


def _troop_type(kind: TroopType, units: list[str]) -> _Listing:
    bases = (f"{base[0]} × {base[1]} mm" for base in (kind.base_mm, kind.long_base_mm) if base)
    lines = [
        f"Move {kind.move}",
        "Always a single model" if kind.single else f"{describe.span(kind.widths)} models wide",
        f"Base (width × depth): {listing(bases, 'or')}",
    ]
    wedge = (
        f"At {kind.wedge_width} wide it is a wedge: both outer files fight to the front with "
        "their full Attacks."
    )
    paragraphs = bullets(lines), wedge if kind.wedge_width else ""
    related, footer = ("troop-types", *units), _named("Units", units)
    return _Listing(kind.name, "unit type", "Troop types", paragraphs, related, ("G3",), footer)


def _weapon(weapon: Weapon, owners: str) -> _Listing:
    if weapon.hits:
        how, rule, more = "blast-weapons", "G31", "A blast weapon: it has no long range."
    elif weapon.range >= shooting.SHORTEST_LONG_RANGE_WEAPON:
        how, rule, more = "shooting", "G30", f"Long range is beyond {inches(weapon.range / 2)}."
    else:
        how, rule, more = "shooting", "G30", "It has no long range."
    text = f"{_sentence(describe.weapon(weapon))} {more}"
    related = how, "ranged-weapons", "saves"
    return _Listing(weapon.name, "weapon", "Ranged weapons", (text,), related, (rule,), owners)


def _map(table: Table) -> _Listing:
    size = deployment.size_of(table)
    armies = "up to" if size is deployment.SMALL_TABLE else "more than"
    pieces = Counter(piece.kind for piece in table.terrain)
    lines = [
        f"{number(table.width)} by {number(table.depth)} inches, for armies of {armies} "
        f"{deployment.MOST_POINTS_ON_SMALL_TABLE} points",
        f"Deployment zones {inches(size.strip)} deep, or {inches(size.ambush_strip)} for ambushers",
        f"Terrain: {listing(f'{kind} ({many})' for kind, many in pieces.items()) or 'none'}",
        f"Objective markers: {'; '.join(map(str, table.objectives)) or 'none'}",
    ]
    return _Listing(
        table.name, "map", "Maps", (bullets(lines),), ("table", "terrain", "objectives")
    )


def _faction(faction: Faction) -> _Listing:
    sections = [
        f"{section.name}: {listing(e.name for e in faction.entries if e.section == section.name)}."
        + "\n"
        + bullets(
            f"{size} points: {describe.span(limits)}" for size, limits in section.limits.items()
        )
        for section in faction.sections
    ]
    paragraphs = faction.about, "Its sections, and how many units an army takes from each:"
    related = "armies", *(entry.name for entry in faction.entries if entry.is_commander)
    return _Listing(faction.name, FACTION, faction.name, (*paragraphs, *sections), related)


def _unit(data: Catalogue, faction: Faction, entry: factions.Entry) -> _Listing:
    stats = ", ".join(f"{stat.label} {getattr(entry.stats, stat)}" for stat in STAT_LINE)
    lines = [
        f"{faction.name}, {entry.section}",
        _formation(data, faction, entry),
        describe.price(entry),
        f"Before equipment: {stats}",
    ]
    has = [f"{name}: {describe.gear(data, name)}" for name in entry.properties]
    has += [f"{name}. {describe.ability(data.abilities[name])}" for name in entry.abilities]
    spells = [
        f"One {lore}: {listing(names, 'or')}"
        for lore in (Lore.MINOR, Lore.MAJOR)
        if (names := [name for name in entry.spells if data.abilities[name].kind is lore])
    ]
    retinues = [
        name + " (as a mount)" * muster.troop_type(muster.find_entry(faction, name)).single
        for name in entry.retinues
    ]
    paragraphs = (
        entry.about,
        bullets(lines),
        _headed("Has", has),
        _headed("Options", [describe.option(option, entry) for option in entry.options]),
        _headed("Picks", spells),
        f"Joins {listing(retinues, 'or')}." if retinues else "",
    )
    related = faction.name, *entry.abilities, *entry.spells, *entry.properties
    return _Listing(entry.name, UNIT, faction.name, paragraphs, related)


def _formation(data: Catalogue, faction: Faction, entry: factions.Entry) -> str:
    if not entry.type:
        return "Moves with its retinue"
    unit = Unit.muster("R1", muster.sheet(data, faction, Choice(entry=entry.name)), Point(0, 0), 0)
    kind = unit.sheet.type
    width = "a single model" if kind.single else f"{describe.span(kind.widths)} wide"
    return f"{kind.name}, {width}, Move {unit.move} as equipped"


def _ability(ability: Ability, faction: Faction) -> _Listing:
    users = [e.name for e in faction.entries if ability.name in (*e.abilities, *e.spells)]
    lines = [
        f"{ability.kind.capitalize()}, {count(ability.uses, 'use')} a battle",
        *["Not for use by an engaged unit, or on one"] * (not ability.combat),
        _named("Known to", users).rstrip("."),
    ]
    paragraphs = describe.ability(ability), bullets(filter(None, lines))
    kind = "ability" if ability.kind is Lore.ABILITY else "spell"
    related = "abilities", *filter(None, [ability.grants, ability.heals and "healing"]), *users
    return _Listing(ability.name, kind, faction.name, paragraphs, related)


def _owners(gear: str, units: list[factions.Entry]) -> str:
    have = [unit.name for unit in units if gear in unit.properties]
    may = [unit.name for unit in units if any(option.name == gear for option in unit.options)]
    return f"{_named('Standard for', have)} {_named('An option for', may)}".strip()


def _named(label: str, names: Iterable[str]) -> str:
    return f"{label}: {text}." if (text := listing(names)) else ""


def _headed(heading: str, lines: list[str]) -> str:
    return f"{heading}:\n{bullets(lines)}" if lines else ""


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
