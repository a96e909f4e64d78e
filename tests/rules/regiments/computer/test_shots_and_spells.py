"""The computer shoots, and uses any spell or ability by what its effects would do."""

import pytest

from rules.regiments import ground
from tests.rules.regiments.computer.support import acted, advice, alone
from tests.rules.regiments.table import ability, against, captain, change, unit
from tests.support.game import terrain


def caster(spell, x=30, y=10, **keys):
    return unit("R1", x, y, commander=captain(abilities=[spell]), **keys)


def test_it_shoots_where_it_does_most_harm():
    gun = unit("R1", 30, 5, "Cannon", type="War Machine")
    game = alone(gun, unit("B1", 25, 25, cost=30), unit("B2", 35, 30, cost=200))
    assert advice(game).endswith("shoot B2")


def test_it_steps_into_range_to_shoot():
    game = alone(unit("R1", 30, 5, "Shortbow"), unit("B1", 30, 30, activated=True))
    assert advice(game).endswith("; shoot B1")


def test_it_casts_at_an_enemy():
    bolt = ability("Bolt", "enemy", range=24, hits="2D3+2", power=5)
    game = alone(unit("R1", 30, 5, commander=captain(abilities=[bolt])), unit("B1", 30, 25))
    assert "use Bolt on B1" in advice(game)


def test_it_saves_a_fighting_spell_for_a_fight():
    fury = ability("Fury", "self", combat=True, effects=change("attacks", 2), lasts="next combat")
    foot = unit("R1", 30, 10, commander=captain(abilities=[fury]))
    assert "Fury" not in advice(alone(foot, unit("B1", 30, 35)))
    assert advice(alone(foot, against(foot, "front", "B1", models=20))) == "R1 use Fury"


def test_it_heals_only_the_hurt():
    mend = ability("Mend", "friend", range=12, heals="D3+1")
    healer = unit("R1", 30, 10, commander=captain(abilities=[mend]))
    hurt = unit("R2", 36, 10, starting_models=15, activated=True)
    assert "Mend" not in advice(alone(healer, unit("B1", 30, 35)))
    assert "use Mend on R2" in advice(alone(healer, hurt, unit("B1", 30, 35)))


def test_a_war_machine_hauls_itself_to_a_line_of_fire_and_otherwise_shoots():
    haul = ability("Haul", "self", uses=7, effects=change("move", 6), lasts="turn")
    gun = unit("R1", 30, 6, "Cannon", "Crewed Weapon", type="War Machine", abilities=[haul])
    target = unit("B1", 30, 36, type="War Machine", cost=200)
    assert advice(alone(gun, target)) == "R1 shoot B1"
    game = acted(alone(gun, target, terrain=[terrain("building", 28, 10, 32, 14)]))
    assert ground.sees(game.state, *game.state.units.values())


def test_it_takes_wing_to_cross_a_river_to_an_objective():
    leap = ability("Leap", "self", grants="Flying", lasts="turn")
    river = [terrain("water", 0, 11, 60, 14)]
    foot, enemy = unit("R1", 30, 10, abilities=[leap]), unit("B1", 55, 37, type="War Machine")
    game = acted(alone(foot, enemy, terrain=river, scenario="objectives"))
    assert game["R1"].block.centre.y > 14


def test_it_goes_out_of_its_way_to_bring_a_spell_into_range():
    bolt = ability("Bolt", "enemy", range=10, hits="2D3+4", power=8)
    assert "use Bolt on B1" in advice(alone(caster(bolt), unit("B1", 16, 20), turn=7, to_act="red"))


def test_it_turns_back_to_heal_a_friend():
    mend = ability("Mend", "friend", range=6, heals="2D3+2")
    hurt = unit("R2", 20, 8, starting_models=20, cost=400, activated=True)
    assert "use Mend on R2" in advice(alone(caster(mend, 34), hurt, unit("B1", 50, 35)))


@pytest.mark.parametrize(("has_shot", "casts"), [(False, True), (True, False)])
def test_it_blinds_archers_that_have_yet_to_shoot(has_shot, casts):
    blind = ability("Blind", "enemy", uses=7, range=30, effects=change("to hit", -2))
    archers = unit("B1", 30, 30, "Longbow", activated=has_shot)
    assert ("Blind" in advice(alone(caster(blind, cost=200), archers))) is casts


@pytest.mark.parametrize(("gear", "casts"), [(["Longbow"], True), ([], False)])
def test_it_shields_a_unit_only_from_shots_that_could_come(gear, casts):
    mist = ability("Mist", "self", uses=7, effects=[{"grant": "always in cover"}])
    assert ("Mist" in advice(alone(caster(mist), unit("B1", 30, 24, *gear)))) is casts


@pytest.mark.parametrize(("by", "casts"), [(2, True), (-2, False)])
def test_it_lays_a_lasting_spell_on_a_friend_before_a_fight_only_if_that_helps(by, casts):
    gift = ability("Gift", "self", effects=change("power", by), lasts="battle")
    assert ("Gift" in advice(alone(caster(gift), unit("B1", 30, 24), turn=5))) is casts


def test_it_wastes_no_arrows_on_a_monster_that_would_heal_them():
    trolls = [
        unit(id, x, 24, *gear, type="Large Monster", wounds=6, cost=cost, activated=True)
        for id, x, gear, cost in (("B1", 27, ["Regeneration"], 120), ("B2", 33, [], 100))
    ]
    assert "shoot B2" in advice(alone(unit("R1", 30, 5, "Longbow"), *trolls))


def test_troops_and_their_commander_do_not_both_spend_an_ability_that_works_once():
    horn = ability("Horn", "friend", range=20, rallies=True)
    runners = unit("R2", 40, 10, fleeing=True, activated=True, cost=200)
    game = alone(caster(horn, abilities=[horn]), runners, unit("B1", 30, 35))
    assert advice(game).count("use Horn on R2") == 1
