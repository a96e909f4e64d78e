"""A unit in a battle, and its stats as its type and its wounds leave them (W3, W7 to W11)."""

from dataclasses import dataclass

from rules.core.chance.events import Modifier
from rules.core.chance.wounds import Pool
from rules.core.loose.battle import LooseUnit
from rules.core.loose.cluster import Cluster
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Block, Point
from rules.warbands.profiles import Sheet, Spell, Type

WEIGHT = {
    Type.WARLORD: 3,
    Type.TROOP: 1,
    Type.ELITES: 3,
    Type.CAVALRY: 2,
    Type.SIEGE: 2,
    Type.BEHEMOTH: 10,
    Type.FORTIFICATION: 0,
}
"""Each model counts for this much at an objective, except that a Siege unit counts once."""
CRIPPLED_WEIGHT = 5
CRIPPLED = Modifier(name="half health", by=-1)
ENCUMBERED = Modifier(name="carries a ranged weapon", by=-1)
CHARGING = Modifier(name="charging Cavalry", by=2)
WARDED = Modifier(name="Ward", by=1)


@dataclass(slots=True)
class Unit(LooseUnit):
    """A destroyed unit keeps its last base, to mark where it fell."""

    sheet: Sheet
    damage: int = 0
    """Its one wounded model carries this much damage."""
    deployed: bool = False
    general: bool = False
    """Its last model is the general."""
    chest: bool = False
    warded: bool = False
    moved: bool = False
    """It moved in its owner's latest turn."""
    charged: bool = False
    winded: bool = False
    """It has retreated this turn, and pays the penalty."""
    lost: int = 0
    """This many of its models have been slain this turn."""
    acted: bool = False
    """It has had its order in this phase."""
    aim: str | None = None
    """It has been told to strike this enemy in this Fight phase."""

    @classmethod
    def muster(cls, id: str, sheet: Sheet, general: bool = False) -> "Unit":
        bases = Cluster.formed(sheet.models, sheet.radius, Point(0, 0))
        return cls(id, bases, sheet.models, sheet, general=general)

    @property
    def abilities(self) -> tuple[str, ...]:
        return tuple(Spell) if self.sheet.wizard else ()

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.sheet.rules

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
        return self.deployed and self.models > 0

    @property
    def stance(self) -> Block:
        return Block(self.bases.centre, 0 if self.side is Side.RED else 180, 0, 0)

    @property
    def faces(self) -> bool:
        return False

    @property
    def pool(self) -> Pool:
        return Pool(self.models, self.sheet.stats.health, self.damage)

    @property
    def full_health(self) -> int:
        return self.sheet.models * self.sheet.stats.health

    @property
    def crippled(self) -> bool:
        """Say whether it is a Siege unit or a Behemoth at half health or less (W10)."""
        return self.type in (Type.SIEGE, Type.BEHEMOTH) and self.pool.left * 2 <= self.full_health

    @property
    def move(self) -> float:
        halved = self.type is Type.BEHEMOTH and self.crippled
        return self.sheet.stats.move / (2 if halved else 1)

    @property
    def encumbrance(self) -> tuple[Modifier, ...]:
        """Give the penalty to a Troop's Armor, Initiative and melee for a ranged weapon (W7)."""
        return (ENCUMBERED,) if self.sheet.encumbered else ()

    @property
    def armor_changes(self) -> tuple[Modifier, ...]:
        penalty = self.encumbrance if self.sheet.stats.armor else ()  # Armor stops at 0 (W23).
        return (*penalty, WARDED) if self.warded else penalty

    @property
    def armor(self) -> int:
        return self.sheet.stats.armor + sum(each.by for each in self.armor_changes)

    @property
    def initiative_changes(self) -> tuple[Modifier, ...]:
        charging = self.charged and self.type is Type.CAVALRY
        return (*self.encumbrance, CHARGING) if charging else self.encumbrance

    @property
    def initiative(self) -> int:
        return self.sheet.stats.initiative + sum(each.by for each in self.initiative_changes)

    def weight(self, models: int) -> int:
        """Give what so many of its models count for at an objective."""
        if self.type is Type.BEHEMOTH and self.crippled:
            return CRIPPLED_WEIGHT * models
        return WEIGHT[self.type] * (min(models, 1) if self.type is Type.SIEGE else models)
