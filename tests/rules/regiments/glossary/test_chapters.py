import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from rules.core.glossary import rulebook
from rules.regiments import battle, glossary, unit, victory
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.glossary import facts
from rules.regiments.mechanics import combat_score, movement, strikes
from rules.regiments.verbs import VERBS
from rules.regiments.vocabulary import STAT_LINE
from rules.registry import index
from scripts import write_rulebooks

ENTRIES = facts.articles()
BY_KEY = {entry.key: entry for entry in ENTRIES}
INDEX = index()
PACKAGE = Path(glossary.__file__).parent
NUMBERS = [f"G{number}" for number in range(1, 43)]


def first(words):
    found = INDEX.search(words, "regiments")
    return found.articles[0] if found.sure else None


def rewritten():
    return {entry.key: entry.text for entry in facts.articles.__wrapped__()}


def test_everything_in_the_data_is_found_first_by_its_name():
    data = catalogue()
    names = {
        "stat": [*(stat.label for stat in STAT_LINE), "Move"],
        "unit type": data.types,
        "property": data.properties,
        "weapon": data.weapons,
        "spell": [name for name, each in data.abilities.items() if "spell" in each.kind],
        "ability": [name for name, each in data.abilities.items() if each.kind == "ability"],
        "faction": data.factions,
        "unit": [entry.name for faction in data.factions.values() for entry in faction.entries],
        "map": [table.name for table in data.maps],
    }
    for kind, things in names.items():
        for name in things:
            assert (first(name).title, first(name).kind) == (name, kind)
    assert all(first(scenario).kind == "scenario" for scenario in battle.Scenario)
    assert all(verb.example in BY_KEY["order-list"].text for verb in VERBS)


def test_every_title_finds_and_completes_its_own_entry():
    for entry in ENTRIES:
        assert first(entry.title) is entry
        assert INDEX.complete(entry.title, "regiments")[0] is entry


def test_every_question_finds_its_answer():
    astray = [q for entry in ENTRIES for q in entry.questions if first(q) is not entry]
    assert not astray


def test_every_synonym_is_near_the_top():
    pairs = [(synonym, entry) for entry in ENTRIES for synonym in entry.synonyms]
    assert not [w for w, entry in pairs if entry not in INDEX.search(w, "regiments").articles[:3]]


def test_every_rule_number_leads_to_a_rule():
    for number in NUMBERS:
        entry = INDEX.for_rule("regiments", number)
        assert (entry.rules[0], entry.kind) in [(number, "rule"), (number, "scenario")]
        assert first(number) is first(f"rule {number[1:]}") is entry
    assert {rule for entry in ENTRIES for rule in entry.rules} == set(NUMBERS)


def test_every_rule_that_a_refusal_names_resolves():
    code = "".join(file.read_text(encoding="utf-8") for file in PACKAGE.parent.rglob("*.py"))
    named = {*re.findall(r'"(G\d+)"', code), *re.findall(r'RULE = "(.+?)"', code)}
    assert {"G21", "abilities"} <= named
    assert all(INDEX.for_rule("regiments", rule) for rule in named)


def test_keys_are_unique_and_links_lead_somewhere():
    assert len(BY_KEY) == len(ENTRIES)
    for entry in ENTRIES:
        assert set(entry.related) <= set(BY_KEY) - {entry.key}, entry.key


def test_every_note_is_about_something():
    notes = tomllib.loads((PACKAGE / "notes.toml").read_text(encoding="utf-8"))["note"]
    assert set(notes) <= {entry.title for entry in ENTRIES}


def test_text_is_plain_and_rulings_are_marked():
    for entry in ENTRIES:
        assert not re.search(r"[{}|*#_<>]|  ", entry.text), entry.key
        assert entry.text.count("`") % 2 == 0, entry.key
        assert entry.kind != "ruling" or "House rule:" in entry.text, entry.key


@pytest.mark.parametrize(
    ("module", "constant", "value", "key", "words"),
    [
        (battle, "TURNS", 9, "overview", "9 turns"),
        (movement, "SPACING", 0.75, "moving", 'within 0.75"'),
        (movement, "PIVOT_SHARE", 8, "pivoting", '90° costs 1"'),
        (unit, "SHORTEST_RANK", 2, "ranks", "17 models have 4 ranks"),
        (strikes, "SAVES", ((2, 6), (0, 4)), "saves", "+1 or 0: saved on 4+"),
        (combat_score, "REAR_SCORE", 2, "combat-score", "2 for each unit on an enemy's rear"),
        (victory, "WINNING_LEAD", 75, "victory", "lead of 75"),
    ],
)
def test_the_text_follows_the_constants(monkeypatch, module, constant, value, key, words):
    monkeypatch.setattr(module, constant, value)
    assert words in rewritten()[key]
    assert words not in BY_KEY[key].text


def test_the_text_follows_the_data(monkeypatch):
    data = catalogue()
    bow = data.weapons["Longbow"].model_copy(update={"range": 37})
    faction = next(iter(data.factions.values()))
    dear = faction.entries[0].model_copy(update={"cost": 987})
    faction = faction.model_copy(update={"entries": (dear, *faction.entries[1:])})
    changed = replace(
        data,
        weapons={**data.weapons, bow.name: bow},
        factions={**data.factions, faction.name: faction},
    )
    monkeypatch.setattr(facts, "catalogue", lambda: changed)
    texts = rewritten()
    assert 'Range 37"' in texts["longbow"]
    assert 'beyond 18.5"' in texts["longbow"]
    assert "987 points" in texts[first(dear.name).key]


def test_the_rulebooks_are_up_to_date():
    for path, text in write_rulebooks.pages().items():
        fresh = path.exists() and path.read_text(encoding="utf-8") == text
        assert fresh, f"{path.name} is stale: run `python scripts/write_rulebooks.py`"


def test_the_rulebook_holds_every_entry_and_its_links_work():
    page = rulebook.page("Regiments", ENTRIES)
    anchors = re.findall(r'<a name="(.+?)">', page)
    assert len(anchors) == len(set(anchors))
    assert set(BY_KEY) <= set(anchors)
    assert set(re.findall(r"\]\(#(.+?)\)", page)) <= set(anchors)


@pytest.mark.parametrize(
    "words", ["pizza", "asdfgh", "best pizza in town", "what is the weather today", "G99", "?", ""]
)
def test_nonsense_is_not_sure(words):
    assert not INDEX.search(words, "regiments").sure


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("", "overview"),
        ("halb", "halberd"),
        ("line o", "sight"),
        ("can i shoot into co", "shooting"),
    ],
)
def test_half_typed_text_completes(typed, key):
    assert INDEX.complete(typed, "regiments")[0].key == key
