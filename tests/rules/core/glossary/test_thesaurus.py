import pytest

from rules.core.glossary.thesaurus import thesaurus
from rules.core.glossary.typos import Speller

terms = thesaurus().terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("can my general fire into melee?", "commander shooting in close combat"),
        ("LOS", "line of sight"),
        ("S4 v T3", "strength against toughness"),
        ("take back", "undo"),
        ("a die", "dice"),
    ],
)
def test_two_ways_of_saying_a_thing_give_the_same_terms(one, other):
    assert terms(one) == terms(other) != []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ranged", "range"),
        ("commander", "command"),
        ("buildings", "build"),
        ("charged", "charge"),
        ("quite", "quit"),
        ("ranking", "rank"),
    ],
)
def test_words_with_one_stem_and_two_meanings_stay_apart(one, other):
    assert terms(one) != terms(other)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("chrage", "charge"),
        ("chsrge", "charge"),
        ("dicipline", "discipline"),
        ("calvary", "cavalry"),
        ("empire", "empire"),
        ("cake", "cake"),
        ("change", "change"),
    ],
)
def test_a_slip_is_mended_and_another_word_is_not(typed, read):
    speller = Speller(["change"], ["charge", "discipline", "cavalry", "expire", "take"])
    assert speller.mend(typed) == read
