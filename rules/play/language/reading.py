"""Reads whatever a player types into short forms, and says whether anything was inferred.

The words become `tokens`, the tokens `phrases`, and the phrases the commands of `sentences`. Then
`army` gives each command to its units, and `actions` finds the steps by trying them as dry runs.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from rules.core.game import questions
from rules.core.game.ruleset import Ruleset
from rules.core.game.standing_orders import changes_standing
from rules.core.orders import grammar
from rules.core.orders.order import Order
from rules.core.orders.steps import AUTO_DEPLOY, READY
from rules.core.refusals import Ambiguous, Illegal, Malformed, OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.text.words import quoted
from rules.play import cutting, plan_text
from rules.play.language import (
    army,
    asides,
    given_names,
    missiles,
    phrases,
    sentences,
    sequence,
    standstill,
)
from rules.play.language.commands import Command
from rules.play.language.lexicon import Token
from rules.play.language.one_unit import Progress
from rules.play.language.situation import Situation
from rules.play.language.tokens import Names, nearest_word, tokens
from rules.play.language.vocabulary import Kind, Link
from rules.play.order_queue import Effort, Queue, TooMuchWork
from rules.play.plans import Plan

_UNSUPPORTED = {
    "negation": "I can't follow {}. Say what a unit does, or `hold` it.",
    "alternative": "I can't choose for you, so I can't follow {}. Give one of the orders.",
    "condition": "An order cannot depend on anything, so I can't follow {}. Give it outright.",
}
_NOT_ASKED = "You have no question to answer just now."
_NOT_PLANNED = "A plan holds no answers. A standing order gives them in advance."
_DOUBTFUL = (Kind.UNSUPPORTED, Kind.DOUBT, Kind.LANDMARK, Kind.NEAREST)
"""The short grammar could take one of these for part of a unit's name."""
_TOO = ["too"], ["also"], ["well"], ["same"], ["likewise"], ["ditto"]
_MOST_SLIPS = 3
_MOST_DRY_RUNS, _DRY_RUNS_AT_A_GLANCE = 800, 2
_LONGEST_AT_A_GLANCE = 100


@dataclass(frozen=True)
class Reading:
    text: str
    """This holds one or more short forms, all of which are legal."""
    inferred: bool = False
    """The player should see it, and confirm it, before it is played."""
    notes: tuple[str, ...] = ()


def read(
    ruleset: Ruleset[Any], state: Any, side: Side, text: str, plan: Plan | None = None
) -> Reading:
    """Read an order to give now or, with a `plan`, orders to add to it.

    A refusal's `offers` are the orders that could have been meant, or the nearest that are legal.
    """
    text = given_names.with_ids(ruleset, state, side, text)
    is_asked = state.pause and plan is None and ruleset.awaits(state, side)
    if is_asked and not _is_standing_order(ruleset, text):
        return _read_answer(state.pause.question, text)
    if questions.read(text):
        raise OutOfTurn(_NOT_ASKED if plan is None else _NOT_PLANNED)
    queue = Queue(ruleset, state, side, plan, effort=Effort(_MOST_DRY_RUNS))
    try:
        return _read(queue, text) if plan is None else _read_plan(queue, plan, text)
    except TooMuchWork:
        raise Illegal("That is too much to work out at once. Give it in parts.") from None


def _read_answer(question: questions.Question, text: str) -> Reading:
    with suppress(Refusal):
        return Reading(str(question.answer_in(text).order))
    return Reading(str(question.answer_meant_by(text).order), inferred=True)


def _read_plan(queue: Queue, plan: Plan, text: str) -> Reading:
    ruleset, state, side = queue.ruleset, queue.start, queue.side
    orders, answers = plan_text.without_answers(text)
    with suppress(Refusal):
        if answers and _is_short(queue, orders, tokens(orders, _names(ruleset, state))):
            plan_text.extend(ruleset, state, side, plan, text)
            with suppress(Refusal):
                queue = queue.checked(orders) if orders else queue
            return _with_warnings(Reading(text), queue)
    reading = _read(queue, orders) if orders else Reading("")
    if answers:  # They are checked now, so that a preview's button is never refused.
        plan_text.extend(ruleset, state, side, plan, "; ".join(answers))
    return replace(reading, text="; ".join(filter(None, (reading.text, *answers))))


def glance(
    ruleset: Ruleset[Any], state: Any, side: Side, text: str
) -> tuple[list[str], Reading | None]:
    """Name the units that some words are for, and read them if that is quick, for autocomplete."""
    queue, units = Queue(ruleset, state, side, effort=Effort(_DRY_RUNS_AT_A_GLANCE)), []
    with suppress(Refusal, TooMuchWork):
        if len(text) <= _LONGEST_AT_A_GLANCE:
            text = given_names.with_ids(ruleset, state, side, text)
            situation = Situation(queue)
            with suppress(Refusal):
                first = _commands(situation, tokens(text, _names(ruleset, state)))[0]
                units = [id for noun in first.subjects for id in situation.own_units(noun)]
            is_short = _is_short(queue, text, tokens(text, _names(ruleset, state)))
            if is_short and ruleset.allows(state, side, text):
                return units, Reading(text)
            if len(units) < 2 and not is_short:
                return units, _read(queue, text, mends=False)
    return units, None


def _read(queue: Queue, text: str, mends: bool = True) -> Reading:
    ruleset, state = queue.ruleset, queue.start
    if len(text) > (limit := grammar.MAX_ORDER_LENGTH):
        raise Malformed(f"An order is at most {limit} characters; this is {len(text)}.")
    names = _names(ruleset, state)
    words, refused = tokens(text, names), None
    if _is_short(queue, text, words):
        try:
            checked = queue.checked(text)
        except Refusal as refusal:
            refused = refusal
        else:
            if checked.as_typed or not _is_for_several(checked):
                return _with_warnings(Reading(text), checked)
            with suppress(Refusal):  # This puts ids in place of any names.
                checked = army.obey(Progress(queue), _commands(Situation(queue), words)).queue
            return _with_warnings(Reading(str(checked), inferred=True), checked)
    try:
        commands = _commands(Situation(queue), words)
    except Malformed as unread:
        if refused and _knows_better(words):
            raise refused from None
        raise (_with_mending(queue, text, words, unread) if mends else unread) from None
    done = army.obey(Progress(queue), commands)
    doubts = any(word.kind is Kind.DOUBT for word in missiles.as_shots(words))
    is_several = _is_for_several(done.queue)
    if len(short := str(done.queue)) > limit or short.count(";") >= grammar.MAX_STEPS:
        raise Illegal("That comes to more orders than I can hold at once. Give it in two parts.")
    reading = Reading(short, done.inferred or doubts or is_several, done.notes)
    return _with_warnings(reading, done.queue)


def _with_warnings(reading: Reading, queue: Queue) -> Reading:
    """Hold back a move that goes nowhere. The rules allow it, but it is seldom what was meant."""
    warnings = standstill.warnings(queue)
    return replace(reading, inferred=True, notes=reading.notes + warnings) if warnings else reading


def _is_standing_order(ruleset: Ruleset[Any], text: str) -> bool:
    with suppress(Refusal):
        return changes_standing(ruleset.read(text))
    return False


def _is_for_several(queue: Queue) -> bool:
    """Say whether several units are to act now. A plan is expected to hold several orders."""
    subjects = {clause.subject for line in queue.lines for clause in line.given} - {None}
    return queue.plan is None and max(len(queue.lines), len(subjects)) > 1


def _names(ruleset: Ruleset[Any], state: Any) -> Names:
    units = state.units.values()
    return Names(
        tuple((unit.id, state.known_as(unit)) for unit in units),
        tuple(dict.fromkeys(ability for unit in units for ability in unit.abilities)),
        tuple(verb.phrases[0] for verb in ruleset.verbs),
    )


def _is_short(queue: Queue, text: str, words: list[Token]) -> bool:
    """Say whether a text is in short forms, in which no word would be misread or dropped."""
    try:
        orders = [each for each in cutting.cut(queue.ruleset, text) if isinstance(each, Order)]
    except Refusal:
        return False
    if any(map(changes_standing, orders)):
        return True
    if any(word.kind in _DOUBTFUL for word in words):
        return False
    for order in orders:
        names = tokens(order.subject or "", _names(queue.ruleset, queue.start))
        kinds = {word.kind for word in names}
        if {Kind.ID, Kind.VERB} <= kinds and Kind.NAME not in kinds:
            return False
        if not queue.ruleset.has_brigades and Kind.ALL in kinds:
            return False
        # These steps ignore their unit, so whatever stood in its place would be dropped.
        if order.subject and order[0].step in (AUTO_DEPLOY, READY):
            return False
        if order.subject and not kinds & {Kind.ID, Kind.NAME, Kind.ALL, Kind.UNKNOWN, Kind.VERB}:
            return False
    return True


def _knows_better(words: list[Token]) -> bool:
    """Say whether the short grammar's refusal is the more helpful, as it is for its own verbs."""
    own = ("standing", "reserve", "cast", "use")
    return any(word.text in own for word in words)


def _commands(situation: Situation, words: list[Token]) -> list[Command]:
    ruleset, words = situation.queue.ruleset, sequence.in_order(missiles.as_shots(words))
    for index, word in enumerate(words):
        after = words[index + 1] if index + 1 < len(words) else word
        is_limit = word.text in ("until", "till") and (
            after.kind is Kind.NUMBER or after.value is Link.WITHIN
        )
        if word.kind is Kind.UNSUPPORTED and not is_limit:
            if (word.text in ("if", "when") and after.text == "charged") or (
                word.text == "if" and "charged" in (w.text for w in words)
            ):
                raise Malformed(
                    "An order cannot depend on a charge. Use `/plan` or a standing order for that."
                )
            raise Malformed(_UNSUPPORTED[word.value].format(quoted(word.text)))
    for word in words:
        if word.kind is Kind.UNKNOWN:
            raise Malformed(f"I don't know the word {quoted(word.text)}.")
        if word.measure in ("in", "cm") and word.measure != ruleset.measure:
            right, wrong = ("inches", "centimetres")[:: 1 if word.measure == "cm" else -1]
            raise Malformed(f"{ruleset.title} is measured in {right}, and not in {wrong}.")
    asides.refuse_asides(words)
    certain = [word for word in words if word.kind is not Kind.DOUBT]
    said = phrases.phrases(_with_ids(situation.side, certain))
    says_too = any(word.text.split()[-1:] in _TOO for word in words)
    if not (commands := sentences.commands(said, situation.could_be, says_too)):
        raise Malformed(f"I see no order there. Try `{ruleset.verbs[0].example}`.")
    if len(commands) > grammar.MAX_STEPS:
        raise Malformed(
            f"An order has at most {grammar.MAX_STEPS} steps; this has {len(commands)}."
        )
    return commands


def _with_ids(side: Side, words: list[Token]) -> list[Token]:
    """Read the "squad 2" of "squad 2 advance" as an id."""
    read = list(words)
    for index, (unit, number, verb) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        if (unit.kind, number.kind, verb.kind) == (
            Kind.UNIT,
            Kind.NUMBER,
            Kind.VERB,
        ) and number.text.isdigit():
            id = side.unit_id(int(number.value))
            read[index : index + 2] = Token(Kind.FILLER, None, unit.text), Token(Kind.ID, (id,), id)
    return read


def _with_mending(queue: Queue, text: str, words: list[Token], refusal: Malformed) -> Malformed:
    """Offer the order that a sentence makes with its slips mended, or else without those words."""
    unknown = [word.text for word in words if word.kind is Kind.UNKNOWN]
    if not unknown or quoted(unknown[0]) not in refusal.message:
        return refusal
    names, text = _names(queue.ruleset, queue.start), grammar.tidy(text)
    mended = {word: nearest_word(word, names) or word for word in unknown[:_MOST_SLIPS]}
    is_a_slip = (near := mended[unknown[0]]) != unknown[0]
    advice = f"Did you mean `{near}`?" if is_a_slip else "`/help` lists the orders."
    offers = _offers_with(queue, text, mended) if is_a_slip else ()
    if not offers and (offers := _offers_with(queue, text, {unknown[0]: ""})):
        advice = "Without it, I read the rest like this."
    refusal = Malformed(f"{refusal.message} {advice}")
    refusal.offers = offers
    return refusal


def _offers_with(queue: Queue, text: str, changes: dict[str, str]) -> tuple[str, ...]:
    changed = re.sub(r"[^\W\d]+", lambda word: changes.get(word[0], word[0]), text)
    try:
        return (cutting.short(_read(queue, " ".join(changed.split()), mends=False).text),)
    except Refusal as refusal:
        return refusal.offers if isinstance(refusal, Ambiguous | Illegal) else ()
