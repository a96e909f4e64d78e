"""The line or two above the panel, which must not mislead however much they leave out."""

from types import SimpleNamespace

from bot.messages.panel import news
from rules.core.chance.events import Attacked, Declared, Destroyed, Roll, Wounded
from rules.core.sides import Side
from rules.registry import FLAGSHIP
from tests.support.club import APART

UNITS = FLAGSHIP.position({"unit": APART}).units
MARCH = "pivots left, advances a long way across the field, and pivots right"


def does(unit, what=MARCH):
    return Declared(action="move", unit=unit, text=f"{unit} {what}.")


def strikes(unit, target):
    return [
        Attacked(unit=unit, target=target, how="melee", text=f"{unit} Infantry: 5 attacks"),
        Roll(unit=unit, purpose="wound", dice=(6,), result=1, text="1 wound"),
        Wounded(unit=target, wounds=1, slain=1, text=f"{target}: 1 slain."),
    ]


def told(own, then=()):
    entries = (SimpleNamespace(side=s, events=e) for s, e in zip(Side, (own, then), strict=True))
    return news.lines(list(entries), Side.RED, UNITS).splitlines()


def test_an_attack_names_its_target_and_a_repeat_says_so():
    assert told(strikes("R1", "B1")) == ["✓ R1 Infantry against B1: 1 wound. B1: 1 slain."]
    assert told([does("R1", "runs"), does("R1", "runs")]) == ["✓ R1 runs. R1 runs again."]


def test_a_loss_is_never_left_beside_another_unit_s_move():
    falls = Destroyed(unit="R2", models=1, text="R2 is destroyed.")
    _, then = told([does("R1")], [does("B1"), does("B2"), *strikes("B2", "R1"), falls])
    assert then == (
        "**Then** B2 Infantry against R1: 1 wound. (+4 more) "
        "**Lost:** 🟥 R2 Infantry. **Hurt:** R1 (−1)."
    )


def test_no_one_attack_of_many_is_told_in_place_of_what_they_came_to():
    falls = Destroyed(unit="R2", models=1, text="R2 is destroyed.")
    _, then = told([does("R1")], [does("B1"), *strikes("B1", "R1"), *strikes("B2", "R2"), falls])
    assert then.startswith("**Then** came 2 attacks. **Lost:** 🟥 R2 Infantry.")


def test_the_player_s_own_attack_is_told_however_long_the_move_before_it():
    (own,) = told([does("R1"), does("R1", f"also {MARCH}"), *strikes("R1", "B1")])
    assert own.endswith("R1 Infantry against B1: 1 wound. (+2 more) **Hurt:** B1 (−1).")


def test_the_enemy_s_holds_are_told_only_if_it_did_nothing_else():
    holds = Declared(action="hold", unit="B1", text="B1 holds.")
    assert told([does("R1")], [holds, does("B2", "runs")])[1] == "**Then** B2 runs."
    assert told([does("R1")], [holds])[1] == "**Then** B1 holds."


def test_a_long_sentence_is_cut_between_words():
    assert told([does("R1", "unless " * 30)])[0].endswith(" unless…")
