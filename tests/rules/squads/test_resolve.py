import pytest

from rules.core.chance.dice import ScriptedDice
from rules.core.refusals import Malformed
from rules.play.report import report
from tests.rules.squads.table import SQUADS
from tests.support.game import Ones


def test_resolve_rolls_the_worked_examples():
    def resolved(text, *faces):
        return "\n".join(report(SQUADS.resolve(text, ScriptedDice(faces, Ones()))))

    shot = resolved(SQUADS.forms[0].example, 1, 2, 3, 4, 5, 5, 6, 6, 1, 3, 4, 6)
    assert "Shaken" not in shot
    assert shot.endswith("Remove 0 bases, and record 2 wounds.")
    charge = resolved(SQUADS.forms[1].example, *[4] * 6, *[3] * 5, 5)
    assert "Shaken: 6 hits against Courage 4" in charge
    assert charge.endswith("Remove 2 bases, and record 1 wound.")
    with pytest.raises(Malformed, match="Wound stat"):
        resolved("shoot 4 dice, save 4, wound 2, recorded 2")
