"""A faction of Classic, and its entries (K9, K51)."""

from collections.abc import Sequence

from pydantic import Field, field_validator

from rules.classic.armies.equipment import Equipment
from rules.classic.mechanics.gear import Gear
from rules.classic.profiles import CHARACTERS, Profile, Save, Spell, Stats
from rules.core.armies import factions
from rules.core.armies.factions import MOST_OFFERS, BaseEntry
from rules.core.armies.limits import Names
from rules.core.text import spelling
from rules.core.text.words import quoted


class Entry(BaseEntry):
    priced_per_model = has_half_points = True

    stats: Stats
    equipment: tuple[Gear, ...] = Field(default=(), max_length=len(Gear))
    save: Save | None = None
    """This replaces the save that its equipment would give (K8)."""
    leads: Names = Field((), max_length=MOST_OFFERS)
    """A character may lead these entries. By default they are all that have his size of base."""

    @property
    def bare(self) -> Profile:
        """Give its profile with no options and no special rules."""
        return Profile(name=self.name, stats=self.stats, equipment=self.equipment)

    @property
    def is_character(self) -> bool:
        return Gear.CHARACTER in self.equipment

    @property
    def sections(self) -> tuple[str, ...]:
        return (CHARACTERS,) if self.is_character else (self.bare.section,)

    @property
    def gear(self) -> tuple[str, ...]:
        return tuple(item.capitalize() for item in self.equipment)

    @property
    def attachable(self) -> tuple[str, ...]:
        return self.leads


class Faction(factions.Faction[Entry]):
    equipment: tuple[Equipment, ...] = Field((), max_length=60)
    spells: tuple[Spell, ...] = Field((), alias="spell", max_length=30)

    @field_validator("entries")
    @classmethod
    def _give_characters_their_regiments(cls, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        return tuple(_leading(each, entries) if each.is_character else each for each in entries)


def _leading(character: Entry, entries: Sequence[Entry]) -> Entry:
    base = character.bare.base
    fitting = [each.name for each in entries if each.bare.base == base and not each.is_character]
    named = []
    for name in character.leads:
        if not (found := spelling.match(name, fitting)):
            why = "it is no regiment of this faction with the same size of base"
            raise ValueError(f"{character.name} cannot lead {quoted(name)}: {why}")
        named.append(found)
    return character.model_copy(update={"leads": tuple(dict.fromkeys(named or fitting))})
