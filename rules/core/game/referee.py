"""The referee holds a battle while the rules change it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, Self, TypeVar

from rules.core.chance.dice import Dice, LooseDice
from rules.core.chance.events import Declared, Destroyed, Ended, Event, Moved, Note, Result, Wounded
from rules.core.game import auras
from rules.core.game.answers import Outcome
from rules.core.game.battle import AnyBattle, BaseUnit
from rules.core.game.questions import MOST_ANSWERS, Answer, Question
from rules.core.game.rerun import Rerun
from rules.core.game.standing_orders import ASK, StandingOrder
from rules.core.table.geometry import Point
from rules.core.table.scene import Arrow, Stroke

Meaning = TypeVar("Meaning")


@dataclass(slots=True)
class Referee(Generic[AnyBattle]):
    """A battle that is being changed, with the dice in hand and a record of what happens."""

    battle: AnyBattle
    dice: Dice
    events: list[Event] = field(default_factory=list)
    is_real: bool = False
    """This is false in a dry run, and wherever else the rules only try something."""
    rerun: Rerun | None = None
    """Only a referee that has this can stop for a question."""

    @classmethod
    def on_a_copy(cls, battle: AnyBattle) -> Self:
        """Start a dry run. Its dice are not the battle's, so it gives away no roll."""
        return cls(battle.copy(), LooseDice(0))

    def outcome(self) -> Outcome[AnyBattle]:
        auras.spread(self.battle)
        return Outcome(self.battle, tuple(self.events))

    def record(self, *events: Event) -> None:
        self.events += events
        if any(isinstance(event, Moved | Wounded | Destroyed) for event in events):
            auras.spread(self.battle)

    def note(self, text: str) -> None:
        self.record(Note(text=text))

    def draw(self, stroke: Stroke, unit: BaseUnit, *path: Point) -> None:
        self.battle.arrows += (Arrow(stroke, unit.side, path),)

    def wish(self, order: StandingOrder, unit: BaseUnit) -> str:
        """Give a unit's standing choice. A dry run takes the default for the enemy's, a secret."""
        known = self.is_real or unit.side is self.battle.to_act
        return order.of(self.battle.standing if known else {}, unit.side, unit.id)

    def asks(self, order: StandingOrder, unit: BaseUnit) -> bool:
        """Say whether `ask` could stop for a unit. If not, a rule can skip costly answers."""
        return bool(self.rerun) and not self.battle.result and self.wish(order, unit) == ASK

    def ask(
        self, order: StandingOrder, unit: BaseUnit, text: str, answers: Mapping[Answer, Meaning]
    ) -> Meaning:
        """Have a unit's owner choose one of some answers, and give what that answer stands for.

        Unless the standing order is to ask, this is the answer whose word it is, or else the first.
        Every die that has been rolled must be recorded first, since the battle may stop here.
        """
        if self.rerun and len(answers) > 1 and self.asks(order, unit):
            question = Question(unit.id, text, (*answers,)[:MOST_ANSWERS], order.topic, order.rule)
            chosen = self.rerun.answer(question, len(self.events))
            self.battle.standing = chosen.standing
            answer = next(each for each in answers if each.word == chosen.word)
            told = f"{unit.side.label} chooses for {unit.id}: {answer.label}."
            self.record(Declared(action="answer", unit=unit.id, text=told))
            return answers[answer]
        wish = self.wish(order, unit)
        return answers[next((each for each in answers if each.word == wish), next(iter(answers)))]

    def end(self, result: Result) -> None:
        self.battle.result = result
        self.battle.pause = self.battle.before_pause = None
        self.record(Ended.by(result))
