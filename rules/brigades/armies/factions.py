"""A faction, its entries, and what an army may buy for them (C51)."""

from typing import Any

from pydantic import Field, model_validator

from rules.brigades.mechanics.table.footprints import ROUND_BASE
from rules.brigades.profiles import SWORD_ATTACKS, Kind, Profile, Trait, Weapon
from rules.brigades.special.spells import BUILT_IN, Spell
from rules.core.armies import factions, pack_parts
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import BaseEntry, Upgrade
from rules.core.armies.force_chart import Quota
from rules.core.armies.pack_parts import EquipmentKind
from rules.core.text import data_files
from rules.core.text.allowed_names import AbilityName
from rules.core.text.data_files import Data

LIMITS_PER = 1000
MOST_UNITS = 75
"""Characters count toward this. A horde of 3000 points comes near it."""
MOST_SPELLS = 12
MOUNT_ATTACKS = 2
SKIRMISHER_ATTACKS = 4

SWORD = Upgrade(name="Sword", cost=10, most=1, slot=EquipmentKind.ITEM)
WIZARDRY = Upgrade(name="Wizardry", cost=25)
MOUNT = Upgrade(name="Winged Terror", cost=80, limit=Quota(most=1), slot=EquipmentKind.MOUNT)
ROUND = Upgrade(name="Round base", cost=0)
"""It is a matter of basing, so the characters of every faction may have it (F3)."""
SKIRMISHERS = "Skirmishers"
"""An entry lists this option for itself, with its own price."""
EXTRA_STAND = "extra stand"
"""A unit has one slot for a stand that is added to it."""

EQUIPMENT = {
    SWORD.name: f"+{SWORD_ATTACKS} Attack for one stand. An army has only one",
    WIZARDRY.name: "The general is a wizard too",
    MOUNT.name: f"A terrifying, flying mount with +{MOUNT_ATTACKS} Attacks",
    ROUND.name: f"A round base, {ROUND_BASE} cm wide, for a character with no mount",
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
    spells: tuple[str, ...] = Field(default=(), max_length=MOST_SPELLS)
    """A general that may buy Wizardry knows its spells only if it does."""
    usual_options: bool = True
    """It may buy the game's own Sword, Wizardry and Winged Terror, as far as its type may."""
    no_items: bool = False
    """A pack need not write this for an entry whose rules say so."""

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
        return tuple(name[:1].upper() + name[1:] for name in names)

    @property
    def buys_wizardry(self) -> bool:
        return self.type is Kind.GENERAL and self.usual_options and bool(self.spells)

    @property
    def profile_spells(self) -> tuple[str, ...]:
        return () if self.buys_wizardry else self.spells

    def profile(self, **more: object) -> Profile:
        """Make the profile, with what its faction adds. Refuse stats that are at odds."""
        stats = self.model_dump(include=set(Profile.model_fields) - {"rules", "spells"})
        return data_files.validate(Profile, stats | {"points": self.cost} | more)

    @property
    def upgrades(self) -> tuple[Upgrade, ...]:
        """List its own options, and those that the rules offer to its kind."""
        troops = self.type in (Kind.INFANTRY, Kind.CAVALRY, Kind.CHARIOT)
        usual = {
            SWORD: self.usual_options and (troops or self.type.is_character),
            WIZARDRY: self.buys_wizardry,
            MOUNT: self.usual_options and self.type.is_character,
            ROUND: self.type.is_character and Trait.ROUND_BASE not in self.traits,
        }
        own = by_name(self.options)
        offered = [o for o, may in usual.items() if may and o.name not in own]
        barred = self.no_items or Trait.ETHEREAL in self.traits
        return tuple(o for o in (*self.options, *offered) if not (barred and o.slot == SWORD.slot))


class Stand(Data):
    """One more stand for a unit of infantry, with the unit's own Hits and Armour (C55)."""

    attacks: int = Field(ge=0, le=12)
    shots: int = Field(0, ge=0, le=12)
    range: int | None = Field(None, ge=1, le=100)


class Equipment(pack_parts.Equipment):
    """A mount has a large base and goes where a monster may. A horse is an upgrade in its slot."""

    attacks: int = Field(0, ge=0, le=12)
    """These go to one stand."""
    spells: tuple[str, ...] = Field((), max_length=MOST_SPELLS)
    """Its bearer knows these, and is a wizard."""
    stand: Stand | None = None

    @model_validator(mode="before")
    @classmethod
    def _one_stand_a_unit(cls, written: Any) -> Any:
        adds_one = isinstance(written, dict) and written.get("stand")
        return {"slot": EXTRA_STAND} | written if adds_one else written

    @property
    def acts(self) -> bool:
        return bool(self.rules or self.attacks or self.spells or self.stand)


class FactionSpell(Spell, pack_parts.Spell):
    name: AbilityName


class Faction(factions.Faction[Entry]):
    equipment: tuple[Equipment, ...] = Field((), max_length=60)
    spells: tuple[FactionSpell, ...] = Field((), alias="spell", max_length=30)
    usual_options: bool = True
    """If this is false, it is for every entry."""

    @property
    def spellbook(self) -> dict[str, Spell]:
        """Give every spell that its wizards could know, by name."""
        return {**BUILT_IN, **by_name(self.spells)}
