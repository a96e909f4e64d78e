"""A unit as it stands in a battle: its models, its formation and its current stats."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.chance.events import Modifier
from rules.core.chance.wounds import Pool
from rules.core.ranked import ranks
from rules.core.ranked.battle import RankedUnit
from rules.core.special_rules.effects import Change
from rules.core.special_rules.in_force import UnderRules
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Block, Point
from rules.regiments.profiles import Ability, Profile, Sheet, Targets
from rules.regiments.vocabulary import FLYING_MOVE, STAT_LINE, Stat, Trait, When

SHORTEST_RANK = 3
"""An incomplete rank counts if it has this many models (G4)."""


def ranks_of(models: int, width: int) -> int:
    """Count the ranks that some models make (G4)."""
    full, rest = divmod(models, width)
    return full + (rest >= SHORTEST_RANK) if models >= SHORTEST_RANK else 0


@dataclass(slots=True)
class Unit(RankedUnit):
    sheet: Sheet
    block: Block
    models: int
    """These troops are still standing. A commander is not one of them (G6)."""
    has_commander: bool
    wounds: int = 0
    """The troops' pool holds these wounds (G5)."""
    commander_wounds: int = 0
    deployed: bool = True
    fleeing: bool = False
    rounds_fought: int = 0
    """Only the rounds of its present combat count."""
    spells: tuple[Ability, ...] = ()
    """These are the abilities and spells that are affecting it."""
    used: tuple[str, ...] = ()
    """An ability's name is listed once for each time that the unit has used it."""

    # These last for one turn.
    activated: bool = False
    declared: bool = False
    charged: bool = False
    winded: bool = False
    """It chased or caught a fleeing unit, and cannot move again."""
    ran: bool = False

    @classmethod
    def muster(
        cls, id: str, sheet: Sheet, at: Point, facing: float, models: int | None = None
    ) -> "Unit":
        models = sheet.models if models is None else models
        unit = cls(id, sheet, Block(at, 0, 0, 0), models, sheet.commander is not None)
        unit.block = Block(at, facing % 360, *unit.size)
        return unit

    @property
    def abilities(self) -> tuple[str, ...]:
        return tuple(each.name for user in self.fighters for each in user.profile.abilities)

    @property
    def name(self) -> str:
        return self.body.profile.name

    @property
    def destroyed(self) -> bool:
        return not self.models and not self.has_commander

    @property
    def rules(self) -> tuple[Rule, ...]:
        return *(each for one in self.fighters for each in one.profile.properties), *self.spells

    @property
    def alone(self) -> bool:
        """Say whether a commander is all that there is of it (G10)."""
        return self.has_commander and not self.models

    @property
    def hurt(self) -> bool:
        """Say whether the unit could be healed. A retinue that has fallen stays dead."""
        short = 0 < self.models < self.sheet.models
        return short or bool(self.wounds or (self.has_commander and self.commander_wounds))

    @property
    def below_half_strength(self) -> bool:
        return self.models < self.sheet.models / 2

    @property
    def rows(self) -> list[int]:
        """List the models in each row from the front. A lone commander is one base."""
        return ranks.rows(max(self.models, 1), self.sheet.width)

    @property
    def ranks(self) -> int:
        return ranks_of(self.models, self.sheet.width)

    @property
    def size(self) -> tuple[float, float]:
        """Give the width and depth of the rectangle around its models."""
        return ranks.footprint(self.rows, self.sheet.type.base)

    @property
    def pool(self) -> Pool:
        """Give the troops' wounds (G5)."""
        return Pool(self.models, self.body.stat(Stat.WOUNDS), self.wounds)

    @property
    def body(self) -> "Fighter":
        """Give whoever moves the unit and takes its hits: the troops, or a lone commander."""
        sheet = self.sheet
        profile = sheet.commander if self.alone else sheet.troops or sheet.commander
        assert profile
        return Fighter(self, profile)

    @property
    def commander(self) -> "Fighter | None":
        profile = self.sheet.commander
        return Fighter(self, profile) if profile and self.has_commander else None

    @property
    def fighters(self) -> list["Fighter"]:
        commander = self.commander
        return [self.body, commander] if commander and self.models else [self.body]

    @property
    def move(self) -> int:
        return self.body.stat(Stat.MOVE)

    @property
    def flies(self) -> bool:
        return bool(self.body.has(Trait.FLIGHT))

    @property
    def shooters(self) -> list["Fighter"]:
        """List whichever of the troops and the commander have a ranged weapon."""
        return [fighter for fighter in self.fighters if fighter.profile.weapon]

    def take(self, wounds: int, commander_wounds: int = 0) -> None:
        """Count off wounds (G5, G9, G10). The footprint is left for the caller to shrink."""
        if self.models:
            # Wounds beyond the retinue's last model are lost, and never reach the commander.
            left, wounds = self.pool.after(wounds), 0
            self.models, self.wounds = left.models, left.carried
            if not self.models:
                self.has_commander &= not self.sheet.mounted
        if commander := self.commander:
            self.commander_wounds += wounds + commander_wounds
            self.has_commander = self.commander_wounds < commander.stat(Stat.WOUNDS)
        if self.auras and self.sheet.commander and not self.has_commander:
            # The odds count wounds off a copy, for which no referee spreads the auras again.
            lost = {each.name for each in self.sheet.commander.properties if each.auras}
            self.auras = tuple(each for each in self.auras if each.name not in lost)

    def is_one_of(self, names: Iterable[str]) -> bool:
        """Say whether its troops or its commander go by one of these names."""
        return any(fighter.is_a(name) for name in names for fighter in self.fighters)


@dataclass(frozen=True, slots=True)
class Fighter(UnderRules):
    """The troops of a unit, or its commander, under all that is affecting them now (G2)."""

    unit: Unit
    profile: Profile
    melee: bool = False
    part: When | None = None
    """In an attack, it may be shooting, shot at, or on its opponent's flank."""
    foe: "Fighter | None" = None

    @property
    def opponent(self) -> "Fighter | None":
        return self.foe

    @property
    def is_commander(self) -> bool:
        return self.profile is self.unit.sheet.commander

    def in_melee(self, flanking: bool = False) -> "Fighter":
        return Fighter(self.unit, self.profile, True, When.FLANKING if flanking else None)

    def in_a_shot(self, part: When) -> "Fighter":
        return Fighter(self.unit, self.profile, False, part)

    def facing(self, other: "Fighter") -> "Fighter":
        """Give it with an opponent, which has it as an opponent in turn."""
        foe = Fighter(other.unit, other.profile, other.melee, other.part, self)
        return Fighter(self.unit, self.profile, self.melee, self.part, foe)

    def uses_left(self, ability: Ability) -> int:
        return ability.uses - self.unit.used.count(self._tally(ability))

    def use(self, ability: Ability) -> None:
        self.unit.used += (self._tally(ability),)

    def spent_spells(self) -> set[str]:
        """Name the uses that an ability could restore. One that restores is never among them."""
        spells = (each for each in self.profile.abilities if each.is_spell and not each.restores)
        return {self._tally(each) for each in spells}.intersection(self.unit.used)

    def _tally(self, ability: Ability) -> str:
        """Name a use. Troops that share an ability with their commander count uses separately."""
        leader = self.unit.sheet.commander
        shared = leader and not self.is_commander and ability in leader.abilities
        return f"{ability.name} (troops)" if shared else ability.name

    def printed(self, stat: Stat) -> int:
        """Give a stat before anything changes it."""
        if stat is Stat.MOVE:
            return self.unit.sheet.type.move
        return int(getattr(self.profile.stats, stat)) if stat in STAT_LINE else 0

    def changes(self, stat: Stat) -> list[Modifier]:
        printed = self.printed(stat)
        if stat is Stat.MOVE and (wings := self.has(Trait.FLIGHT)):
            return [Modifier(name=wings, by=FLYING_MOVE - printed)]
        if stat is Stat.MOVE and not printed and not self._repositions:
            return []
        return self.modifiers(stat, printed)

    @property
    def _repositions(self) -> bool:
        """A war machine gets a Move only from its own ability, or from a rule that sets one."""
        own = {each.name for each in self.unit.spells if each.targets is Targets.SELF}
        return any(
            name in own or (isinstance(each, Change) and each.becomes)
            for name, each in self.in_force(Stat.MOVE)
        )

    def stat(self, stat: Stat) -> int:
        value = self.printed(stat)
        for change in self.changes(stat):
            value += change.by
        return max(value, 1 if stat is Stat.WOUNDS else 0)

    @property
    def rules(self) -> tuple[Rule, ...]:
        if not self.unit.spells:
            return self.profile.properties + self.unit.auras
        # A property does not count twice.
        spells = (each for each in self.unit.spells if not (each.grants and self.is_a(each.grants)))
        return *self.profile.properties, *spells, *self.unit.auras

    def is_a(self, name: str) -> bool:
        owned = (each.name for each in self.profile.properties)
        return name in (self.profile.name, self.unit.sheet.type.name, *owned)

    def holds(self, condition: str) -> bool:
        match When(condition):
            case When.MELEE:
                return self.melee
            case When.CHARGING:
                return self.melee and self.unit.charged
            case When.NOT_CHARGING:
                return not self.unit.charged
            case When.FIRST_ROUND:
                return self.melee and not self.unit.rounds_fought
            case When.LED:
                return self.unit.has_commander
            case When.WOUNDED if self.is_commander:
                return bool(self.unit.commander_wounds)
            case When.WOUNDED:
                return bool(self.unit.wounds) or self.unit.models < self.unit.sheet.models
        return self.part == condition
