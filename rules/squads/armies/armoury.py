"""Squads' factions, army lists and packs."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import Field

from rules.core.armies import factions
from rules.core.armies.armoury import Armoury
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Recruit
from rules.core.armies.importers.pack_files import Columns
from rules.core.armies.lists import ArmyList, PackForm
from rules.core.armies.pack_spells import PackSpell
from rules.core.game.spellbook import Spellbook
from rules.core.loose.cluster import Cluster
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Point
from rules.core.table.scene import Piece
from rules.core.table.terrain import Table
from rules.core.text import spelling
from rules.core.text.words import count, quoted
from rules.squads import ground
from rules.squads.armies import profile_text
from rules.squads.armies.entries import MOST_INFANTRY_BASES, Entry
from rules.squads.armies.equipment import Equipment
from rules.squads.phases import deployment
from rules.squads.profiles import Profile
from rules.squads.special import keywords
from rules.squads.special.keywords import Keyword
from rules.squads.unit import Unit
from rules.squads.vocabulary import VOCABULARY

DEFAULT_CAP = 500
CAPS = (300, DEFAULT_CAP, 750)
LOWEST_CAP, HIGHEST_CAP = 200, 1000
MOST_UNITS = 16


class Faction(factions.Faction[Entry]):
    equipment: tuple[Equipment, ...] = Field((), max_length=60)
    spells: tuple[PackSpell, ...] = Field((), alias="spell", max_length=30)


class SquadsArmoury(Armoury[Entry, Faction]):
    usual_size = DEFAULT_CAP
    ruleset = "squads"
    package = "rules.squads"
    model = Faction
    vocabulary = VOCABULARY
    sizes, agreed_sizes = CAPS, range(LOWEST_CAP, HIGHEST_CAP + 1)
    rule = "Q15"
    chart_rule = "Q12"
    example = "2x Line Troopers"
    most_units = MOST_UNITS
    most_models = MOST_INFANTRY_BASES
    pack_forms = (PackForm.PROFILES, PackForm.CSV, PackForm.TOML)
    columns: ClassVar[Columns] = {
        **profile_text.LABELS,
        "ranged": ("ranged attack",),
        "melee": ("melee attack",),
        "short_range": ("short", "short range"),
        "long_range": ("long", "long range"),
    }

    @classmethod
    def built_in_rules(cls) -> Mapping[str, Rule]:
        return keywords.RULES

    def profile(self, recruit: Recruit[Entry]) -> Profile:
        words = tuple(word for word in recruit.entry.gear if word in recruit.gear)
        replacing = self.replacing(recruit.faction, keywords.ORIGINAL.intersection(words))
        rules = tuple(by_name((*recruit.rules, *replacing)).values())
        profile = replace(recruit.entry.profile, cost=recruit.cost, keywords=words, rules=rules)
        for each in recruit.equipment:
            assert isinstance(each, Equipment)
            profile = each.fitted_to(profile)
        return profile

    def muster(self, army: ArmyList, side: Side) -> list[Unit]:
        recruits = self.recruits(army)
        units = [
            Unit.muster(side.unit_id(number), self.profile(each))
            for number, each in enumerate(recruits, 1)
        ]
        for unit, recruit in zip(units, recruits, strict=True):
            unit.spellbook = Spellbook(self.pack_spells(recruit))
        return units

    def table_faults(self, army: ArmyList, table: Table) -> list[Illegal]:
        ground.require_known(table)
        if all(deployment.lay_out(table, self.muster(army, side)) for side in Side):
            return []
        return [Illegal(f"{army.name} has too many bases to fit its deployment zone.", "Q16")]

    def stats(self, recruit: Recruit[Entry]) -> Mapping[str, int | str]:
        return Unit.muster("R1", self.profile(recruit)).present.stats

    def piece(self, recruit: Recruit[Entry], unit_id: str) -> Piece:
        profile = self.profile(recruit)
        unit = Unit.muster(unit_id, profile)
        unit.bases = Cluster.formed(profile.bases, profile.radius, Point(0, 0))
        return unit.piece()

    def price(self, entry: Entry) -> str:
        return f"{count(entry.models[0], 'base')}, for {self.money(entry.cost)}"

    def notes(self, entry: Entry) -> Iterator[str]:
        yield f"Subtype: {entry.subtype}"
        if keywords.ADDED.intersection(entry.rules):
            yield "Its keywords are house rules"

    def warnings(self, faction: str) -> list[str]:
        """Say what our keywords do, since a pack's author may mean something else by the word."""
        whole = self.faction(faction)
        named = dict.fromkeys(name for entry in whole.entries for name in entry.rules)
        ours = keywords.ADDED.difference(by_name((*whole.rules, *whole.equipment)))
        return super().warnings(faction) + [
            f"{name} is a house rule here: {self.describe_rule(keywords.RULES[name])}. "
            "If you mean something else by it, give it another name."
            for name in named
            if name in ours
        ]

    def entry_warnings(self, entry: Entry) -> Iterator[str]:
        for word in entry.gear:
            if word in keywords.ADDED and word not in entry.rules:
                yield f"{word} has no effect. Import the pack again to give it our house rule."
            elif word not in list(Keyword):
                near = spelling.nearest(word, list(Keyword), whole=True)
                hint = f" Did you mean {near}?" if near else ""
                yield f"{quoted(word)} is shown on its card, but has no effect.{hint}"

    def has_profiles(self, text: str) -> bool:
        return profile_text.has_profiles(text)

    def split_profiles(self, text: str) -> Mapping[int, str]:
        return profile_text.split(text)

    def from_profile(self, profile: str) -> dict[str, Any]:
        return profile_text.read(profile)
