"""What `/resolve` rolls."""

import pytest

from rules.core.refusals import Refusal
from rules.play.report import report
from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import only
from tests.support.game import NoDice


@pytest.mark.parametrize(
    ("text", "faces", "last"),
    [
        ("shoot 6 dice, hit 4, armor 3, health 2, moved", (1, 3, 4, 5, 5, 6, 2, 3, 4), "1 slain."),
        (
            "melee 1 dice, hit 3, damage 3, armor 0, health 6, general",
            (3, 2, 4, 5),
            "2 damage carried.",
        ),
        ("morale bravery 6, lost 4", (5,), "3 models flee"),
        ("charge distance 8", (4, 3), "failed"),
        ("cast bolt", (3, 3, 6), "3 damage"),
    ],
)
def test_resolve_rolls_by_the_battles_own_rules(text, faces, last):
    assert report(RULES.resolve(text, only(*faces)))[-1].endswith(last)


@pytest.mark.parametrize("text", ["melee 5 dice, hit 4", "morale lost 2", "cast", "cast bolt ward"])
def test_resolve_names_what_is_missing(text):
    with pytest.raises(Refusal, match=r"I need a number|Name one spell"):
        RULES.resolve(text, NoDice())
