"""Events as lines of text."""

import pytest

from rules.core.chance.events import EVENTS, FightScored, Modifier, Note, PhaseBegan, Roll
from rules.play.report import Markup, report


def roll(purpose, dice, text, **keys):
    return Roll(unit="R1", purpose=purpose, dice=dice, text=text, **{"result": sum(dice)} | keys)


def phase(name):
    return PhaseBegan(turn=1, phase=name, text=name)


HIT = roll("hit", (2, 6, 1, 3), "2 hits", target=3, basis="Skill 4 v 3")
FIGHT = FightScored(units=(), scores={}, winner=None, text="Tied\nRed: 1")
DEFEAT = (Modifier(name="ranks", by=3), Modifier(name="defeat", by=-5))


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (HIT, "hit 3+ (Skill 4 v 3): 6 3 · 2 1 → 2 hits"),
        (roll("save", (1, 2), "2 wounds", target=4), "save 4+: 2 1 → 2 wounds"),
        (
            roll("hit", (5,), "1 hit", target=4, rerolled=(1,), rerolled_by="Frenzy"),
            "hit 4+ (Frenzy re-rolled 1): 5 → 1 hit",
        ),
        (
            roll("break", (4, 5), "failed", target=-1, summed=True, modifiers=DEFEAT),
            "break test, cannot be passed (ranks +3, defeat −5): 4 5 = 9 → failed",
        ),
        (roll("blast", (3,), "2 hits", summed=True, basis="D3"), "blast (D3): 3 → 2 hits"),
        (roll("blast", (), "2 hits", summed=True, basis="2"), "blast (2) → 2 hits"),
    ],
)
def test_a_roll_shows_its_target_its_reasons_and_its_faces(event, line):
    assert report([event]) == [f"  {line}"]


def test_a_phase_in_which_nothing_happened_is_left_out():
    events = [Note(text="a"), phase("Charge"), phase("Combat"), FIGHT, phase("Next")]
    assert report(events) == ["a", "", "Combat", "Tied", "  Red: 1", "", "Next"]
    assert report([]) == []


def test_a_front_end_may_escape_and_stress_the_words():
    class Loud(Markup):
        def text(self, text):
            return text.upper()

        def strong(self, text):
            return f"*{self.text(text)}*"

    assert report([Note(text="a"), FIGHT, HIT], Loud()) == [
        "A",
        "*TIED*",
        "  RED: 1",
        "  hit 3+ (SKILL 4 V 3): *6 3* · 2 1 → 2 HITS",
    ]


def test_events_survive_json():
    events = (phase("Combat"), HIT, FIGHT)
    assert EVENTS.validate_json(EVENTS.dump_json(events)) == events
