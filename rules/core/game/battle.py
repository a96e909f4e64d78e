"""What the units and battles of all rulesets have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import AliasChoices, Field

from rules.core.chance.events import Result
from rules.core.game.questions import Pause
from rules.core.game.spellbook import NO_SPELLS, Spellbook
from rules.core.orders.order import Clause
from rules.core.refusals import Illegal, Malformed, OutOfTurn
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import HAIR, Block, Point
from rules.core.table.scene import Arrow
from rules.core.table.terrain import Table
from rules.core.text import names
from rules.core.text.words import listing


@dataclass(slots=True)
class BaseUnit(ABC):
    """A ruleset's unit is a dataclass that derives from this. No field is changed in place."""

    id: str
    auras: tuple[Rule, ...] = field(default=(), kw_only=True)
    """These effects of other rules reach it where it stands. The referee keeps them up to date."""
    given_names: tuple[tuple[str, str], ...] = field(default=(), kw_only=True)
    """Each pair is the usual name of the unit or of its commander, and its player's name for that.

    No event holds a given name. Events are fingerprinted, and a name may have to be erased.
    """

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def destroyed(self) -> bool: ...

    @property
    @abstractmethod
    def stance(self) -> Block:
        """Give the point and facing that `to` and `deploy` take to mean where the unit stands."""

    @property
    def rules(self) -> Sequence[Rule]:
        """List the special rules that it owns and the spells that are on it."""
        return ()

    @property
    def known_spells(self) -> Sequence[Rule]:
        """List the spells that it may cast, if a pack can bring some that are not refereed."""
        return self.pack_spells.known

    @property
    def on_table(self) -> bool:
        return not self.destroyed

    @property
    def faces(self) -> bool:
        """Say whether the unit has a front. One that sees all round has none."""
        return True

    @property
    def pack_spells(self) -> Spellbook:
        """Give its spells, in a game that casts them through `rules.core.game.casting`."""
        return NO_SPELLS

    @property
    def abilities(self) -> tuple[str, ...]:
        """Name its spells and abilities, so that an order can use a name as its verb."""
        return self.pack_spells.names

    @property
    def side(self) -> Side:
        return Side.of(self.id)

    def copy(self) -> Self:
        """Copy it far more quickly than `replace` would, since every dry run copies every unit."""
        return type(self)(
            *_reader(type(self))(self), auras=self.auras, given_names=self.given_names
        )

    @property
    def title(self) -> str:
        """Give its id, and the name that its player knows it by."""
        given = dict(self.given_names)
        owned = (f"{name}'s {self.name}" for name in given.values())
        return f"{self.id} {given.get(self.name) or next(owned, self.name)}"

    def with_given_names(self, text: str) -> str:
        """Turn "Spearmen, with Captain" into "Old Guard (Spearmen), with Aldric (Captain)"."""
        if not (given := dict(self.given_names)):
            return text
        usual = "|".join(map(re.escape, sorted(given, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{usual})(?!\w)", lambda m: f"{given[m[0]]} ({m[0]})", text)

    def __str__(self) -> str:
        return f"{self.id} {self.name}"


AnyUnit = TypeVar("AnyUnit", bound=BaseUnit)


@dataclass
class BaseBattle(Generic[AnyUnit]):
    """The whole state of a battle, which is all that a snapshot holds.

    A ruleset's battle is a dataclass that derives from this. Only the units are changed in place:
    every other field is replaced, which keeps a copy cheap.
    """

    table: Table
    armies: dict[Side, str]
    """Each army's name."""
    units: dict[str, AnyUnit]
    """Declare this again with the ruleset's own unit, so that a snapshot loads as those."""
    _: KW_ONLY
    turn: int = 0
    """The turn is 0 until the armies are set up."""
    turns: int = 0
    """The battle lasts this many turns. A game whose rules ask gives its own default."""
    phase: str = ""
    first: Side = Side.RED
    """This side opens every turn, in a game where that stays the same."""
    # Stored battles of Warbands and Brigades may call this `active`.
    to_act: Annotated[Side, Field(validation_alias=AliasChoices("to_act", "active"))] = Side.RED
    resting: bool = False
    """The side to act has said `end turn`, so it is asked nothing more in this turn."""
    standing: dict[str, str] = field(default_factory=dict)
    """These are the standing orders that the players have changed."""
    arrows: tuple[Arrow, ...] = ()
    """The board draws these to show what the last order led to."""
    agreed_points: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(Side, 0))
    """The players have adjusted each side's score by this much."""
    result: Result | None = None
    pause: Pause | None = None
    """A step has stopped half way, for a player to answer a rule's question."""
    before_pause: Self | None = None
    """The battle stood like this before that step."""

    CASUALTY_RULE: ClassVar[str | None] = None
    """A refusal cites this rule when an order names a unit that is destroyed."""
    ACTIVATION_RULE: ClassVar[str | None] = None
    """A refusal cites this rule when an order names too many units, or one that has acted."""

    @property
    def objectives(self) -> tuple[Point, ...]:
        """List the map's objectives that count in this battle, which the board marks."""
        return self.table.objectives

    def copy(self) -> Self:
        """Make a battle that can be changed without changing this one."""
        return replace(self, units={id: unit.copy() for id, unit in self.units.items()})

    def army(self, side: Side) -> list[AnyUnit]:
        """List a side's units that are not destroyed."""
        initial = side.label[0]
        return [unit for id, unit in self.units.items() if id[0] == initial and not unit.destroyed]

    def gap(self, one: AnyUnit, other: AnyUnit) -> float:
        """Measure between two units on the table, for the range of a special rule."""
        return one.stance.gap(other.stance)

    def in_contact(self, one: AnyUnit, other: AnyUnit) -> bool:
        return self.gap(one, other) <= HAIR

    def is_with(self, character: AnyUnit, unit: AnyUnit) -> bool:
        """Say whether a character has joined a unit. In most games the two are one unit."""
        return character.id == unit.id

    def known_as(self, unit: AnyUnit) -> str:
        """Give all the words that a player may call a unit by."""
        return unit.name

    def lookup(self, text: str, prefer: Side | None = None) -> AnyUnit:
        """Find the unit that a player names, by its id or its name."""
        if unit := self.units.get(text.upper()):
            return unit
        known = {id: self.known_as(unit) for id, unit in self.units.items()}
        preferred = [unit.id for unit in self.army(prefer)] if prefer else []
        return self.units[names.find(text, known, "unit", preferred)]

    def find(self, text: str, prefer: Side | None = None) -> AnyUnit:
        """Find a unit as `lookup` does, and refuse one that is destroyed."""
        unit = self.lookup(text, prefer)
        if unit.destroyed:
            raise Illegal(f"{unit} has been destroyed.", self.CASUALTY_RULE)
        return unit

    def own_unit(
        self, side: Side, clauses: Sequence[Clause], default: AnyUnit | None = None
    ) -> AnyUnit:
        """Find the one unit that an order is for, and refuse it if that is the enemy's."""
        subjects = dict.fromkeys(clause.subject for clause in clauses if clause.subject)
        units = {(unit := self.find(subject, side)).id: unit for subject in subjects}
        if default and not units:
            return default
        if not units or not clauses[0].subject:
            raise Malformed(f"Start with the unit, as in `{side.unit_id(1)} …`.")
        if len(units) > 1:
            text = f"An order is for one unit; this names {listing(units)}."
            raise Illegal(text, self.ACTIVATION_RULE)
        (unit,) = units.values()
        if unit.side is not side:
            raise OutOfTurn(f"{unit} is {unit.side.label}'s, and {side.label} is to act.")
        return unit


AnyBattle = TypeVar("AnyBattle", bound=BaseBattle[Any])


@cache
def _reader(kind: type[Any]) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*(field.name for field in fields(kind) if not field.kw_only))
