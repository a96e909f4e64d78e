"""A unit in a battle, and its stats as its type and its wounds leave them (W3, W7 to W11)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.chance.checks import Reach
from rules.core.chance.events import Modifier
from rules.core.chance.wounds import Pool
from rules.core.game.spellbook import NO_SPELLS, Spellbook
from rules.core.loose import changes
from rules.core.loose.battle import LooseUnit
from rules.core.loose.cluster import Cluster
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.special_rules.situation import Situation, reversed_in_sign, with_built_in
from rules.core.table.geometry import Block, Point
from rules.warbands.profiles import BIRD, Sheet, Spell, Type, Weapon
from rules.warbands.special import type_rules
from rules.warbands.vocabulary import BuiltIn, Rerolled, Stat, When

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
    spellbook: Spellbook = NO_SPELLS

    @classmethod
    def muster(cls, id: str, sheet: Sheet, general: bool = False) -> "Unit":
        bases = Cluster.formed(sheet.models, sheet.radius, Point(0, 0))
        return cls(id, bases, sheet.models, sheet, general=general)

    @property
    def abilities(self) -> tuple[str, ...]:
        wizardry = tuple(Spell) if self.sheet.wizard else ()
        return tuple(dict.fromkeys((*wizardry, *self.spellbook.names)))

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.sheet.rules + self.spellbook.rules

    @property
    def pack_spells(self) -> Spellbook:
        return self.spellbook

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
    def at_half_health(self) -> bool:
        return self.pool.left * 2 <= self.full_health

    @property
    def crippled(self) -> bool:
        """Say whether it is a Siege unit or a Behemoth at half health or less (W10)."""
        return self.type in (Type.SIEGE, Type.BEHEMOTH) and self.at_half_health

    @property
    def bound_by(self) -> Sequence[Rule]:
        by_type = type_rules.of(self.type, self.sheet.ranged is not None)
        ward = (type_rules.WARD,) if self.warded else ()
        return *with_built_in(by_type, self.rules), *ward, *self.auras

    def holds(self, condition: str) -> bool:
        match condition:
            case When.CHARGING:
                return self.charged
            case When.MOVED:
                return self.moved
            case When.ARMORED:
                return self.sheet.stats.armor > 0
        return condition == When.HALF_HEALTH and self.at_half_health

    def is_a(self, name: str) -> bool:
        kinds = self.name, *self.sheet.types
        return name in kinds or any(rule.name == name for rule in self.bound_by)

    @property
    def is_plain(self) -> bool:
        """Say whether it has only the rules of its type, which is quick to tell."""
        return not (self.sheet.rules or self.auras or self.spellbook.lasting)

    def has(self, built_in: BuiltIn) -> bool:
        may_have = built_in is BuiltIn.NIMBLE or self.may_change(built_in)
        return may_have and bool(Situation(self).has(built_in))

    def may_change(self, subject: str) -> bool:
        """Say whether a rule other than its type's could concern a subject. This is quick."""
        for rule in self.sheet.rules + self.auras:
            if subject in rule.by_subject:
                return True
        return bool(self.spellbook.lasting)

    @property
    def fearless(self) -> bool:
        return self.sheet.fearless or self.has(BuiltIn.FEARLESS)

    @property
    def flies(self) -> bool:
        return self.has(BuiltIn.FLIES)

    @property
    def regeneration(self) -> int:
        """Give the health that it regains in each turn of its own. Only its best rule counts."""
        return max([0, *Situation(self).values_of(BuiltIn.REGENERATES)])

    @property
    def move(self) -> float:
        """No rule moves what has no Move."""
        halved = self.type is Type.BEHEMOTH and self.crippled
        printed = self.sheet.stats.move
        return (printed and self._stat(Stat.MOVE, printed)) / (2 if halved else 1)

    @property
    def bravery(self) -> int:
        return self._stat(Stat.BRAVERY, self.sheet.stats.bravery)

    def range_of(self, weapon: Weapon) -> float:
        if weapon is BIRD or not self.may_change(Stat.RANGE):
            return weapon.range
        return Situation(self).length(Stat.RANGE, weapon.range)

    @property
    def armor_changes(self) -> tuple[Modifier, ...]:
        return self.armor_changes_in(Situation(self))

    def armor_changes_in(self, situation: Situation) -> tuple[Modifier, ...]:
        """Armor stops at 0 (W23)."""
        return changes.of(situation, Stat.ARMOR, self.sheet.stats.armor)

    @property
    def armor(self) -> int:
        return self.sheet.stats.armor + sum(each.by for each in self.armor_changes)

    @property
    def initiative_changes(self) -> tuple[Modifier, ...]:
        return tuple(Situation(self).modifiers(Stat.INITIATIVE, self.sheet.stats.initiative))

    @property
    def initiative(self) -> int:
        return self.sheet.stats.initiative + sum(each.by for each in self.initiative_changes)

    def improved(self, test: Reach, stat: Stat, reroll: Rerolled) -> Reach:
        """Give a roll to charge or to cast as its rules leave it."""
        if not (self.may_change(stat) or self.may_change(reroll)):
            return test
        alone = Situation(self)
        modifiers = reversed_in_sign(alone.modifiers(stat))
        basis = test.basis or (f"{test.base}+" if modifiers else "")
        return Reach(test.base, basis, modifiers, alone.rerolls(reroll))

    @property
    def usual_weight(self) -> int:
        """Give what each model counts for at an objective, before any special rule."""
        is_weakened = self.type is Type.BEHEMOTH and self.crippled
        return CRIPPLED_WEIGHT if is_weakened else WEIGHT[self.type]

    def weight(self, models: int) -> int:
        """Give what so many of its models count for at an objective."""
        each = self._stat(Stat.WEIGHT, self.usual_weight)
        return each * (min(models, 1) if self.type is Type.SIEGE else models)

    def changes_to(self, stat: Stat, printed: int) -> tuple[Modifier, ...]:
        """Name the rules that change a stat which its type's rules leave alone."""
        return changes.of(Situation(self), stat, printed) if self.may_change(stat) else ()

    def _stat(self, stat: Stat, printed: int) -> int:
        return Situation(self).stat(stat, printed) if self.may_change(stat) else printed
