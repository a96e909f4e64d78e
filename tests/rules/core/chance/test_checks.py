"""Dice, and the checks that are rolled with them."""

import hashlib
import hmac
from collections import Counter
from itertools import product

import pytest

from rules.core.chance.checks import Amount, Check, Nerve
from rules.core.chance.dice import LooseDice, ScriptedDice, SealedDice, seal
from rules.core.chance.events import Modifier
from rules.core.refusals import Malformed

FACES = range(1, 7)


def dice(*faces):
    return ScriptedDice(faces, then=None)


def by(amount):
    return (Modifier(name="luck", by=amount),)


def many(source, count=20, sides=6):
    return [source.roll(sides) for _ in range(count)]


@pytest.mark.parametrize(("base", "change", "target"), [(4, 1, 5), (6, 2, 6), (3, -4, 2)])
def test_a_target_stays_within_2_to_6(base, change, target):
    assert Check(base, "", by(change)).target == target


def test_a_roll_keeps_what_was_rerolled_and_why():
    check = Check(4, "why", reroll_failures="Luck", reroll_sixes="Poison")
    roll = check.roll(4, dice(1, 4, 6, 3, 6, 6, 2), "R1", "save", str)
    assert (roll.dice, roll.rerolled, roll.result) == ((6, 4, 6, 2), (1, 6, 3), 3)
    assert roll.rerolled_by == "Luck, Poison"


@pytest.mark.parametrize(("failures", "sixes"), list(product([None, "Luck"], [None, "Poison"])))
def test_a_checks_chance_is_what_rolling_every_face_gives(failures, sixes):
    for target in range(2, 7):
        check = Check(target, "", (), failures, sixes)
        rolls = [check.roll(1, dice(*two), "", "", str) for two in product(FACES, FACES)]
        assert check.chance == pytest.approx(sum(roll.result for roll in rolls) / 36)


@pytest.mark.parametrize(
    ("target", "reroll", "chance"),
    [(1, None, 0), (6, None, 15 / 36), (12, None, 1), (6, "Guard", 1 - (21 / 36) ** 2)],
)
def test_nerve_passes_on_the_target_or_less(target, reroll, chance):
    nerve = Nerve(target + 2, "", by(-2), reroll)
    rolls = [nerve.roll(dice(*four), "", "") for four in product(FACES, repeat=4)]
    assert nerve.chance == pytest.approx(chance) == sum(map(nerve.passed, rolls)) / 6**4


@pytest.mark.parametrize(
    ("text", "faces", "total"), [("D3", [3], 2), ("2D3+1", [2, 5], 5), ("D6", [5], 5), ("2", [], 2)]
)
def test_amounts(text, faces, total):
    amount = Amount.parse(text)
    assert str(amount) == text
    assert amount.roll(dice(*faces), "", "", str).result == total


def test_a_change_to_each_die_stops_at_zero_in_the_roll_and_in_the_odds():
    amount = Amount(2, 3, 1, by(-2))
    assert amount.roll(dice(1, 6), "", "", str).result == 2
    assert amount.distribution.mean == pytest.approx(1 + 2 / 3)


@pytest.mark.parametrize("text", ["", "D4", "2D", "D3-1", "100"])
def test_other_text_is_no_amount(text):
    with pytest.raises(ValueError, match="not an amount"):
        Amount.parse(text)


def test_scripted_faces_come_first_and_must_be_possible():
    assert many(ScriptedDice([6, 1], LooseDice(7))) == [6, 1, *many(LooseDice(7), 18)]
    with pytest.raises(Malformed, match="d3 cannot show 4"):
        dice(4).roll(3)


def test_anyone_with_the_seed_can_check_sealed_dice():
    digests = [hmac.digest(b"seed", f"{n}:42".encode(), "sha256") for n in range(5, 25)]
    sealed = SealedDice(b"seed", 5, "42")
    assert many(sealed) == [int.from_bytes(digest) % 6 + 1 for digest in digests]
    assert sealed.counter == 25
    assert seal(b"seed") == hashlib.sha256(b"seed").hexdigest()


@pytest.mark.parametrize("other", [(b"sown", 0, "42"), (b"seed", 1, "42"), (b"seed", 0, "43")])
def test_sealed_dice_depend_on_the_seed_the_counter_and_the_cause(other):
    assert many(SealedDice(*other)) != many(SealedDice(b"seed", 0, "42"))


def test_sealed_dice_are_fair():
    counts = Counter(many(SealedDice(b"seed", 0, "42"), 12_000))
    assert set(counts) == set(FACES)
    assert sum((seen - 2000) ** 2 / 2000 for seen in counts.values()) < 20.5  # χ² at 0.1%.
