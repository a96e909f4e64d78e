import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.core.glossary.articles import Article, fill
from rules.core.glossary.book import Book
from rules.core.glossary.search import Index
from rules.core.glossary.topics import Answer, Topic
from rules.registry import index


def entry(ruleset, title, text, kind="rule", **more):
    return Article(ruleset, title.lower().replace(" ", "-"), title, kind, "Rules", text, **more)


TIES = entry("pikes", "Ties", "A tied fight goes on.", kind="ruling", rules=("P2",))
NERVE = entry("pikes", "Nerve", "Test after smoke.", synonyms=("morale",), rules=("P1", "P2"))
BREAKING = entry("pikes", "Breaking", "Run. Cover is no help. Nobody follows.", rules=("P2",))
HEDGES = entry("pikes", "Cover", "Hedges give it.", questions=("can my general hide",))
ARMOR = entry("pikes", "Armor", "It is worn at the center.\n\nIt weighs:\n- Foot: 1\n- Horse: 2")
MORALE = entry("lasers", "Morale", "Roll a die.", rules=("L1",))
CRATES = entry("lasers", "Cover", "Crates give it.")
SMOKE = entry("lasers", "Smoke", "House rule: it blocks sight. Winners chase 3 inches into it.")
PURSUIT = Topic(name="pursuit", asked=("do I chase fleeing units",))
SMALL = Index(
    [
        Book(
            "pikes",
            "Pikes",
            [TIES, NERVE, BREAKING, HEDGES, ARMOR],
            {"pursuit": Answer(PURSUIT, "breaking", ("Nobody",), lacking=True)},
        ),
        Book(
            "lasers",
            "Lasers",
            [MORALE, CRATES, SMOKE],
            {"pursuit": Answer(PURSUIT, "smoke", ("chase",), lacking=False)},
        ),
    ]
)


@pytest.mark.parametrize(
    ("words", "game", "best"),
    [
        ("cover", "pikes", HEDGES),
        ("cover", "lasers", CRATES),
        ("morale", "pikes", NERVE),
        ("cover in Lasers", "pikes", CRATES),
        ("lasers: morale?", "pikes", MORALE),
        ("lasers", "pikes", MORALE),
        ("can my lasers get cover", "pikes", HEDGES),
        ("l1", "pikes", MORALE),
    ],
)
def test_the_answer_is_from_the_channel_s_game_or_the_one_that_is_named(words, game, best):
    found = SMALL.search(words, game)
    assert (found.articles[0], found.sure, found.lacking) == (best, True, False)


def test_a_chosen_game_beats_one_that_is_named():
    assert SMALL.search("cover in lasers", "pikes", chosen=True).articles[0] is HEDGES


@pytest.mark.parametrize(
    ("words", "best"),
    [
        ("ARMOUR", ARMOR),
        ("armors", ARMOR),
        ("amror", ARMOR),
        ("ármor!", ARMOR),
        ("is armour worn at the centre", ARMOR),
        ("breaks", BREAKING),
        ("could the commander be hiding?", HEDGES),
        ("p2", BREAKING),
        ("rule 2", BREAKING),
    ],
)
def test_words_need_not_be_exact(words, best):
    found = SMALL.search(words, "pikes")
    assert (found.articles[0], found.sure) == (best, True)


@pytest.mark.parametrize(
    ("words", "game", "lead"),
    [
        ("does cover help a broken unit", "pikes", "Cover is no help."),
        ("what does armor weigh", "pikes", "It weighs:\n- Foot: 1\n- Horse: 2"),
        ("what does the armor of cavalry weigh", "pikes", "It weighs:\n- Horse: 2"),
        ("can I pursue a routing enemy", "lasers", "Winners chase 3 inches into it."),
        ("does smoke block line of sight", "lasers", "It blocks sight."),
        ("Smoke", "lasers", ""),
    ],
)
def test_the_lead_is_the_sentence_that_answers(words, game, lead):
    assert SMALL.search(words, game).lead == lead


def test_a_game_says_what_it_lacks_before_another_game_s_rule_is_offered():
    found = SMALL.search("can I pursue a routing enemy", "pikes")
    assert (found.lead, found.lacking) == ("Pikes has no pursuit. Nobody follows.", True)
    assert found.articles == (BREAKING, SMOKE)


def test_another_game_s_title_is_said_to_be_another_game_s():
    found = SMALL.search("smoke", "pikes")
    assert found.articles[0] is SMOKE
    assert found.lead == "Pikes has nothing of that name. This is from Lasers."


@pytest.mark.parametrize("words", ["smirk", "worn", "P9", "which armor is best", "?", ""])
def test_a_weak_match_only_suggests(words):
    found = SMALL.search(words, "pikes")
    assert not found.sure
    assert not found.lead
    assert found.articles[0].ruleset == "pikes"


def test_completion_starts_with_the_channel_s_game():
    assert SMALL.complete("", "lasers") == [MORALE, CRATES, SMOKE]
    assert SMALL.complete("cov", "lasers")[:2] == [CRATES, HEDGES]
    assert SMALL.complete("mora", "pikes")[0] is NERVE


def test_entries_are_got_by_key_or_by_rule():
    assert SMALL.get("lasers", "cover") is CRATES
    assert SMALL.get("lasers", "nerve") is SMALL.get("chess", "cover") is None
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


@pytest.mark.parametrize("title", ["🐸", "The", "沼の王", "Best"])
def test_a_pack_may_have_any_name_and_text(title):
    odd = Article("pikes", "odd", title, "unit", "Pack", "House rule:", synonyms=("frog",))
    found = Index([Book("pikes", "Pikes", [NERVE, odd], {})])
    assert found.search("what are frogs", "pikes").articles[0] is odd
    assert title == "🐸" or found.search(title, "pikes").articles[0] is odd


WORDS = ["charge", "the", "G21", "7", "c", "armuor", "²", "_", "’", "in", "squads", "how do i"]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text(max_size=6000) | st.lists(st.sampled_from(WORDS)).map(" ".join))
@example("a" * 6000)
@example("9" * 6000)
@example("ﷺ" * 6000)
@example("\ud800\x00")
@example(" ".join(f"charg{n}x" for n in range(600)))
def test_any_text_gets_an_answer(text):
    assert 1 <= len(index().search(text, "regiments").articles) <= 10
    assert 1 <= len(index().complete(text, "classic")) <= 25
