import pytest

from rules.core.sides import Side
from tests.rules.squads.table import FAR_BLUE, FAR_RED, Game, unit
from tests.support.game import terrain

RIFLES = unit("R1", "Rifles", at=(20, 10))
FLYER = unit("R1", "Reference Flyer", at=(20, 10))


def test_each_action_moves_a_unit_its_move():
    assert Game(RIFLES, FAR_BLUE).play("R1 to 20,30").facts("R1").at == [20, 15]
    assert Game(RIFLES, FAR_BLUE).play("R1 run to 20,30").facts("R1").at == [20, 20]
    cornered = Game(RIFLES, FAR_BLUE).play("R1 advance 5; right 90; advance 5; face 45").facts("R1")
    assert (cornered.at, cornered.facing) == ([25, 15], 45)
    Game(RIFLES, FAR_BLUE).refuses("R1 advance 5.1", "Q3")


def test_bases_cross_friends_but_not_enemies_walls_or_the_edge():
    skimmer = unit("R1", "Skimmers", (20, 4))
    game = Game(
        skimmer,
        unit("R2", "Tank", (20, 8)),
        unit("B1", "Tank", (25, 4)),
        terrain=[terrain("rocks", 15, 2, 16, 6)],
    )
    game.refuses("R1 advance 4", "Q20", "on top of")
    game.refuses("R1 right 90; advance 10", "Q20", "cross an enemy")
    game.refuses("R1 right 90; advance 2", "Q20", "too close")
    game.refuses("R1 left 90; advance 10", "Q17")
    game.refuses("R1 face 180; advance 3.1", "Q20", "out of bounds")
    assert game.play("R1 advance 10").facts("R1").at == [20, 14]


def test_toward_stops_short_of_engaging():
    game = Game(RIFLES, unit("B1", "Tank", (20, 15))).play("R1 toward B1")
    assert game.facts("R1").engaged == []
    assert game.facts("R1").at[1] > 11.5


@pytest.mark.parametrize(
    ("entry", "reaches"), [("Tank", 14), ("Strider", 16), ("Skimmers", 20), ("Rifles", 15)]
)
def test_only_ground_vehicles_pay_double_in_cover(entry, reaches):
    game = Game(unit("R1", entry, (20, 10)), FAR_BLUE, terrain=[terrain("forest", 5, 12, 35, 30)])
    if entry == "Tank":
        game.refuses("R1 advance 4.1", "Q23", '6.2"')
    assert game.play("R1 to 20,30").facts("R1").at == pytest.approx([20, reaches], abs=0.01)


def test_a_flyer_crosses_everything_but_ends_clear():
    game = Game(FLYER, unit("B1", "Tank", (19, 14)), terrain=[terrain("building", 5, 16, 35, 20)])
    game.refuses("R1 advance 8", "Q17")
    game.refuses("R1 charge B1", "Q23")
    assert game.play("R1 advance 14").facts("R1").at == [20, 24]
    game.refuses("B1 charge R1", "Q23", "cannot be charged")


@pytest.mark.parametrize(
    ("steps", "ends"),
    [
        ("shoot B1", [20, 14]),  # Worked example 5.
        ("hold", [20, 14]),
        ("advance 4", [20, 14]),
        ("advance 3; advance 3", [20, 16]),
        ("advance 2; advance 2", [20, 14]),
        ("advance 3; shoot B1", [20, 14]),
        ("advance 1; advance 1", [20, 14]),
        ("advance 1; right 90; left 90; advance 3", [20, 14]),
        ("to 21.5,12; to 23,14", [23, 14]),
        ("advance 3; right 90; advance 3", [24, 13]),
        ("advance 3; right 180; advance 3", [20, 9]),
        ("advance 3; to 23,13 facing 0", [23, 17]),
        ("advance 1; right 90", [24, 11]),
        ("to 26,10; shoot B1", [26, 10]),
    ],
)
def test_moves_along_one_line_add_up_toward_the_minimum(steps, ends):
    assert Game(FLYER, unit("B1", "Tank", (20, 26))).play(f"R1 {steps}").facts("R1").at == ends


def test_passing_does_not_excuse_a_minimum_move():
    assert Game(FAR_RED, FLYER, FAR_BLUE).play("pass", "pass").facts("R1").at == [20, 14]


def test_the_owner_picks_another_direction_only_when_ahead_is_illegal():
    assert Game(FLYER, FAR_BLUE).play("R1 veer 270").facts("R1").at == [20, 14]
    at_the_edge = unit("R1", "Reference Flyer", (20, 33))
    assert Game(at_the_edge, FAR_BLUE).play("R1 hold; veer 270").facts("R1").at == [16, 33]
    assert Game(at_the_edge, FAR_BLUE).play("R1 hold").facts("R1").facing == 60
    Game(RIFLES, FAR_BLUE).refuses("R1 veer 90", "Q21")


@pytest.mark.parametrize(("x", "facing"), [(20, 60), (28, 300)])
def test_a_veer_that_could_go_either_way_goes_toward_the_middle(x, facing):
    game = Game(unit("R1", "Reference Flyer", (x, 33)), unit("B1", "Tank", (24, 5)))
    assert game.play("R1 hold").facts("R1").facing == facing


def test_a_unit_with_no_legal_direction_is_destroyed():
    walls = [terrain("rocks", 2.5, 0, 9, 9), terrain("rocks", 0, 2.5, 2.5, 9)]
    game = Game(unit("R1", "Reference Flyer", (1.2, 1.2)), FAR_BLUE, terrain=walls)
    assert game.play("R1 hold").facts("R1").destroyed
    assert game.result.winner is Side.BLUE


def test_a_charge_reaches_its_move_and_one_more_and_twice_that_after_a_move():
    def facing_tank(gap):
        return Game(unit("R1", "Strider", (20, 5)), unit("B1", "Tank", (20, 7 + gap)))

    assert facing_tank(7).play("R1 charge B1").facts("R1").engaged == ["B1"]
    facing_tank(7.01).refuses("R1 charge B1", "Q19", '7.01" away')
    assert facing_tank(13).play("R1 toward B1; charge B1").dice("hit")[0] == (6, 4)


def test_a_charge_needs_sight_and_a_way_through():
    units = unit("R1", "Strider", (20, 10)), unit("B1", "Tank", (20, 17))
    Game(*units, terrain=[terrain("building", 10, 12, 30, 13)]).refuses("R1 charge B1", "Q17")
    slit = [terrain("building", 10, 12, 19.8, 13), terrain("building", 20.2, 12, 30, 13)]
    Game(*units, terrain=slit).refuses("R1 charge B1", "Q20", "no clear way")


def test_a_charge_keeps_clear_of_other_enemies_if_it_can():
    enemies = unit("B1", "Tank", (20, 15)), unit("B2", "Tank", (22.5, 14))
    assert Game(RIFLES, *enemies).play("R1 charge B1").facts("R1").engaged == ["B1"]
