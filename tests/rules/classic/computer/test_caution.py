"""What the computer keeps away from, and how it reads special rules."""

import pytest

from rules.classic.computer import stand_ins
from rules.classic.ground import cover
from rules.classic.mechanics import charges, odds, standing
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Edge
from tests.rules.classic.computer.test_player import advice
from tests.rules.classic.table import Game, facing_off, off, unit
from tests.support.game import terrain

PITCHED = {"scenario": "pitched", "phase": "reserves", "bystanders": False}


def after_its_move(*units, **position):
    game = Game(*units, **PITCHED | position)
    return game.apply(advice(game))


@pytest.mark.parametrize("facing", [90, 180])
def test_it_does_not_end_a_move_with_its_flank_or_back_to_a_charge(facing):
    riders = unit("B1", 24, 22, "mount", move=10, cost=8)
    game = after_its_move(unit("R1", 24, 12, facing=facing, cost=8), riders)
    assert [charge.edge for charge in charges.threats(game.state, game["R1"])] == [Edge.FRONT]


def test_it_leaves_the_range_of_guns_that_it_cannot_fight():
    guns = unit("B1", 24, 34, "arquebus", width=10, toughness=7, move=1, cost=8)
    assert after_its_move(unit("R1", 24, 12, cost=10), guns).gap("R1", "B1") > 24


def test_it_takes_cover_from_guns_that_it_cannot_get_away_from():
    guns = unit("B1", 24, 30, "crossbow", width=10, toughness=7, move=1, cost=8)
    wall = terrain("wall", 18, 14.5, 30, 15)
    game = after_its_move(unit("R1", 24, 10, cost=10), guns, terrain=[wall])
    assert cover(game.state.table, game["B1"].block, game["R1"].block)


def test_it_steps_out_of_reach_of_the_panic_of_a_friend_that_is_losing():
    losing = unit("R2", 12, 18, models=6, starting_models=10, leadership=5, cost=5)
    winner = off(losing, "front", 0, "B1", models=20, cost=5, following_up=True)
    game = after_its_move(unit("R1", 28, 10, cost=20, strength=1), losing, winner)
    assert game.gap("R1", "R2") > 13


def test_it_does_not_charge_where_a_second_enemy_would_take_its_flank():
    def charges_with(*others):
        ours = unit("R1", 24, 10, models=20, cost=9)
        target = off(ours, "front", 7, "B1", models=16, width=4, toughness=2, cost=6)
        return "charge" in advice(Game(ours, target, *others, **PITCHED | {"phase": "charge"}))

    assert charges_with()
    assert not charges_with(
        *(unit(f"B{n}", x, 24, models=5, cost=1) for n, x in ((2, 17), (3, 31)))
    )


def test_it_runs_from_a_charge_that_would_rout_it_and_stands_once_that_has_gone():
    ours = unit("R1", 24, 14, leadership=9, cost=8)
    game = Game(ours, off(ours, "front", 6, "B1", attacks=3, strength=5, models=20))
    assert advice(game) == "R1 standing charged run"
    assert "standing" not in advice(game.apply(advice(game)))
    game["B1"].block = game["B1"].block.advanced(-10)
    assert standing.choice(game.apply(advice(game)).state, game["R1"], standing.CHARGED) == "shoot"


def test_it_reads_a_pack_s_rule_by_its_effects():
    def charges_into(*effects):
        game = facing_off(6, ["lance", "mount"], phase="charge", cost=10, blue_cost=10)
        rules = (Rule.model_validate({"name": "Anything", "effects": effects}),)
        game["B1"].profile = game["B1"].profile.model_copy(update={"rules": rules})
        return "charge" in advice(game)

    assert charges_into({"change": "shots", "by": 1})
    assert not charges_into({"change": "toughness", "by": 5}, {"change": "attacks", "by": 2})


@pytest.mark.parametrize("keys", [{}, {"rules": ["Frenzy"]}, {"blue_rules": ["Standard"]}], ids=str)
def test_its_estimate_of_a_first_round_is_close_to_the_exact_odds(keys):
    game = facing_off(6, ["lance", "mount"], blue_models=12, blue_width=4, **keys)
    ours, theirs = game["R1"], game["B1"]
    exact = odds.Fight(odds.as_charged(game.state, ours, theirs, Edge.FRONT), ours)
    estimate = stand_ins.duel(stand_ins.of(ours), stand_ins.of(theirs), Edge.FRONT)[1].target
    assert estimate.slain == pytest.approx(exact.wounds(theirs).mean, rel=0.1)
    assert estimate.routs == pytest.approx(exact.routs(theirs), abs=0.05)


def test_it_counts_on_fear_to_rout_the_target_of_a_charge():
    def routs(**keys):
        game = facing_off(6, **keys)
        pair = stand_ins.of(game["R1"]), stand_ins.of(game["B1"])
        return stand_ins.duel(*pair, Edge.FRONT)[1].target.routs

    assert routs() < 0.1 < 0.6 < routs(rules=["Fear"])
