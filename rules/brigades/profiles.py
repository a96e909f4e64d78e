"""What a unit or a character is on paper. A battle keeps its own copy of each."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from rules.brigades.special import traits
from rules.brigades.special.spells import Known, Spell
from rules.brigades.vocabulary import PEOPLES, BuiltIn, When
from rules.core.special_rules.effects import Grant, Whom
from rules.core.special_rules.rule import Rule
from rules.core.text.data_files import Data
from rules.core.text.reused import Reused

LONG_EDGE, SHORT_EDGE = 4, 2
"""A stand's edges are this long (C1)."""
LARGE_BASE = 4, 6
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
    """The names of the special rules that come with the game. `traits.RULES` has their effects."""

    FLYING = "flying"
    TERRIFYING = "terrifying"
    LONG_EDGE = "long edge"
    """It fronts the long edge of its stands, whatever its type (F2)."""
    ROUND_BASE = "round base"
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


IMPLIED = {Trait.ETHEREAL: (Trait.UNDEAD,)}
"""Each of these traits brings others, which need not be written."""


class Weapon(StrEnum):
    """The kinds of artillery (C46). Any other unit with `shots` shoots plainly."""

    CANNON = "cannon"
    STONE_THROWER = "stone thrower"
    BOLT_THROWER = "bolt thrower"


WEAPON_RANGES = {Weapon.CANNON: 60, Weapon.STONE_THROWER: 60, Weapon.BOLT_THROWER: 40}
SPAWN_RANGE = 15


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
    rules: tuple[Rule, ...] = ()
    weapon: Weapon | None = None
    range: int | None = Field(None, ge=1, le=100)
    """This is given only if it is not the usual range for the weapon."""
    command: int | None = Field(None, ge=2, le=10)
    """Only characters have a Command value."""
    spells: tuple[Known, ...] = ()
    """These are the spells of a wizard, or of the wizard upgrade."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.type.is_character and self.stands != 1:
            raise ValueError("a character is one stand")
        if self.type.is_character != (self.command is not None):
            raise ValueError("every general, hero and wizard has a command, and nothing else has")
        if not self.type.is_character and BuiltIn.ROUND_BASE in _granted(self.all_rules):
            raise ValueError("only a character has a round base")
        if self.weapon and not self.shots:
            raise ValueError(f"a {self.weapon} needs shots")
        if self.stands != 2 and BuiltIn.WAGON in _granted(self.all_rules):
            raise ValueError("a wagon is two stands: the wagon and its team")
        return self

    @property
    def all_rules(self) -> tuple[Rule, ...]:
        return *_named(*filter(None, [self.weapon]), *self.traits), *self.rules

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
    rules: tuple[Rule, ...] = ()
    spells: tuple[Known, ...] = ()

    @property
    def all_rules(self) -> tuple[Rule, ...]:
        return *_named(*self.traits), *self.rules


class Sheet(Reused):
    """A unit or a character as it starts the battle."""

    profile: Profile
    sword: Upgrade | None = None
    """A unit may have this one item (C51)."""
    skirmisher: Profile | None = None
    """This is one extra stand, with its own attacks, shots and points (C55).

    The unit has its rules for as long as it has the stand.
    """
    mount: Upgrade | None = None
    """A character may ride a monster."""
    wizard: Upgrade | None = None
    """A general may have the wizard upgrade, with the spells that it brings."""
    extras: tuple[Upgrade, ...] = ()
    """These are its other upgrades and items."""

    @property
    def name(self) -> str:
        return self.profile.name

    @cached_property
    def as_json(self) -> str:
        """Give all that is on it, as a key that is quick to hash."""
        return self.model_dump_json()

    @cached_property
    def kind(self) -> Kind:
        """A wagon has its own rules, even in a list that calls it artillery (C58)."""
        return Kind.MACHINE if BuiltIn.WAGON in self.built_ins else self.profile.type

    @property
    def upgrades(self) -> tuple[Upgrade, ...]:
        return tuple(each for each in (self.sword, self.mount, self.wizard, *self.extras) if each)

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

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        bought = (spell for each in self.upgrades for spell in each.spells)
        return tuple({spell.name: spell for spell in (*self.profile.spells, *bought)}.values())

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """List the rules of its profile and its upgrades. One that it has twice counts once."""
        parts: tuple[Profile | Upgrade, ...] = (self.profile, *self.upgrades)
        return tuple({rule.name: rule for part in parts for rule in part.all_rules}.values())

    @cached_property
    def passing_rules(self) -> tuple[Rule, ...]:
        """List its rules that may come to an end."""
        return tuple(rule for rule in self.rules if rule.until)

    @cached_property
    def announced_rules(self) -> tuple[Rule, ...]:
        """List its rules that have an effect which its owner must announce."""
        return tuple(r for r in self.rules if any(When.ANNOUNCED in e.when for e in r.effects))

    @cached_property
    def subjects(self) -> frozenset[str]:
        """Name all that its rules may bear on, so that any other question costs next to nothing."""
        attached = self.skirmisher.all_rules if self.skirmisher else ()
        return frozenset(each for rule in (*self.rules, *attached) for each in rule.by_subject)

    @cached_property
    def built_ins(self) -> frozenset[str]:
        """Name the built-ins that it has in every situation, such as those that fix its size."""
        return _granted(self.rules)

    @cached_property
    def names(self) -> frozenset[str]:
        """Give all that an effect may call it, in small letters."""
        parts: tuple[Profile | Upgrade | Rule, ...] = (self.profile, *self.upgrades, *self.rules)
        peoples = self.built_ins.intersection(PEOPLES)
        return frozenset({self.kind, *peoples, *(part.name.casefold() for part in parts)})

    @cached_property
    def size(self) -> tuple[int, int]:
        """Give the frontage and depth of one stand (C1, F2)."""
        if BuiltIn.LARGE in self.built_ins:
            return LARGE_BASE
        on_foot = self.profile.type is Kind.INFANTRY and BuiltIn.SHORT_EDGE not in self.built_ins
        wide = on_foot or BuiltIn.LONG_EDGE in self.built_ins
        return (LONG_EDGE, SHORT_EDGE) if wide else (SHORT_EDGE, LONG_EDGE)


def _named(*names: Trait | Weapon) -> tuple[Rule, ...]:
    implied = (each for trait, others in IMPLIED.items() if trait in names for each in others)
    return tuple(traits.RULES[name] for name in dict.fromkeys((*names, *implied)))


def _granted(rules: Iterable[Rule]) -> frozenset[str]:
    return frozenset(
        each.grant
        for rule in rules
        for each in rule.effects
        if isinstance(each, Grant) and each.affects is Whom.UNIT
        if not (rule.until or each.when or each.only or each.unless or each.against)
    )
