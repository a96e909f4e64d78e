"""The questions that every ruleset answers. Each front end is built on these alone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar

from rules.core.armies import ArmyList
from rules.core.dice import Dice
from rules.core.events import Event, Result
from rules.core.orders import Verb
from rules.core.refusals import Illegal
from rules.core.scene import Scene
from rules.core.sides import Side
from rules.core.terrain import Table

State = TypeVar("State")


@dataclass(frozen=True)
class Setup:
    armies: Mapping[Side, ArmyList]
    table: Table
    scenario: str


@dataclass(frozen=True)
class Decision:
    """Who must decide what."""

    sides: tuple[Side, ...]
    """Both at once, when each decides in secret."""
    prompt: str
    units: tuple[str, ...] = ()
    """The units that could be given an order."""
    secret: bool = False


class Action(StrEnum):
    """The kinds of option, as the short commands group them."""

    DEPLOY = "deploy"
    MOVE = "move"
    CHARGE = "charge"
    SHOOT = "shoot"
    ABILITY = "ability"
    RALLY = "rally"
    FLEE = "flee"
    HOLD = "hold"
    PASS = "pass"


@dataclass(frozen=True)
class Option:
    """An order that is legal now."""

    action: Action
    unit: str | None
    steps: str
    """The order without its unit."""
    label: str
    target: str | None = None
    ability: str | None = None

    @property
    def order(self) -> str:
        return f"{self.unit} {self.steps}" if self.unit else self.steps


@dataclass(frozen=True)
class Outcome(Generic[State]):
    state: State
    events: tuple[Event, ...]


@dataclass(frozen=True)
class UnitLine:
    """A unit in a line of text: enough to play without the picture."""

    id: str
    side: Side
    name: str
    condition: str


@dataclass(frozen=True)
class Card:
    """Something to look at, as a title over headed groups of lines."""

    title: str
    summary: str
    sections: tuple[tuple[str, tuple[str, ...]], ...] = ()
    side: Side | None = None


class Ruleset(ABC, Generic[State]):
    """No method changes a state that it is given. Each raises a `Refusal` for bad input."""

    key: str
    title: str
    about: str
    sizes: Sequence[int]
    default_points: int
    scenarios: Mapping[str, str]
    """What each is about. The first is the default."""
    verbs: Sequence[Verb]

    @abstractmethod
    def maps(self, points: int) -> Sequence[Table]:
        """The maps for a battle of this size."""

    @abstractmethod
    def armies(self) -> Sequence[ArmyList]:
        """The ready-made armies, of every size."""

    @abstractmethod
    def faults(self, army: ArmyList, table: Table | None = None) -> list[Illegal]:
        """Every reason why an army is not legal, or cannot deploy on a table."""

    @abstractmethod
    def start(self, setup: Setup) -> Outcome[State]: ...

    @abstractmethod
    def position(self, document: Mapping[str, Any]) -> State:
        """The state that a position file describes."""

    @abstractmethod
    def decision(self, state: State) -> Decision | None:
        """None once the battle is over."""

    @abstractmethod
    def result(self, state: State) -> Result | None: ...

    @abstractmethod
    def turn(self, state: State) -> int: ...

    @abstractmethod
    def options(
        self, state: State, side: Side, unit: str | None = None, after: str = ""
    ) -> list[Option]:
        """Good legal orders, best first: for one unit, or else the few that need no unit picked.

        With `after`, they are the steps that could follow those in the same order.
        """

    @abstractmethod
    def apply(self, state: State, side: Side, order: str, dice: Dice) -> Outcome[State]:
        """Carry out one order and no more. A refusal rolls nothing."""

    @abstractmethod
    def proceed(self, state: State, dice: Dice) -> Outcome[State] | None:
        """Take the next step that leaves nobody a choice, if there is one."""

    @abstractmethod
    def end(self, state: State, result: Result) -> Outcome[State]:
        """Stop the battle for a reason outside the rules, such as a concession."""

    @abstractmethod
    def scene(self, state: State, viewer: Side | None) -> Scene:
        """A viewer of None is the public, here and below."""

    @abstractmethod
    def roster(self, state: State, viewer: Side | None) -> list[UnitLine]: ...

    @abstractmethod
    def card(self, state: State, viewer: Side | None, unit: str) -> Card: ...

    @abstractmethod
    def measure(self, state: State, viewer: Side | None, start: str, end: str) -> Card:
        """How two units, or points, stand to each other."""

    @abstractmethod
    def facts(self, state: State) -> dict[str, Any]:
        """The position as plain JSON values, secrets included."""

    @abstractmethod
    def save(self, state: State) -> bytes: ...

    @abstractmethod
    def load(self, saved: bytes) -> State: ...

    def play(self, state: State, side: Side, order: str, dice: Dice) -> Outcome[State]:
        """Carry out an order and all that follows from it, up to the next real decision."""
        outcome = self.apply(state, side, order, dice)
        events = list(outcome.events)
        while following := self.proceed(outcome.state, dice):
            outcome = following
            events += outcome.events
        return Outcome(outcome.state, tuple(events))

    def armies_of(self, points: int) -> list[ArmyList]:
        return [army for army in self.armies() if army.points == points]
