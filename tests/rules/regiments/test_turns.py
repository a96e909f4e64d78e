"""The turn, sight and activations: G15, G17 to G19, G27 and G29."""

import re

import pytest

from rules.core.sides import Side
from tests.rules.regiments.table import (
    BASE,
    Game,
    ability,
    about,
    against,
    change,
    charging,
    off,
    unit,
)
from tests.support.game import terrain

ARCHERS = unit("R1", 30, 10, "Longbow")
TARGET = unit("B1", 30, 25)
CHEER = ability("Cheer", "self", effects=change("skill", 1))


def test_g17_seven_turns_of_three_phases():
    game = Game(turn=1).until(8, "strategic")
    phases = [(event.turn, event.phase) for event in game.all("phase")]
    later = [(turn, phase) for turn in range(2, 8) for phase in ("charge", "strategic", "combat")]
    assert phases == [(1, "combat"), *later]
    assert game.result
    game.refuses("pass", None, "over", side=Side.RED)


def test_g17_each_order_belongs_to_its_phase():
    charging(ARCHERS, unit("B1", 30, 15)).refuses("R1 advance 1", "G20", "Charge phase")
    game = Game(ARCHERS, TARGET)
    game.refuses("R1 charge B1", "G20", "Charge phase", '15" away', 'reaches 8"')
    game.refuses("R1 flee", "G20", "Strategic phase")
    game.refuses("R1 deploy 30,3", "G14", "Deployment is over")


def test_g18_the_opener_alternates_and_charges_first_in_the_next_turn():
    game = Game(ARCHERS, unit("B1", 30, 15), turn=1, to_act="blue")
    for turn, charges, opens in [(2, "blue", "red"), (3, "red", "blue"), (4, "blue", "red")]:
        assert game.until(turn, "charge").moment[2] == charges
        assert game.until(turn, "strategic").moment[2] == opens


@pytest.mark.parametrize("way", [-1, 1])
def test_g19_sight_widens_by_45_degrees_from_each_front_corner(way):
    def model(beyond):
        """Its far inner corner is 6 ahead, and this far outside the 45° line."""
        return unit("B1", 30 + way * (3 * BASE + 6 + beyond), 16 - BASE, models=1)

    assert Game(ARCHERS, model(-0.05)).play("R1 shoot B1").dice("R1")
    Game(ARCHERS, model(0.05)).refuses("R1 shoot B1", "G19", "front arc")


def test_g19_any_clear_line_from_the_front_edge_will_do():
    wall = terrain("building", 20, 15, 31.8, 16)
    assert Game(ARCHERS, TARGET, terrain=[wall]).play("R1 shoot B1").dice("R1")
    wall = terrain("building", 20, 15, 32.1, 16)
    Game(ARCHERS, TARGET, terrain=[wall]).refuses("R1 shoot B1", "G19", "in the way")


@pytest.mark.parametrize("kind", ["forest", "building", "rocks"])
def test_g15_forests_buildings_and_rocks_block_sight(kind):
    game = Game(ARCHERS, TARGET, terrain=[terrain(kind, 20, 15, 40, 17)])
    game.refuses("R1 shoot B1", "G19", "in the way")


@pytest.mark.parametrize(
    "terrain",
    [
        [terrain("water", 20, 15, 40, 17)],
        [terrain("forest", 20, 15, 40, 30)],
        [terrain("forest", 20, 5, 40, 17)],
        [terrain("forest", 20, 5, 40, 12), terrain("forest", 20, 20, 40, 30)],
    ],
    ids=["over water", "into a forest", "out of a forest", "out of one and into another"],
)
def test_g15_sight_is_clear(terrain):
    assert Game(ARCHERS, TARGET, terrain=terrain).play("R1 shoot B1").dice("R1")


@pytest.mark.parametrize("screen", ["R2", "B2"])
def test_g15_units_of_both_sides_block_sight(screen):
    game = Game(ARCHERS, TARGET, unit(screen, 30, 18, width=7))
    game.refuses("R1 shoot B1", "G19", "in the way")


def test_g27_players_alternate_each_unit_acts_once_and_a_spent_player_is_skipped():
    game = Game(ARCHERS, unit("R2", 40, 10), unit("R3", 20, 10), TARGET, bystanders=False)
    game.refuses("B1 hold", None, "Red is to act")
    game.refuses("B1 hold", None, "waiting for Red", side=Side.BLUE)
    assert game.play("R2 hold").moment == (2, "strategic", "blue")
    game.play("B1 hold").refuses("R2 advance 1", "G27", "activated", "R1 or R3")
    assert game.play("R1 hold").moment == (2, "strategic", "red")
    assert game.play("R3 hold").moment[0] == 3


def test_g27_a_shot_is_taken_from_where_the_unit_stands_at_that_step():
    far = unit("B1", 30, 27)
    assert Game(ARCHERS, far).play("R1 shoot B1; advance 3").roll("hit", "R1").target == 5
    game = Game(ARCHERS, far).play("R1 advance 3; shoot B1; right 180")
    assert (game.roll("hit", "R1").target, game["R1"].facing) == (4, 180)


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("shoot B1; advance 3", ["shoots", "advances 3"]),
        ("advance 3; shoot B1", ["advances 3", "shoots"]),
        ("advance 1; shoot B1; advance 2", ["advances 1", "shoots", "advances 2"]),
    ],
)
def test_g27_a_move_and_a_shot_are_reported_in_the_order_that_they_were_made(order, told):
    game = Game(ARCHERS, unit("B1", 30, 27)).play(f"R1 {order}")
    assert re.findall(r"shoots|advances \d", game.text) == told


def test_g27_a_unit_has_one_ability_and_a_shot_is_one():
    game = Game(unit("R1", 30, 10, "Longbow", abilities=[CHEER]), TARGET)
    game.refuses("R1 shoot B1; shoot B1", "G27", "one ability")
    game.refuses("R1 use Cheer; shoot B1", "G27", "one ability")


def test_g27_a_bad_last_step_undoes_the_shot_before_it():
    Game(ARCHERS, TARGET).refuses("R1 advance 2; shoot B1; advance 7", "G28", '7"', '6"')


def test_g27_an_engaged_unit_can_hold_but_not_move_or_shoot():
    game = Game(ARCHERS, against(ARCHERS, "left", "B2"), TARGET)
    for order in ("R1 advance 1", "R1 left 10", "R1 face B2", "R1 toward B1"):
        game.refuses(order, "G27", "engaged", "cannot move")
    game.refuses("R1 shoot B1", "G27", "engaged", "cannot shoot")
    assert game.play("R1 hold")["R1"].activated


def test_g27_pass_holds_every_unit_and_rallies_the_fleeing():
    game = Game(ARCHERS, unit("R2", 40, 10, fleeing=True), TARGET)
    game.refuses("R1 pass", None, "whole army").refuses("R1 hold; pass", None, "on its own")
    game.play("pass")
    assert game["R1"].activated
    assert game["R1"].front == about((30, 10))
    assert game.rolls("rally", "R2")
    assert game.play("B1 hold").moment == (2, "strategic", "blue")


def test_g27_a_player_with_no_choice_is_not_asked():
    game = Game(ARCHERS, unit("R2", 40, 10), against(ARCHERS, "front", "B1"), bystanders=False)
    assert game.play("R1 hold").moment == (2, "strategic", "red")
    assert game["B1"].activated


@pytest.mark.parametrize(("models", "asked"), [(10, "red"), (9, "blue")])
def test_g27_healing_is_a_choice_only_if_there_is_something_to_heal(models, asked):
    keys = {"abilities": [ability("Mend", "self", heals="1", combat=True)], "starting_models": 10}
    healer = against(ARCHERS, "front", "B1", models=models, **keys)
    game = Game(ARCHERS, unit("R2", 40, 10), healer, bystanders=False)
    assert game.play("R1 hold").moment[2] == asked


def test_g29_a_fleeing_unit_can_only_rally_and_that_ends_its_activation():
    game = Game(unit("R1", 30, 10, "Longbow", fleeing=True), unit("R2", 40, 10), TARGET)
    for order in ("R1 advance 1", "R1 shoot B1", "R1 rally; advance 1"):
        game.refuses(order, "G29", "fleeing")
    game.refuses("R2 rally", "G29", "not fleeing")
    assert game.play("R1 hold").roll("rally", "R1").target == 7 + 2
    game.play("B1 hold").refuses("R1 advance 1", "G27", "activated")


def test_g29_a_unit_that_rallies_faces_the_nearest_enemy_if_there_is_room():
    runner = unit("R1", 30, 20, fleeing=True)
    enemies = off(runner, "front", 9, "B1"), off(runner, "left", 6, "B2")
    rallied = Game(runner, *enemies).play("R1 rally")["R1"]
    assert (rallied.fleeing, rallied.facing, rallied.at) == (False, 270, about(runner["at"]))
    hemmed = Game(runner, *enemies, off(runner, "rear", 0.2, "R2")).play("R1 rally")["R1"]
    assert (hemmed.fleeing, hemmed.facing) == (False, 0)


def runs(runner, *others, **position):
    """R1 after it has failed to rally and the phase has ended."""
    return Game(runner, *others, **position).play("R1 rally", dice=[6, 6]).finish_turn()


def runner_at(x, y, *gear):
    return unit("R1", x, y + BASE, *gear, fleeing=True)


@pytest.mark.parametrize(
    ("start", "end"),
    [((30, 15), (30, 7)), ((30, 25), (30, 33)), ((14, 20), (6, 20)), ((46, 20), (54, 20))],
)
def test_g29_a_unit_still_fleeing_runs_its_move_for_the_nearest_edge_ignoring_forest(start, end):
    ran = runs(runner_at(*start), terrain=[terrain("forest", 5, 5, 55, 35)])["R1"]
    assert (ran.at, ran.fleeing) == (about(end), True)


def test_g29_it_runs_only_at_the_end_of_the_phase():
    game = Game(runner_at(30, 15)).play("R1 rally", dice=[6, 6])
    assert game["R1"].at == about((30, 15))


@pytest.mark.parametrize(("spare", "destroyed"), [(0.1, False), (0, True)])
def test_g29_reaching_the_edge_destroys_it(spare, destroyed):
    assert runs(runner_at(30, 8 + BASE + spare))["R1"].destroyed == destroyed


def test_g29_a_runner_goes_round_impassable_terrain():
    lake = terrain("water", 27, 11, 32, 13)
    x, y = runs(runner_at(30, 18), terrain=[lake])["R1"].at
    assert x > 32
    assert 10 < y < 13


@pytest.mark.parametrize("other", ["R2", "B1"])
def test_g29_a_runner_passes_through_units_until_it_is_clear(other):
    game = runs(runner_at(30, 18), unit(other, 30, 11, facing=0))
    assert game["R1"].at[1] < game[other].at[1]
    assert 0 < game.gap("R1", other) < 0.2
    assert not game["R1"].engaged


def test_g29_a_runner_that_goes_on_still_goes_round_impassable_terrain():
    lake = terrain("water", 20, 7, 33, 8.5)
    game = runs(runner_at(30, 18), unit("R2", 30, 11), terrain=[lake])
    assert game["R1"].at[0] > 33


def test_g29_a_unit_that_fled_a_charge_does_not_run_again_that_turn():
    game = charging(unit("R1", 30, 5), unit("B1", 30, 12)).play("R1 charge B1", "B1 flee")
    fled_to = game["B1"].at
    assert game.finish_turn(dice=[6, 6])["B1"].at == fled_to
    assert game.until(3, "strategic").finish_turn(dice=[6, 6])["B1"].at == about(
        (30, fled_to[1] + 8)
    )
