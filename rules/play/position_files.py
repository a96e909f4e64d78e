"""Plays the orders in a position file."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic

from pydantic import BaseModel, Field

from rules.core.chance.dice import LooseDice, ScriptedDice
from rules.core.chance.events import Event
from rules.core.game.answers import Outcome
from rules.core.game.battle import AnyBattle
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Illegal, OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.text.words import quoted
from rules.play import plans, several
from rules.play.language import reading
from rules.play.plans import Plan

MAX_ORDERS = 1000


class Script(BaseModel):
    """The keys of a position file that are the same in every ruleset."""

    ruleset: str | None = None
    orders: tuple[str, ...] = Field((), max_length=MAX_ORDERS)
    dice: tuple[Annotated[int, Field(ge=1, le=6)], ...] = ()
    seed: int | str = 0


def play_position(
    ruleset: Ruleset[AnyBattle], script: Script, document: Mapping[str, Any]
) -> Outcome[AnyBattle]:
    """Give each order, then play on to the next decision or the end of the turn."""
    position = {key: value for key, value in document.items() if key not in Script.model_fields}
    run = _Run(ruleset, ruleset.position(position), script)
    for number, order in enumerate(script.orders, 1):
        try:
            run.give(order, as_written=number == 1)
        except Refusal as refusal:
            message = f"Order {number}, {quoted(order)}: {refusal.message}"
            raise type(refusal)(message, refusal.rule) from None
    turn = run.state.turn
    while run.state.turn == turn and run.proceed():
        pass
    return Outcome(run.state, tuple(run.events))


class _Run(Generic[AnyBattle]):
    def __init__(self, ruleset: Ruleset[AnyBattle], state: AnyBattle, script: Script) -> None:
        self.ruleset = ruleset
        self.state = state
        self.dice = ScriptedDice(script.dice, LooseDice(script.seed))
        self.events: list[Event] = []
        self.plans = dict.fromkeys(Side, Plan())

    def give(self, order: str, as_written: bool) -> None:
        """Give an order. The first meets the position as written, even if it leaves no choice."""
        if as_written:
            try:
                self._apply(order)
                return
            except OutOfTurn:
                if not self.proceed():
                    raise
        while self.proceed():
            pass
        # Passing asks for nothing, so a spare one at the end of a battle does no harm.
        if self.ruleset.decision(self.state) or order.strip().casefold() != "pass":
            self._apply(order)

    def proceed(self) -> bool:
        if outcome := self.ruleset.proceed(self.state, self.dice) or self._follow_a_plan():
            self._take(outcome)
        return outcome is not None

    def _apply(self, order: str) -> None:
        decision = self.ruleset.decision(self.state)
        if not decision:
            raise OutOfTurn("The battle is over.")
        side = decision.sides[0]
        text = reading.read(self.ruleset, self.state, side, order).text
        text, self.plans[side] = several.begin(
            self.ruleset, self.state, side, text, self.plans[side]
        )
        self._take(self.ruleset.apply(self.state, side, text, self.dice))

    def _follow_a_plan(self) -> Outcome[AnyBattle] | None:
        """Play what is due of an order for several units. A part that is illegal is a fault."""
        decision = self.ruleset.decision(self.state)
        for side in decision.sides if decision and self.plans[decision.sides[0]].orders else ():
            assert decision
            order, self.plans[side] = plans.follow(
                self.ruleset, self.state, decision, side, self.plans[side]
            )
            if stopped := self.plans[side].stopped:
                raise Illegal(stopped)
            if order:
                return self.ruleset.apply(self.state, side, order, self.dice)
        return None

    def _take(self, outcome: Outcome[AnyBattle]) -> None:
        self.state = outcome.state
        self.events += outcome.events
