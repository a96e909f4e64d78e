"""A unit in a battle."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from rules.core.chance.wounds import Pool
from rules.core.loose.battle import LooseUnit
from rules.core.loose.cluster import Cluster
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Block
from rules.core.table.scene import Footing, Piece, Sign, Strength
from rules.squads.profiles import Profile


@dataclass(slots=True)
class Unit(LooseUnit):
    """A unit has no bases until it is deployed, and none once it is destroyed."""

    profile: Profile
    facing: float
    wounds: int = 0
    shaken: bool = False
    activated: bool = False

    @classmethod
    def muster(cls, id: str, profile: Profile) -> Self:
        facing = 0 if Side.of(id) is Side.RED else 180
        return cls(id, Cluster((), profile.radius), profile.bases, profile, facing)

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.profile.rules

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


@lru_cache(maxsize=1024)
def _facing(unit: Cluster, other: Cluster) -> int:
    return round(other.nearest_of(unit).bearing_to(unit.nearest_of(other))) % 360
