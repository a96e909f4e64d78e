"""Charges (W21)."""

import pytest

from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import Game, row, unit
from tests.support.game import terrain


def charge(gap, *others, **position):
    units = row("R1", "guard", 10, 10, 5), row("B1", "spears", 10, 11 + gap, 5)
    return Game(*units, *others, phase="charge", **position)


@pytest.mark.parametrize(("gap", "faces", "arrives"), [(7, (3, 4), True), (7.1, (3, 4), False)])
def test_a_charge_arrives_if_two_dice_reach_the_distance(gap, faces, arrives):
    game = charge(gap)
    before = game["R1"].bases
    game.order("R1 charge B1", *faces)
    assert (game["R1"].bases.gap(game["B1"].bases) < 0.05) == arrives
    assert (game["R1"].bases == before, game["R1"].moved) == (not arrives, arrives)


def test_a_charge_needs_a_visible_enemy_within_twelve():
    assert charge(12).order("R1 charge B1", 6, 6)["R1"].charged
    charge(12.1).refuses("R1 charge B1", "W21", '12.1"')
    charge(6, terrain=[terrain("rocks", 5, 13, 20, 14)]).refuses("R1 charge B1", "W21", "see")
    charge(6).refuses("R1 charge R20", "W21", "own side")
    charge(6, unit("B2", "captain", 8.5, 10)).refuses("R1 charge B1", "W19", "engaged")


def test_a_charge_cannot_go_through_a_screen():
    screen = row("B2", "spears", 4, 14, 10, across=1.8)
    charge(8, screen).refuses("R1 charge B1", "W21", "no way into contact")


def test_a_charge_keeps_clear_of_other_enemies_if_it_can():
    game = charge(4, unit("B2", "captain", 15.5, 14.5)).order("R1 charge B1", 6, 6)
    assert game.state.engaged_with(game["R1"]) == [game["B1"]]


def test_a_charge_with_no_way_in_is_neither_asked_about_nor_promised():
    slit = terrain("rocks", 0, 12, 19.8, 13), terrain("rocks", 20.2, 12, 48, 13)
    units = unit("R1", "captain", 20, 10), unit("B1", "captain", 20, 16)
    game = Game(*units, terrain=slit, phase="charge")
    game.refuses("R1 charge B1", "W21", "no way into contact")
    assert not game.decision.units
    assert "Not from here" in str(RULES.views.odds(game.state, None, "R1", "B1").card)


def test_a_hopeless_charge_says_that_the_charger_is_likely_destroyed():
    game = Game(unit("R1", "wizard", 20, 10, damage=3), unit("B1", "giant", 20, 15), phase="charge")
    assert any("likely fatal to R1" in label for label in game.labels("R1"))
    assert "⚠ R1 will probably be destroyed" in game.preview_text("R1 charge B1")
