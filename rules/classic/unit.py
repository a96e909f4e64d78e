"""A regiment, or a lone creature, as it stands in a battle."""

from dataclasses import dataclass

from rules.classic.mechanics.formation import Rows
from rules.classic.profiles import Profile, Stats
from rules.core.chance.wounds import Pool
from rules.core.ranked import ranks
from rules.core.ranked.battle import RankedUnit
from rules.core.special_rules.rule import Rule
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

    @classmethod
    def muster(cls, id: str, profile: Profile, rows: Rows, at: Point, facing: float = 0) -> "Unit":
        block = Block(at, facing % 360, *ranks.footprint(rows, profile.base))
        return cls(id, profile, block, rows, sum(rows))

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.profile.rules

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
    def move(self) -> float:
        return self.profile.move

    @property
    def reach(self) -> float:
        return DOUBLE * self.move

    @property
    def sees_all_round(self) -> bool:
        """Say whether it shoots all round. A charge is always to the front (K13, K17)."""
        return self.profile.mounted and self.profile.missile is not None

    @property
    def pool(self) -> Pool:
        return Pool(self.models, self.stats.wounds, self.wounds)

    @property
    def worth(self) -> float:
        return self.models * self.profile.cost

    def block_of(self, rows: Rows) -> Block:
        """Give its footprint in other ranks, with the middle of its front where it is."""
        return self.block.resized(*ranks.footprint(rows, self.profile.base))

    def leave_combat(self) -> None:
        self.has_fought = self.won = self.following_up = False

    def refresh(self) -> None:
        self.moved = self.shot = self.charged = self.broke = self.tested_for_panic = False
        self.shot_down, self.shot_from = 0, None
