"""What the computer does in particular positions."""

import random

import pytest

from rules.brigades.mechanics.table import cover, sight
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.phases.command import commanders
from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from tests.rules.brigades.table import (
    RULES,
    Game,
    bows,
    cannon,
    foot,
    general,
    horse,
    levy,
    ruled,
)
from tests.support.game import terrain

KNIGHTS = {"stats": {"armour": 4}}


def advice(game):
    return str(RULES.advise(game.state, game.side, Level.NORMAL, random.Random(1)))


def position(*things, **keys):
    return Game(*things, bystanders=False, **keys)


def after_orders(*things, lead=0, **keys):
    """Play the Command phase, in which every order is obeyed."""
    game = position(general("R9", 90, 20), *things, **keys)
    game.state.agreed_points[Side.RED] = lead
    while (order := advice(game)) != "pass":
        game.apply(order)
    return game


def test_it_takes_a_good_charge_and_declines_a_bad_one():
    assert advice(position(horse("R1", 50, 30, **KNIGHTS), levy("B1", 50, 45))) == "R1 charge B1"
    assert "charge" not in advice(
        position(levy("R1", 50, 30, stands=1), horse("B1", 50, 45, **KNIGHTS))
    )


@pytest.mark.parametrize(("x", "y", "facing"), [(115, 40, 270), (65, 40, 90), (90, 15, 0)])
@pytest.mark.parametrize("friends", [(), (foot("R2", 90, 38),)])
def test_it_leaves_no_flank_or_rear_open_to_a_charge(x, y, facing, friends):
    threat = horse("B1", x, y, facing, stats={"armour": 3, "attacks": 5})
    game = after_orders(foot("R1", 90, 40), *friends, threat, levy("B2", 90, 110))
    enemy = game["B1"]
    for unit in game.state.troops(Side.RED):
        in_reach = unit.within(enemy.charge_pace, enemy) and not game.state.engaged(unit)
        assert not in_reach or unit.footprint.bounds.arc_of(enemy.footprint.centre) is Edge.FRONT


def test_it_does_not_march_past_an_enemy_that_could_take_it_in_the_flank():
    threat = horse("B1", 120, 70, 270, stats={"armour": 3, "attacks": 5})
    game = after_orders(foot("R1", 90, 30), threat, cannon("B2", 90, 115, 90))
    unit, enemy = game["R1"], game["B1"]
    faced = unit.footprint.bounds.arc_of(enemy.footprint.centre) is Edge.FRONT
    assert faced or not unit.within(enemy.charge_pace, enemy)


def under_fire(*ground, make=bows):
    """Red leads, in its last turn, and nothing that it could reach is worth a charge."""
    guns = (make(f"B{n}", 64 + 13 * n, 68, stats={"attacks": 6, "armour": 3}) for n in (1, 2, 3))
    dear = foot("R1", 90, 40, stats={"points": 150})
    return after_orders(dear, *guns, *ground, turn=6, lead=50)


def test_it_steps_out_of_the_range_of_bows_but_not_away_from_troops_without_them():
    assert under_fire()["R1"].gap(under_fire()["B2"]) > 30
    assert after_orders(foot("R1", 90, 40), foot("B1", 90, 100), turn=6, lead=50).centre("R1") == (
        90,
        40,
    )


def test_with_no_lead_it_closes_and_charges_even_in_the_last_turn():
    game = after_orders(horse("R1", 90, 30, **KNIGHTS), levy("B1", 90, 110), turn=6)
    assert game.foes("R1") == ["B1"]


def test_it_goes_into_cover_from_shots_that_it_cannot_outrun():
    guns = (bows(f"B{n}", 64 + 13 * n, 56, stats={"range": 60, "shots": 2}) for n in (1, 2, 3))
    game = after_orders(
        foot("R1", 90, 7), *guns, terrain("marsh", 100, 0, 130, 16), turn=6, lead=50
    )
    shooter = game["B2"].stands[0]
    covers = {cover.of(game.state, game["R1"], each, shooter).why for each in game["R1"].stands}
    assert covers == {"marsh"}


def test_it_hides_from_guns_behind_a_crest():
    game = under_fire(terrain("hill", 60, 24, 120, 44), make=cannon)
    assert not any(sight.sees(game.state, game[f"B{n}"], game["R1"]) for n in (1, 2, 3))


def test_it_brings_guns_up_to_a_crest_to_shoot():
    game = after_orders(cannon("R1", 90, 31), foot("B1", 90, 85), terrain("hill", 50, 30, 130, 50))
    assert sight.sees(game.state, game["R1"], game["B1"])


def test_a_brigade_that_is_too_wide_for_a_gap_goes_through_it_in_parts():
    wide = (foot(f"R{n}", 60 + 12 * n, 30) for n in range(1, 5))
    banks = terrain("water", 0, 33, 76, 60), terrain("water", 104, 33, 180, 60)
    game = after_orders(*wide, levy("B1", 90, 110), *banks)
    assert max(game.centre(f"R{n}")[1] for n in range(1, 5)) > 45


def test_it_reads_a_packs_rule_in_choosing_a_target():
    targets = levy("B1", 75, 55), levy("B2", 105, 55)
    for tough, weak in (("B1", "B2"), ("B2", "B1")):
        walled = (each | ruled("fortified") if each["id"] == tough else each for each in targets)
        game = position(general("R9", 90, 20), horse("R1", 90, 30, **KNIGHTS), *walled)
        assert advice(game) == f"R1 charge {weak}"


def test_it_hides_a_unit_that_can_ambush_and_brings_it_on():
    game = position(
        general("R9", 90, 20),
        levy("R1", 90, 10),
        foot("R2", 60, 10, **ruled("ambush")),
        cannon("B1", 90, 80),
        terrain("forest", 100, 60, 120, 80),
    )
    game.state.phase, game.state.turn = "deployment", 0
    game["R2"].footprint = Footprint()
    assert advice(game) == "R2 hide"
    game["R2"].hidden, game.state.phase, game.state.turn = True, "command", 2
    assert advice(game).startswith("R2 ambush at")


def test_its_general_stands_where_the_strongest_troops_will_need_him():
    strong = horse("R1", 30, 30, **KNIGHTS), horse("R2", 36, 30, **KNIGHTS)
    game = position(
        general("R9", 80, 20), *strong, levy("R3", 130, 30), levy("B1", 80, 110), phase="character"
    )
    game.apply(advice(game))
    assert game.state.gap(game["R9"], game["R1"]) <= commanders.BAND
