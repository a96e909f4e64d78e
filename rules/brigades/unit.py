"""A unit or a character, as it is now."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from rules.brigades.mechanics.table.shapes import Footprint, Formation
from rules.brigades.profiles import Kind, Profile, Sheet, Trait
from rules.core.game.battle import BaseUnit
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block

PACES = {
    Kind.INFANTRY: 20,
    Kind.MONSTER: 20,
    Kind.MACHINE: 20,
    Kind.CAVALRY: 30,
    Kind.CHARIOT: 30,
    Kind.ARTILLERY: 10,
}
"""Each kind of troops moves this far at full pace (C5)."""
CHARACTER_PACE = 60
FLYING_PACE, FLYING_CHARGE, FLYING_HALF_PACE = 100, 60, 10
CHARACTER_BASE, MOUNTED_BASE = (2, 4), (4, 4)


class Role(StrEnum):
    """What one stand is."""

    TROOPS = "troops"
    SKIRMISHER = "skirmisher"
    TEAM = "team"


@dataclass(frozen=True, slots=True)
class Impetus:
    """What a unit brings to its next round of combat."""

    charged: tuple[str, ...] = ()
    """It has charged these enemies."""
    bonus: bool = False
    """It has the charge bonus, which an advance does not earn (C40)."""
    advancing: bool = False
    outflanked: tuple[str, ...] = ()
    """It caught these enemies in the flank or rear, or in irregular formation (C37)."""
    pursued: tuple[tuple[str, int], ...] = ()
    """These enemies retreated from it, each by this distance."""


@dataclass(slots=True)
class Unit(BaseUnit):
    """No field is changed in place, so a shallow copy is a whole one."""

    sheet: Sheet
    roles: tuple[Role, ...]
    """There is one role for each stand that is left."""
    footprint: Footprint = field(default_factory=Footprint)
    hits: int = 0
    """It carries these hits, which have not yet removed a stand."""
    confused: bool = False
    absent: bool = False
    """It is off the table, and is due back where its footprint is (C10)."""
    raised: bool = False
    penalty: int = 0
    """Blunders take this much from its Command rolls, for the rest of the battle."""
    stalled: bool = False
    """It is a tank that will never move again."""
    joined: str | None = None
    """A character is with this unit."""

    # For one turn.
    orders: int = 0
    finished: bool = False
    """It can take, or give, no more orders."""
    acted: bool = False
    """It has made its move as a character, or had its chance to shoot or cast, in this phase."""
    on_road: bool = False
    homed: bool = False
    volleys: int = 1
    """A tank's mishap multiplies its shots by this."""
    bespelled: tuple[str, ...] = ()

    # For one Shooting phase, or one engagement.
    shot_hits: int = 0
    """These unsaved hits have yet to drive it back or to score against it."""
    shot_from: Block | None = None
    impetus: Impetus = Impetus()
    exposed: bool = False
    """It counts as in the open (C41)."""
    lowest: int | None = None
    """This is the level of the lowest ground that it crossed in its charge."""
    rounds: int = 0
    """Its engagement has fought this many rounds in this phase."""
    advanced: bool = False

    @classmethod
    def muster(cls, id: str, sheet: Sheet) -> Self:
        roles = [Role.TROOPS] * sheet.profile.stands
        roles += [Role.SKIRMISHER] if sheet.skirmisher else []
        if Trait.WAGON in sheet.traits:
            roles = [Role.TEAM, Role.TROOPS]
        return cls(id, sheet, tuple(roles))

    def has(self, *traits: Trait) -> bool:
        """Say whether the unit has any of these traits."""
        return not self.sheet.traits.isdisjoint(traits)

    @property
    def abilities(self) -> tuple[str, ...]:
        return self.sheet.spells

    @property
    def name(self) -> str:
        return self.sheet.profile.name

    @property
    def profile(self) -> Profile:
        return self.sheet.profile

    @property
    def kind(self) -> Kind:
        return self.sheet.kind

    @property
    def is_character(self) -> bool:
        return self.sheet.profile.command is not None

    @property
    def is_infantry(self) -> bool:
        return self.kind is Kind.INFANTRY

    @property
    def flies(self) -> bool:
        return Trait.FLYING in self.sheet.traits

    @property
    def stance(self) -> Block:
        return self.footprint.bounds.at(self.footprint.centre)

    @property
    def destroyed(self) -> bool:
        return not self.roles

    @property
    def on_table(self) -> bool:
        return bool(self.footprint.stands) and not self.absent

    @property
    def faces(self) -> bool:
        return not self.is_character

    @property
    def stands(self) -> tuple[Block, ...]:
        return self.footprint.stands

    @property
    def size(self) -> tuple[int, int]:
        if self.is_character:
            return MOUNTED_BASE if self.sheet.mount else CHARACTER_BASE
        return self.sheet.size

    @property
    def strength(self) -> int:
        """Count the stands, leaving out a skirmisher."""
        return len(self.roles) - self.roles.count(Role.SKIRMISHER)

    @property
    def lost(self) -> int:
        """Count the stands that are lost. A skirmisher is not missed (C55)."""
        return self.profile.stands - self.strength

    @property
    def stamina(self) -> int:
        """Count the hits that would destroy the unit."""
        return len(self.roles) * self.profile.hits - self.hits

    @property
    def armour(self) -> int | None:
        return self.profile.armour if Role.TROOPS in self.roles or self.is_infantry else None

    @property
    def formation(self) -> Formation:
        """A skirmisher never makes a unit irregular (C55)."""
        formation = self.footprint.formation
        if formation is Formation.IRREGULAR and Role.SKIRMISHER in self.roles:
            return self.footprint.without(self.roles.index(Role.SKIRMISHER)).formation
        return formation

    @property
    def usual_shape(self) -> Formation:
        return Formation.COLUMN if self.has(Trait.WAGON) else Formation.LINE

    @property
    def in_laager(self) -> bool:
        return self.has(Trait.WAGON) and self.footprint.formation is Formation.LINE

    @property
    def immobile(self) -> bool:
        return self.stalled or (self.has(Trait.WAGON) and Role.TEAM not in self.roles)

    @property
    def pace(self) -> int:
        """Give the unit's full pace (C5)."""
        if self.flies:
            return FLYING_PACE
        return CHARACTER_PACE if self.is_character else PACES[self.kind]

    @property
    def half_pace(self) -> int:
        return FLYING_HALF_PACE if self.flies else self.pace // 2

    @property
    def charge_pace(self) -> int:
        if not self.flies:
            return self.pace
        return FLYING_HALF_PACE if self.formation is Formation.IRREGULAR else FLYING_CHARGE

    @property
    def sees_all_round(self) -> bool:
        return self.is_character or self.has(Trait.SPAWN, Trait.TANK, Trait.WAGON)

    def require_target(self) -> None:
        if self.is_character:
            raise Illegal(f"{self} is a character, and cannot be a target.", "C42")

    def profile_of(self, role: Role) -> Profile:
        return (self.sheet.skirmisher if role is Role.SKIRMISHER else None) or self.profile

    def gap(self, other: "Unit") -> float:
        return self.footprint.gap(other.footprint)

    def within(self, distance: float, other: "Unit") -> bool:
        return self.footprint.within(distance, other.footprint)

    def touches(self, other: "Unit") -> bool:
        return self.footprint.touches(other.footprint)
