"""Plain dice as people say them."""

import pytest

from rules import notation
from rules.core.refusals import Refusal


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("roll a d20", "d20"),
        ("two d6", "2d6"),
        ("advance roll d6", "d6"),
        ("battle shock ld 6+", "2d6 total 6+"),
        ("break test ld 8", "2d6 <=8"),
        ("2d6 equal or under 7", "2d6 <=7"),
        ("2d6 under 8", "2d6 <=7"),
        ('7" charge with reroll', "2d6 7+ reroll fails"),
        ("need a 5 on 2d6", "2d6 total 5+"),
        ("attack d20+5 vs AC 15", "d20+5 15+"),
        ("d20+6 to hit, 2d6+3 damage", "d20+6; 2d6+3"),
        ("2d6+4 slashing + 1d6 fire", "2d6+4+d6"),
        ("2d6+3 reroll 1s and 2s", "2d6 reroll 1s and 2s + 3"),
        ("4d6 drop lowest x6", "6 4d6kh3"),
        ("d4+1 x3", "3 (d4+1)"),
        ("3d6 six times", "6 3d6"),
        ("2d6+3 ! longsword", "2d6+3"),
        ("1d8+3 plus 1d6 sneak attack", "d8+3+d6"),
        ("2d6 minus one", "2d6-1"),
        ("10d6 4+ rerollable", "10d6 4+ reroll fails"),
        ("3d6 drop highest ld 8", "3d6kl2 total <=8"),
        ("artillery dice x2", "2 artillery"),
        ("d6 x10", "d6*10"),
        ("scatter + 2d6", "scatter; 2d6"),
    ],
)
def test_words_come_to_the_same_dice(said, written):
    assert notation.parse(said).rolls == notation.parse(written).rolls


@pytest.mark.parametrize("text", ["halve 8d6", "double 2d6", "exploding 3d6"])
def test_words_before_the_dice_are_not_dropped(text):
    with pytest.raises(Refusal):
        notation.parse(text)


def test_a_count_of_faces_takes_each_one_that_is_named():
    (odds,) = notation.odds(notation.parse("12 dice, count the 5s and 6s"))
    assert odds.distribution.mean == pytest.approx(4)
