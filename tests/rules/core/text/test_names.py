"""Finding a thing by its id or part of its name."""

import pytest

from rules.core.refusals import Ambiguous, Malformed
from rules.core.text.names import find

UNITS = {
    "R1": "Glade Spears",
    "R10": "King's Guard",
    "R2": "Spears",
    "B1": "Bog Trolls",
    "B2": "Glade Spears",
}


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("r1", "R1"),
        ("R10", "R10"),
        (" B1. ", "B1"),
        ("troll", "B1"),
        ("BOG-TROLLS", "B1"),
        ("king’s", "R10"),
        ("kings guard", "R10"),
        ("B2 Glade Spears", "B2"),
        ("spears", "R2"),
    ],
)
def test_an_id_a_whole_name_or_an_unambiguous_part(text, key):
    assert find(text, UNITS, "unit") == key


def test_a_preference_settles_a_tie_but_never_overrides_an_id():
    assert find("glade", UNITS, "unit", preferred=["B1", "B2"]) == "B2"
    assert find("R1", UNITS, "unit", preferred=["B1", "B2"]) == "R1"
    assert find("troll", UNITS, "unit", preferred=["R1"]) == "B1"


def test_an_ambiguous_name_lists_what_it_could_be():
    with pytest.raises(Ambiguous, match="R1 Glade Spears or B2 Glade Spears"):
        find("glade", UNITS, "unit")


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("bog trols", "Did you mean B1 Bog Trolls"),
        ("R7", "Choose from R1, "),
        ("?!", "Choose from"),
    ],
)
def test_a_near_miss_is_suggested_and_never_guessed(text, hint):
    with pytest.raises(Malformed, match=hint):
        find(text, UNITS, "unit")


def test_a_few_letters_must_begin_a_word():
    units = {"R1": "Fen Bowmen", "R2": "Vanguard"}
    assert [find(text, units, "unit") for text in ("bow", "guard")] == ["R1", "R2"]
    with pytest.raises(Malformed, match="no unit called"):
        find("me", units, "unit")
