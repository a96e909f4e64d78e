"""Every ruleset is built from the same parts: phases, typed steps, and the standard files."""

import random
from importlib.resources import files

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Level, Nudge
from rules.core.orders.order import Order
from rules.core.refusals import Refusal
from rules.registry import RULESETS
from tests.support.battles import offered, positions

FOR_SPECIAL_RULES = "vocabulary.py", "special"
STANDARD_FILES = {
    *("ruleset.py", "battle.py", "unit.py", "profiles.py", "verbs.py", "turns.py", "ground.py"),
    *("victory.py", "positions.py", "resolve.py", "adjuster.py", "__init__.py"),
    *("phases", "mechanics", "armies", "views", "computer", "glossary", "data", "templates"),
}


def orders_from_the_rules(ruleset, state, decision, side):
    options = offered(ruleset, state, decision, side, 1)
    yield from (option.order for option in options)
    yield ruleset.late_order(state, side)
    yield ruleset.computer.advise(state, side, Level.EASY, random.Random(1))
    for nudge in (Nudge.BACK, Nudge.LEFT):
        try:
            yield ruleset.nudge(state, side, options[len(options) // 2].order, nudge)
        except Refusal:
            continue


def test_an_order_that_the_rules_write_means_the_same_once_printed_and_read_back(ruleset):
    for state, decision, side in positions(ruleset):
        for order in orders_from_the_rules(ruleset, state, decision, side):
            assert isinstance(order, Order)
            typed, printed = (
                ruleset.apply(state, side, o, LooseDice(1)) for o in (order, str(order))
            )
            assert typed == printed, str(order)


def test_each_phase_has_only_verbs_that_the_game_teaches(ruleset):
    turns = ruleset.turns
    own = [
        verb for phase in (*turns.set_up, *turns.phases, *turns.reactions) for verb in phase.verbs
    ]
    assert own
    assert {verb.phrases for verb in own} <= {verb.phrases for verb in ruleset.verbs}


def test_every_decision_has_a_prompt_and_a_hint(ruleset):
    assert all(decision.prompt and decision.hint for _, decision, _ in positions(ruleset))


@pytest.mark.parametrize("key", RULESETS)
def test_every_game_on_offer_has_the_standard_files_and_no_others(key):
    found = {each.name for each in files(f"rules.{key}").iterdir()}
    assert found - {"__pycache__", *FOR_SPECIAL_RULES} == STANDARD_FILES
