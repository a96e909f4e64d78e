"""An entry of a faction, and what an army may buy for it (C51)."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from rules.brigades.profiles import SWORD_ATTACKS, Kind, Profile, Trait, Weapon
from rules.core.armies.factions import BaseEntry, Upgrade
from rules.core.armies.force_chart import Quota
from rules.core.text import data_files

LIMITS_PER = 1000
MOST_UNITS = 40
"""Characters count toward this."""
MOUNT_ATTACKS = 2
SKIRMISHER_ATTACKS = 4

SWORD = Upgrade(name="Sword", cost=10)
WIZARDRY = Upgrade(name="Wizardry", cost=25)
MOUNT = Upgrade(name="Winged Terror", cost=80, limit=Quota(most=1))
SKIRMISHERS = "Skirmishers"
"""This is the only option that an entry lists for itself, with its own price."""

EQUIPMENT = {
    SWORD.name: f"+{SWORD_ATTACKS} Attack for one stand. An army has only one",
    WIZARDRY.name: "The general is a wizard too",
    MOUNT.name: f"A terrifying, flying mount with +{MOUNT_ATTACKS} Attacks",
    SKIRMISHERS: f"One more stand, with {SKIRMISHER_ATTACKS} Attacks",
}


class Entry(BaseEntry):
    """An entry has the fields of a `Profile`, which holds them to their bounds."""

    type: Kind
    attacks: int
    shots: int = 0
    hits: int = 3
    armour: int | None = None
    stands: int = 1
    traits: tuple[Trait, ...] = Field(default=(), max_length=6)
    weapon: Weapon | None = None
    range: int | None = None
    command: int | None = None
    spells: tuple[Annotated[str, AfterValidator(str.lower)], ...] = Field(default=(), max_length=12)
    """A general knows its spells only if it buys Wizardry."""

    @model_validator(mode="before")
    @classmethod
    def _split_attacks(cls, written: Any) -> Any:
        """Lists give melee and shooting dice together, as `3/1`."""
        if isinstance(written, dict) and "/" in str(written.get("attacks")):
            attacks, _, shots = str(written["attacks"]).partition("/")
            return {"shots": shots.strip()} | written | {"attacks": attacks.strip()}
        return written

    @property
    def sections(self) -> tuple[str, ...]:
        return (self.type.capitalize(),)

    @property
    def gear(self) -> tuple[str, ...]:
        names = (*filter(None, [self.weapon]), *self.traits, *self.profile_spells)
        return tuple(name.capitalize() for name in names)

    @property
    def profile_spells(self) -> tuple[str, ...]:
        return () if self.type is Kind.GENERAL else self.spells

    @property
    def profile(self) -> Profile:
        """Make the profile, or refuse stats that contradict each other."""
        stats = self.model_dump(include=set(Profile.model_fields))
        return data_files.validate(
            Profile, stats | {"points": self.cost, "spells": self.profile_spells}
        )

    @property
    def upgrades(self) -> tuple[Upgrade, ...]:
        """List its own options, and those that the rules offer to its kind."""
        troops = self.type in (Kind.INFANTRY, Kind.CAVALRY, Kind.CHARIOT)
        offered = {
            SWORD: (troops or self.type.is_character) and Trait.ETHEREAL not in self.traits,
            WIZARDRY: self.type is Kind.GENERAL and bool(self.spells),
            MOUNT: self.type.is_character,
        }
        return *self.options, *(upgrade for upgrade, may in offered.items() if may)
