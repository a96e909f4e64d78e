"""Stops a battle at a rule's question, shows the question, and goes on from its answer.

A rule calls `Referee.ask`, and reads as if the answer came at once. In truth the battle is saved
as it stands, beside the position from before the step. An answer takes the step again from there,
with the same dice, and only what is new is reported.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rules.core.chance.dice import Dice
from rules.core.chance.events import Note
from rules.core.game import questions
from rules.core.game.answers import Action, Decision, DryRun, Moment, Option, Outcome
from rules.core.game.battle import AnyBattle, BaseBattle
from rules.core.game.phase import Phase
from rules.core.game.questions import Answer, Chosen, Progress, Question
from rules.core.game.referee import Referee
from rules.core.game.rerun import Diverged, Rerun, Stopped
from rules.core.game.standing_orders import ASK
from rules.core.orders.order import Order
from rules.core.refusals import OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.table.scene import Base, Emblem, Footing, Ghost, Piece, Scene
from rules.core.text.names import plain

Run = Callable[[Referee[AnyBattle]], bool]
"""This takes a step, and says whether there was one to take."""


class QuestionPhase(Phase[AnyBattle]):
    """It interrupts any other phase while a question is open."""

    name = "question"

    def sides(self, battle: AnyBattle) -> tuple[Side, ...]:
        return (_open(battle).side,)

    def decision(self, battle: AnyBattle, moment: Moment) -> Decision:
        decision = super().decision(battle, moment)
        return replace(decision, in_own_turn=battle.to_act in decision.sides)

    def ask(self, battle: AnyBattle, units: Sequence[str]) -> str:
        return _open(battle).text

    def advice(self, battle: AnyBattle, units: Sequence[str]) -> str:
        question = _open(battle)
        typed = f"Tap an answer, or type `/order {question.answers[0].order}`."
        return f"{typed} You are asked because of `standing {question.topic} {ASK}`."

    def is_reaction(self, battle: AnyBattle) -> bool:
        return True

    def army_options(self, battle: AnyBattle, side: Side) -> list[Option]:
        question = _open(battle)
        return [
            Option(Action.ANSWER, a.order, f"{n} · {a.button}" if question.is_drawn else a.button)
            for n, a in enumerate(question.answers, 1)
        ]

    def late_order(self, battle: AnyBattle, side: Side) -> Order:
        return _open(battle).answers[0].order

    def is_over(self, battle: AnyBattle) -> bool:
        return False


def take_step(
    before: AnyBattle, progress: Progress, dice: Dice, run: Run[AnyBattle]
) -> Outcome[AnyBattle] | None:
    """Take a step as far as its end, or its first question that has no answer."""
    if ASK not in before.standing.values():
        referee = Referee(before.copy(), dice, is_real=True)
        return referee.outcome() if run(referee) else None
    rerun = Rerun(progress, dice)
    referee = Referee(before.copy(), rerun, is_real=True, rerun=rerun)
    try:
        if not run(referee):
            return None
    except Stopped as stopped:
        referee.battle.pause, referee.battle.before_pause = stopped.pause, before
    except Refusal:
        if rerun.has_caught_up:
            raise
    if not rerun.has_caught_up:
        raise Diverged
    del referee.events[: rerun.told]
    return referee.outcome()


def go_on(battle: AnyBattle, order: Order, dice: Dice, run: Run[AnyBattle]) -> Outcome[AnyBattle]:
    """Answer the open question. `run` takes the step that stopped for it."""
    chosen = Chosen(answer_given(battle, order).word, battle.standing)
    assert battle.pause
    assert battle.before_pause
    before, progress = battle.before_pause, battle.pause.progress
    try:
        outcome = take_step(before, replace(progress, chosen=(*progress.chosen, chosen)), dice, run)
    except Diverged:
        outcome = None
    if outcome:
        return outcome
    before = before.copy()
    before.standing = battle.standing
    text = "The rules have changed since that was asked, so play goes back to just before it."
    return Outcome(before, (Note(text=text),))


def answer_given(battle: BaseBattle[Any], order: Order) -> Answer:
    question = _open(battle)
    if not questions.is_answer(order):
        raise question.unanswered()
    return question.answer_in(str(order))


def dry_run(battle: AnyBattle, order: Order) -> DryRun[AnyBattle]:
    """Leave only one answer's places on a copy of the battle. What follows it may roll dice."""
    given, question = answer_given(battle, order), _open(battle)
    answers = tuple(a if a is given else replace(a, places=()) for a in question.answers)
    assert battle.pause
    battle.pause = replace(battle.pause, question=replace(question, answers=answers))
    return DryRun(battle, None, [question.text, f"{given.button}."])


def with_answers(scene: Scene, question: Question) -> Scene:
    """Outline and number the answers' places, in a close-up with the units that it is about."""
    if not question.is_drawn:
        return scene
    ghosts = []
    for number, answer in enumerate(question.answers, 1):
        for place in answer.places:
            bases = (Base(0, 0, place.width, place.depth),)
            piece = Piece("", question.side, place, bases, Emblem.FOOT, footing=Footing.STANDS)
            ghosts.append(Ghost(piece, str(number)))
    places = [place for answer in question.answers for place in answer.places]
    named = plain(question.text).split()
    places += (piece.block for piece in scene.pieces if plain(piece.id) in named)
    focus = tuple(corner for place in places for corner in place.corners)
    return replace(scene, ghosts=tuple(ghosts), focus=focus)


def _open(battle: BaseBattle[Any]) -> Question:
    if not battle.pause:
        raise OutOfTurn("You have no question to answer just now.")
    return battle.pause.question
