"""What a model is, whatever befalls it in a battle (K8 to K10)."""

from typing import Annotated

from pydantic import Field

from rules.classic.mechanics.gear import (
    ARMOUR,
    HAND_WEAPON,
    MISSILES,
    WEAPONS,
    Gear,
    Missile,
    Weapon,
)
from rules.classic.mechanics.tables import BEST_STAT
from rules.classic.special import sharing
from rules.core.armies.catalogue import by_name
from rules.core.armies.pack_spells import PackSpell
from rules.core.ranked.ranks import BaseSize
from rules.core.special_rules.rule import Rule
from rules.core.table.scene import Emblem
from rules.core.text.data_files import Data
from rules.core.text.reused import Reused

NO_SAVE = 7
LIGHTEST_SAVE = 6
"""This is the best save that costs no Move."""
MOVE_PER_STEP = 0.5
SLOWEST = 1
CHARACTERS = "Characters"
FEWEST_MODELS, MOST_MODELS = 5, 60
FOOT_BASE, RIDER_BASE, LARGE_BASE = (1, 1), (1, 2), (2, 2)

Stat = Annotated[int, Field(ge=1, le=BEST_STAT)]
Save = Annotated[int, Field(ge=0, le=NO_SAVE)]


class Stats(Data):
    move: int = Field(ge=1, le=12)
    weapon_skill: Stat
    ballistic_skill: int = Field(ge=0, le=BEST_STAT)
    strength: Stat
    toughness: Stat
    wounds: Stat
    initiative: Stat
    attacks: Stat
    leadership: Stat


HEADINGS = dict(
    zip(Stats.model_fields, ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"), strict=True)
)


class Profile(Reused):
    name: str
    stats: Stats
    equipment: tuple[Gear, ...] = ()
    stated_save: Save | None = None
    cost: float = 0
    """This is the cost of one model."""
    rules: tuple[Rule, ...] = ()
    own_missile: Missile | None = None
    """A pack's missile weapon takes the place of any in its equipment."""
    character: "Profile | None" = None
    """This character leads the regiment, and is one of its models (K51)."""

    def led_by(self, character: "Profile") -> "Profile":
        rules = by_name((*sharing.lent(character.rules), *self.rules))
        return self.model_copy(update={"character": character, "rules": tuple(rules.values())})

    @property
    def save(self) -> int:
        if self.stated_save is not None:
            return self.stated_save
        return NO_SAVE - sum(steps for gear, steps in ARMOUR.items() if gear in self.equipment)

    @property
    def move(self) -> float:
        return self.slowed(self.stats.move)

    def slowed(self, move: int) -> float:
        """Give what its armour leaves of a Move. A regiment waits for a slower character."""
        own = max(move - MOVE_PER_STEP * max(LIGHTEST_SAVE - self.save, 0), SLOWEST)
        if not (character := self.character):
            return own
        return min(own, character.slowed(character.stats.move + move - self.stats.move))

    @property
    def leadership(self) -> int:
        """Give its own Leadership, or its character's if that is better."""
        return max(self.stats.leadership, self.character.stats.leadership if self.character else 0)

    @property
    def weapon(self) -> Weapon:
        return next((WEAPONS[gear] for gear in self.equipment if gear in WEAPONS), HAND_WEAPON)

    @property
    def missile(self) -> Missile | None:
        carried = (MISSILES[gear] for gear in self.equipment if gear in MISSILES)
        return self.own_missile or next(carried, None)

    @property
    def mounted(self) -> bool:
        return Gear.MOUNT in self.equipment

    @property
    def large(self) -> bool:
        return Gear.LARGE in self.equipment

    @property
    def is_character(self) -> bool:
        return Gear.CHARACTER in self.equipment

    @property
    def section(self) -> str:
        return "Large creatures" if self.large else "Riders" if self.mounted else "Foot"

    @property
    def base(self) -> BaseSize:
        return LARGE_BASE if self.large else RIDER_BASE if self.mounted else FOOT_BASE

    @property
    def emblem(self) -> Emblem:
        if self.large:
            return Emblem.BRUTES
        if self.mounted:
            return Emblem.HORSE
        if self.is_character:
            return Emblem.HERO
        if self.missile:
            return Emblem.MISSILES
        polearms = Gear.SPEAR in self.equipment or Gear.HALBERD in self.equipment
        return Emblem.SPEARS if polearms else Emblem.FOOT


class Spell(PackSpell):
    strength: Stat = 4
    """Its hits roll to wound with this."""

    @property
    def hit_words(self) -> str:
        return f"{super().hit_words} at Strength {self.strength}"
