"""Choices that fall in the enemy's turn, made in advance so that nobody waits for them.

A player changes one whenever the battle is waiting on them: `standing pursuit never` for the army,
or `R2 standing pursuit never` for one unit. The enemy is not told.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.core.game.answers import Action, Option
from rules.core.orders.grammar import Verb
from rules.core.orders.order import Order
from rules.core.orders.steps import Step
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.text import names
from rules.core.text.words import listing

ASK = "ask"
"""This choice makes the battle stop for its owner, in a ruleset that offers it."""
OR = " or "
"""This joins the choices of a standing order that falls back from one to the next."""

Given = dict[str, str]
"""This maps an owner and a topic, as in "R2 pursuit", to a choice. It is replaced, not altered."""


@dataclass(frozen=True)
class StandingOrder:
    topic: str
    """The topic is one word, as it is typed."""
    question: str
    """The question leads the choices in a menu, as in "When charged"."""
    choices: Mapping[str, str]
    """This says what each choice means, in a few words. The first is the default."""
    rule: str

    @property
    def default(self) -> str:
        return next(iter(self.choices))

    def of(self, given: Given, side: Side, unit: str | None = None) -> str:
        """Give a unit's own choice, or else its army's, or else the default."""
        army = given.get(f"{side} {self.topic}", self.default)
        return given.get(f"{unit} {self.topic}", army)


@dataclass(frozen=True)
class SetStanding(Step):
    topic: str
    choice: str

    def __str__(self) -> str:
        return f"standing {self.topic} {self.choice}"


@dataclass(frozen=True)
class PlanAnswer(SetStanding):
    """A standing order that a plan holds, so that it can be changed in the enemy's turn too."""

    def __str__(self) -> str:
        return f"if {self.topic} {self.choice}"


def changes_standing(order: Order) -> bool:
    return any(isinstance(step, SetStanding) for step in order.steps)


def verb(standing: Sequence[StandingOrder]) -> Verb:
    """Make the `standing` verb, for a ruleset that has these standing orders."""
    example = f"standing {standing[0].topic} {list(standing[0].choices)[1]}"
    meaning = "Say in advance what your army, or one unit, does in the enemy's turn."
    return Verb(("standing", "standing order", "standing orders"), example, meaning, _read)


def _read(rest: str) -> Step:
    topic, _, choice = rest.partition(" ")
    return SetStanding(topic.rstrip(":,"), choice)


def change(
    standing: Sequence[StandingOrder], given: Given, side: Side, unit: str | None, step: SetStanding
) -> tuple[Given, str]:
    """Give the standing orders after a change, and the change in words."""
    topics = {each.topic: each for each in standing}
    if not step.topic:
        raise Malformed(f"Say which standing order: {listing(topics, 'or')}.")
    order = topics[names.find(step.topic, {topic: topic for topic in topics}, "standing order")]
    if not step.choice:
        raise Malformed(f"{order.question}: say {listing(order.choices, 'or')}.", order.rule)
    meanings = {names.plain(meaning): choice for choice, meaning in order.choices.items()}
    typed = meanings.get(names.plain(step.choice), step.choice)
    choice = names.find(typed, {choice: choice for choice in order.choices}, "choice")
    text = f"Standing order for {unit or 'your army'}. {order.question}: {order.choices[choice]}."
    return given | {f"{unit or side} {order.topic}": choice}, text


def menu(
    standing: Sequence[StandingOrder], given: Given, side: Side
) -> Iterator[tuple[Option, bool]]:
    """List each choice that a side has for its army, and whether it is the one in force."""
    for order in standing:
        for choice, meaning in order.choices.items():
            change = Order.to(None, SetStanding(order.topic, choice))
            option = Option(Action.STANDING, change, f"{order.question}: {meaning}")
            yield option, choice == order.of(given, side)
