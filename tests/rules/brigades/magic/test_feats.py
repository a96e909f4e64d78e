"""Spells that do something built in: a move, a charge, a teleport, a second shot, and so on."""

import pytest

from tests.rules.brigades.magic.wizards import casting, knowing
from tests.rules.brigades.table import Game, bows, foot, hero, horse, tank
from tests.support.game import terrain


def voiced(*things, name="Voice of Command", **keys):
    game = casting(name, foot("R1", 50, 40), *things, **keys)
    return game.apply(f"R9 cast {name} on R1", [5])


def test_a_unit_moves_once_with_no_roll_and_leaves_its_characters():
    game = voiced(hero("R8", 50, 37, joined="R1"), foot("R2", 62, 40))
    game.refuses("R1 advance 20; advance 20", "C47", "one move")
    game.refuses("R1 R2 advance 5", "C47", "one unit")
    assert all(game.allows(each.order) for each in game.options("R1"))
    game.apply("R1 advance 20")
    assert (game.centre("R1"), game["R8"].joined, game.rolls("order")) == ((50, 60), None, [])
    assert not game.allows("R1 advance 5")


def test_a_unit_that_a_spell_moves_may_charge_and_is_shot_at():
    game = voiced(bows("B1", 50, 58))
    assert game.options("R1")[0].label.endswith("· by magic")
    assert game.apply("R1 charge B1").attack("B1") == [(3, 4)]
    assert game.apply("pass").apply("R1 fight").attack("R1") == [(12, 4)]


def test_the_phase_waits_for_the_move_which_may_be_declined_and_does_not_keep():
    game = casting("Voice of Command", foot("R1", 50, 40))
    state = game.play("R9 cast voice on R1", dice=[5]).state
    assert (state.phase, game.decision.units) == ("shooting", ("R1",))
    assert "R1 will lose the move" in str(game.preview("pass").lines)
    assert not game.apply("R1 hold").allows("R1 advance 5")
    assert not game.at(state).apply("pass")["R1"].lasting


def test_a_wizard_goes_with_the_unit_that_it_has_joined():
    others = hero("R8", 54, 37, joined="R1")
    game = voiced(others, name="Wings in the Jungle", y=37, joined="R1").apply("R1 advance 20")
    assert (game["R9"].joined, game["R8"].joined) == ("R1", None)
    assert game["R9"].touches(game["R1"])


def test_a_called_charge_is_on_the_nearest_enemy_and_meets_no_shots():
    game = voiced(bows("B1", 50, 55), foot("B2", 64, 58), name="Call of the Hunt")
    assert (game.foes("R1"), game.rolls("hit")) == (["B1"], [])
    far = casting("Call of the Hunt", foot("R1", 50, 40), foot("B1", 50, 70))
    far.refuses("R9 cast call of the hunt on R1", "C17")


def test_a_wizard_teleports_into_a_fight_and_casts_a_different_spell():
    wizard = knowing("Teleport", "Boon of Chaos")
    game = Game(wizard, foot("R1", 150, 88), foot("B1", 150, 90), phase="shooting")
    game.apply("R9 cast teleport to R1", [5]).refuses("R9 cast teleport on 20,20", "C47")
    assert game.apply("R9 cast boon of chaos", [5])["R1"].lasting
    assert game["R9"].acted


def test_a_wizard_teleports_to_any_clear_point():
    game = casting("Teleport", foot("B1", 100, 90), terrain("water", 0, 80, 40, 100))
    for place in ("20,90", "100,90", "500,10"):
        game.refuses(f"R9 cast teleport on {place}", "C42")
    assert game.apply("R9 cast teleport to 150,80", [5]).centre("R9") == (150, 80)


@pytest.mark.parametrize("shots_before", [0, 1])
def test_a_unit_shoots_twice_and_the_second_time_worse(shots_before):
    game, needed = casting("Heaven's Fire", bows("R1", 50, 40), foot("B1", 50, 60)), []
    orders = ["R1 shoot", "R1 shoot"]
    orders.insert(shots_before, "R9 cast heaven's fire on R1")
    for order in orders:
        needed += game.apply(order, [5] if "cast" in order else []).attack("R1")
    assert needed == [(3, 4), (3, 5)]
    game.refuses("R1 shoot", "C25")


def test_a_lost_stand_returns():
    game = casting("Summon Daemons", foot("R1", 50, 40, stands=2), foot("R2", 70, 40))
    game.refuses("R9 cast summon on R2", "C62", "lost no stand")
    assert len(game.apply("R9 cast summon on R1", [5])["R1"].stands) == 3


def test_a_unit_is_driven_towards_its_own_edge_and_does_not_rout():
    game = casting("Gerroff!!!", foot("B1", 30, 30, 90), tank("B2", 70, 30))
    game.refuses("R9 cast gerroff on B2", "C26")
    game.apply("R9 cast gerroff on B1", [5, 6, 5, 5, 5, 5])
    assert (game.centre("B1"), game["B1"].confused) == ((30, 56), True)


@pytest.mark.parametrize(("die", "stands"), [(3, 3), (4, 2)])
def test_a_die_above_its_hits_slays_a_stand(die, stands):
    game = casting("Freeze", horse("B1", 50, 50))
    assert "loses a stand 50%" in str(game.preview("R9 cast freeze on B1").lines)
    assert len(game.apply("R9 cast freeze on B1", [5, die])["B1"].stands) == stands
