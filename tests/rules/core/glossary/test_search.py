import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.core.glossary.articles import Article, fill
from rules.core.glossary.search import Index
from rules.registry import RULESETS


def entry(ruleset, title, text, kind="rule", **more):
    return Article(ruleset, title.lower().replace(" ", "-"), title, kind, "Rules", text, **more)


TIES = entry("pikes", "Ties", "A tied fight goes on.", kind="ruling", rules=("P2",))
NERVE = entry("pikes", "Nerve", "Test after smoke.", synonyms=("morale",), rules=("P1", "P2"))
BREAKING = entry("pikes", "Breaking", "Run. Cover is no help: cover, cover!", rules=("P2",))
HEDGES = entry("pikes", "Cover", "Hedges give it.", questions=("can my general hide",))
ARMOR = entry("pikes", "Armor", "Worn at the center.")
MORALE = entry("lasers", "Morale", "Roll a die.", rules=("L1",))
CRATES = entry("lasers", "Cover", "Crates give it.")
SMOKE = entry("lasers", "Smoke", "It blocks sight.")
SMALL = Index([TIES, NERVE, BREAKING, HEDGES, ARMOR, MORALE, CRATES, SMOKE])
REAL = Index(entry for ruleset in RULESETS.values() for entry in ruleset.glossary())


def test_a_title_beats_a_mention():
    assert SMALL.search("cover", None).articles == (HEDGES, CRATES, BREAKING)


@pytest.mark.parametrize(
    ("words", "prefer", "best"),
    [
        ("cover", "pikes", (HEDGES, CRATES)),
        ("cover", "lasers", (CRATES, HEDGES)),
        ("morale", "pikes", (NERVE, MORALE)),
        ("morale", None, (MORALE, NERVE)),
        ("smoke", "pikes", (SMOKE, NERVE)),
    ],
)
def test_the_preferred_ruleset_wins_unless_it_only_mentions_the_word(words, prefer, best):
    assert SMALL.search(words, prefer).articles[:2] == best


@pytest.mark.parametrize(
    ("words", "best"),
    [
        ("ARMOUR", ARMOR),
        ("armors", ARMOR),
        ("amror", ARMOR),
        ("ármor!", ARMOR),
        ("centre", ARMOR),
        ("breaks", BREAKING),
        ("could the commander be hiding?", HEDGES),
        ("p2", BREAKING),
        ("rule 2", BREAKING),
    ],
)
def test_words_need_not_be_exact(words, best):
    found = SMALL.search(words, "pikes")
    assert (found.articles[0], found.sure) == (best, True)


def test_with_no_match_it_offers_the_nearest():
    found = SMALL.search("smirk", None)
    assert (found.articles[0], found.sure) == (SMOKE, False)


def test_completion_starts_with_the_preferred_ruleset():
    assert SMALL.complete("", "lasers")[:4] == [MORALE, CRATES, SMOKE, TIES]
    assert SMALL.complete("co", "lasers")[:2] == [CRATES, HEDGES]
    assert SMALL.complete("mora", "pikes")[0] is NERVE


def test_entries_are_got_by_key_or_by_rule():
    assert SMALL.get("lasers", "cover") is CRATES
    assert SMALL.get("lasers", "nerve") is None
    assert SMALL.for_rule("pikes", "P2") is BREAKING
    assert SMALL.for_rule("pikes", "nerve") is NERVE
    assert SMALL.for_rule("lasers", "P2") is None


def test_an_entry_must_fit_a_message():
    with pytest.raises(ValueError, match="1800"):
        entry("pikes", "Saga", "x" * 1801)


def test_a_template_is_unwrapped_and_filled():
    template = "Go {far}\ninches.\n\nOr:\n- stay\n  put\n- run\n\nThen:\n{steps}"
    filled = fill(template, {"far": 6, "steps": "- one\n- two"})
    assert filled == "Go 6 inches.\n\nOr:\n- stay put\n- run\n\nThen:\n- one\n- two"


PHRASES = st.lists(st.sampled_from(["charge", "the", "G21", "7", "c", "armuor", "²", "_", "’"]))


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text(max_size=6000) | PHRASES.map(" ".join))
@example("a" * 6000)
@example("9" * 6000)
@example("ﷺ" * 6000)
@example("\ud800\x00")
@example(" ".join(f"charg{n}x" for n in range(600)))
def test_any_text_gets_an_answer(text):
    assert 1 <= len(REAL.search(text, "regiments").articles) <= 10
    assert 1 <= len(REAL.complete(text, None)) <= 25
