"""A rule's question can be put at any point of a battle, and asking it changes nothing."""

import random
from functools import cache
from importlib import import_module
from importlib.util import find_spec

import pytest

from rules.core.chance.events import Roll
from rules.core.game.answers import Level
from rules.core.game.standing_orders import ASK, changes_standing
from rules.core.sides import Side
from rules.play import look_ahead
from rules.play.language import reading
from rules.play.plans import Plan
from rules.play.self_play import random_player
from rules.registry import RULESETS
from tests.support.battles import CountedDice, history

ASKING = [key for key, r in RULESETS.items() if any(ASK in o.choices for o in r.standing_orders)]
pytestmark = pytest.mark.parametrize("key", ASKING)


def on_ask(state, topics):
    state = state.copy()
    state.standing = state.standing | {f"{side} {each}": ASK for side in Side for each in topics}
    return state


def without_standing_orders(state):
    state = state.copy()
    state.standing = {}
    return state


@cache
def asked_battle(key):
    """Find a battle with a question. Some arise only if two particular units meet."""
    battles = (play_on_ask(key, seed) for seed in range(3, 12))
    return next(each for each in battles if any(outcome.state.pause for outcome, _ in each))


def play_on_ask(key, seed):
    """Play with every standing order on `ask`, and list each outcome with its count of dice."""
    ruleset, luck, dice = RULESETS[key], random.Random(seed), CountedDice(seed)
    topics = [order.topic for order in ruleset.standing_orders if ASK in order.choices]
    state, played = history(ruleset)[0], []
    while (decision := ruleset.decision(state)) and len(played) < 3000:
        side, before = decision.sides[0], dice.rolled
        if state.pause or luck.random() < 0.1:
            order = random_player(ruleset, state, side, luck)
        else:  # The computer brings the armies together.
            order = ruleset.advise(state, side, Level.EASY, luck)
        if changes_standing(order):  # It gets its way for now, and is put back on `ask` later.
            state = ruleset.apply(state, side, order, dice).state
            continue
        ready = ruleset.load(ruleset.save(state)) if state.pause else on_ask(state, topics)
        assert ready == state or not state.pause
        outcome = ruleset.play(ready, side, order, dice)
        played.append((outcome, dice.rolled - before))
        state = outcome.state
    return played


def pauses(key):
    return [outcome.state for outcome, _ in asked_battle(key) if outcome.state.pause]


def test_a_battle_of_questions_ends_and_shows_each_die_once_in_the_order_that_rolled_it(key):
    module = f"tests.rules.{key}.invariants"
    check = import_module(module).check if find_spec(module) else lambda state: None
    for outcome, rolled in asked_battle(key):
        rolls = (event for event in outcome.events if isinstance(event, Roll))
        assert sum(len((*r.dice, *r.rerolled, *r.second_dice)) for r in rolls) == rolled
        if not outcome.state.pause:
            check(outcome.state)
    assert outcome.state.result


def test_a_question_can_be_seen_tapped_typed_and_planned_past(key):
    ruleset = RULESETS[key]
    for state in {state.pause.question.topic: state for state in pauses(key)}.values():
        side = state.pause.question.side
        options = ruleset.options(state, side)
        assert options[0].order == ruleset.late_order(state, side)
        assert len({option.label for option in options}) == len(options) > 1
        for option in options:
            assert len(option.label) <= 80
            assert reading.read(ruleset, state, side, option.text).text == option.text
            assert ruleset.preview(state, side, option.order).lines
        for viewer in Side:
            assert ruleset.scene(state, viewer).alt_text
            assert ruleset.card(state, viewer, state.pause.question.unit)
            for unit in look_ahead.units(ruleset, state, viewer)[:1]:
                look_ahead.options(ruleset, state, viewer, Plan(), unit)


def test_answering_every_question_with_its_default_gives_the_same_battle_as_not_asking(key):
    ruleset, dice = RULESETS[key], CountedDice("dice 1")
    topics = {state.pause.question.topic for state in pauses(key)}
    (plain, played), questions = history(ruleset), 0
    for each in played:
        # A side that has made a choice of its own would not get the default.
        state = on_ask(plain, topics)
        state.standing |= plain.standing
        state = ruleset.play(state, each.side, each.order, dice).state
        while state.pause:
            side, questions = state.pause.question.side, questions + 1
            state = ruleset.play(state, side, ruleset.late_order(state, side), dice).state
        plain = each.outcome.state
        assert without_standing_orders(state) == without_standing_orders(plain), each.order
    assert questions
