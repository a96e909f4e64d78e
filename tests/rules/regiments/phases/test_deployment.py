"""Secret deployment: G13 and G14."""

import pytest

from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.regiments.battle import PhaseName
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import BASE, Game, about, captain, unit
from tests.support.game import NoDice, terrain

RED, BLUE = Side.RED, Side.BLUE


def deploying(*gear, **keys):
    """Two units a side, none of them placed. R1 and B1 have the gear and the commander."""
    leader = {"commander": keys.pop("commander")} if "commander" in keys else {}
    firsts = unit("R1", 30, 20, *gear, **leader), unit("B1", 30, 25, *gear, **leader)
    game = Game(*firsts, unit("R2", 40, 20), unit("B2", 40, 25), bystanders=False, **keys)
    game.state.phase, game.state.turn = PhaseName.DEPLOYMENT, 0
    for each in game.state.units.values():
        each.deployed = False
    return game


@pytest.mark.parametrize(
    ("table", "gear", "deep"),
    [
        ((60, 40), [], 7.5),
        ((72, 48), [], 11.5),
        ((60, 40), ["Ambusher"], 17.5),
        ((72, 48), ["Ambusher"], 21.5),
    ],
)
def test_g13_g14_g42_a_unit_deploys_wholly_inside_its_zone(table, gear, deep):
    game = deploying(*gear, table=table)
    game.refuses(f"R1 deploy 30,{deep - BASE + 0.01:.4f}", "G14", f"0 to {deep}", side=RED)
    game.play(f"R1 deploy 30,{deep - BASE:.4f}", side=RED)
    assert (*game["R1"].front, game["R1"].facing) == about((30, deep, 0))
    line = table[1] - deep
    game.refuses(f"B1 deploy 30,{line + BASE - 0.01:.4f}", "G14", f"{line} to", side=BLUE)
    game.play(f"B1 deploy 30,{line + BASE:.4f}", side=BLUE)
    assert (*game["B1"].front, game["B1"].facing) == about((30, line, 180))


def test_g14_the_facing_and_the_table_edges_count():
    game = deploying()
    game.refuses("R1 deploy 30,6 facing 90", "G14", "wholly within")
    game.refuses("R1 deploy 1,4", "G14", "edge")
    assert game.play("R1 deploy 30,4 facing 90")["R1"].facing == 90


def test_g14_a_unit_deploys_clear_of_units_and_impassable_terrain():
    game = deploying(terrain=[terrain("water", 5, 1, 10, 6), terrain("forest", 20, 1, 35, 6)])
    game.refuses("R1 deploy 11,4", "G14", "the water")
    game.refuses("R1 deploy 30,4; R2 deploy 33,4", "G14", "R2", "over R1")
    assert game.play("R1 deploy 30,4; R2 deploy 34,4", "R1 deploy 29,4")["R1"].at == [29, 4]


def test_g14_a_commander_with_ambusher_takes_its_retinue_along():
    game = deploying(commander=captain("Ambusher"))
    game.refuses("R2 deploy 30,16", "G14", "0 to 7.5")
    assert game.play("R1 deploy 30,16")["R1"].at == [30, 16]


def test_g14_both_deploy_at_once_and_ready_is_final():
    game = deploying()
    assert (game.decision.sides, game.decision.secret) == ((RED, BLUE), True)
    game.refuses("R1 advance 1", "G14", "still deploying")
    game.refuses("B1 deploy 30,36", None, "Blue's", side=RED)
    game.refuses("auto deploy; ready; R1 deploy 30,4", None, "last step")
    game.play("B1 deploy 10,36", side=BLUE).refuses("ready", "G14", "B2", side=BLUE)
    game.play("auto deploy; ready", side=BLUE)
    assert (game["B1"].at, game.decision.sides) == ([10, 36], (RED,))
    game.refuses("B1 deploy 20,36", None, "waiting for Red", side=BLUE)


@pytest.mark.parametrize(("dice", "first"), [([4, 3], RED), ([5, 5, 2, 2, 1, 6], BLUE)])
def test_g14_g17_a_roll_off_picks_who_opens_turn_1_which_has_no_charge_phase(dice, first):
    game = deploying().play("auto deploy; ready", "auto deploy; ready", dice=dice)
    assert len(game.all("roll")) == len(dice) / 2
    assert game.moment == (1, "strategic", first)
    assert [event.phase for event in game.all("phase")] == ["strategic"]
    assert len(FLAGSHIP.scene(game.state, None).pieces) == 4


def answer(question, *arguments):
    try:
        found = question(*arguments)
    except Refusal as refusal:
        return str(refusal)
    return getattr(found, "events", found)


def all_that_is_told(state, viewer):
    pairs = [("R1", "B1"), ("B1", "R1"), ("R1", "30,20"), ("B1", "30,20")]
    told = [
        FLAGSHIP.scene(state, viewer),
        FLAGSHIP.views.roster(state, viewer),
        FLAGSHIP.decision(state),
    ]
    told += [answer(FLAGSHIP.views.card, state, viewer, id) for id in ("R1", "B1", "B2")]
    told += [answer(FLAGSHIP.views.measure, state, viewer, *pair) for pair in pairs]
    if viewer:
        tries = ["R1 deploy 30,36", "R1 deploy 10,36", "R2 deploy 30,16", "R1 charge B1"]
        tries += ["R1 shoot B1", "B1 deploy 30,36", "auto deploy; ready"]
        told += [answer(FLAGSHIP.apply, state, viewer, order, NoDice()) for order in tries]
        told += [answer(FLAGSHIP.options, state, viewer, id) for id in (None, "R1", "B1")]
    return told


@pytest.mark.parametrize("viewer", [RED, None])
def test_g14_nothing_that_others_are_told_depends_on_where_blue_deploys(viewer):
    def told(*blues_orders):
        wood = terrain("forest", 5, 30, 15, 39)
        game = deploying("Ambusher", "Longbow", terrain=[wood], scenario="objectives")
        game.play("R1 deploy 30,16", side=RED).play(*blues_orders, side=BLUE)
        assert all(event.secret for event in game.events)
        return all_that_is_told(game.state, viewer)

    assert told() == told("B1 deploy 30,23.5") == told("B1 deploy 10,36 facing 90", "auto deploy")


def test_g14_a_player_sees_their_own_units():
    game = deploying().play("R1 deploy 30,4")
    assert [piece.id for piece in FLAGSHIP.scene(game.state, RED).pieces] == ["R1"]
    assert "30,4" in FLAGSHIP.views.roster(game.state, RED)[0].condition
