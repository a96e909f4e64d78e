"""What a post of Squads or Warbands tells a player to press is under that post."""

import re

import pytest

from bot.messages.panel import post_buttons
from bot.messages.presses import OpenPanel
from tests.conformance.test_on_offer import session_at
from tests.rules.squads.table import SQUADS
from tests.rules.warbands.invariants import RULES
from tests.support.battles import positions

GAMES = pytest.mark.parametrize("ruleset", [SQUADS, RULES], ids=lambda each: each.key)


@GAMES
def test_no_phase_speaks_of_a_pass_button(ruleset):
    for phase in ruleset.turns.phases:
        assert not re.search(r"\bpass\b", f"{phase.prompt} {phase.hint}", re.IGNORECASE)


@GAMES
def test_a_hint_names_only_buttons_that_its_post_has(ruleset):
    for state, decision, _ in positions(ruleset, 1):
        rows = post_buttons.controls(session_at(ruleset, state), decision, OpenPanel(1, 1))
        labels = tuple(getattr(control, "label", "?") for row in rows for control in row)
        for named in re.findall(r"[Pp]ress (.*)", decision.hint):
            assert named.startswith(labels), decision.hint
        assert "Auto deploy" not in decision.hint
