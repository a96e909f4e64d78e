"""The questions that every ruleset answers. Each front end is built on these alone."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic

from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import ArmyList, Pack
from rules.core.chance import forms
from rules.core.chance.dice import Dice, LooseDice
from rules.core.chance.events import Event, Result
from rules.core.chance.forms import Form
from rules.core.game.answers import (
    Action,
    Card,
    Decision,
    Lens,
    Level,
    Moment,
    Nudge,
    Odds,
    Option,
    Outcome,
    Preview,
    Setup,
    Slot,
    State,
    UnitLine,
)
from rules.core.glossary.articles import Article
from rules.core.orders.grammar import Verb
from rules.core.refusals import Illegal, Refusal
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.core.table.terrain import Table
from rules.core.text.words import listing


@dataclass(frozen=True)
class Forecast(Generic[State]):
    state: State
    order: str
    """As `apply` takes it."""
    cautions: tuple[str, ...]
    """What a player would want to know first. A new one means that the premise has changed."""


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
    blanket_orders: Sequence[str]
    """What a plan can say of a whole army, such as "the rest hold"."""
    reactions: Mapping[str, Action] = MappingProxyType({})
    """The answers to a charge that a plan can hold, by name."""
    forms: Sequence[Form]
    """What it can roll for players at a real table."""

    @abstractmethod
    def glossary(self) -> Sequence[Article]: ...

    @abstractmethod
    def maps(self, points: int) -> Sequence[Table]:
        """The maps for a battle of this size."""

    @abstractmethod
    def armies(self) -> Sequence[ArmyList]:
        """The ready-made armies, of every size."""

    @abstractmethod
    def armoury(self, packs: Sequence[Pack] = ()) -> Armoury:
        """All else about armies, for a server that has these packs."""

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
    def can(self, state: State, side: Side, unit: str, action: Action) -> bool:
        """Whether a unit has any order of this kind. Far quicker than asking for its options."""

    @abstractmethod
    def apply(self, state: State, side: Side, order: str, dice: Dice) -> Outcome[State]:
        """Carry out one order and no more. A refusal rolls nothing."""

    @abstractmethod
    def proceed(self, state: State, dice: Dice) -> Outcome[State] | None:
        """Take the next step that leaves nobody a choice, if there is one."""

    @abstractmethod
    def late_order(self, state: State, side: Side) -> str:
        """The harmless order that is given for a player who has run out of time."""

    @abstractmethod
    def end(self, state: State, result: Result) -> Outcome[State]:
        """Stop the battle for a reason outside the rules, such as a concession."""

    @abstractmethod
    def scene(self, state: State, viewer: Side | None, lens: Lens | None = None) -> Scene:
        """A viewer of None is the public, here and below."""

    @abstractmethod
    def roster(self, state: State, viewer: Side | None) -> list[UnitLine]: ...

    @abstractmethod
    def card(self, state: State, viewer: Side | None, unit: str) -> Card: ...

    @abstractmethod
    def measure(self, state: State, viewer: Side | None, start: str, end: str) -> Card:
        """How two units, or points, stand to each other."""

    @abstractmethod
    def odds(self, state: State, viewer: Side | None, unit: str, target: str) -> Odds:
        """The exact chances of what one unit could do to another."""

    @abstractmethod
    def preview(self, state: State, side: Side, order: str) -> Preview:
        """What an order would do, short of its dice."""

    @abstractmethod
    def nudge(self, state: State, side: Side, order: str, nudge: Nudge) -> str:
        """The order that ends a little to one side of where this one does."""

    @abstractmethod
    def schedule(self, state: State, side: Side, order: str) -> Slot:
        """The next moment at which an order could be given. It is not checked any further."""

    @abstractmethod
    def skip_to(self, state: State, side: Side, moment: Moment) -> State:
        """The battle as it would be if nothing happened until a side was asked at that moment."""

    @abstractmethod
    def foresee(self, state: State, side: Side, order: str) -> Forecast[State]:
        """Check an order that is due now, and carry it out as far as it goes without dice."""

    @abstractmethod
    def advise(self, state: State, side: Side, level: Level, luck: random.Random) -> str:
        """The order that the computer would give, knowing only what that side can see."""

    @abstractmethod
    def draft(self, state: State, side: Side, level: Level, luck: random.Random) -> list[str]:
        """The plan that the computer would leave, as a player would type its lines."""

    @abstractmethod
    def facts(self, state: State) -> dict[str, Any]:
        """The position as plain JSON values, secrets included."""

    @abstractmethod
    def save(self, state: State) -> bytes: ...

    @abstractmethod
    def load(self, saved: bytes) -> State: ...

    def standing(self, state: State, side: Side) -> list[tuple[Option, bool]]:
        """Every standing order that a side could give its army, and whether it is in force."""
        return []

    def play(self, state: State, side: Side, order: str, dice: Dice) -> Outcome[State]:
        """Carry out an order and all that follows from it, up to the next real decision."""
        outcome = self.apply(state, side, order, dice)
        events = list(outcome.events)
        while following := self.proceed(outcome.state, dice):
            outcome = following
            events += outcome.events
        return Outcome(outcome.state, tuple(events))

    def allows(self, state: State, side: Side, order: str) -> bool:
        try:
            self.apply(state, side, order, LooseDice(0))
        except Refusal:
            return False
        return True

    def require_size(self, points: int) -> None:
        armoury = self.armoury()
        if not armoury.allows_size(points):
            raise Illegal(f"A {self.title} battle is {armoury.sizes_in_words}, not {points}.")

    def resolve(self, text: str, dice: Dice) -> list[Event]:
        """Roll an attack or a test from numbers that a player typed."""
        return forms.resolve(self.forms, text, dice)

    def armies_of(self, points: int) -> list[ArmyList]:
        """The ready-made armies for a size. For an agreed one, the next smaller that are legal."""
        size = max((size for size in self.sizes if size <= points), default=0)
        armies = [army for army in self.armies() if army.points == size]
        if size == points:
            return armies
        resized = (army.model_copy(update={"points": points}) for army in armies)
        return [army for army in resized if not self.faults(army)]

    def require_armies(self, points: int) -> list[ArmyList]:
        self.require_size(points)
        if not (armies := self.armies_of(points)):
            sizes = listing(map(str, self.sizes), "or")
            raise Illegal(f"No ready-made {self.title} army suits {points}. Choose {sizes}.")
        return armies
