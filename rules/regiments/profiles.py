"""What a unit is on paper. A battle keeps its own copy, so changes to the data never reach it."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.chance.checks import AMOUNT
from rules.core.special_rules.effects import Grant, Words
from rules.core.special_rules.rule import Rule
from rules.core.table.scene import Emblem
from rules.core.text.data_files import Data
from rules.core.text.reused import Reused
from rules.regiments.vocabulary import Trait

MM_PER_INCH = 25.4
MAX_MODELS = 100

StatValue = Annotated[int, Field(ge=0, le=20)]
AmountText = Annotated[str, Field(pattern=AMOUNT)]


class Stats(Data):
    """The stat line of a model (G2)."""

    skill: StatValue
    power: StatValue
    defense: StatValue
    attacks: StatValue
    wounds: int = Field(ge=1, le=20)
    discipline: StatValue


class TroopType(Data):
    """A kind of troops, with its base, Move and formations (G3)."""

    name: str
    base_mm: tuple[int, int]
    long_base_mm: tuple[int, int] | None = None
    """A model of this type may have this other base."""
    move: int
    widths: tuple[int, int] = (1, 1)
    emblem: Emblem
    wedge_width: int | None = None
    """At this width the outer files fight to the front too (G32)."""

    @property
    def single(self) -> bool:
        return self.widths == (1, 1)

    @property
    def base(self) -> tuple[float, float]:
        """Give the width and depth in inches."""
        return self.base_mm[0] / MM_PER_INCH, self.base_mm[1] / MM_PER_INCH

    def on_long_base(self) -> "TroopType":
        return self.model_copy(update={"base_mm": self.long_base_mm or self.base_mm})


class Weapon(Data):
    """A ranged weapon (G30). One with `hits` is a blast weapon (G31)."""

    name: str
    range: int = Field(ge=1, le=100)
    power: StatValue
    shots: int = Field(1, ge=1, le=10)
    hits: AmountText | None = None


class Lore(StrEnum):
    ABILITY = "ability"
    MINOR = "minor spell"
    MAJOR = "major spell"


class Targets(StrEnum):
    SELF = "self"
    FRIEND = "friend"
    ENEMY = "enemy"
    ALL_FRIENDS = "all friends"
    ALL_ENEMIES = "all enemies"
    ARMY = "army"


class Price(StrEnum):
    WOUND = "wound"
    MODEL = "model"


class Lasts(StrEnum):
    TURN = "turn"
    STRATEGIC = "next strategic phase"
    COMBAT = "next combat"
    BATTLE = "battle"


class Ability(Rule):
    """An ability or a spell."""

    kind: Lore = Lore.ABILITY
    uses: int = Field(1, ge=1, le=7)
    targets: Targets
    range: int = Field(0, ge=0, le=100)
    combat: bool = False
    """An engaged unit can use a combat ability, and can be its target."""
    hits: AmountText | None = None
    power: StatValue = 0
    heals: AmountText | None = None
    grants: str | None = None
    """This names a property. The catalogue copies its effects into `effects`."""
    lasts: Lasts = Lasts.STRATEGIC
    only: Words = ()
    """A target must go by one of these troop types, entries or rules."""
    if_wounded: bool = False
    """Its user must be wounded."""
    costs: Price | None = None
    """Its user loses a wound, or its user's unit loses a model."""
    rallies: bool = False
    restores: bool = False
    """A target gets back every use of its spells."""

    @property
    def is_spell(self) -> bool:
        return self.kind is not Lore.ABILITY

    @property
    def is_aimed(self) -> bool:
        """Say whether its user names one target."""
        return self.targets in (Targets.FRIEND, Targets.ENEMY)

    @property
    def is_hostile(self) -> bool:
        return self.targets in (Targets.ENEMY, Targets.ALL_ENEMIES)

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not any((self.hits, self.heals, self.grants, self.effects, self.rallies, self.restores)):
            raise ValueError(f"{self.name} needs hits, heals, grants, effects, rallies or restores")
        return self


class Profile(Data):
    """The troops of a unit, or its commander."""

    name: str
    stats: Stats
    properties: tuple[Rule, ...] = ()
    weapon: Weapon | None = None
    abilities: tuple[Ability, ...] = ()
    cost: int = 0

    @property
    def traits(self) -> set[Trait]:
        """Give the traits that the properties grant, whether or not they apply just now."""
        effects = (effect for each in self.properties for effect in each.effects)
        return {Trait(effect.grant) for effect in effects if isinstance(effect, Grant)}


class Sheet(Reused):
    """A unit as it starts the battle. A commander that is a monster has no troops."""

    type: TroopType
    width: int = Field(ge=1, le=MAX_MODELS)
    models: int = Field(ge=0, le=MAX_MODELS)
    troops: Profile | None = None
    commander: Profile | None = None

    @property
    def mounted(self) -> bool:
        """Say whether the commander rides the unit's single model (G10)."""
        return bool(self.commander and self.troops and self.type.single)

    @property
    def cost(self) -> int:
        return sum(profile.cost for profile in (self.troops, self.commander) if profile)
