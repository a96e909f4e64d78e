"""Checks what a Brigades pack says beyond what every game's packs say."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, TypeVar

from rules.brigades.armies import sheets
from rules.brigades.armies.factions import EQUIPMENT, SKIRMISHERS, Entry, Faction
from rules.brigades.profiles import Kind, Sheet, Trait
from rules.brigades.special import traits
from rules.brigades.special.spells import Spell
from rules.brigades.vocabulary import VOCABULARY, BuiltIn
from rules.core.armies import outfitting
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Recruit
from rules.core.armies.importers.pack_files import Gathered
from rules.core.armies.pack_parts import EquipmentKind
from rules.core.refusals import Illegal
from rules.core.text import spelling

AnySpell = TypeVar("AnySpell", bound=Spell)


def checked(faction: Faction, found: Gathered) -> Faction:
    """Give the faction with its spells rightly spelt, and add its faults to `found`."""

    def with_spells(owner: Any) -> Any:
        spelt = []
        for name in owner.spells:
            with found.faults.at(found.places.get(owner.name, owner.name)):
                spelt.append(spelling.require(name, faction.spellbook, "spell"))
        return owner.model_copy(update={"spells": tuple(spelt)}) if owner.spells else owner

    names = [*by_name(faction.entries), *by_name(faction.rules), *by_name(faction.equipment)]
    spells = []
    for spell in faction.spells:
        with found.faults.at(spell.name):
            spells.append(with_targets_spelt(spell, names))
    parts = {"equipment": tuple(map(with_spells, faction.equipment)), "spells": tuple(spells)}
    faction = faction.model_copy(update={key: value for key, value in parts.items() if value})
    entries = []
    offered = outfitting.with_equipment_on_offer(faction).entries
    for written, equipped in zip(faction.entries, offered, strict=True):
        entry, place = with_spells(written), found.places.get(written.name, written.name)
        found.faults.add(place, *_faults(faction, written), *_option_faults(faction, equipped))
        if not faction.usual_options:
            entry = entry.model_copy(update={"usual_options": False})
        with found.faults.at(place):
            if BuiltIn.NO_ITEMS in _bare_sheet(faction, entry).built_ins:
                entry = entry.model_copy(update={"no_items": True})
        entries.append(entry)
    return faction.model_copy(update={"entries": tuple(entries)})


def with_targets_spelt(spell: AnySpell, names: Collection[str]) -> AnySpell:
    known = [*VOCABULARY.types, *traits.RULES, *names]

    def spelt(words: Iterable[str]) -> tuple[str, ...]:
        return tuple(str(spelling.require(w, known, "troop type, entry or rule")) for w in words)

    keys = ("only", "unless", "easier_for")
    return spell.model_copy(update={k: spelt(words) for k in keys if (words := getattr(spell, k))})


def _bare_sheet(faction: Faction, entry: Entry) -> Sheet:
    equipment = outfitting.equipment_of(faction, entry, ())
    rules = outfitting.rules_of(faction, entry, (), traits.RULES)
    known = tuple(name for name in entry.spells if name in faction.spellbook)
    entry = entry.model_copy(update={"spells": known})
    recruit = Recruit(faction.name, entry, 1, None, equipment=equipment, rules=rules)
    return sheets.sheet_of(faction, recruit)


def _faults(faction: Faction, entry: Entry) -> Iterator[Illegal]:
    # A builder's file may leave the spells to the book, and its import says so.
    if entry.type is Kind.WIZARD and not entry.spells and faction.usual_options:
        yield Illegal("A wizard needs spells.", "C47")
    if entry.spells and not entry.type.is_character:
        yield Illegal("Only a character has spells.", "C47")
    if entry.weapon and entry.type is not Kind.ARTILLERY:
        yield Illegal(f"Only artillery has a {entry.weapon}.", "C46")


def _option_faults(faction: Faction, entry: Entry) -> Iterator[Illegal]:
    stock = by_name(faction.equipment)
    for name in (*by_name(entry.options), *entry.rules):
        if own := stock.get(name):
            if own.stand and entry.type is not Kind.INFANTRY:
                yield Illegal(f"{name} adds a stand, so it is only for infantry.", "C55")
            if (own.spells or own.kind is EquipmentKind.MOUNT) and not entry.type.is_character:
                yield Illegal(f"{name} is a mount or has spells, so it is only for a character.")
        elif name in entry.rules:
            continue
        elif spelling.match(name, EQUIPMENT) not in (SKIRMISHERS, None):
            yield Illegal(f"Leave {name} out: the rules say who may buy it.", "C51")
        elif entry.type is not Kind.INFANTRY or Trait.FANATIC in (*entry.traits, *entry.rules):
            yield Illegal("Skirmishers are for infantry that is not fanatic.", "C55")
