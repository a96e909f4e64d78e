import pytest

from tests.rules.squads.table import FAR_BLUE, FAR_RED, Game, unit

RIFLES = unit("R1", "Rifles", at=(20, 10))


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
    assert Game(RIFLES, tank).play("R1 advance 5; shoot B1").dice("hit") == [(8, 4)]
    game = Game(RIFLES, tank).play("R1 shoot B1; advance 5")
    assert (game.dice("hit"), game.facts("R1").at) == ([(8, 5)], [20, 15])


def test_a_bad_move_after_a_shot_is_refused_before_the_dice():
    game = Game(RIFLES, unit("B1", "Tank", (20, 16)))
    game.refuses("R1 shoot B1; advance 4", "Q20", "too close")
    game.refuses("R1 shoot B1; toward B7", None, "no unit")


def test_a_unit_can_head_for_what_it_has_just_destroyed():
    game = Game(RIFLES, unit("B1", "Rocketeers", (20, 15)), FAR_BLUE)
    game.play("R1 shoot B1; toward B1", dice=[6, 6])
    assert game.facts("B1").destroyed
    assert game.facts("R1").at[1] > 14


def test_a_move_faces_the_next_target_or_the_nearest_enemy_unless_told():
    enemies = unit("B1", "Tank", (30, 15)), unit("B2", "Tank", (6, 15))
    strider = unit("R1", "Strider", (20, 10))
    for steps, facing in ("", 90), ("; shoot B2", 270), (" facing 10", 10):
        assert Game(strider, *enemies).play(f"R1 to 20,15{steps}").facts("R1").facing == facing


def test_breaking_away_is_the_main_action():
    game = Game(unit("R1", "Strider", (20, 10)), unit("B1", "Tank", (20, 13)))
    game.refuses("R1 to 20,5; shoot B1", "Q22")
    game.refuses("R1 face 90", "Q22")
    game.play("R1 to 20,5")
    assert (game.facts("R1").at, game.facts("R1").engaged, game.dice("hit")) == ([20, 5], [], [])


@pytest.mark.parametrize(("dice", "ends"), [([6, 6], [20, 5]), ([], [20, 10])])
def test_a_move_after_a_fight_happens_only_if_the_unit_is_free(dice, ends):
    game = Game(unit("R1", "Strider", (20, 10)), unit("B1", "Rifles", (20, 12)), FAR_BLUE)
    assert game.play("R1 fight; to 20,5", dice=dice).facts("R1").at == ends


def test_an_engaged_unit_cannot_both_rally_and_move():
    game = Game(unit("R1", "Strider", (20, 10), shaken=True), unit("B1", "Tank", (20, 13)))
    game.refuses("R1 rally; to 20,5", "Q22")
    game.refuses("R1 to 20,5; rally", "Q22")
    assert game.options("R1", after="rally") == []
    game.play("R1 rally")
    assert (game.facts("R1").at, game.facts("R1").shaken) == ([20, 10], False)


def test_a_mistyped_move_is_refused_even_after_a_fight():
    Game(RIFLES, FAR_BLUE).refuses("R1 to 240,18", "Q15", "off the table")
    game = Game(unit("R1", "Strider", (20, 10)), unit("B1", "Rifles", (20, 12)), FAR_BLUE)
    game.refuses("R1 fight; to 20,-5", "Q15", "off the table")
    game.refuses("R1 fight; advance 7", "Q3", 'moves 6"')


def test_a_unit_that_only_turns_is_said_to_turn():
    game = Game(unit("R1", "Rifles", at=(24, 28)), unit("B1", "Rifles", at=(24, 14)))
    assert "R1 Rifles turns on the spot, facing 180°." in game.play("R1 face 180; shoot B1").text
