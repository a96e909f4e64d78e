"""A unit in a battle."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from rules.core.chance.wounds import Pool
from rules.core.game.spellbook import NO_SPELLS, Spellbook
from rules.core.loose.battle import LooseUnit
from rules.core.loose.cluster import Cluster
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.special_rules.situation import Situation, with_built_in
from rules.core.table.geometry import Block
from rules.core.table.scene import Footing, Piece, Sign, Strength
from rules.squads.profiles import NO_SAVE, Profile
from rules.squads.special import keywords
from rules.squads.vocabulary import BuiltIn, Stat, When

MOST_ATTACK = 24


@dataclass(slots=True)
class Unit(LooseUnit):
    """A unit has no bases until it is deployed, and none once it is destroyed."""

    profile: Profile
    facing: float
    wounds: int = 0
    shaken: bool = False
    activated: bool = False
    spellbook: Spellbook = NO_SPELLS

    @classmethod
    def muster(cls, id: str, profile: Profile) -> Self:
        facing = 0 if Side.of(id) is Side.RED else 180
        return cls(id, Cluster((), profile.radius), profile.bases, profile, facing)

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.profile.rules + self.spellbook.rules

    @property
    def pack_spells(self) -> Spellbook:
        return self.spellbook

    @property
    def bound_by(self) -> Sequence[Rule]:
        return *with_built_in(_rules_of(self.profile.keywords), self.rules), *self.auras

    def holds(self, condition: str) -> bool:
        if condition == When.HALF_STRENGTH:
            return 2 * self.models <= self.profile.bases
        return condition == When.SHAKEN and self.shaken

    def is_a(self, name: str) -> bool:
        profile = self.profile
        kinds = profile.name, profile.type, profile.subtype, *profile.keywords
        return name in kinds or any(rule.name == name for rule in self.rules)

    def has(self, built_in: BuiltIn) -> str | None:
        """Name the rule that gives it a built-in which needs no opponent, if any does."""
        return Situation(self).has(built_in) if self._may_change(built_in) else None

    @property
    def crosses_terrain(self) -> bool:
        return self.profile.flies or bool(self.has(BuiltIn.JUMPS))

    @property
    def move(self) -> float:
        return max(self._length(Stat.MOVE, self.profile.move), self.profile.minimum_move)

    @property
    def short_range(self) -> float:
        return min(self._length(Stat.SHORT_RANGE, self.profile.short_range), self.long_range)

    @property
    def long_range(self) -> float:
        return self._length(Stat.LONG_RANGE, self.profile.long_range)

    @property
    def ranged(self) -> int:
        """Give each base's dice to shoot, before any rule that depends on the shot."""
        return self._attack(Stat.RANGED, self.profile.ranged, When.SHOOTING)

    @property
    def melee(self) -> int:
        return self._attack(Stat.MELEE, self.profile.melee, When.MELEE)

    @property
    def present(self) -> Profile:
        """Give its profile with the stats that its rules leave it, whoever it may face."""
        alone, profile = Situation(self), self.profile
        return replace(
            profile,
            move=self.move,
            ranged=self.ranged,
            melee=self.melee,
            short_range=self.short_range,
            long_range=self.long_range,
            courage=alone.stat(Stat.COURAGE, profile.courage, least=1),
            save=alone.stat(Stat.SAVE, profile.save, least=2, most=NO_SAVE),
        )

    def _length(self, stat: Stat, printed: float) -> float:
        return Situation(self).length(stat, printed) if self._may_change(stat) else printed

    def _attack(self, stat: Stat, printed: int, when: When) -> int:
        if not self._may_change(stat):
            return printed
        return dice_each(Situation(self, (when,)), stat, printed)

    def _may_change(self, subject: str) -> bool:
        """Most questions concern none of a unit's rules, which is quick to tell."""
        for rule in self.profile.rules + self.auras:
            if subject in rule.by_subject:
                return True
        return bool(self.spellbook.lasting)

    @property
    def on_table(self) -> bool:
        return bool(self.bases.spots)

    @property
    def stance(self) -> Block:
        return Block(self.bases.centre, self.facing, 0, 0)

    @property
    def pool(self) -> Pool:
        return Pool(self.models, self.profile.wound, self.wounds)

    def turned_to(self, other: "Unit") -> Self:
        """Make a copy that faces another unit, to ask what it could do once it had turned."""
        return replace(self, facing=_facing(self.bases, other.bases))

    def piece(self, signs: Iterable[Sign] = ()) -> Piece:
        return Piece(
            self.id,
            self.side,
            *self.bases.footprint(self.facing),
            self.profile.emblem,
            signs=frozenset(signs),
            footing=Footing.LOOSE,
            wounds=self.wounds,
            strength=Strength.of(self.models, self.profile.bases, self.profile.wound, self.wounds),
        )


def dice_each(situation: Situation, stat: Stat, printed: int) -> int:
    """A rule changes an Attack, but it neither arms a unit nor disarms it."""
    return situation.stat(stat, printed, 1, MOST_ATTACK) if printed else 0


@lru_cache(maxsize=256)
def _rules_of(words: tuple[str, ...]) -> tuple[Rule, ...]:
    return tuple(keywords.RULES[word] for word in words if word in keywords.ORIGINAL)


@lru_cache(maxsize=1024)
def _facing(unit: Cluster, other: Cluster) -> int:
    return round(other.nearest_of(unit).bearing_to(unit.nearest_of(other))) % 360
