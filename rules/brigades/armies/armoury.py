"""Brigades' answers to the questions about armies."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from rules.brigades import ground
from rules.brigades.armies import factions, pack_checks, sheets
from rules.brigades.armies.catalogues import CatalogueConversion
from rules.brigades.armies.factions import WIZARDRY, Entry, Equipment, Faction
from rules.brigades.armies.selector import army_file, text_list
from rules.brigades.armies.selector.conversion import Conversion
from rules.brigades.mechanics.table.footprints import centred
from rules.brigades.profiles import Sheet
from rules.brigades.special import traits
from rules.brigades.special.spells import Spell
from rules.brigades.unit import Unit
from rules.brigades.views import board
from rules.brigades.vocabulary import VOCABULARY
from rules.core.armies.armoury import Armoury, ParadeUnit
from rules.core.armies.factions import Recruit, Upgrade
from rules.core.armies.force_chart import Quota
from rules.core.armies.importers.imported import File, FileKind, Imported
from rules.core.armies.importers.listings import Listing
from rules.core.armies.importers.pack_files import Gathered, Lengths
from rules.core.armies.lists import ArmyList, Choice
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Point
from rules.core.table.scene import Piece
from rules.core.table.terrain import Table
from rules.core.text.words import count, listing, signed

_FOR_TROOPS = {"hits": "Hits", "stands": "Stands (or Size)"}


class BrigadesArmoury(Armoury[Entry, Faction]):
    ruleset, package, model = "brigades", "rules.brigades", Faction
    sizes, agreed_sizes = (1000, 2000), range(500, 3001)
    rule = "C51"
    example = "2x Guild Halberds"
    most_units, most_models = factions.MOST_UNITS, 1
    vocabulary = VOCABULARY
    lengths = Lengths.CENTIMETRES
    limits_per = factions.LIMITS_PER
    chart = MappingProxyType({"General": Quota(fewest=1, most=1)})
    equipment = factions.EQUIPMENT
    columns = MappingProxyType(
        {
            "type": ("kind", "unit type", "troop type"),
            "attacks": ("attack", "att"),
            "armour": ("save", "arm"),
            "stands": ("size", "unit size"),
            "command": ("cmd",),
        }
    )

    @classmethod
    def built_in_rules(cls) -> Mapping[str, Rule]:
        return traits.RULES

    def sheet(self, recruit: Recruit[Entry]) -> Sheet:
        return sheets.sheet_of(self.faction(recruit.faction), recruit)

    def options(self, entry: Entry) -> Sequence[Upgrade]:
        return entry.upgrades

    def muster(self, army: ArmyList, side: Side) -> list[Unit]:
        listed = map(self.sheet, self.recruits(army))
        troops_first = sorted(listed, key=lambda sheet: sheet.profile.type.is_character)
        return [Unit.muster(side.unit_id(n), sheet) for n, sheet in enumerate(troops_first, 1)]

    def table_faults(self, army: ArmyList, table: Table) -> list[Illegal]:
        """A legal army has room on any map that has only this game's terrain."""
        ground.require_known(table)
        return []

    def stats(self, recruit: Recruit[Entry]) -> Mapping[str, int | str]:
        sheet = self.sheet(recruit)
        profile = sheet.profile
        if profile.command:
            return {"Cmd": profile.command, "Att": signed(profile.attacks + sheet.bonus_attacks)}
        return {
            "Att": f"{profile.attacks}/{profile.shots}" if profile.shots else profile.attacks,
            "Rng": profile.shooting_range if profile.shots else "–",
            "Hits": profile.hits,
            "Arm": f"{profile.armour}+" if profile.armour else "–",
            "Stands": sheet.stands,
        }

    def piece(self, recruit: Recruit[Entry], unit_id: str) -> Piece:
        unit = Unit.muster(unit_id, self.sheet(recruit))
        unit.footprint = centred(Point(0, 0), 0, unit.size, len(unit.roles), unit.usual_shape)
        return board.piece(unit)

    def parade(self, army: ArmyList) -> list[ParadeUnit]:
        """Characters come last, as they are numbered in a battle."""

        def is_character(choice: Choice) -> bool:
            entry = if_legal(self.entry, army.faction, choice.entry)
            return bool(entry and entry.type.is_character)

        units = tuple(sorted(army.units, key=is_character))
        return super().parade(army.model_copy(update={"units": units}))

    def notes(self, entry: Entry) -> Iterator[str]:
        if entry.buys_wizardry:
            yield f"With {WIZARDRY.name}: {listing(spell.capitalize() for spell in entry.spells)}"

    def describe_rule(self, rule: Rule) -> str:
        if isinstance(rule, Spell):
            return "" if rule.is_text_alone else rule.in_words.removesuffix(".")
        own = _in_words(rule) if isinstance(rule, Equipment) else ()
        return "; ".join(filter(None, (*own, super().describe_rule(rule))))

    def carried(self, recruit: Recruit[Entry]) -> Sequence[Rule]:
        return *recruit.rules, *self.sheet(recruit).spells

    def list_faults(self, army: ArmyList, recruits: Sequence[Recruit[Entry]]) -> Iterator[Illegal]:
        if recruits and all(each.entry.type.is_character for each in recruits):
            yield Illegal("The army has only characters. Give it a unit to command.", self.rule)

    def with_rules_checked(self, faction: Any, found: Gathered) -> Any:
        return pack_checks.checked(super().with_rules_checked(faction, found), found)

    def entry_warnings(self, entry: Entry) -> Iterator[str]:
        """A character leaves these out. For troops, the default is a guess, so it is named."""
        for field, name in _FOR_TROOPS.items():
            if not entry.type.is_character and field not in entry.model_fields_set:
                yield f"It has no number for {name}, so I used {getattr(entry, field)}."

    def read_listing(self, listed: Listing) -> Imported:
        return CatalogueConversion(self, listed).imported()

    def read_other_form(self, file: File) -> Imported | None:
        if file.kind not in (FileKind.JSON, FileKind.TEXT):
            return None
        if not army_file.looks_like_one(file.text):
            return text_list.read(self, file.text) if file.kind is FileKind.TEXT else None
        conversion = Conversion(army_file.read(file.text))
        pack = self.pack_of(conversion.document())
        return Imported(self.ruleset, pack, notes=tuple(dict.fromkeys(conversion.notes)))


def _in_words(equipment: Equipment) -> Iterator[str]:
    if stand := equipment.stand:
        shots = f" and {count(stand.shots, 'shot')}" if stand.shots else ""
        yield f"one more stand, with {count(stand.attacks, 'Attack')}{shots}"
    if equipment.attacks:
        yield f"Attacks {signed(equipment.attacks)}"
    if equipment.spells:
        yield f"casts {listing(equipment.spells)}"
