"""A regiment, or a lone creature, as it stands in a battle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.classic.mechanics import gear_rules
from rules.classic.mechanics.formation import Rows
from rules.classic.mechanics.gear import Missile
from rules.classic.profiles import CHARACTERS, Profile, Spell, Stats
from rules.classic.special import sharing
from rules.classic.vocabulary import BuiltIn, Stat, When
from rules.core.chance.wounds import Pool
from rules.core.game.spellbook import NO_SPELLS, Spellbook
from rules.core.ranked import ranks
from rules.core.ranked.battle import RankedUnit
from rules.core.special_rules.rule import Rule
from rules.core.special_rules.situation import Situation
from rules.core.table.geometry import Block, Point

DOUBLE = 2
"""Charges, flight and pursuit go this many Moves."""


@dataclass(slots=True)
class Unit(RankedUnit):
    profile: Profile
    block: Block
    rows: Rows
    starting: int
    wounds: int = 0
    """One model carries this many wounds (K6)."""
    deployed: bool = True
    fleeing: bool = False
    unformed_until: int | None = None
    """The unit is formed again at the end of its Movement phase in this turn (K15)."""
    done: bool = False
    """The unit has had its order in this phase."""

    # These last while it is engaged.
    has_fought: bool = False
    won: bool = False
    following_up: bool = False

    # These last for one player's turn.
    moved: bool = False
    shot: bool = False
    charged: bool = False
    broke: bool = False
    tested_for_panic: bool = False
    shot_down: int = 0
    """The unit has lost this many models to missiles, and has not yet tested for them."""
    shot_from: Point | None = None
    cowed: bool = False
    """The unit was too afraid to charge, so it does nothing more (K55)."""
    tests_due: bool = False
    """The unit's own turn has begun, and it has yet to test for stupidity or panic."""

    spellbook: Spellbook[Spell] = NO_SPELLS
    has_routed: bool = False
    """The unit has routed in this battle, and so lost its leader, standard and musician."""
    frenzied: bool = False
    stupefied: bool = False
    mustered: Profile | None = None
    """If only its character is left, this is the profile of the regiment that he led."""

    @classmethod
    def muster(cls, id: str, profile: Profile, rows: Rows, at: Point, facing: float = 0) -> "Unit":
        block = Block(at, facing % 360, *ranks.footprint(rows, profile.base))
        return cls(id, profile, block, rows, sum(rows))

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
    def stats(self) -> Stats:
        return self.profile.stats

    @property
    def models(self) -> int:
        return sum(self.rows)

    @property
    def destroyed(self) -> bool:
        return not self.rows

    @property
    def unformed(self) -> bool:
        return self.unformed_until is not None

    @property
    def bound_by(self) -> Sequence[Rule]:
        profile = self.profile
        of_gear = gear_rules.of(profile.equipment, profile.own_missile)
        return *of_gear, *self.rules, *self.auras

    def holds(self, condition: str) -> bool:
        match condition:
            case When.CHARGING:
                return self.charged
            case When.FOLLOWING_UP:
                return self.following_up
            case When.FRENZIED:
                return self.frenzied
            case When.HAS_ROUTED:
                return self.has_routed
            case When.UNBROKEN:
                return not self.has_routed
        return condition == When.ROUTING and self.fleeing

    def is_a(self, name: str) -> bool:
        kinds = self.name, self.profile.section, CHARACTERS if self.profile.is_character else None
        return name in kinds or any(rule.name == name for rule in self.rules)

    @property
    def is_plain(self) -> bool:
        """Say whether it has only the rules of its gear, which is quick to tell."""
        return not (self.profile.rules or self.auras or self.spellbook.lasting)

    def has(self, built_in: BuiltIn) -> bool:
        return bool(Situation(self).has(built_in))

    @property
    def has_leader(self) -> bool:
        """Say whether anybody gives it orders. A model that stands alone needs nobody (K52)."""
        return not self.has_routed or self.models == 1 or self.profile.character is not None

    def part(self, profile: Profile) -> "Unit":
        """Copy it as its character or its mounts, who share its state of mind but not its arms."""
        part, own = self.copy(), {rule.name for rule in profile.rules}
        shared = (r for r in self.profile.rules if sharing.is_psychology(r) and r.name not in own)
        part.profile, part.auras = profile, (*self.auras, *shared)
        return part

    def in_melee(self, enemy: "Unit | None" = None) -> Situation:
        facts = [When.MELEE] if self.has_fought else [When.MELEE, When.FIRST_ROUND]
        return Situation(self, [*facts, When.CHARGED] if enemy and enemy.charged else facts)

    @property
    def move(self) -> float:
        if self.is_plain:
            return self.profile.move
        return self.profile.slowed(Situation(self).stat(Stat.MOVE, self.stats.move, most=24))

    @property
    def missile(self) -> Missile | None:
        if not (missile := self.profile.missile) or self.is_plain:
            return missile
        return replace(missile, range=Situation(self).stat(Stat.RANGE, missile.range, least=1))

    @property
    def reach(self) -> float:
        return DOUBLE * self.move

    @property
    def sees_all_round(self) -> bool:
        """Say whether it shoots all round. A charge is always to the front (K13, K17)."""
        return self.has(BuiltIn.ALL_ROUND)

    @property
    def pool(self) -> Pool:
        """Give the models that wounds can fall on. A character is not among them (K7)."""
        return Pool(self.troops, self.stats.wounds, self.wounds)

    @property
    def troops(self) -> int:
        return max(self.models - 1, 0) if self.profile.character else self.models

    @property
    def worth(self) -> float:
        character = self.profile.character
        return self.troops * self.profile.cost + (character.cost if character and self.rows else 0)

    def block_of(self, rows: Rows) -> Block:
        """Give its footprint in other ranks, with the middle of its front where it is."""
        return self.block.resized(*ranks.footprint(rows, self.profile.base))

    def leave_combat(self) -> None:
        self.has_fought = self.won = self.following_up = False

    def refresh(self, own_turn: bool) -> None:
        """Forget all that lasts for one player's turn, as the next one begins."""
        self.cowed, self.tests_due = False, own_turn
        self.stupefied = self.stupefied and not own_turn
        self.frenzied = self.frenzied and self.has_fought  # A frenzy outlasts its fight to pursue.
        self.moved = self.shot = self.charged = self.broke = self.tested_for_panic = False
        self.shot_down, self.shot_from = 0, None
