"""Moves, retreats and Fortifications (W12 to W20)."""

import pytest

from rules.warbands import ground
from tests.rules.warbands.table import Game, row, unit
from tests.support.game import terrain


def test_a_unit_goes_no_further_than_its_move():
    game = Game(unit("R1", "spears", 10, 10))
    game.refuses("R1 advance 5.1", "W19", 'Move 5"').refuses("R1 to 10,37", "W16")
    assert game.order("R1 to 10,30")["R1"].bases.centre == pytest.approx((10, 15), abs=1e-4)


def test_blue_advances_down_the_table():
    game = Game(unit("B1", "captain", 10, 30), to_act="blue")
    assert game.order("B1 advance 3")["B1"].bases.centre == (10, 27)


def test_a_move_stops_clear_of_the_enemy_and_does_not_cross_it():
    game = Game(unit("R1", "lancers", 15, 10, models=1), row("B1", "spears", 10, 14, 10))
    game.order("R1 to 15,20")
    assert game["R1"].bases.centre.y < 14
    assert game["R1"].bases.gap(game["B1"].bases) > 1


def test_a_move_gives_the_unit_s_distance_when_one_model_goes_further_round():
    game = Game(unit("R1", "lancers", 10, 8), terrain=[terrain("rocks", 5, 13, 9.5, 20)])
    assert 'moves 4.8" to 10.7,12.7.' in game.order("R1 advance 6").text


def test_a_move_crosses_friends():
    game = Game(unit("R1", "captain", 15, 10), row("R2", "spears", 10, 12, 10))
    assert game.order("R1 advance 5")["R1"].bases.centre == (15, 15)


def test_blocking_terrain_stops_a_move_and_cover_does_not():
    def reached(kind):
        game = Game(unit("R1", "captain", 24, 10), terrain=[terrain(kind, 10, 11, 38, 12)])
        return game.order("R1 to 24,15")["R1"].bases.centre.y

    assert reached("forest") == 15
    assert reached("rocks") <= 10.501


def fight(kind, *others, y=11.9):
    return Game(unit("R1", kind, 10, 10, models=1), unit("B1", "captain", 10, y), *others)


def test_enemies_within_an_inch_are_engaged():
    assert fight("captain", y=12).state.engaged_with(fight("captain")["R1"])
    assert not fight("captain", y=12.01).state.engaged_with(fight("captain")["R1"])


@pytest.mark.parametrize("order", ["R1 retreat", "R1 retreat to 10,8", "R1 to 10,10"])
def test_any_move_out_of_a_fight_is_a_retreat_that_ends_unengaged(order):
    game = fight("archers").order(order)
    assert (game.events[0].how, game.state.engaged_with(game["R1"])) == ("retreat", [])


def test_a_retreat_costs_casting_shooting_and_charging_for_that_turn_only():
    game = Game(unit("R1", "archers", 10, 10, models=1, wizard=True), unit("B1", "giant", 10, 12))
    game.order("R1 retreat")
    game.until(2, "magic", "red").refuses("R1 cast Ward", "W20")
    game.until(2, "shoot", "red").refuses("R1 shoot B1", "W20")
    game.until(2, "charge", "red").refuses("R1 charge B1", "W20")
    assert game.until(3, "shoot", "red").allows("R1 shoot B1")


def test_a_retreat_needs_a_fight_and_a_way_out():
    Game(unit("R1", "captain", 10, 10)).refuses("R1 retreat", "W20", "not engaged")
    cornered = Game(unit("R1", "captain", 0.5, 0.5), unit("B1", "giant", 2, 2))
    cornered.refuses("R1 retreat", "W20", "no way")


def test_a_behemoth_retreats_and_charges_in_one_turn():
    game = fight("giant", y=12.5).order("R1 retreat to 10,7").until(2, "charge", "red")
    assert game.order("R1 charge B1", 6, 6).state.engaged_with(game["R1"])


def test_retreating_from_a_fortification_alone_has_no_penalty():
    captain, tower = unit("R1", "captain", 10, 10), unit("B1", "tower", 10, 13)
    assert not Game(captain, tower).order("R1 retreat")["R1"].winded
    assert Game(captain, tower, unit("B2", "captain", 8.5, 10)).order("R1 retreat")["R1"].winded


def test_a_fortification_cannot_move():
    game = Game(unit("R1", "tower", 10, 10), unit("B1", "captain", 10, 16))
    game.refuses("R1 advance 1", "W13")
    assert "R1" not in game.decision.units
    game.until(2, "charge", "red").refuses("R1 charge B1", "W13")


def test_a_move_may_end_on_an_enemy_fortification_and_is_then_engaged():
    game = Game(unit("R1", "captain", 10, 10), unit("B1", "tower", 10, 15)).order("R1 to 10,15")
    assert game.state.engaged_with(game["R1"]) == [game["B1"]]


@pytest.mark.parametrize(("kind", "models"), [("archers", 10), ("lancers", 2), ("giant", 1)])
def test_a_unit_climbs_wholly_on_top(kind, models):
    game = Game(unit("R1", kind, 10, 9, models=models), unit("R2", "tower", 10, 12))
    game.order("R1 climb R2")
    assert ground.shelter(game.state, game["R1"].bases) == "on R2"
    assert not game["R1"].bases.crowded


def test_a_climb_needs_a_fortification_with_room_within_reach():
    game = Game(
        unit("R1", "lancers", 10, 6), unit("R2", "tower", 10, 12), unit("R3", "archers", 20, 12)
    )
    game.refuses("R1 climb R2", "W15", "room for 2").refuses("R3 climb R2", "W15", "R3 toward R2")
    game.refuses("R3 climb R1", "W15", "not a Fortification")


def test_a_preview_says_what_a_move_gains_and_what_a_retreat_costs():
    game = Game(unit("R1", "captain", 12, 12), unit("B1", "giant", 12, 24))
    lines = game.preview("R1 to 12,17").lines
    assert "Red holds the objective at 12,18, by 3 to 0." in lines
    assert "It could charge B1 (83%)." in lines
    game = Game(unit("R1", "captain", 12, 12), unit("B1", "giant", 12, 14))
    assert "cannot cast, shoot or charge" in game.preview("R1 retreat").lines[-1]


def test_options_offer_a_chest_in_reach_and_the_tower():
    game = Game(
        unit("R1", "spears", 6, 12), unit("R2", "tower", 30, 12), unit("R3", "archers", 30, 8)
    )
    assert any("takes the chest" in o.label for o in game.options("R1")[:3])
    assert "R3 climb R2" in [option.text for option in game.options("R3")]


def test_no_charge_is_threatened_after_the_enemys_last_turn():
    units = unit("R1", "spears", 20, 10), unit("B1", "lancers", 20, 22)
    assert "could charge it" in Game(*units, turn=5).preview_text("R1 advance 1")
    assert "could charge it" not in Game(*units, turn=5, first="blue").preview_text("R1 advance 1")
