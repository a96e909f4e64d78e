"""What a unit is before the battle: its types, its stats and its weapons (W3, W22)."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from pydantic import Field, model_validator

from rules.core.chance.checks import Reach
from rules.core.refusals import Illegal
from rules.core.special_rules.rule import Rule
from rules.core.table.scene import Emblem
from rules.core.text.data_files import Data
from rules.core.text.reused import Reused
from rules.core.text.words import count, inches, quoted

MOST_MOVE, MOST_INITIATIVE = 20, 10
_WEAPON = re.compile(r'(?:(\d{1,2}(?:\.\d)?)["”]?:)?(\d{1,2})/(\d)\+?/(\d)/(\d{1,2})')


class Type(StrEnum):
    WARLORD = "Warlord"
    TROOP = "Troop"
    ELITES = "Elites"
    CAVALRY = "Cavalry"
    SIEGE = "Siege"
    BEHEMOTH = "Behemoth"
    FORTIFICATION = "Fortification"


ACROSS = dict.fromkeys(Type, 1) | {
    Type.CAVALRY: 2,
    Type.SIEGE: 2,
    Type.BEHEMOTH: 3,
    Type.FORTIFICATION: 4,
}
"""Each type's base is this wide (W16)."""
MOST_MODELS = dict.fromkeys(Type, 1) | {
    Type.TROOP: 20,
    Type.ELITES: 20,
    Type.CAVALRY: 10,
    Type.SIEGE: 3,
}


class Spell(StrEnum):
    BOLT = "Bolt"
    MEND = "Mend"
    WARD = "Ward"

    @property
    def test(self) -> Reach:
        return Reach(CASTING[self], "")


CASTING = {Spell.BOLT: 6, Spell.MEND: 6, Spell.WARD: 7}


class Weapon(Data):
    """A weapon is written as attacks/hit/pierce/damage, after any range: `18: 1/4+/0/1`."""

    range: float = Field(0, ge=0, le=60)
    attacks: int = Field(ge=1, le=12)
    hit: int = Field(ge=2, le=6)
    pierce: int = Field(ge=0, le=6)
    damage: int = Field(ge=1, le=6)

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, written: Any) -> Any:
        if not isinstance(written, str):
            return written
        if not (match := _WEAPON.fullmatch("".join(written.split()))):
            raise ValueError(f"{quoted(written)} is not a weapon such as 2/4+/0/1 or 18: 1/4+/0/1")
        return dict(zip(cls.model_fields, match.groups(default="0"), strict=True))

    def __str__(self) -> str:
        line = f"{self.attacks}/{self.hit}+/{self.pierce}/{self.damage}"
        return f"{inches(self.range)}: {line}" if self.range else line


BIRD_OF_PREY = "Bird of prey"
BIRD = Weapon(range=12, attacks=3, hit=4, pierce=0, damage=1)
"""A bird's attacks are for the whole unit (W29)."""
BIRD_COST = 30


class Stats(Data):
    move: int = Field(ge=0, le=MOST_MOVE)
    health: int = Field(ge=1, le=30)
    armor: int = Field(ge=0, le=6)
    initiative: int = Field(ge=0, le=MOST_INITIATIVE)
    bravery: int = Field(ge=1, le=12)


class Sheet(Reused):
    """A unit as it was bought, with its faction's adjustments made."""

    name: str
    types: tuple[Type, ...]
    """A unit has one type, or else is both Warlord and Behemoth (W4)."""
    models: int
    stats: Stats
    melee: Weapon | None = None
    ranged: Weapon | None = None
    bird: bool = False
    wizard: bool = False
    fearless: bool = False
    """A fearless unit skips Morale."""
    cost: int = 0
    rules: tuple[Rule, ...] = ()
    upgrade_lines: tuple[str, ...] = ()
    """Its card lists what it bought in these words, since a mount or a weapon leaves no rule."""

    @property
    def type(self) -> Type:
        """Give the type that decides its base and its weight."""
        return Type.BEHEMOTH if Type.BEHEMOTH in self.types else self.types[0]

    @property
    def radius(self) -> float:
        return ACROSS[self.type] / 2

    @property
    def ranged_weapons(self) -> list[Weapon]:
        return [weapon for weapon in (self.ranged, BIRD if self.bird else None) if weapon]

    @property
    def encumbered(self) -> bool:
        """Say whether it is a Troop with a ranged weapon, other than a bird of prey (W7)."""
        return self.type is Type.TROOP and self.ranged is not None

    @property
    def emblem(self) -> Emblem:
        if self.type is Type.WARLORD and self.wizard:
            return Emblem.WIZARD
        return Emblem.MISSILES if self.encumbered else _EMBLEMS[self.type]

    def faults(self) -> Iterator[Illegal]:
        """List the reasons why the rules could not play it."""
        if len(self.types) > 1 and sorted(self.types) != [Type.BEHEMOTH, Type.WARLORD]:
            yield Illegal("A unit has one type, or is both Warlord and Behemoth.", "W4")
        if self.models > (most := MOST_MODELS[self.type]):
            yield Illegal(f"A {self.type} unit has at most {count(most, 'model')}.", "W16")
        if self.type is Type.FORTIFICATION and (self.cost or self.stats.move):
            yield Illegal("A Fortification costs 0 and has Move 0.", "W13")
        if self.melee and self.melee.range:
            yield Illegal("A melee weapon has no range. Write it like `2/4+/0/1`.", "W22")
        if self.ranged and not self.ranged.range:
            yield Illegal("A ranged weapon starts with its range, as in `18: 1/4+/0/1`.", "W22")
        if self.bird and self.type is not Type.TROOP:
            yield Illegal("Only a Troop takes a bird of prey.", "W29")


_EMBLEMS = {
    Type.WARLORD: Emblem.HERO,
    Type.TROOP: Emblem.SPEARS,
    Type.ELITES: Emblem.FOOT,
    Type.CAVALRY: Emblem.HORSE,
    Type.SIEGE: Emblem.ARTILLERY,
    Type.BEHEMOTH: Emblem.MONSTER,
    Type.FORTIFICATION: Emblem.TOWER,
}
