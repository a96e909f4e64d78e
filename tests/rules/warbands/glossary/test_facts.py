"""The rulebook."""

from rules.registry import index
from rules.warbands.armies.armoury import WarbandsArmoury
from rules.warbands.glossary.facts import facts
from rules.warbands.mechanics import strikes, targets
from tests.rules.warbands.invariants import RULES


def test_every_rule_number_has_an_entry_and_every_ruling_is_marked():
    for number in range(1, 34):
        assert index().for_rule("warbands", f"W{number}").rules[0] == f"W{number}"
    assert {"House rule:" in e.text for e in RULES.glossary() if e.kind == "ruling"} == {True}


def test_the_glossary_follows_the_constants(monkeypatch):
    monkeypatch.setattr(targets, "GUARD_WITHIN", 7)
    monkeypatch.setattr(strikes, "MAGIC_ARMOR", 2)
    texts = {entry.key: entry.text for entry in WarbandsArmoury().rulebook(facts())}
    assert 'within 7"' in texts["warlord"]
    assert "Each 2+" in texts["magic-armor"]
