import re
from pathlib import Path

import pytest

from rules import registry
from rules.brigades import glossary, unit
from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.battle import Scenario
from rules.brigades.glossary import facts
from rules.brigades.mechanics.table import sight
from rules.brigades.profiles import Kind, Trait, Weapon
from rules.brigades.special import company
from rules.brigades.special.spells import BUILT_IN

ENTRIES = facts.articles()
BY_KEY = {entry.key: entry for entry in ENTRIES}
INDEX = registry.index()
RULES = [f"C{number}" for number in range(1, 64)]
RULINGS = [f"F{number}" for number in range(1, 44)]

# Model-written. Unseen, 33 of the 43 came first; the glossary has since learned from the misses.
ASKED = {
    "F1": "are there stats for elite units",
    "F2": "what is the frontage of pikes",
    "F3": "measure from the edge or the centre of my general's base?",
    "F4": "half my unit is in cover",
    "F5": "is pursuing infantry defended",
    "F6": "charging into loose terrain",
    "F7": "a friend blocks my view, can it move first so I can charge",
    "F8": "can archers see to the side",
    "F9": "enemy is behind a hill, can I see it",
    "F10": "shooting through a narrow gap",
    "F11": "cost of turning about while moving",
    "F12": "can my cannon about face on the spot",
    "F13": "which route can a displaced hero take",
    "F14": "do I have to maximise frontage",
    "F15": "must I also charge the neighbouring unit",
    "F16": "home back out of combat",
    "F17": "homing back with a character within 20cm",
    "F18": "split attacks between two units",
    "F19": "may I hold fire",
    "F20": "stand reduced to zero attacks",
    "F21": "can I decline to support",
    "F22": "only one stand is supporting, is the unit engaged",
    "F23": "side to side contact penalty",
    "F24": "do I have to pursue straight ahead",
    "F25": "the retreating enemy is not straight ahead of me",
    "F26": "can ground troops pursue a flyer",
    "F27": "how many hits do trolls heal",
    "F28": "two stands supporting a pike's flank",
    "F29": "does shooting confuse fanatics",
    "F30": "wizard general and instability",
    "F31": "do spells need line of sight",
    "F32": "can a line spell go round a corner",
    "F33": "where do raised dead go",
    "F34": "how do I form a laager from column",
    "F35": "how far can a laager move",
    "F36": "wheel bonus on an advance",
    "F37": "foresight on the enemy's dice",
    "F38": "is a skirmisher a unit for break point",
    "F39": "spawn and break point",
    "F40": "is a tank in the open defended",
    "F41": "cannon vs defended",
    "F42": "ethereals charging a defended unit",
    "F43": "my cavalry killed its opponent, may it pursue the other one",
}


def first(words):
    found = INDEX.search(words, "brigades")
    return found.articles[0] if found.sure else None


@pytest.mark.parametrize("ruling", RULINGS)
def test_a_ruling_is_found_by_a_player_s_question(ruling):
    entry = INDEX.for_rule("brigades", ruling)
    assert (entry.kind, entry.rules[0]) == ("ruling", ruling)
    assert first(ASKED[ruling]) is first(ruling) is entry
    assert any(entry.key in rule.related for rule in ENTRIES if rule.kind != "ruling")


def test_every_rule_has_an_entry_of_its_own():
    for rule in RULES:
        entry = INDEX.for_rule("brigades", rule)
        assert entry.rules[0] == rule
        assert entry.kind != "ruling"
        assert first(rule) is entry
    assert {rule for entry in ENTRIES for rule in entry.rules} == {*RULES, *RULINGS}


def test_every_rule_that_the_code_names_resolves():
    files = Path(glossary.__file__).parents[1].rglob("*.py")
    named = set(re.findall(r"\b[CF]\d\d?\b", "".join(f.read_text(encoding="utf-8") for f in files)))
    assert {"C51", "F10"} <= named <= {*RULES, *RULINGS}


def test_every_title_and_listed_question_finds_its_entry():
    asked = [(words, entry) for entry in ENTRIES for words in (entry.title, *entry.questions)]
    assert not [words for words, entry in asked if first(words) is not entry]


def test_every_synonym_is_near_the_top():
    pairs = [(synonym, entry) for entry in ENTRIES for synonym in entry.synonyms]
    assert not [w for w, entry in pairs if entry not in INDEX.search(w, "brigades").articles[:3]]


def test_every_word_on_a_card_is_explained():
    assert all(first(word) for word in (*Kind, *Trait, *Weapon, *BUILT_IN))
    assert all(first(scenario).kind == "scenario" for scenario in Scenario)
    for faction in BrigadesArmoury.catalogue().factions.values():
        assert all(first(entry.name).chapter == faction.name for entry in faction.entries)
    assert {"flying", "unstable"} <= set(BY_KEY["shrieking-flock"].related)


def test_links_lead_somewhere_and_text_is_plain():
    assert len(BY_KEY) == len(ENTRIES)
    for entry in ENTRIES:
        assert set(entry.related) <= set(BY_KEY) - {entry.key}, entry.key
        assert not re.search(r"[{}|*#_<>]|  |\S - ", entry.text), entry.key
        assert entry.text.count("`") % 2 == 0, entry.key
        if entry.kind == "ruling" and entry.rules[0] not in RULINGS:
            assert "House rule" in entry.text, entry.key


@pytest.mark.parametrize(
    ("module", "constant", "value", "key", "words"),
    [
        (sight, "CORRIDOR", 3, "corridor", "corridor 3 cm wide"),
        (company, "BRIGADE", 6, "brigade", "Up to 6 units"),
        (unit, "PACES", unit.PACES | {Kind.CAVALRY: 35}, "pace", "Cavalry: 35; half pace 17.5"),
    ],
)
def test_the_text_follows_the_constants(monkeypatch, module, constant, value, key, words):
    monkeypatch.setattr(module, constant, value)
    assert words in next(e.text for e in facts.articles.__wrapped__() if e.key == key)
    assert words not in BY_KEY[key].text
