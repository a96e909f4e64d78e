"""Units that wait off the table, and the orders that bring them on."""

import random

import pytest

from rules.brigades.battle import PhaseName
from rules.brigades.mechanics.table.footprints import Footprint
from rules.core.game.answers import Level
from rules.core.sides import Side
from tests.rules.brigades.table import Game, hero, levy, ruled, wizard
from tests.support.game import terrain

WOOD = terrain("forest", 30, 60, 70, 80)


def undeployed(*kinds):
    units = [levy(f"R{n}", 20 * n, 10, **ruled(kind)) for n, kind in enumerate(kinds, 1)]
    game = Game(*units, levy("R8", 150, 10, name="Others"), levy("B1", 50, 110), bystanders=False)
    game.state.turn, game.state.phase = 0, PhaseName.DEPLOYMENT
    for unit in game.state.army(Side.RED):
        unit.footprint = Footprint()
    return game


def hidden(*others, kind="ambush", by=None):
    units = [levy(f"R{n}", 20 * n, 10, **ruled(kind)) for n in (1, 2)]
    game = Game(*units, by or hero("R9", 50, 25), levy("B1", 50, 100), WOOD, *others)
    for id in ("R1", "R2"):
        game[id].footprint, game[id].hidden = Footprint(), True
    return game


def test_a_unit_that_may_ambush_is_offered_it_and_left_out_of_deployment():
    game = undeployed("ambush")
    assert game.options("R1")[-1].label == "Wait in ambush"
    game.refuses("R8 hide", None, "no rule")
    game.play("R1 ambush", "auto deploy", dice=[6, 1])
    assert game.state.turn
    assert (game["R1"].on_table, game["R8"].on_table) == (False, True)


@pytest.mark.parametrize(("kind", "most"), [("herd ambush", 1), ("rare ambush", 1), ("ambush", 3)])
def test_an_army_hides_only_so_many(kind, most):
    game = undeployed(kind, kind, kind)
    for id in ("R1", "R2", "R3"):
        if game.allows(f"{id} hide"):
            game.apply(f"{id} hide")
    assert sum(unit.hidden for unit in game.state.units.values()) == most


def test_the_order_is_measured_to_the_point_from_any_distance_with_no_penalty_for_terrain():
    game = hidden(by=wizard("R9", 50, 25))
    assert game.needs("R1 ambush at 50,70") == 5
    assert "needs 5 or less" in " ".join(game.preview("R1 infiltrate 50,70").lines)
    assert hidden(levy("B2", 75, 70)).needs("R1 ambush at 60,62") == 6


def test_an_ambush_is_a_first_order_and_more_may_follow():
    game = hidden().play("R1 ambush at 50,70")
    assert (game.centre("R1"), game["R1"].footprint.facing) == ((50, 70), 0)
    assert game.needs("R1 advance 5") == 8 - 2 - 1 - 1


def test_a_failed_ambush_waits_for_another_turn_with_no_blunder():
    game = hidden(hero("R7", 20, 20)).apply("R1 ambush at 50,70 by R9", [6, 6])
    assert (game["R1"].on_table, game["R9"].finished, game.rolls("blunder")) == (False, True, [])
    game.refuses("R1 ambush at 50,70", "C14", "again this turn")
    assert game.until(3, "command", "red").proceed().allows("R1 ambush at 50,70")


def test_an_ambush_comes_from_dense_terrain_or_any_edge_but_the_enemy_s():
    game = hidden(levy("B2", 50, 70))
    for point in ("100,50", "100,120"):
        game.refuses(f"R1 ambush at {point}", None, "neither")
    game.refuses("R1 ambush at 50,70", None, "over B2")
    game.refuses("R1 advance 5", None, "waits in ambush")
    assert Game.at(game.state).apply("R1 ambush at 0,50").centre("R1") == (1, 50)
    assert Game.at(game.state).apply("R1 ambush at 179,50").centre("R1") == (179, 50)
    assert game.apply("R1 ambush at 100,0").centre("R1") == (100, 1)


def test_only_a_herd_comes_on_as_a_brigade_and_it_keeps_to_the_terrain():
    hidden().refuses("R1 R2 ambush at 50,70", None, "one at a time")
    game = hidden(kind="herd ambush").apply("R1 R2 ambush at 50,70")
    assert game["R1"].touches(game["R2"])
    assert len(game.rolls("order")) == 1
    hidden(kind="herd ambush").refuses("R1 ambush at 30.5,60.5 facing 0", None, "wholly outside")


def test_the_options_and_the_computer_bring_a_hidden_unit_on():
    game = hidden()
    options = game.options("R1")
    assert options[0].label == "Come on in the forest, 50,70 · order 42%"
    assert all(game.allows(option.order) for option in options)
    order = game.ruleset.computer.advise(game.state, Side.RED, Level.NORMAL, random.Random(0))
    assert game.apply(order)["R1"].on_table


def test_a_summoned_unit_comes_on_only_by_a_spell_and_one_for_each_wizard():
    call = {"name": "Call", "targets": "caster", "does": "summon"}
    game = hidden(kind="summoned", by=wizard("R9", 100, 25, stats={"spells": [call]}))
    game.refuses("R1 ambush at 50,70", "C47", "summoned")
    game.until(2, "shooting").refuses("R9 cast call on 100,90", "C47", "within 30")
    assert game.allows("R9 cast call")
    assert game.apply("R9 cast call on 100,50", [6]).centre("R1") == (100, 50)
    game["R9"].acted, game["R9"].bespelled = False, ()
    game.refuses("R9 cast call", "C47", "for each wizard")
