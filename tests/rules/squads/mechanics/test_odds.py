from collections import Counter

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.sides import Side
from rules.squads.phases.activations.activation import Activation
from tests.rules.squads.table import FAR_BLUE, FAR_RED, SQUADS, Game, unit


@pytest.mark.parametrize(
    ("red", "blue"), [("Strider", "Breachers"), ("Scrappers", "Line Troopers")]
)
def test_the_odds_match_many_real_charges(red, blue):
    units = unit("R1", red, at=(20, 10)), unit("B1", blue, at=(20, 14.5))
    state = Game(*units, FAR_RED, FAR_BLUE).state
    order = SQUADS.read("R1 charge B1")
    outlook = Activation.dry_run(state, state.units["R1"], order.steps).outlook
    wounds, shaken, dice, fights = Counter(), Counter(), LooseDice(1), 1000
    for _ in range(fights):
        after = SQUADS.play(state, Side.RED, order, dice).state.units
        for id in ("R1", "B1"):
            wounds[id] += state.units[id].pool.left - after[id].pool.left
            shaken[id] += after[id].shaken or after[id].destroyed
    for id, losses in (("R1", outlook.taken), ("B1", outlook.dealt)):
        left = state.units[id].pool.left
        capped = losses.wounds.map(lambda total, left=left: min(total, left))
        assert wounds[id] / fights == pytest.approx(capped.mean, abs=0.13)
        assert shaken[id] / fights == pytest.approx(losses.shaken, abs=0.045)
