"""What a battle stores about a unit or a character."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator

from rules.brigades.mechanics.table.footprints import Footprint, known
from rules.brigades.profiles import Sheet
from rules.core.game.battle import BaseUnit
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Block


class Role(StrEnum):
    """What one stand is."""

    TROOPS = "troops"
    SKIRMISHER = "skirmisher"
    TEAM = "team"


@dataclass(frozen=True, slots=True)
class Impetus:
    """What a unit brings to its next round of combat."""

    charged: tuple[str, ...] = ()
    """It has charged these enemies."""
    bonus: bool = False
    """It has the charge bonus, which an advance does not earn (C40)."""
    advancing: bool = False
    outflanked: tuple[str, ...] = ()
    """It caught these enemies in the flank or rear, or in irregular formation (C37)."""
    pursued: tuple[tuple[str, int], ...] = ()
    """These enemies retreated from it, each by this distance."""


@dataclass(slots=True)
class UnitState(BaseUnit):
    """No field is changed in place, so a shallow copy is a whole one."""

    sheet: Sheet
    roles: tuple[Role, ...]
    """There is one role for each stand that is left."""
    footprint: Annotated[Footprint, AfterValidator(known)] = field(default_factory=Footprint)
    hits: int = 0
    """It carries these hits, which have not yet removed a stand."""
    confused: bool = False
    absent: bool = False
    """It is off the table, and is due back where its footprint is (C10)."""
    hidden: bool = False
    """It waits in ambush or for a spell, and has yet to come onto the table."""
    raised: bool = False
    penalty: int = 0
    """Blunders take this much from its Command rolls, for the rest of the battle."""
    stalled: bool = False
    """It is a tank that will never move again."""
    joined: str | None = None
    """A character is with this unit."""
    lasting: tuple[Rule, ...] = ()
    """These spells, and other rules that will wear off, are on it."""
    spent: tuple[str, ...] = ()
    """These rules of its own have ended, or have done what they do once in a battle."""
    injuries: tuple[Rule, ...] = ()
    """These rules are on it for the rest of the battle."""

    # For one turn.
    orders: int = 0
    finished: bool = False
    """It can take, or give, no more orders."""
    acted: bool = False
    """It has made its move as a character, or had its chance to shoot or cast, in this phase."""
    on_road: bool = False
    homed: bool = False
    volleys: int = 1
    """A tank's mishap multiplies its shots by this."""
    bespelled: tuple[str, ...] = ()
    """These spells, and rules that work once in a turn, have worked on it."""
    casts_again: str | None = None
    """This spell or item lets a wizard cast another spell."""

    # For one Shooting phase, or one engagement.
    shot_hits: int = 0
    """These unsaved hits have yet to drive it back or to score against it."""
    unnerving: tuple[int, ...] = ()
    """Some of those hits confuse on less than a 6. This has the least roll for each."""
    undriven: int = 0
    """So many of those hits are of a kind that drives no unit back."""
    shot_from: Block | None = None
    in_combat: bool = False
    """This is kept up only for a unit whose Hits a rule may change."""
    impetus: Impetus = Impetus()
    exposed: bool = False
    """It counts as in the open (C41)."""
    lowest: int | None = None
    """This is the level of the lowest ground that it crossed in its charge."""
    rounds: int = 0
    """Its engagement has fought this many rounds in this phase."""
    advanced: bool = False
    locked: bool = False
    """Its combat began in an earlier turn, so the next round is not the first."""
