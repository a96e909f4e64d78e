"""One dice pipeline for every game: limits, totals, chains and luck."""

from collections import Counter
from itertools import product

import pytest

from rules.core.chance.chains import Chain, Link
from rules.core.chance.checks import (
    AS_WRITTEN,
    FACES,
    NATURAL,
    NONE_AT_SEVEN,
    UP_TO_NINE,
    Amount,
    Check,
    Nerve,
    Reach,
)
from rules.core.chance.dice import ScriptedDice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Modifier
from rules.core.text.words import centimetres
from rules.play.report import report


def dice(*faces):
    return ScriptedDice(faces, then=None)


def line(roll):
    return report([roll])[0].strip()


@pytest.mark.parametrize(
    ("limits", "base", "target", "in_36"),
    [
        (NATURAL, 0, 2, 30),
        (NATURAL, 9, 6, 6),
        (NATURAL, None, None, 0),
        (NONE_AT_SEVEN, 1, 2, 30),
        (NONE_AT_SEVEN, 7, None, 0),
        (AS_WRITTEN, 0, 1, 36),
        (AS_WRITTEN, 7, None, 0),
        (UP_TO_NINE, 1, 2, 30),
        (UP_TO_NINE, 7, 7, 3),
        (UP_TO_NINE, 8, 8, 2),
        (UP_TO_NINE, 9, 9, 1),
        (UP_TO_NINE, 10, None, 0),
    ],
)
def test_limits_settle_the_target_the_odds_and_the_roll_alike(limits, base, target, in_36):
    check = Check(base, "", limits=limits)
    rolls = [check.roll(1, dice(*two), "", "", str) for two in product(FACES, FACES)]
    assert (check.target, sum(roll.result for roll in rolls)) == (target, in_36)
    assert check.chance == rolls[0].expected == pytest.approx(in_36 / 36)


def test_a_modifier_to_the_die_works_the_other_way():
    cover = (Modifier(name="cover", by=-1),)
    assert (Check(4, "", cover).target, Check(4, "", cover, on_die=True).target) == (3, 5)


def test_a_second_die_follows_each_six():
    roll = Check(7, "", limits=UP_TO_NINE).roll(3, dice(6, 6, 5, 3, 4), "", "hit", str)
    assert line(roll) == "hit 7+: 6 6 · 5, then 4+: 4 · 3 → 1"


def test_an_impossible_check_rolls_no_dice_and_says_so():
    assert line(Check(None, "S3 v T7").roll(3, dice(), "", "wound", str)) == (
        "cannot wound (S3 v T7) → 0"
    )


def test_a_total_that_must_be_reached():
    charge = Reach(8, "")
    rolls = [charge.roll(dice(*two), "", "charge") for two in product(FACES, FACES)]
    assert charge.chance == pytest.approx(15 / 36) == sum(map(charge.passed, rolls)) / 36
    assert line(charge.roll(dice(3, 5), "", "charge")) == "charge on 8 or more: 3 5 = 8 → passed"


def test_a_test_on_one_die_with_its_own_words():
    roll = Nerve(2, "", dice=1).roll(dice(5), "", "morale", lambda total: f"{total - 2} flee")
    assert line(roll) == "morale test, holds on 2 or less: 5 → 3 flee"


def test_luck_is_positive_when_the_roller_did_well():
    assert Check(4, "").roll(2, dice(6, 6), "", "", str).luck == 1
    assert Nerve(7, "").roll(dice(1, 1), "", "").luck == pytest.approx(5)
    assert Reach(7, "").roll(dice(1, 1), "", "").luck == pytest.approx(-5)
    assert Amount(1).roll(dice(6), "", "", str).luck == pytest.approx(2.5)
    assert Amount(1, harmful=True).roll(dice(6), "", "", str).luck == pytest.approx(-2.5)


def test_luck_evens_out_with_a_reroll():
    nerve = Nerve(6, "", reroll_failure="Guard")
    rolls = [nerve.roll(dice(*four), "", "") for four in product(FACES, repeat=4)]
    assert sum(roll.luck for roll in rolls) == pytest.approx(0, abs=1e-9)


ATTACK = Chain(
    (
        Link(Check(3, ""), "R1", "hit", "hit"),
        Link(Check(5, ""), "B1", "save", "wound", cancels=True),
    )
)


def test_a_chain_passes_on_what_gets_through_and_stops_at_nothing():
    rolls, wounds = ATTACK.roll(4, dice(1, 3, 4, 6, 5, 2, 1))
    assert ([(roll.unit, roll.text) for roll in rolls], wounds) == (
        [("R1", "3 hits"), ("B1", "2 wounds")],
        2,
    )
    rolls, wounds = ATTACK.roll(2, dice(1, 2))
    assert (len(rolls), wounds) == (1, 0)


def test_a_chains_spread_is_what_rolling_every_face_gives():
    seen = Counter(ATTACK.roll(2, dice(*four))[1] for four in product(FACES, repeat=4))
    assert dict(ATTACK.distribution(2).items()) == pytest.approx(dict(Distribution(seen).items()))
    assert ATTACK.distribution(Distribution.die(3)).mean == pytest.approx(2 * 4 / 9)


def test_centimetres():
    assert (centimetres(20), centimetres(20.04, versus=20)) == ("20 cm", "20.04 cm")
