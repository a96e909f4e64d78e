"""The odds of an attack, against a model in icepool that shares nothing with the product."""

import pytest
from icepool import Die, d3, d6

from rules.core.refusals import Illegal
from rules.notation import odds, parse
from tests.rules.notation.oracle import assert_matches_model, assert_matches_real_rolls, spread

ONE, NONE = Die([1]), Die([0])


def again(*faces):
    return d6.reroll(faces, depth=1)


def fails(save, die=d6):
    return die.map(lambda face: int(face < save))


def on(least, then=ONE, six=None, critical=6, die=d6):
    """What one die comes to: `then` for a success, and `six` for a critical."""
    return die.map(
        lambda face: six if six is not None and face >= critical else then if face >= least else 0
    )


def slain(unsaved, damage, wounds):
    def strike(lost, points):
        return min(lost + points, (lost // wounds + 1) * wounds)

    after = [NONE]
    for _ in range(unsaved.max_outcome()):
        after.append(after[-1].map(strike, damage))
    return unsaved.map(lambda count: after[count]) // wounds


MODELS = {
    "6 attacks 3+ 4+ save 5+": lambda: 6 @ on(3, on(4, fails(5))),
    "6 shots 4+ lethal hits sustained hits 2, wound 5+, save 3+ ap-1": lambda: (
        6 @ on(4, on(5, fails(4)), fails(4) + 2 @ on(5, fails(4)))
    ),
    "4 shots 6+ -1 to hit, crits on 5+, sustained d3, reroll hits": lambda: (
        4 @ on(5, ONE, 1 + d3, 5, again(1, 2, 3, 4))
    ),
    "5 attacks 2+ +1 to hit, wound 6+ -1 to wound": lambda: 5 @ on(2, on(6)),
    "5 attacks 3+ -1 to hit, reroll failed hits": lambda: 5 @ on(4, die=again(1, 2, 3)),
    "5 attacks 3+ -1 to hit, reroll failed hits before modifiers": lambda: (
        5 @ on(4, die=again(1, 2))
    ),
    "5 attacks 4+ +1 to hit, reroll 1s": lambda: 5 @ on(3, die=again(1)),
    "4 shots 3+ S4 T9 anti-vehicle 4+ twin-linked dev wounds 2+/4++ D2 fnp 5+": lambda: (
        4 @ on(3, on(6, fails(2), ONE, 4, again(1, 2, 3))) @ (2 @ fails(5))
    ),
    "d6+1 shots torrent S5 v T4 AP-3 save 3+ invuln 5+": lambda: (d6 + 1) @ on(3, fails(5)),
    "6 hits S8 T4 ap-4 save 3+": lambda: 6 @ on(2),
    "6 wounds, save 4+ in cover": lambda: 6 @ fails(3),
    "6 wounds, save 3+ in cover": lambda: 6 @ fails(3),
    "6 wounds, save 3+ in cover, ap-2": lambda: 6 @ fails(4),
    "5 attacks 3+ 3+ save 5+ damage 2, 3 wounds each": lambda: (5 @ on(3, on(3, fails(5)))) // 2,
    "d6 attacks 3+ 3+ damage d6 fnp 5+ W4": lambda: slain(d6 @ on(3, on(3)), d6 @ fails(5), 4),
    "6 attacks 2+ 2+ damage d3 -1 damage vs 2 models W2": lambda: slain(
        6 @ on(2, on(2)), Die([1, 1, 2]), 2
    ).map(lambda models: min(models, 2)),
    "4 attacks 3+/4+/-1/2 crit mortal, save 4+, ward 6+, health 3": lambda: (
        (4 @ on(3, on(4, fails(5)), ONE) @ (2 @ fails(6))) // 3
    ),
    "5 attacks WS4 v 3 S5 T3 poisoned armour bane 2, save 4+, ward 5+": lambda: (
        5 @ on(3, on(2, fails(4), fails(6)), fails(4)) @ fails(5)
    ),
    "3 hits S4 T4 multiple wounds d3, ward 4+": lambda: 3 @ on(4, fails(4)) @ d3,
    "5 hits S3 T3 killing blow, save 3+, ward 6+, regen 4+": lambda: (
        5 @ on(4, fails(3) @ fails(4), ONE) @ fails(6)
    ),
    "6 shots BS2 long range, moved, S3 T3": lambda: 6 @ on(6, on(4, on(4))),
    "7 attacks Me 6+ hindered elite CS1 TC2 De 6+ vicious": lambda: (
        3 @ on(6, on(4, die=again(1)), die=again(1))
    ),
    "2 shots Ra 5+ blast d3 piercing 2 De 5+": lambda: 2 @ on(5, d3 @ on(3)),
    "5 attacks Q4+ AP(1) rending vs Def 3+": lambda: 5 @ on(4, fails(4), fails(6)),
    "2 attacks Q3+ deadly(3) vs Def 4+ regeneration tough(3)": lambda: slain(
        2 @ on(3, fails(4)), 3 @ fails(5), 3
    ),
    "4 attacks 4+ r1 e6": lambda: 4 @ on(4, ONE, 1 + on(4), die=again(1)),
}


@pytest.mark.parametrize("text", MODELS)
def test_odds_match_icepool(text):
    assert_matches_model(text, MODELS[text]())


@pytest.mark.parametrize("text", MODELS)
def test_odds_match_real_rolls(text):
    assert_matches_real_rolls(text, 1000)


def test_a_horde_has_odds_and_a_legion_is_refused_first():
    assert spread("300 attacks 3+ sustained 1 4+ save 5+ damage d3").mean == pytest.approx(500 / 3)
    with pytest.raises(Illegal, match="too many outcomes"):
        odds(parse("1000 attacks 3+ sustained 3 4+ damage d6 W30"))
