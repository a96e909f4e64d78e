"""Brigades' own steps print as the words that the grammar reads back."""

import pytest

from tests.rules.brigades.table import RULES


@pytest.mark.parametrize(
    "text",
    [
        "back 2.5; about face; form laager",
        "to 48,40 facing 0 by r9",
        "support r1",
        "evade",
        "evade 5 from b2",
        "home back",
        "home back to r9",
        "join r1",
        "shoot",
        "shoot b3",
        "fall back 1",
        "deploy 90,15 facing 0 in column",
    ],
)
def test_a_step_prints_as_it_was_typed(text):
    assert str(RULES.read(text)) == text


def test_each_blanket_order_prints_as_its_words():
    words = ["the rest hold", "characters follow", "the rest shoot", "fight on"]
    assert [str(blanket.order) for blanket in RULES.turns.blankets] == words
    assert [blanket.order for blanket in RULES.turns.blankets] == list(map(RULES.read, words))
