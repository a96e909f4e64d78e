"""A unit or a character, and what follows from its state and its rules."""

from dataclasses import dataclass
from typing import Self

from rules.brigades.mechanics.table.footprints import ROUND_BASE, Footprint, Formation, RoundBase
from rules.brigades.mechanics.table.shapes import speck
from rules.brigades.mechanics.unit_state import Role, UnitState
from rules.brigades.profiles import Kind, Profile, Sheet
from rules.brigades.special.situation import Situation
from rules.brigades.vocabulary import BuiltIn, Stat, When
from rules.core.refusals import Illegal
from rules.core.special_rules.rule import Rule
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


@dataclass(slots=True)
class Unit(UnitState):
    @classmethod
    def muster(cls, id: str, sheet: Sheet) -> Self:
        roles = [Role.TROOPS] * sheet.profile.stands
        roles += [Role.SKIRMISHER] if sheet.skirmisher else []
        if BuiltIn.WAGON in sheet.built_ins:
            roles = [Role.TEAM, Role.TROOPS]
        return cls(id, sheet, tuple(roles), hidden=BuiltIn.SUMMONED in sheet.built_ins)

    @property
    def rules(self) -> tuple[Rule, ...]:
        own = self.sheet.rules
        if self.spent:
            own = tuple(rule for rule in own if not (rule.until and rule.name in self.spent))
        if self.sheet.skirmisher and Role.SKIRMISHER in self.roles:
            own += tuple(rule for rule in self.sheet.skirmisher.all_rules if rule not in own)
        return own + self.injuries + self.lasting + self.auras

    @property
    def known_spells(self) -> tuple[Rule, ...]:
        return self.sheet.spells

    def has(self, built_in: BuiltIn) -> str | None:
        """Give the name of the rule that attaches a built-in, whoever the opponent may be."""
        return Situation(self).has(built_in) if self.may_have(built_in) else None

    def stat(self, stat: Stat, printed: int) -> int:
        """Give a stat as the rules on the unit change it, whoever the opponent may be."""
        return max(Situation(self).value(stat, printed), 0) if self.may_have(stat) else printed

    def may_have(self, subject: str) -> bool:
        """Say quickly whether any of its rules could bear on a stat or a built-in."""
        return subject in self.sheet.subjects or bool(self.lasting or self.auras or self.injuries)

    @property
    def rules_key(self) -> tuple[object, ...]:
        """Give a key for remembered answers, which differs whenever the rules on it may."""
        passing = self.injuries + self.lasting + self.auras
        return self.sheet.built_ins, self.spent, *(rule.name for rule in passing)

    def is_a(self, name: str) -> bool:
        """Say whether this names its type, its entry, its attached stand or one of its rules."""
        wanted, attached = name.casefold(), self.sheet.skirmisher
        if attached and Role.SKIRMISHER in self.roles and wanted == attached.name.casefold():
            return True
        return wanted in self.sheet.names

    def holds(self, condition: str, other: str | None) -> bool:
        """Say whether a condition holds that depends on nothing but the unit's own state."""
        match condition:
            case When.CHARGING:
                return other in self.impetus.charged and not self.impetus.advancing
            case When.ENGAGED:
                return self.in_combat
            case When.STANDING:
                return not self.exposed
            case When.FIRST_ROUND:
                return not (self.rounds or self.locked)
        return False

    def has_charged(self, other: str) -> bool:
        return other in self.impetus.charged

    @property
    def abilities(self) -> tuple[str, ...]:
        return tuple(each.name for each in (*self.sheet.spells, *self.sheet.announced_rules))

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
        return BuiltIn.FLYING in self.sheet.built_ins or bool(self.has(BuiltIn.FLYING))

    @property
    def storms_walls(self) -> bool:
        """Say whether it may come into contact with fortified stands (C9)."""
        return self.is_infantry or self.flies or bool(self.has(BuiltIn.STORMS_WALLS))

    @property
    def confusion(self) -> str:
        """Give the word for the state that it is in when `confused` is set."""
        return "stampeding" if self.has(BuiltIn.STAMPEDES) else "confused"

    @property
    def stance(self) -> Block:
        return self.footprint.stance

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
    def size(self) -> tuple[float, float]:
        if not self.is_character:
            return self.sheet.size
        if self.sheet.mount:
            return MOUNTED_BASE
        return (ROUND_BASE, ROUND_BASE) if self.is_round else CHARACTER_BASE

    @property
    def is_round(self) -> bool:
        """Say whether it is a character on a round base. A mount has a base of its own (F3)."""
        granted = BuiltIn.ROUND_BASE in self.sheet.built_ins
        return granted and self.is_character and not self.sheet.mount

    def base_at(self, spot: Block) -> Footprint:
        """Give the ground that a character would cover in a place."""
        return RoundBase((speck(spot),)) if self.is_round else Footprint((spot,))

    @property
    def strength(self) -> int:
        """Count the stands, leaving out a skirmisher."""
        return len(self.roles) - self.roles.count(Role.SKIRMISHER)

    @property
    def lost(self) -> int:
        """Count the stands that are lost. A skirmisher is not missed (C55)."""
        return self.profile.stands - self.strength

    @property
    def stand_hits(self) -> int:
        """Count the hits that remove one stand."""
        return max(self.stat(Stat.HITS, self.profile.hits), self.hits + 1)

    @property
    def stamina(self) -> int:
        """Count the hits that would destroy the unit."""
        return len(self.roles) * self.stand_hits - self.hits

    @property
    def shooting_range(self) -> int:
        return self.stat(Stat.RANGE, self.profile.shooting_range)

    @property
    def armour(self) -> int | None:
        """Give its Armour before any rule changes it. A wagon's team has none."""
        return self.profile.armour if Role.TROOPS in self.roles or self.is_infantry else None

    @property
    def formation(self) -> Formation:
        """A skirmisher never makes a unit irregular (C55)."""
        formation = self.footprint.formation
        if formation is Formation.IRREGULAR and Role.SKIRMISHER in self.roles:
            return self.footprint.without(self.roles.index(Role.SKIRMISHER)).formation
        return formation

    @property
    def is_wagon(self) -> bool:
        return BuiltIn.WAGON in self.sheet.built_ins

    @property
    def usual_shape(self) -> Formation:
        return Formation.COLUMN if self.is_wagon else Formation.LINE

    @property
    def in_laager(self) -> bool:
        return self.is_wagon and self.footprint.formation is Formation.LINE

    @property
    def immobile(self) -> bool:
        return self.stalled or (self.is_wagon and Role.TEAM not in self.roles)

    @property
    def pace(self) -> int:
        return self.half_pace if self.has(BuiltIn.SLOWED) else self.full_pace

    @property
    def full_pace(self) -> int:
        """Give the unit's full pace (C5)."""
        on_the_ground = CHARACTER_PACE if self.is_character else PACES[self.kind]
        return self.stat(Stat.MOVE, FLYING_PACE if self.flies else on_the_ground)

    @property
    def half_pace(self) -> int:
        return min(FLYING_HALF_PACE, self.full_pace) if self.flies else self.full_pace // 2

    @property
    def charge_pace(self) -> int:
        if not self.flies:
            return self.pace
        irregular = self.formation is Formation.IRREGULAR
        return self.half_pace if irregular else min(FLYING_CHARGE, self.pace)

    @property
    def sees_all_round(self) -> bool:
        return self.is_character or bool(self.has(BuiltIn.ALL_ROUND))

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
