"""Deployment, and the rolls that end it."""

from itertools import cycle

import pytest

from rules.brigades.battle import PhaseName
from rules.brigades.mechanics.table.footprints import Footprint
from rules.core.game.answers import Setup
from rules.core.sides import Side
from tests.rules.brigades.table import (
    RULES,
    Game,
    bows,
    foot,
    general,
)
from tests.support.game import Ones


def deploying(scenario="pitched"):
    small, *_, large = sorted(RULES.armoury().armies_of(1000), key=lambda army: len(army.units))
    return Game.started(
        Setup({Side.RED: small, Side.BLUE: large}, RULES.armoury().maps(1000)[0], scenario)
    )


def test_c4_the_larger_army_deploys_first_then_each_in_turn_eighty_apart():
    game = deploying()
    assert game.side is Side.BLUE
    game.refuses("B1 deploy 90,100.9", "C4")
    assert game.play("B1 deploy 90,101").side is Side.RED
    assert game.play("auto deploy").side is Side.BLUE
    assert game.play("B2 deploy 90,110 in column").side is Side.BLUE
    game.play("auto deploy", dice=[2, 2, 3, 5])
    assert (game.state.phase, game.side) == (PhaseName.COMMAND, Side.BLUE)
    assert (
        min(
            red.gap(blue)
            for red in game.state.army(Side.RED)
            for blue in game.state.army(Side.BLUE)
        )
        >= 79.99
    )


@pytest.mark.parametrize(("face", "turns"), [(2, 6), (3, 7), (5, 8)])
def test_c49_a_random_limit(face, turns):
    assert (
        deploying("dusk").play("auto deploy").play("auto deploy", dice=[2, 1, face]).state.turns
        == turns
    )


def test_the_largest_armies_deploy_on_every_map():
    armies, maps = RULES.armoury().armies_of(2000), RULES.armoury().maps(2000)
    assert len(maps) >= len(armies) > 0
    for army, table in zip(cycle(armies), maps):
        state = RULES.start(Setup(dict.fromkeys(Side, army), table, "pitched")).state
        for side in Side:
            state = RULES.apply(state, side, "auto deploy", Ones()).state
        assert all(unit.on_table for unit in state.units.values())


def test_the_widest_army_that_a_pack_allows_has_room_to_deploy():
    wide = [
        bows(f"R{n + 1}", 10 + 16 * (n % 10), 30 + 3 * (n // 10), stats={"stands": 4})
        for n in range(39)
    ]
    state = Game(general("R40", 90, 60), *wide, foot("B1", 90, 110), bystanders=False).state
    state.turn, state.phase = 0, PhaseName.DEPLOYMENT
    for unit in state.army(Side.RED):
        unit.footprint = Footprint()
    state = RULES.apply(state, Side.RED, "auto deploy", Ones()).state
    assert all(unit.on_table for unit in state.units.values())
