"""Rolls for players with real miniatures."""

import pytest

from rules.core.chance.dice import ScriptedDice
from rules.core.chance.events import Roll
from tests.rules.brigades.table import (
    RULES,
)
from tests.support.game import Ones


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("order command 8, distance 41, third, enemy near, 1 lost", [2]),
        ("melee 4 dice, fortified, armour 5", [6, 5]),
        ("shoot 2 shots, defended", [5, None]),
    ],
)
def test_resolve(text, targets):
    events = RULES.resolve(text, ScriptedDice([6, 5, 6, 1], Ones()))
    assert [event.target for event in events if isinstance(event, Roll)] == targets
