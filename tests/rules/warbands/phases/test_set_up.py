"""Generals, the roll-off, edges and deployment (W5, W17)."""

import pytest

from rules.core.game.answers import Setup
from rules.core.refusals import Illegal, OutOfTurn
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Terrain
from rules.warbands.battle import PhaseName
from tests.rules.warbands.invariants import RULES, check
from tests.rules.warbands.table import Game, only, unit
from tests.support.game import NoDice, terrain

RED, BLUE = Side


MAPS = {table.name: table for table in RULES.armoury().maps(1000)}


def start(table=MAPS["Gallows Heath"]):
    army = next(each for each in RULES.armoury().armies() if each.name == "The Toll Watch")
    return RULES.start(Setup(dict.fromkeys(Side, army), table, "plunder")).state


def play(battle, side, order, *faces):
    return RULES.play(battle, side, order, only(*faces)).state


def rolled_off(*faces, table=MAPS["Gallows Heath"]):
    return play(play(start(table), RED, "general R1"), BLUE, "general B1", *faces)


def generals(battle):
    return [unit.id for unit in battle.units.values() if unit.general]


def test_generals_are_named_in_secret_and_revealed_together():
    battle = start()
    assert RULES.decision(battle).sides == (RED, BLUE)
    outcome = RULES.play(battle, BLUE, "B3 general", NoDice())
    assert [event.secret for event in outcome.events] == [True]
    assert RULES.views.roster(outcome.state, RED) == RULES.views.roster(battle, RED)
    assert generals(play(outcome.state, RED, "general hedge mage", 6, 1)) == ["R2", "B3"]


def test_the_enemys_model_cannot_be_named():
    with pytest.raises(OutOfTurn, match="Blue's"):
        play(start(), RED, "general B1")


def test_the_winner_places_first_and_the_sides_alternate():
    battle = rolled_off(3, 3, 2, 5)
    assert (battle.phase, RULES.decision(battle).sides) == (PhaseName.DEPLOYMENT, (BLUE,))
    battle = play(battle, BLUE, "B3 deploy 20,32")
    assert battle.units["B3"].bases.centre == pytest.approx((20, 32), abs=1e-4)
    assert RULES.decision(battle).sides == (RED,)


def test_a_unit_is_placed_wholly_within_its_area_or_refused():
    battle = rolled_off(6, 1)
    check(play(battle, RED, "R3 deploy 0,8"))
    for order in ("R3 deploy 20,8.1", "R3 deploy 49,4"):
        with pytest.raises(Illegal, match="y from 0 to 8"):
            play(battle, RED, order)
    with pytest.raises(OutOfTurn, match="Place a unit"):
        play(battle, RED, "R3 to 20,4")


def test_auto_deploy_waits_its_turn_for_each_unit():
    battle = play(rolled_off(6, 1), RED, "auto deploy")
    assert (len(battle.on_table(RED)), RULES.decision(battle).sides) == (1, (BLUE,))


@pytest.mark.parametrize(("order", "first"), [("go first", BLUE), ("go second", RED)])
def test_the_loser_chooses_who_goes_first(order, first):
    battle = play(play(start(), RED, "auto deploy"), BLUE, "auto deploy", 6, 1)
    check(battle)
    assert (len(battle.on_table()), RULES.decision(battle).sides) == (14, (BLUE,))
    battle = play(battle, BLUE, order)
    assert (battle.first, battle.to_act, battle.turn, battle.phase) == (first, first, 1, "move")


def test_the_winner_picks_an_edge_where_they_differ():
    table = MAPS["Woodcutters' End"]
    battle = rolled_off(1, 6, table=table)
    assert (battle.phase, RULES.decision(battle).sides) == (PhaseName.EDGES, (BLUE,))
    assert play(battle, BLUE, "keep edge").table == table
    forest = play(battle, BLUE, "swap edges").table.terrain[0]
    assert forest.holds(Point(39, 25))
    assert not table.terrain[0].holds(Point(39, 25))


def test_passing_takes_the_usual_choice_at_every_stage():
    table = MAPS["Woodcutters' End"]
    game = Game.at(start(table)).play(*["pass"] * 6, dice=only(6, 1))
    assert (generals(game.state), game.state.table) == (["R1", "B1"], table)
    assert (len(game.state.on_table()), game.state.turn, game.state.first) == (14, 1, BLUE)


def test_a_unit_with_no_room_left_takes_no_part():
    battle = rolled_off(6, 1)
    wall = Terrain(**terrain("rocks", 2, 0, 48, 8))
    battle.table = battle.table.model_copy(update={"terrain": (wall,)})
    battle = play(battle, RED, "R7 deploy 1,4")
    assert (battle.units["R7"].destroyed, RULES.decision(battle).sides) == (True, (BLUE,))


def test_terrain_with_no_rule_is_refused():
    lake = Terrain(**terrain("water", 10, 10, 14, 14))
    with pytest.raises(Illegal, match="no rule for water"):
        start(MAPS["Tollgate"].model_copy(update={"terrain": (lake,)}))


def deploying(*ground):
    game = Game(unit("R1", "giant", 20, 20), terrain=ground, bystanders=False)
    game.state.phase, game.state.turn, game["R1"].deployed = PhaseName.DEPLOYMENT, 0, False
    return game


def test_auto_deploy_shows_where_the_units_will_stand():
    game = deploying()
    (ghost,) = game.preview("auto deploy").scene.ghosts
    assert ghost.piece.block.centre == game.order("auto deploy").step()["R1"].bases.centre


def test_a_unit_with_no_room_to_deploy_is_said_to_be_destroyed():
    game = deploying(terrain("rocks", 0, 2, 48, 6))
    assert ["destroyed" in label for label in game.labels() + game.labels("R1")] == [True, True]
    for order in ("auto deploy", "R1 deploy 20,7"):
        assert "⚠ R1 has no room, and would be destroyed." in game.preview_text(order)
