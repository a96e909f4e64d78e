"""A faction's list of entries, as its data file gives it (G16)."""

from pydantic import Field

from rules.core.armies.factions import Span, Upgrade
from rules.core.armies.lists import Section
from rules.core.text.data_files import Data
from rules.regiments.profiles import Ability, Stats

MOST_UNITS = {500: 6, 650: 7, 1000: 9, 1500: 12}
"""By army size."""
COMMANDERS, BATTLE_LINE = "Commanders", "Battle Line"


class Entry(Data):
    name: str
    about: str = ""
    section: str
    type: str | None = None
    """A commander that takes a retinue has its type, and none of its own."""
    long_base: bool = False
    models: Span = (1, 1)
    cost: int = Field(ge=0)
    """For each model."""
    stats: Stats
    properties: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    options: tuple[Upgrade, ...] = ()
    """Each is a property or a ranged weapon."""
    retinues: tuple[str, ...] = ()
    """The entries that a commander may join or, if they are single models, ride."""
    spells: tuple[str, ...] = ()
    """A spellcaster picks one minor and one major spell from these."""

    @property
    def is_commander(self) -> bool:
        return self.section == COMMANDERS


class Faction(Data):
    name: str
    about: str
    sections: tuple[Section, ...] = Field(alias="section")
    entries: tuple[Entry, ...] = Field(alias="entry")
    abilities: tuple[Ability, ...] = Field((), alias="ability")
