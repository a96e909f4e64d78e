"""What the battles of all rulesets have in common, and the referee who changes one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from rules.core.chance.dice import Dice
from rules.core.chance.events import Ended, Event, Note, Result
from rules.core.game.answers import Outcome
from rules.core.orders.grammar import Command
from rules.core.refusals import Illegal, Malformed, OutOfTurn
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Arrow, Stroke
from rules.core.table.terrain import Table
from rules.core.text import names
from rules.core.text.words import listing


class Combatant(Protocol):
    """A unit of any ruleset. Its `str` is its id and its name."""

    @property
    def id(self) -> str: ...

    @property
    def side(self) -> Side: ...

    @property
    def name(self) -> str: ...

    @property
    def destroyed(self) -> bool: ...


Unit = TypeVar("Unit", bound=Combatant)


class AnyBattle(ABC, Generic[Unit]):
    """A ruleset's state is a dataclass that derives from this, and declares these fields."""

    table: Table
    armies: dict[Side, str]
    """Their names."""
    units: dict[str, Unit]
    turn: int
    arrows: tuple[Arrow, ...]
    """What the last order led to."""
    result: Result | None

    CASUALTY_RULE: ClassVar[str | None] = None
    ACTIVATION_RULE: ClassVar[str | None] = None

    @abstractmethod
    def copy(self) -> Self:
        """One that can be changed without changing this."""

    def army(self, side: Side) -> list[Unit]:
        """A side's units that are not destroyed."""
        initial = side.label[0]
        return [unit for id, unit in self.units.items() if id[0] == initial and not unit.destroyed]

    def known_as(self, unit: Unit) -> str:
        """All the words that a player may call a unit by."""
        return unit.name

    def lookup(self, text: str, prefer: Side | None = None) -> Unit:
        """The unit that a player names, by its id or its name."""
        if unit := self.units.get(text.upper()):
            return unit
        known = {id: self.known_as(unit) for id, unit in self.units.items()}
        preferred = [unit.id for unit in self.army(prefer)] if prefer else []
        return self.units[names.find(text, known, "unit", preferred)]

    def find(self, text: str, prefer: Side | None = None) -> Unit:
        """Like `lookup`, for a unit that must still be in the battle."""
        unit = self.lookup(text, prefer)
        if unit.destroyed:
            raise Illegal(f"{unit} has been destroyed.", self.CASUALTY_RULE)
        return unit

    def own_unit(
        self, side: Side, commands: Sequence[Command], default: Unit | None = None
    ) -> Unit:
        """The one unit that the steps of an order are for."""
        subjects = dict.fromkeys(command.subject for command in commands if command.subject)
        units = {(unit := self.find(subject, side)).id: unit for subject in subjects}
        if default and not units:
            return default
        if not units or not commands[0].subject:
            raise Malformed(f"Start with the unit, as in `{side.unit_id(1)} …`.")
        if len(units) > 1:
            text = f"An order is for one unit; this names {listing(units)}."
            raise Illegal(text, self.ACTIVATION_RULE)
        (unit,) = units.values()
        if unit.side is not side:
            raise OutOfTurn(f"{unit} is {unit.side.label}'s, and {side.label} is to act.")
        return unit


Battle = TypeVar("Battle", bound=AnyBattle[Any])


@dataclass(slots=True)
class Referee(Generic[Battle]):
    """A battle that is being changed, with the dice in hand and a record of what happens."""

    battle: Battle
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def outcome(self) -> Outcome[Battle]:
        return Outcome(self.battle, tuple(self.events))

    def record(self, *events: Event) -> None:
        self.events += events

    def note(self, text: str) -> None:
        self.record(Note(text=text))

    def draw(self, stroke: Stroke, unit: Combatant, *path: Point) -> None:
        self.battle.arrows += (Arrow(stroke, unit.side, path),)

    def end(self, result: Result) -> None:
        self.battle.result = result
        self.record(Ended.by(result))
