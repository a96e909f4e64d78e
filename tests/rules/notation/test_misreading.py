"""Text that looks like one roll and means another."""

import pytest

from rules.core.refusals import Malformed
from rules.notation import odds, parse
from rules.notation.odds_text import chances, left_out


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("12d6 3+ > 4+ > 5+ armour", 8 / 3),
        ("12d6 3+ 4+ armor 5+", 8 / 3),
        ("12d6 3+/4+/5+ regen", 8 / 3),
        ("12d6 3+ > 4+ > 5+ armour 4+ ward", 4 / 3),
        ("12d6 4+ armour 4+ feel no pain", 3),
        ("12d6 4+ reroll misses save 5+", 6),
        ("12d6 hit 4+ reroll failed hits wound 4+", 4.5),
        ("12d6 hit 4+ wound 4+ reroll failed hits", 4.5),
        ("12d6 save 3+/5++", 4),
        ("12d6 save 4+ > 4++", 3),
        ("2d20 count 17-", 1.7),
        ("12d6 count 5s", 2),
        ("2d6 count 5 or less", 5 / 3),
        ("2d6<=5", 10 / 36),
        ("2d6 3 or less", 3 / 36),
        ("2d6<5", 6 / 36),
        ("d6+d6<=5", 10 / 36),
        ("2d20<=3", 3 / 400),
        ("2d6 5+ total for the orcs", 30 / 36),
        ("12 attacks 4+ 4+ save 4+ -1 damage D2", 1.5),
        ("2 units of 10 shots 4+ 4+", 5),
        ("4 models with 3 attacks each hitting on 4s", 6),
        ("12 shots bs3 s4 t4 sv4", 2),
        ("12 shots 4+ exploding 6s s4 t4", 4),
    ],
)
def test_a_roll_means_what_a_player_means(text, mean):
    (answer,) = odds(parse(text))
    assert answer.distribution.mean == pytest.approx(mean)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("12d6 3+/4+/5+", "Is the last target a save?"),
        ("12d6 hit 3+ wound 4+ > 5+", "Is the last target a save?"),
        ("12d6 save 4+ 5+", "Is the last target a save?"),
        ("3d6>=4t6", "two targets"),
        ("10d6>=3<=5", "two targets"),
        ("10d6 5s and 6s", "two targets"),
        ("10d6 hit 3+ wound T4", "Toughness"),
        ("10d6 3+ hits and wounds on orcs", "wounds"),
        ("10d6 3+ > 4+ > 5+ reroll failed saves", "“5+”"),
        ("10d6 4+ reroll 1 hit", "“reroll 1 hit”"),
        ("10d6 4+ save the king", "“save the king”"),
        ("4d6 d2", "“d2”"),
        ("12 attacks 4+ 4+ save 4+ -1 damage d6", "could change the damage"),
        ("2 squads, 10 shots 4+ 4+", "may multiply"),
        ("12 shots 4+ exploding 6s to wound s4 t4", "roll to wound"),
        ("2d6 higher ground", "“higher ground”"),
        ("2d6 ! Fire damage", "explode the dice or start a comment"),
        ("-d20", "negative roll or disadvantage"),
        ("2d6 5+ charge", "“charge”"),
        ("2d6 total count 5+", "Choose"),
        ("2d6+1 count 9+", "“count”"),
    ],
)
def test_a_roll_with_two_meanings_is_refused(text, says):
    with pytest.raises(Malformed) as refusal:
        parse(text)
    assert says in refusal.value.message


@pytest.mark.parametrize("roll", ["2d6", "20d6 4+", "9d6 3+ > 4+ > save 5+"])
@pytest.mark.parametrize(
    "comment",
    [
        "for the goblins",
        "for the elite guard",
        "at the heavy cavalry",
        "mortars fire at the elven lancers there",
        "Grimgor's lads, turn 2",
        "who goes first?",
        "for the big one",
        "für die Goblins 🎲",
    ],
)
def test_plain_words_are_a_comment_that_the_odds_name(roll, comment):
    request = parse(f"{roll} {comment}")
    assert request.rolls == parse(roll).rolls
    assert left_out(request) == f"Left out, as a comment: “{comment}”"


@pytest.mark.parametrize("label", ["fire damage", "to hit", "dex save", "mortal wounds"])
def test_a_sum_can_say_what_it_is_for(label):
    assert parse(f"2d6+1 {label}").comment == label


def test_odds_say_when_a_result_that_was_asked_for_does_not_apply():
    (test,) = odds(parse("2d6 9+"))
    assert "Left out: at least 7" in chances(test, at_least=7)[-1]
