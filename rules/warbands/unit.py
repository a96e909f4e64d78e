"""A unit in a battle, and its stats as its type and its wounds leave them (W3, W7 to W11)."""

from dataclasses import dataclass

from rules.core.chance.events import Modifier
from rules.core.chance.wounds import Pool
from rules.core.game.battle import BaseUnit
from rules.core.loose.cluster import Cluster
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.warbands.profiles import Sheet, Type

WEIGHT = {
    Type.WARLORD: 3,
    Type.TROOP: 1,
    Type.ELITES: 3,
    Type.CAVALRY: 2,
    Type.SIEGE: 2,
    Type.BEHEMOTH: 10,
    Type.FORTIFICATION: 0,
}
"""For each model, except that a Siege unit counts once."""
CRIPPLED_WEIGHT = 5
CRIPPLED = Modifier(name="half health", by=-1)
ENCUMBERED = Modifier(name="carries a ranged weapon", by=-1)
CHARGING = Modifier(name="charging Cavalry", by=2)
WARDED = Modifier(name="Ward", by=1)


@dataclass(slots=True)
class Unit(BaseUnit):
    sheet: Sheet
    bases: Cluster
    """One for each model. A destroyed unit keeps its last."""
    models: int
    damage: int = 0
    """What its wounded model carries."""
    deployed: bool = False
    general: bool = False
    """Whether its last model is the general."""
    chest: bool = False
    warded: bool = False
    moved: bool = False
    """In its owner's latest turn."""
    charged: bool = False
    winded: bool = False
    """Whether it has retreated this turn, and pays the penalty."""
    lost: int = 0
    """Models slain this turn."""
    acted: bool = False
    """In this phase."""
    aim: str | None = None
    """The enemy that it has been told to strike in this Fight phase."""

    @classmethod
    def muster(cls, id: str, sheet: Sheet, general: bool = False) -> "Unit":
        bases = Cluster.formed(sheet.models, sheet.radius, Point(0, 0))
        return cls(id, sheet, bases, sheet.models, general=general)

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def type(self) -> Type:
        return self.sheet.type

    @property
    def is_warlord(self) -> bool:
        return Type.WARLORD in self.sheet.types

    @property
    def is_fortification(self) -> bool:
        return self.type is Type.FORTIFICATION

    @property
    def on_table(self) -> bool:
        return self.deployed and not self.destroyed

    @property
    def stance(self) -> Block:
        return Block(self.bases.centre, 0 if self.side is Side.RED else 180, 0, 0)

    @property
    def faces(self) -> bool:
        return False

    @property
    def destroyed(self) -> bool:
        return not self.models

    @property
    def pool(self) -> Pool:
        return Pool(self.models, self.sheet.stats.health, self.damage)

    @property
    def full_health(self) -> int:
        return self.sheet.models * self.sheet.stats.health

    @property
    def crippled(self) -> bool:
        """Whether it is a Siege unit or a Behemoth at half health or less (W10)."""
        return self.type in (Type.SIEGE, Type.BEHEMOTH) and self.pool.left * 2 <= self.full_health

    @property
    def move(self) -> float:
        halved = self.type is Type.BEHEMOTH and self.crippled
        return self.sheet.stats.move / (2 if halved else 1)

    @property
    def armor_changes(self) -> tuple[Modifier, ...]:
        burdened = self.sheet.encumbered and self.sheet.stats.armor > 0  # It stops at 0 (W23).
        return (ENCUMBERED,) * burdened + (WARDED,) * self.warded

    @property
    def armor(self) -> int:
        return self.sheet.stats.armor + sum(each.by for each in self.armor_changes)

    @property
    def initiative_changes(self) -> tuple[Modifier, ...]:
        charging = self.charged and self.type is Type.CAVALRY
        return (ENCUMBERED,) * self.sheet.encumbered + (CHARGING,) * charging

    @property
    def initiative(self) -> int:
        return self.sheet.stats.initiative + sum(each.by for each in self.initiative_changes)

    def weight(self, models: int) -> int:
        """What so many of its models count for at an objective."""
        if self.type is Type.BEHEMOTH and self.crippled:
            return CRIPPLED_WEIGHT * models
        return WEIGHT[self.type] * (min(models, 1) if self.type is Type.SIEGE else models)
