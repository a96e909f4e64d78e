import pytest
from icepool import Die, d, d3, d6

from rules.core.refusals import Illegal
from rules.notation import odds, parse
from tests.rules.notation.oracle import assert_matches_model, assert_matches_real_rolls, spread

D6_R1 = d6.reroll([1], depth=1)


def hits(face):
    """4+, where a 6 also rolls one more die."""
    return 1 + (d6 >= 4) if face == 6 else int(face >= 4)


ORACLE = {
    "2d6+1": lambda: 2 @ d6 + 1,
    "d6-d3*2": lambda: d6 - d3 * 2,
    "(2d6+1)*d3": lambda: (2 @ d6 + 1) * d3,
    "d6*1000+d6": lambda: d6 * 1000 + d6,
    "(2d6+1)/2": lambda: (2 @ d6 + 2) // 2,
    "artillery": lambda: Die([0, 2, 4, 6, 8, 10]),
    "d66": lambda: 10 * d6 + d6,
    "20d6 4+": lambda: 20 @ (d6 >= 4),
    "10d6<=2": lambda: 10 @ (d6 <= 2),
    "3d6r2": lambda: 3 @ d6.reroll([1, 2], depth=1),
    "8d6 5+ reroll misses": lambda: 8 @ (d6.reroll([1, 2, 3, 4], depth=1) >= 5),
    "2d6e6": lambda: 2 @ d6.explode(depth=1),
    "3d2!": lambda: 3 @ d(2).explode(depth=10),
    "5d6 4+ r1 e6": lambda: 5 @ D6_R1.map(hits),
    "4d6kh3": lambda: d6.highest(4, 3),
    "5d6r1kl2": lambda: D6_R1.lowest(5, 2),
    "3d4!k2": lambda: d(4).explode(depth=10).highest(3, 2),
    "5d6kl3 3+ > 4+": lambda: (d6 >= 3).lowest(5, 3) @ (d6 >= 4),
    "12d6 3+ > 4+ > save 5+": lambda: 12 @ (d6 >= 3) @ (d6 >= 4) @ (d6 < 5),
    "6d6 3+ > 4+ e6 > save 5+ r1": lambda: 6 @ (d6 >= 3) @ d6.map(hits) @ (D6_R1 < 5),
    "2d6<=7": lambda: 2 @ d6 <= 7,
    "2d6 9+ reroll fails": lambda: (2 @ d6 >= 9).reroll([False], depth=1),
}


@pytest.mark.parametrize("text", ORACLE)
def test_odds_match_icepool(text):
    assert_matches_model(text, ORACLE[text]())


@pytest.mark.parametrize("text", ORACLE)
def test_odds_match_real_rolls(text):
    assert_matches_real_rolls(text, 3000)


def test_one_answer_for_each_distinct_roll():
    answers = odds(parse("6 4d6; 2d6 7+; 4d6"))
    assert [(answer.reading, answer.pass_or_fail) for answer in answers] == [
        ("4d6, added up", False),
        ("2d6, needing a total of 7+", True),
    ]


@pytest.mark.parametrize(
    ("text", "mean"),
    [("1000d6", 3500), ("1000d6 3+ r1 > 4+ > save 5+", 7000 / 27), ("1000d6k10", 60)],
)
def test_the_biggest_pools_have_odds(text, mean):
    assert spread(text).mean == pytest.approx(mean)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("2d6; scatter", "one time in three"),
        ("1000d1000", "too many outcomes"),
        ("1000d6k500", "too many outcomes"),
        ("d1000*d1000*d1000", "too many outcomes"),
        (";".join(f"{dice}d100" for dice in range(90, 110)), "too many outcomes"),
    ],
)
def test_odds_that_cannot_be_given(text, says):
    request = parse(text)
    with pytest.raises(Illegal, match=says):
        odds(request)
