import pytest

from rules.core.sides import Side
from tests.rules.squads.table import FAR_BLUE, FAR_RED, SQUADS, Game, piece, unit

RIFLES = unit("R1", "Rifles", at=(20, 10))
FLYER = unit("R1", "Reference Flyer", at=(20, 10))


def test_each_action_moves_a_unit_its_move():
    assert Game(RIFLES, FAR_BLUE).give("R1 to 20,30")["R1"].at == [20, 15]
    assert Game(RIFLES, FAR_BLUE).give("R1 run to 20,30")["R1"].at == [20, 20]
    cornered = Game(RIFLES, FAR_BLUE).give("R1 advance 5; right 90; advance 5; face 45")["R1"]
    assert (cornered.at, cornered.facing) == ([25, 15], 45)
    Game(RIFLES, FAR_BLUE).refuses("R1 advance 5.1", "Q3")


@pytest.mark.parametrize(
    "steps",
    [
        "advance 1; advance 1; advance 1",
        "shoot B1; shoot B1",
        "advance 1; shoot B1; face 90",
        "run to 20,12; shoot B1",
        "shoot B1; charge B1",
        "deploy 20,4",
        "shoot R9",
    ],
)
def test_an_activation_is_one_move_and_one_main_action(steps):
    Game(RIFLES, FAR_RED, unit("B1", "Tank", (20, 16))).refuses(f"R1 {steps}", "Q19")


def test_the_actions_come_in_either_order():
    tank = unit("B1", "Tank", (20, 22))
    assert Game(RIFLES, tank).give("R1 advance 5; shoot B1").rolls("hit") == [(8, 4)]
    game = Game(RIFLES, tank).give("R1 shoot B1; advance 5")
    assert (game.rolls("hit"), game["R1"].at) == ([(8, 5)], [20, 15])


def test_a_bad_move_after_a_shot_is_refused_before_the_dice():
    game = Game(RIFLES, unit("B1", "Tank", (20, 16)))
    game.refuses("R1 shoot B1; advance 4", "Q20", "too close")
    game.refuses("R1 shoot B1; toward B7", None, "no unit")


def test_a_unit_can_head_for_what_it_has_just_destroyed():
    game = Game(RIFLES, unit("B1", "Rocketeers", (20, 15)), FAR_BLUE)
    game.give("R1 shoot B1; toward B1", dice=[6, 6])
    assert game["B1"].destroyed
    assert game["R1"].at[1] > 14


def test_a_move_faces_the_next_target_or_the_nearest_enemy_unless_told():
    enemies = unit("B1", "Tank", (30, 15)), unit("B2", "Tank", (6, 15))
    strider = unit("R1", "Strider", (20, 10))
    for steps, facing in ("", 90), ("; shoot B2", 270), (" facing 10", 10):
        assert Game(strider, *enemies).give(f"R1 to 20,15{steps}")["R1"].facing == facing


def test_bases_cross_friends_but_not_enemies_walls_or_the_edge():
    skimmer = unit("R1", "Skimmers", (20, 4))
    game = Game(
        skimmer,
        unit("R2", "Tank", (20, 8)),
        unit("B1", "Tank", (25, 4)),
        terrain=[piece("rocks", 15, 2, 16, 6)],
    )
    game.refuses("R1 advance 4", "Q20", "on top of")
    game.refuses("R1 right 90; advance 10", "Q20", "cross an enemy")
    game.refuses("R1 right 90; advance 2", "Q20", "too close")
    game.refuses("R1 left 90; advance 10", "Q17")
    game.refuses("R1 face 180; advance 3.1", "Q20", "out of bounds")
    assert game.give("R1 advance 10")["R1"].at == [20, 14]


def test_toward_stops_short_of_engaging():
    game = Game(RIFLES, unit("B1", "Tank", (20, 15))).give("R1 toward B1")
    assert game["R1"].engaged == []
    assert game["R1"].at[1] > 11.5


@pytest.mark.parametrize(
    ("entry", "reaches"), [("Tank", 14), ("Strider", 16), ("Skimmers", 20), ("Rifles", 15)]
)
def test_only_ground_vehicles_pay_double_in_cover(entry, reaches):
    game = Game(unit("R1", entry, (20, 10)), FAR_BLUE, terrain=[piece("forest", 5, 12, 35, 30)])
    if entry == "Tank":
        game.refuses("R1 advance 4.1", "Q23", '6.2"')
    assert game.give("R1 to 20,30")["R1"].at == pytest.approx([20, reaches], abs=0.01)


def test_a_flyer_crosses_everything_but_ends_clear():
    game = Game(FLYER, unit("B1", "Tank", (19, 14)), terrain=[piece("building", 5, 16, 35, 20)])
    game.refuses("R1 advance 8", "Q17")
    game.refuses("R1 charge B1", "Q23")
    assert game.give("R1 advance 14")["R1"].at == [20, 24]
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
    assert Game(FLYER, unit("B1", "Tank", (20, 26))).give(f"R1 {steps}")["R1"].at == ends


def test_passing_does_not_excuse_a_minimum_move():
    assert Game(FAR_RED, FLYER, FAR_BLUE).give("pass", "pass")["R1"].at == [20, 14]


def test_the_owner_picks_another_direction_only_when_ahead_is_illegal():
    assert Game(FLYER, FAR_BLUE).give("R1 veer 270")["R1"].at == [20, 14]
    at_the_edge = unit("R1", "Reference Flyer", (20, 33))
    assert Game(at_the_edge, FAR_BLUE).give("R1 hold; veer 270")["R1"].at == [16, 33]
    assert Game(at_the_edge, FAR_BLUE).give("R1 hold")["R1"].facing == 60
    Game(RIFLES, FAR_BLUE).refuses("R1 veer 90", "Q21")


@pytest.mark.parametrize(("x", "facing"), [(20, 60), (28, 300)])
def test_a_veer_that_could_go_either_way_goes_toward_the_middle(x, facing):
    game = Game(unit("R1", "Reference Flyer", (x, 33)), unit("B1", "Tank", (24, 5)))
    assert game.give("R1 hold")["R1"].facing == facing


def test_every_order_that_would_crash_says_so_on_its_button_and_in_its_preview():
    walls = [piece("rocks", 2.5, 0, 30, 30), piece("rocks", 0, 2.5, 2.5, 30)]
    trapped = unit("R1", "Reference Flyer", (1.2, 1.2))
    game = Game(trapped, unit("B1", "Reference Flyer", (1.2, 32)), terrain=walls)
    offered = [*SQUADS.options(game.state, Side.RED, "R1"), *SQUADS.options(game.state, Side.RED)]
    assert {"R1 hold", "pass"} <= {option.order for option in offered}
    for option in offered:
        assert "R1 would be destroyed" in option.label
        lines = SQUADS.preview(game.state, Side.RED, option.order).lines
        assert "⚠ R1 would crash, and be destroyed." in lines


def test_a_unit_with_no_legal_direction_is_destroyed():
    walls = [piece("rocks", 2.5, 0, 9, 9), piece("rocks", 0, 2.5, 2.5, 9)]
    game = Game(unit("R1", "Reference Flyer", (1.2, 1.2)), FAR_BLUE, terrain=walls)
    assert game.give("R1 hold")["R1"].destroyed
    assert game.state.result.winner is Side.BLUE


def test_a_charge_reaches_its_move_and_one_more_and_twice_that_after_a_move():
    def facing_tank(gap):
        return Game(unit("R1", "Strider", (20, 5)), unit("B1", "Tank", (20, 7 + gap)))

    assert facing_tank(7).give("R1 charge B1")["R1"].engaged == ["B1"]
    facing_tank(7.01).refuses("R1 charge B1", "Q19", '7.01" away')
    assert facing_tank(13).give("R1 toward B1; charge B1").rolls("hit")[0] == (6, 4)


def test_a_charge_needs_sight_and_a_way_through():
    units = unit("R1", "Strider", (20, 10)), unit("B1", "Tank", (20, 17))
    Game(*units, terrain=[piece("building", 10, 12, 30, 13)]).refuses("R1 charge B1", "Q17")
    slit = [piece("building", 10, 12, 19.8, 13), piece("building", 20.2, 12, 30, 13)]
    Game(*units, terrain=slit).refuses("R1 charge B1", "Q20", "no clear way")


def test_a_charge_keeps_clear_of_other_enemies_if_it_can():
    enemies = unit("B1", "Tank", (20, 15)), unit("B2", "Tank", (22.5, 14))
    assert Game(RIFLES, *enemies).give("R1 charge B1")["R1"].engaged == ["B1"]


def test_breaking_away_is_the_main_action():
    game = Game(unit("R1", "Strider", (20, 10)), unit("B1", "Tank", (20, 13)))
    game.refuses("R1 to 20,5; shoot B1", "Q22")
    game.refuses("R1 face 90", "Q22")
    game.give("R1 to 20,5")
    assert (game["R1"].at, game["R1"].engaged, game.rolls("hit")) == ([20, 5], [], [])


@pytest.mark.parametrize(("dice", "ends"), [([6, 6], [20, 5]), ([], [20, 10])])
def test_a_move_after_a_fight_happens_only_if_the_unit_is_free(dice, ends):
    game = Game(unit("R1", "Strider", (20, 10)), unit("B1", "Rifles", (20, 12)), FAR_BLUE)
    assert game.give("R1 fight; to 20,5", dice=dice)["R1"].at == ends


def test_an_engaged_unit_cannot_both_rally_and_move():
    game = Game(unit("R1", "Strider", (20, 10), shaken=True), unit("B1", "Tank", (20, 13)))
    game.refuses("R1 rally; to 20,5", "Q22")
    game.refuses("R1 to 20,5; rally", "Q22")
    assert SQUADS.options(game.state, Side.RED, "R1", after="rally") == []
    game.give("R1 rally")
    assert (game["R1"].at, game["R1"].shaken) == ([20, 10], False)


def test_a_mistyped_move_is_refused_even_after_a_fight():
    Game(RIFLES, FAR_BLUE).refuses("R1 to 240,18", "Q15", "off the table")
    game = Game(unit("R1", "Strider", (20, 10)), unit("B1", "Rifles", (20, 12)), FAR_BLUE)
    game.refuses("R1 fight; to 20,-5", "Q15", "off the table")
    game.refuses("R1 fight; advance 7", "Q3", 'moves 6"')
