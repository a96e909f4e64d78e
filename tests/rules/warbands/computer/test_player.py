"""The computer player."""

import random

import pytest

from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.warbands import ground
from rules.warbands.mechanics import charges
from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import Game, unit
from tests.support.game import terrain

NO_PRIZES = {"objectives": [], "chests": [], "red": {"quests": ["Raid"]}, "bystanders": False}


def advice(game):
    return str(RULES.computer.advise(game.state, Side.RED, Level.NORMAL, random.Random(0)))


def test_the_computer_shoots_a_dying_general_and_does_not_charge_to_its_death():
    enemies = unit("B1", "giant", 10, 12), unit("B2", "wizard", 20, 12, general=True, damage=3)
    assert advice(Game(unit("R1", "archers", 14, 5), *enemies, phase="shoot")) == "R1 shoot B2"
    game = Game(unit("R1", "wizard", 10, 6, general=True), enemies[0], phase="charge")
    assert advice(game) == "pass"


@pytest.mark.parametrize(("upgrades", "hides"), [([], True), (["Bone Shards"], False)])
def test_the_computer_takes_cover_from_shots_that_cover_stops(upgrades, hides):
    gun = unit("B1", "Skull Flinger", 20, 33, upgrades=upgrades)
    wood = terrain("forest", 21, 6, 27, 12)
    game = Game(unit("R1", "guard", 19.5, 9), gun, terrain=[wood], **NO_PRIZES)
    assert bool(ground.shelter(game.state, game.apply(advice(game))["R1"].bases)) is hides


def test_the_computer_backs_away_from_a_charge_that_it_would_lose():
    game = Game(unit("R1", "spears", 20, 12), unit("B1", "giant", 20, 29), **NO_PRIZES)
    before = charges.threat(game.state, game["B1"], game["R1"].bases)
    game.apply(advice(game))
    assert charges.threat(game.state, game["B1"], game["R1"].bases) < 0.2 < before


@pytest.mark.parametrize(("upgrades", "order"), [([], "R1 charge B1"), (["Pikes"], "pass")])
def test_the_computer_does_not_charge_pikes_with_lancers(upgrades, order):
    spears = unit("B1", "spears", 20, 16, upgrades=upgrades)
    game = Game(unit("R1", "lancers", 20, 9, models=4), spears, phase="charge", **NO_PRIZES)
    assert advice(game) == order


def test_the_computer_casts_a_spell_where_its_effects_count():
    mage = unit("R1", "wizard", 26, 8, upgrades=["Smith's Almanac"])
    fight = unit("R2", "guard", 20, 12), unit("B1", "giant", 20, 15.2)
    game = Game(mage, *fight, unit("B2", "gryphon", 36, 8), phase="magic", **NO_PRIZES)
    assert advice(game) == "R1 cast Rust on B1"
