"""A faction as its data file gives it, or as an accepted pack is stored (G16)."""

from typing import Any

from pydantic import Field, model_validator

from rules.core.armies import factions
from rules.core.armies.factions import BaseEntry
from rules.core.armies.force_chart import Quota
from rules.core.text.data_files import Data
from rules.regiments.armies import sizes
from rules.regiments.profiles import Ability, Lore, Stats, Weapon

COMMANDERS, BATTLE_LINE = "Commanders", "Battle Line"
SPELL_LORES = (Lore.MINOR, Lore.MAJOR)
"""A spellcaster picks one spell of each of these."""


class Entry(BaseEntry):
    """An entry whose options are each a property or a ranged weapon."""

    priced_per_model = True

    section: str
    type: str | None = None
    """A commander that takes a retinue has the retinue's type, and none of its own."""
    long_base: bool = False
    stats: Stats
    properties: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    retinues: tuple[str, ...] = ()
    """A commander may join these entries or, if they are single models, ride them."""
    spells: tuple[str, ...] = ()
    """A spellcaster picks one minor and one major spell from these."""
    most_spells: int | None = Field(None, ge=1, le=6)
    """With this, it picks up to so many of its spells instead, of any kind."""

    @property
    def is_commander(self) -> bool:
        return self.section == COMMANDERS

    @property
    def sections(self) -> tuple[str, ...]:
        return (self.section,)

    @property
    def gear(self) -> tuple[str, ...]:
        return self.properties

    @property
    def picks(self) -> tuple[str, ...]:
        return self.spells

    @property
    def attachable(self) -> tuple[str, ...]:
        return self.retinues


class Section(Data):
    """A row of a faction's force chart, with the fewest and most units at each standard size."""

    name: str
    limits: dict[int, tuple[int, int]]

    def quota(self, points: int) -> Quota:
        fewest, most = sizes.section_limits(self.limits, points)
        # A pack may give a larger maximum than a written quota could have.
        return Quota().model_copy(update={"fewest": fewest, "most": most})


class Faction(factions.Faction[Entry]):
    sections: tuple[Section, ...] = Field(alias="section")
    abilities: tuple[Ability, ...] = Field((), alias="ability")
    weapons: tuple[Weapon, ...] = Field((), alias="weapon")

    @model_validator(mode="before")
    @classmethod
    def _properties_are_rules(cls, stored: Any) -> Any:
        """A pack that 0.1.0 stored keeps its rules under `property`."""
        if not isinstance(stored, dict) or "property" not in stored:
            return stored
        rest = {key: value for key, value in stored.items() if key != "property"}
        return rest | {"rule": [*stored["property"], *stored.get("rule", ())]}
