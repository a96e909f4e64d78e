"""The state of a battle: all that a snapshot holds."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Self

from rules.core.chance.wounds import Pool
from rules.core.game import referee
from rules.core.game.alternation import Placing
from rules.core.game.battle import BaseBattle, BaseUnit
from rules.core.game.copying import shallow_copy
from rules.core.loose.cluster import Cluster
from rules.core.ranked.surroundings import middle_of
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.table.scene import Footing, Piece, Sign
from rules.squads.profiles import Profile

ROUNDS = 5
ENGAGEMENT = 1


class PhaseName(StrEnum):
    BID = "bid"
    EDGE = "edge"
    DEPLOYMENT = "deployment"
    ACTIVATIONS = "activations"

    @property
    def label(self) -> str:
        named = {PhaseName.BID: "Strategic Bid", PhaseName.EDGE: "Choice of edge"}
        return named.get(self, self.capitalize())


@dataclass(slots=True)
class Unit(BaseUnit):
    profile: Profile
    models: int
    bases: Cluster
    """Empty until it is deployed, and once it is destroyed."""
    facing: float
    wounds: int = 0
    shaken: bool = False
    activated: bool = False

    @classmethod
    def muster(cls, id: str, profile: Profile) -> Self:
        facing = 0 if Side.of(id) is Side.RED else 180
        return cls(id, profile, profile.bases, Cluster((), profile.radius), facing)

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def on_table(self) -> bool:
        return bool(self.bases)

    @property
    def stance(self) -> Block:
        return Block(self.bases.centre, self.facing, 0, 0)

    @property
    def destroyed(self) -> bool:
        return not self.models

    @property
    def pool(self) -> Pool:
        return Pool(self.models, self.profile.wound, self.wounds)

    def turned_to(self, other: "Unit") -> Self:
        """A copy, for asking what it could do once it had turned."""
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
        )


@lru_cache(maxsize=1024)
def _facing(unit: Cluster, other: Cluster) -> int:
    return round(other.nearest_of(unit).bearing_to(unit.nearest_of(other))) % 360


@dataclass
class Battle(BaseBattle[Unit]):
    units: dict[str, Unit]
    CASUALTY_RULE = "Q10"
    ACTIVATION_RULE = "Q18"

    phase: PhaseName = PhaseName.BID
    tied_bid: bool = False
    placing: Placing = field(default_factory=Placing)
    passed: tuple[Side, ...] = ()
    """The sides whose other units all hold in this round."""
    ran_out: Side | None = None
    """The first side to have no unit left to activate in this round."""
    score: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(Side, 0))

    def copy(self) -> Self:
        units = {id: shallow_copy(unit) for id, unit in self.units.items()}
        return replace(self, units=units, score=dict(self.score))

    def on_table(self, side: Side) -> list[Unit]:
        return [unit for unit in self.army(side) if unit.bases]

    def unplaced(self, side: Side) -> list[Unit]:
        return [unit for unit in self.army(side) if not unit.bases]

    def waiting(self, side: Side) -> list[Unit]:
        return [unit for unit in self.army(side) if not unit.activated]

    def engaged_with(self, unit: Unit) -> list[Unit]:
        if unit.profile.flies or not unit.bases:
            return []
        return [
            enemy
            for enemy in self.on_table(unit.side.enemy)
            if not enemy.profile.flies and unit.bases.within(ENGAGEMENT, enemy.bases)
        ]

    def nearest_enemy(self, unit: Unit) -> Unit | None:
        enemies = self.on_table(unit.side.enemy)
        return min(enemies, key=lambda enemy: round(unit.bases.gap(enemy.bases), 3), default=None)

    @property
    def middle(self) -> Point:
        """A tie between left and right goes to whichever is nearer to this point."""
        return middle_of(
            self.table, (each.bases.centre for each in self.units.values() if each.bases)
        )


Referee = referee.Referee[Battle]
