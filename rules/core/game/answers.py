"""What a ruleset is asked, and what it answers, in shapes that every front end understands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Generic, TypeVar

from rules.core.armies.lists import ArmyList
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Event
from rules.core.orders.order import Order
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Scene
from rules.core.table.terrain import Table

State = TypeVar("State")


@dataclass(frozen=True)
class Setup:
    armies: Mapping[Side, ArmyList]
    table: Table
    scenario: str
    turns: int | None = None
    """With none agreed, the battle has the game's usual number."""


@dataclass(frozen=True)
class Outcome(Generic[State]):
    state: State
    events: tuple[Event, ...]


@dataclass(frozen=True, order=True)
class Moment:
    """A phase of a turn."""

    turn: int
    phase: int
    label: str


@dataclass(frozen=True)
class Decision:
    """Who must decide what."""

    sides: tuple[Side, ...]
    """Both sides decide at once when the decision is secret."""
    moment: Moment
    prompt: str
    hint: str
    """A player's first battle shows this line of advice."""
    units: tuple[str, ...] = ()
    """These units could be given an order."""
    secret: bool = False
    reaction: bool = False
    """A reaction is an answer to the enemy or to a rule, which a standing order can give."""
    in_own_turn: bool = False
    """This reaction interrupts the turn of the player who is asked."""


class Action(StrEnum):
    """The kinds of option, as the short commands group them."""

    DEPLOY = "deploy"
    MOVE = "move"
    CHARGE = "charge"
    SHOOT = "shoot"
    FIGHT = "fight"
    ABILITY = "ability"
    RALLY = "rally"
    FLEE = "flee"
    HOLD = "hold"
    PASS = "pass"
    ANSWER = "answer"
    """The option answers a rule's question."""
    STANDING = "standing"
    """The option changes a standing order, and uses up nothing."""


@dataclass(frozen=True)
class Option:
    """An order that is legal now."""

    action: Action
    order: Order
    label: str
    target: str | None = None
    """The option aims at this unit, or is named after it."""
    ability: str | None = None
    point: Point | None = None
    """The option is named after this place, such as an objective."""

    @property
    def unit(self) -> str | None:
        return self.order.unit

    @property
    def text(self) -> str:
        """Give the order as a button carries it."""
        return str(self.order)

    @property
    def words(self) -> str:
        """Give the order without its unit, as `/move` and "And then…" take it."""
        return self.text.removeprefix(f"{self.unit} ")


@dataclass(frozen=True)
class Commander:
    """A character who could give some units their order."""

    id: str
    name: str
    chance: float
    """The order is obeyed this often."""


@dataclass(frozen=True)
class UnitLine:
    """A unit in a line of text: enough to play without the picture."""

    id: str
    side: Side
    name: str
    condition: str
    alive: bool


@dataclass(frozen=True)
class Card:
    """Something to look at, as a title over headed groups of lines."""

    title: str
    summary: str
    sections: tuple[tuple[str, tuple[str, ...]], ...] = ()
    side: Side | None = None


@dataclass(frozen=True)
class Odds:
    card: Card
    chart_title: str
    distribution: Distribution | None


@dataclass(frozen=True)
class Lens:
    """A closer look at the board."""

    unit: str | None = None
    """The close-up zooms in on this unit."""
    sight: bool = False
    """This shades what that unit can see."""
    threats: bool = False
    """This shades the ground that its enemies, or the viewer's, could charge."""
    orders: tuple[Order | str, ...] = ()
    """These orders are shown as ghosts, numbered by their places in `options`, or else from 1."""
    options: tuple[Option, ...] = ()
    """The close-up takes in every unit and place that these name, and draws their charges."""

    @property
    def numbers(self) -> list[int]:
        listed = tuple(option.order for option in self.options) or self.orders
        return [listed.index(order) + 1 for order in self.orders]


@dataclass(frozen=True)
class DryRun(Generic[State]):
    """An order, carried out on a copy of the battle as far as it goes without dice.

    A ghost needs none of the words, so a generator for them saves the work. Read each only once.
    """

    battle: State
    """The unit stands where it would end, with its action spent and its arrows drawn."""
    unit: str | None
    lines: Iterable[str]
    """These say what would happen, with the odds. They give away no roll."""
    cautions: Iterable[str] = ()
    """These say what a player would want to know first."""
    can_nudge: bool = False
    also_shows: tuple[str, ...] = ()
    """These other units belong in its close-up, such as its target."""
    premises: Iterable[str] | None = None
    """A plan stops when a new one of these appears. With None, they are the cautions."""


@dataclass(frozen=True)
class Preview:
    """A dry run as a player sees it, in words and as a picture."""

    unit: str | None
    words: Iterable[str]
    """The odds in these can be slow, so they are left until the scene is being drawn."""
    scene: Scene
    can_nudge: bool = False

    @cached_property
    def lines(self) -> tuple[str, ...]:
        return tuple(self.words)


class Nudge(StrEnum):
    TURN_LEFT = "turn left"
    TURN_RIGHT = "turn right"
    FORWARD = "forward"
    BACK = "back"
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True)
class Slot:
    """Where an order belongs in a plan."""

    moment: Moment
    unit: str | None
    """An order to the whole army has no unit, and comes after the orders to its units."""
    idle: bool
    """Nothing is lost if the chance to give an idle order never comes."""


class Level(StrEnum):
    """How well the computer plays."""

    EASY = "easy"
    NORMAL = "normal"
