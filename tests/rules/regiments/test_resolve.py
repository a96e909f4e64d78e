"""Attacks and tests from typed numbers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.chance.dice import LooseDice, ScriptedDice
from rules.core.refusals import Refusal
from rules.play.report import report
from rules.registry import FLAGSHIP


def resolve(text, *faces):
    return report(FLAGSHIP.resolve(text, ScriptedDice(faces, LooseDice(0))))


@pytest.mark.parametrize(
    "text",
    [
        "melee 3 dice, skill 4 v 3, power 5 v 4",
        "Melee 3 attacks Skill 4 vs 3 Power 5 Defence 4",
        "fight: dice=3, skill=4, enemy skill=3, power=5, defense=4",
        "attack 3x dice skill 4 against skill 3 power 5 v defense 4",
    ],
)
def test_a_melee_attack_however_it_is_written(text):
    assert resolve(text, 3, 2, 6, 5, 4) == [
        "3 attacks",
        "  hit 3+ (Skill 4 v 3): 6 3 · 2 → 2 hits",
        "  save 5+ (Power 5 v Defense 4): 5 · 4 → 1 wound",
        "1 slain.",
    ]


def test_properties_work_as_in_a_battle():
    text = "melee 2 dice skill 3 power 3 v 6 wounds 3 halberds frenzy poisoned lethal"
    assert resolve(text, 1, 4, 5, 6, 3, 2)[1:] == [
        "  hit 4+ (Skill 3 v 3, Frenzy re-rolled 1): 5 4 → 2 hits",
        "  save 4+ (Power 3 v Defense 6, Halberd +2, Poisoned Attacks re-rolled 6): 3 2 → 4 wounds"
        " (2 for each failure)",
        "1 slain, with 1 wound carried.",
    ]


def test_shooting_with_its_modifiers_and_named_weapons():
    volley = resolve("shoot 2 shots, skill 4, power 3 v 3, long range, cover", 5, 4, 1)
    assert volley[1] == "  hit 5+ (Skill 4, long range +1, cover +1): 5 · 4 → 1 hit"
    assert resolve("shoot 10 longbows, skill 3, def 3")[0] == "Longbow × 10"
    cannon = resolve("shoot cannon defense 4", 5, 6, 5, 1)
    assert cannon[2] == "  save 6+ (Power 8 v Defense 4): 6 · 5 1 → 2 wounds"
    assert "6 5 4 → 3 hits" in resolve("shoot bolt thrower skill 3 defense 4", 4, 5, 6)[1]


def test_discipline_tests():
    assert "on 6 or less" in resolve("break discipline 7, 4 ranks, lost by 5")[1]
    assert "on 11 or less" in resolve("morale discipline 7 ranks 4 lost by 5 fearless")[1]
    assert resolve("rally ld 7 bodyguard", 6, 6, 1, 2)[1].endswith("1 2 = 3 → passed")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Start with melee"),
        ("melee 10 dice", "number for skill"),
        ("melee 1000 dice skill 3 power 3 v 3", "from 1 to 200, not 1000"),
        ("melee 10 dice skill 3 powr 3", "Did you mean `power`"),
        ("melee 10 10 dice", "can't tell what 10 is"),
        ("melee 10 dice skill 3 power 3 v 3 defense 4", "given twice"),
        ("rally discipline ranks 2", "no number for discipline"),
        ("rally discipline 7.5", "don't know “7.5”"),
        ("shoot cannon mortar defense 4", "one weapon"),
        ("rally " * 100, "limit is 500"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        resolve(text)


WORDS = (
    "0 1 4 20 21 -1 v dice skill enemy power defense wounds cover cannon longbow ranks lost by ld"
)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.sampled_from([form.example for form in FLAGSHIP.forms] + ["melee", "shoot", "break"]),
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=10),
)
def test_any_text_is_rolled_or_refused(start, words):
    try:
        answer = resolve(" ".join([start, *words]))
    except Refusal as refusal:
        answer = [refusal.message]
    assert all(answer)
