"""A question that a rule puts to a player in the middle of a step, and the words that answer it."""

import re
from dataclasses import dataclass

from rules.core.game.standing_orders import Given
from rules.core.orders import grammar
from rules.core.orders.order import Order
from rules.core.orders.steps import Step
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.core.text.names import plain
from rules.core.text.words import listing

MOST_ANSWERS = 25
"""A menu holds this many."""
_MOST_OFFERS = 5
_FILLERS = frozenset(
    {"choose", "answer", "i", "the", "one", "it", "them", "please"}
    | {"at", "from", "in", "lose", "off", "on", "round", "take", "to"}
)
"""These words are part of many a typed answer, and tell no two answers apart."""


@dataclass(frozen=True)
class Choose(Step):
    word: str

    def __str__(self) -> str:
        return f"choose {self.word}"


@dataclass(frozen=True)
class Answer:
    word: str
    """A player types this after `choose`. It is no number, since a number counts the answers."""
    label: str
    """The button and the report say this. It has no full stop, and a phone cuts a long one."""
    places: tuple[Block, ...] = ()
    """The board outlines these, with the answer's number."""
    detail: str = ""
    """This helps a player to choose, as the odds do. The button has it, and the report does not."""
    also: tuple[str, ...] = ()
    """A player may type any of these in place of the word."""

    @property
    def button(self) -> str:
        return f"{self.label}: {self.detail}" if self.detail else self.label

    @property
    def names(self) -> set[str]:
        return {plain(each) for each in (self.word, self.label, *self.also)}

    @property
    def order(self) -> Order:
        return Order.to(None, Choose(self.word))


@dataclass(frozen=True)
class Question:
    unit: str
    """The owner of this unit is asked."""
    text: str
    answers: tuple[Answer, ...]
    """The first is the default."""
    topic: str
    """The standing order of this topic says `ask`."""
    rule: str

    @property
    def side(self) -> Side:
        return Side.of(self.unit)

    @property
    def is_drawn(self) -> bool:
        return any(answer.places for answer in self.answers)

    def answer_in(self, text: str) -> Answer:
        """Find the answer whose word, number or label a text is. Nothing is guessed."""
        said = plain(text)
        shorter = re.sub(rf"^(?:{plain(self.unit)} )?(?:choose |answer )?", "", said)
        for number, answer in enumerate(self.answers, 1):
            if {said, shorter} & {*answer.names, plain(answer.button), str(number)}:
                return answer
        raise self.unanswered()

    def answer_meant_by(self, text: str) -> Answer:
        """Find the only answer that has every word of a text, such as "the left one"."""
        said = set(plain(text).split()) - _FILLERS - {plain(self.unit)}
        fitting = [each for each in self.answers if said <= set(" ".join(each.names).split())]
        if len(fitting) != 1:
            raise self.unanswered()
        return fitting[0]

    def unanswered(self) -> Illegal:
        typed = [str(answer.order) for answer in self.answers]
        ways = listing((f"`{each}`" for each in typed), "or")
        refusal = Illegal(f"A question comes first. {self.text} Say {ways}.", self.rule)
        refusal.offers = tuple(typed[:_MOST_OFFERS])
        return refusal


@dataclass(frozen=True)
class Chosen:
    word: str
    standing: Given
    """These were the standing orders then. A player may change them while a question is open."""


@dataclass(frozen=True)
class Progress:
    """How far a step has got. With the battle before it, this is enough to take it again."""

    order: tuple[Side, str] | None = None
    """A step that the referee takes unasked has no order."""
    faces: tuple[int, ...] = ()
    chosen: tuple[Chosen, ...] = ()


@dataclass(frozen=True)
class Pause:
    """A step has stopped for a question."""

    question: Question
    progress: Progress


def read(text: str) -> Order | None:
    """Read `choose …`, which every game takes."""
    if len(text) > grammar.MAX_ORDER_LENGTH:
        return None
    found = re.fullmatch(r"choose\b:? ?(.*)", grammar.tidy(text))
    return Order.to(None, Choose(found[1])) if found else None


def is_answer(order: Order) -> bool:
    return isinstance(order[0].step, Choose)
