"""What a unit or a character is on paper. A battle keeps its own copy of each."""

from enum import StrEnum
from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from rules.core.text.data_files import Data

LONG_EDGE, SHORT_EDGE = 4, 2
"""A stand's edges are this long (C1)."""
SHOOTING_RANGE = 30
SWORD_ATTACKS = 1
MOST_STANDS = 4
"""A unit has at most this many stands, not counting a skirmisher."""


class Kind(StrEnum):
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    CHARIOT = "chariot"
    MONSTER = "monster"
    ARTILLERY = "artillery"
    MACHINE = "machine"
    GENERAL = "general"
    HERO = "hero"
    WIZARD = "wizard"

    @property
    def is_character(self) -> bool:
        return self in (Kind.GENERAL, Kind.HERO, Kind.WIZARD)


class Trait(StrEnum):
    FLYING = "flying"
    TERRIFYING = "terrifying"
    LONG_EDGE = "long edge"
    """It fronts the long edge of its stands, whatever its type (F2)."""
    TROLL = "troll"
    PIKE = "pike"
    FANATIC = "fanatic"
    SPAWN = "spawn"
    TANK = "tank"
    WAGON = "wagon"
    WHEEL = "wheel"
    UNDEAD = "undead"
    ETHEREAL = "ethereal"
    UNSTABLE = "unstable"


IMPLIED = {
    Trait.SPAWN: {Trait.TERRIFYING},
    Trait.WHEEL: {Trait.TERRIFYING},
    Trait.ETHEREAL: {Trait.TERRIFYING, Trait.UNDEAD},
}
"""These traits come with another, and need not be written."""


class Weapon(StrEnum):
    """The kinds of artillery (C46). Any other unit with `shots` shoots plainly."""

    CANNON = "cannon"
    STONE_THROWER = "stone thrower"
    BOLT_THROWER = "bolt thrower"


WEAPON_RANGES = {Weapon.CANNON: 60, Weapon.STONE_THROWER: 60, Weapon.BOLT_THROWER: 40}
SPAWN_RANGE = 15


class Spell(StrEnum):
    """The spells that a wizard may know (C62)."""

    FIRE_LINE = "fire line"
    BOLT = "bolt"
    RAISE_DEAD = "raise dead"
    FORESIGHT = "foresight"


class Profile(Data):
    """A line of an army list. Attacks, shots, Hits and Armour are for each stand (C2)."""

    name: str
    type: Kind
    attacks: int = Field(ge=0, le=12)
    """A character's attacks are its bonus to the unit that it joins. A wagon's are its total."""
    shots: int = Field(0, ge=0, le=12)
    hits: int = Field(3, ge=1, le=12)
    armour: int | None = Field(None, ge=2, le=6)
    """A roll of this or more cancels a hit."""
    stands: int = Field(1, ge=1, le=MOST_STANDS)
    points: int = Field(0, ge=0, le=10_000)
    traits: tuple[Trait, ...] = ()
    weapon: Weapon | None = None
    range: int | None = Field(None, ge=1, le=100)
    """This is given only if it is not the usual range for the weapon."""
    command: int | None = Field(None, ge=2, le=10)
    """Only characters have a Command value."""
    spells: tuple[Spell, ...] = ()
    """These are the spells of a wizard, or of the wizard upgrade."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.type.is_character and self.stands != 1:
            raise ValueError("a character is one stand")
        if self.type.is_character != (self.command is not None):
            raise ValueError("every general, hero and wizard has a command, and nothing else has")
        if self.weapon and not self.shots:
            raise ValueError(f"a {self.weapon} needs shots")
        if Trait.WAGON in self.traits and self.stands != 2:
            raise ValueError("a wagon is two stands: the wagon and its team")
        return self

    @property
    def shooting_range(self) -> int:
        if self.weapon:
            return self.range or WEAPON_RANGES[self.weapon]
        return self.range or (SPAWN_RANGE if Trait.SPAWN in self.traits else SHOOTING_RANGE)


class Upgrade(Data):
    """Something bought for a unit or a character. Its attacks go to one stand."""

    name: str
    points: int = Field(0, ge=0, le=10_000)
    attacks: int = Field(0, ge=0, le=12)
    traits: tuple[Trait, ...] = ()
    spells: tuple[Spell, ...] = ()


class Sheet(Data):
    """A unit or a character as it starts the battle."""

    profile: Profile
    sword: Upgrade | None = None
    """A unit may have this one item (C51)."""
    skirmisher: Profile | None = None
    """This is one extra stand, of which only the attacks, shots and points are read (C55)."""
    mount: Upgrade | None = None
    """A character may ride a monster."""
    wizard: Upgrade | None = None
    """A general may have the wizard upgrade, with the spells that it brings."""

    @property
    def name(self) -> str:
        return self.profile.name

    @cached_property
    def kind(self) -> Kind:
        """A wagon has its own rules, even in a list that calls it artillery (C58)."""
        return Kind.MACHINE if Trait.WAGON in self.traits else self.profile.type

    @property
    def upgrades(self) -> tuple[Upgrade, ...]:
        return tuple(each for each in (self.sword, self.mount, self.wizard) if each)

    @property
    def cost(self) -> int:
        parts = (self.profile, self.skirmisher, *self.upgrades)
        return sum(part.points for part in parts if part)

    @property
    def stands(self) -> int:
        return self.profile.stands + bool(self.skirmisher)

    @property
    def bonus_attacks(self) -> int:
        """Count the attacks that the upgrades add to one stand."""
        return sum(each.attacks for each in self.upgrades)

    @property
    def spells(self) -> tuple[Spell, ...]:
        bought = (spell for each in self.upgrades for spell in each.spells)
        return tuple(dict.fromkeys((*self.profile.spells, *bought)))

    @cached_property
    def traits(self) -> frozenset[Trait]:
        written = {*self.profile.traits, *(t for each in self.upgrades for t in each.traits)}
        return frozenset(written.union(*(IMPLIED.get(trait, ()) for trait in written)))

    @property
    def size(self) -> tuple[int, int]:
        """Give the frontage and depth of one stand (C1, F2)."""
        on_foot = self.profile.type is Kind.INFANTRY and Trait.PIKE not in self.traits
        wide = on_foot or Trait.LONG_EDGE in self.traits
        return (LONG_EDGE, SHORT_EDGE) if wide else (SHORT_EDGE, LONG_EDGE)
