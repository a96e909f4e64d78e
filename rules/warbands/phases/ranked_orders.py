"""What the phases of a turn share: a player's options and the computer's come from one ranking."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from rules.core.game.answers import Action, Option
from rules.core.game.one_order_each import Act, OneOrderEach
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import HOLD, Cast, Place, Step
from rules.core.table.geometry import Point
from rules.core.text.words import clip, listing
from rules.warbands.battle import Battle
from rules.warbands.unit import Unit

MOST_OPTIONS = 6
LONGEST_LABEL = 80


@dataclass(frozen=True, slots=True)
class Targeted(Act[Battle]):
    """An order that has a target: a spell, a volley, a charge or a strike."""

    unit: Unit
    target: Unit

    def others(self) -> tuple[str, ...]:
        return (self.target.id,)


@dataclass(frozen=True, slots=True)
class Choice:
    """A legal order for one unit."""

    gain: float
    """The order is worth this much more than holding, in gold."""
    step: Step
    act: Act[Battle]
    label: Callable[[], str]
    """A label quotes exact odds, which are slow, and which the computer never reads."""
    goal: Place | None = None
    """A move is named after this unit or place."""
    leads: bool = False
    """A player is offered it before holding, whatever its gain."""


class RankedOrders(OneOrderEach[Battle]):
    action: Action
    blanket: Blanket
    holding: str
    """The option to hold has this label."""

    @abstractmethod
    def choices(self, battle: Battle, unit: Unit) -> Iterable[Choice]:
        """List a unit's legal orders, with the most promising first."""

    def ranked(self, battle: Battle, unit: Unit, most: int) -> list[Choice]:
        """List the best first. Placing models is slow, so only the first `most` are worked out."""
        return best_first(islice(self.choices(battle, unit), most))

    def offered(self, battle: Battle, unit: Unit) -> list[Choice]:
        return self.ranked(battle, unit, MOST_OPTIONS)

    def hold_label(self, battle: Battle, unit: Unit) -> str:
        return self.holding

    def suggest(self, battle: Battle, unit: Unit) -> list[Option]:
        choices = self.offered(battle, unit)
        options = [self._option(unit, choice) for choice in choices]
        hold = Option(Action.HOLD, Order.to(unit.id, HOLD), self.hold_label(battle, unit))
        options.insert(sum(choice.leads or choice.gain > 0 for choice in choices), hold)
        return options

    def _option(self, unit: Unit, choice: Choice) -> Option:
        label, aim = (
            clip(choice.label(), LONGEST_LABEL),
            next(iter(choice.act.others()), choice.goal),
        )
        target, point = (None, aim) if isinstance(aim, Point) else (aim, None)
        spell = choice.step.ability if isinstance(choice.step, Cast) else None
        return Option(self.action, Order.to(unit.id, choice.step), label, target, spell, point)


def best_first(choices: Iterable[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: -choice.gain)


def giving_up(units: Sequence[Unit], what: str) -> list[str]:
    """Say that some units give up a move, a spell or a charge."""
    loses = f"gives up its {what}" if len(units) == 1 else f"give up their {what}s"
    return [f"{listing(unit.id for unit in units)} {loses}."]
