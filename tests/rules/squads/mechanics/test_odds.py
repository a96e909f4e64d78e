from collections import Counter

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.sides import Side
from rules.squads.mechanics import attacks, odds
from tests.rules.squads.table import FAR_BLUE, SQUADS, Game, unit


def test_the_odds_match_many_real_charges():
    game = Game(unit("R1", "Strider", (20, 10)), unit("B1", "Breachers", at=(20, 13.5)), FAR_BLUE)
    state = game.play("R1 charge B1", "B1 hold", "B9 hold").state
    strider, breachers = state.units["R1"], state.units["B1"]
    blow = attacks.blow(strider, breachers)
    answers = odds.strikes_back(blow, strider, breachers)
    seen, dice, fights = Counter(), LooseDice(1), 2500
    for _ in range(fights):
        after = SQUADS.apply(state, Side.RED, "R1 fight", dice).state.units
        seen.update(dealt=6 - after["B1"].pool.left, taken=6 - after["R1"].pool.left)
        seen.update(shook=after["B1"].shaken, shaken=after["R1"].shaken)
    assert seen["dealt"] / fights == pytest.approx(blow.wounds.mean, abs=0.06)
    assert seen["taken"] / fights == pytest.approx(odds.wounds(answers).mean, abs=0.07)
    assert seen["shook"] == blow.chance_to_shake == 0
    assert seen["shaken"] / fights == pytest.approx(odds.chance_to_shake(answers), abs=0.03)
