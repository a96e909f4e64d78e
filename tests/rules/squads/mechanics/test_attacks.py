import pytest

from tests.rules.squads.table import FAR_BLUE, Game, unit
from tests.support.game import terrain

FLYER = unit("R1", "Reference Flyer", (20, 10), (17, 10))
RIFLES = unit("R1", "Rifles", (20, 10), (18, 10), (16, 10), (14, 10))


def tank_at(gap, **more):
    return unit("B1", "Tank", (20, 12 + gap), **more)


@pytest.mark.parametrize(("gap", "needed"), [(10, 4), (10.5, 5), (16, 5)])
def test_example_1_range(gap, needed):
    assert Game(FLYER, tank_at(gap)).play("R1 shoot B1").dice("hit") == [(8, needed)]


def test_example_1_beyond_long_range():
    Game(FLYER, tank_at(16.5)).refuses("R1 shoot B1", "Q6", '16.5" away')


def test_example_2_a_full_attack():
    game = Game(FLYER, tank_at(12)).play("R1 shoot B1", dice=[1, 2, 3, 4, 5, 5, 6, 6, 1, 3, 4, 6])
    assert game.dice("save") == [(4, 4)]
    assert (game.facts("B1").wounds, game.facts("B1").shaken) == (2, False)


def test_example_3_courage_comes_before_saves():
    game = Game(RIFLES, unit("B1", "Reference Flyer", at=(20, 16)))
    game.play("R1 shoot B1", dice=[6, 6, 5, 1, 1, 1, 1, 1, 4, 5, 6])
    assert (game.facts("B1").wounds, game.facts("B1").shaken) == (0, True)
    assert game.report.index("Shaken") < game.report.index("save")


def test_example_6_a_charge():
    game = Game(unit("R1", "Breachers", at=(20, 10)), unit("B1", "Rifles", at=(20, 16)))
    game.play("R1 charge B1", dice=[4] * 6 + [3] * 5 + [5])
    assert game.dice("hit") == [(11, 4), (2, 5)]
    assert (game.facts("B1").shaken, game.facts("B1").models, game.facts("B1").wounds) == (
        True,
        2,
        1,
    )


def test_hits_from_separate_attacks_never_add_up():
    second = unit("R2", "Rifles", at=(28, 10))
    game = Game(RIFLES, second, tank_at(5, activated=True))
    game.play("R1 shoot B1", dice=[6] * 4).play("R2 shoot B1", dice=[6] * 4 + [1] * 4 + [6])
    assert (game.facts("B1").wounds, game.facts("B1").shaken) == (7, False)


@pytest.mark.parametrize(("behind", "in_arc"), [(0, True), (0.99, True), (1.01, False)])
def test_the_arc_is_the_front_half_of_a_base(behind, in_arc):
    game = Game(unit("R1", "Strider", (20, 10)), unit("B1", "Tank", (28, 10 - behind)))
    if in_arc:
        assert game.play("R1 shoot B1").dice("hit") == [(5, 4)]
    else:
        game.refuses("R1 shoot B1", "Q7", "R1 face B1; shoot B1")
        assert game.play("R1 face B1; shoot B1").dice("hit") == [(5, 4)]


def test_range_is_measured_only_to_what_is_in_arc():
    game = Game(unit("R1", "Breachers", (20, 10)), unit("B1", "Rifles", (24.9, 9), (26.5, 10.5)))
    assert game.play("R1 shoot B1").dice("hit") == [(1, 5)]


@pytest.mark.parametrize(
    ("target", "needed"),
    [
        (unit("B1", "Rifles", (20, 16), (22, 16), (24, 16), (26, 16)), 5),
        (unit("B1", "Rifles", (22, 16), (24, 16), (26, 16)), 4),
        (unit("B1", "Strider", (20, 16)), 5),
        (unit("B1", "Tank", (20, 16)), 5),
        (unit("B1", "Skimmers", (20, 16)), 4),
        (unit("B1", "Reference Flyer", (20, 16)), 5),
    ],
)
def test_shelter_needs_half_the_bases_on_the_ground_in_cover(target, needed):
    game = Game(RIFLES, target, terrain=[terrain("ruins", 15, 14, 22.1, 20)])
    assert game.play("R1 shoot B1").dice("hit") == [(8, needed)]


def test_a_six_hits_whatever_the_penalties():
    game = Game(
        {**RIFLES, "shaken": True}, tank_at(12), terrain=[terrain("forest", 15, 20, 25, 28)]
    )
    game.play("R1 shoot B1", dice=[6, 5])
    assert game.dice("hit") == [(8, 6)]
    assert game.facts("B1").wounds == 1


def test_anti_air_ignores_only_the_aerial_penalty():
    game = Game(unit("R1", "Rocketeers", at=(20, 5)), unit("B1", "Reference Flyer", (20, 22)))
    assert game.play("R1 shoot B1").dice("hit") == [(4, 5)]


@pytest.mark.parametrize(("kind", "saves"), [("Infantry", [(1, 6)]), ("Vehicle", [(0, None)])])
def test_anti_armor_worsens_only_a_vehicles_save_and_seven_cannot_save(kind, saves):
    stats = {"move": 5, "attack": "0/1", "wound": 3, "courage": 3, "save": "6+"}
    target = {"id": "B1", "type": kind, "subtype": "Ground", "stats": stats, "at": (20, 18)}
    assert Game(FLYER, target).play("R1 shoot B1", dice=[6]).dice("save") == saves


def test_walls_hide_all_but_flyers_and_units_hide_nothing():
    wall = [terrain("building", 5, 13, 35, 15)]
    Game(RIFLES, tank_at(6), terrain=wall).refuses("R1 shoot B1", "Q17")
    assert Game(FLYER, tank_at(6), terrain=wall).play("R1 shoot B1").dice("hit")
    flyer = unit("B1", "Reference Flyer", (20, 18))
    assert Game(RIFLES, flyer, terrain=wall).play("R1 shoot B1").dice("hit")
    screened = Game(unit("R1", "Breachers", (20, 10)), unit("B2", "Tank", (20, 14)), tank_at(5))
    assert screened.play("R1 shoot B1").dice("hit")


def test_engaged_units_neither_shoot_nor_are_shot_nor_charge():
    game = Game(RIFLES, unit("R2", "Strider", (30, 10)), tank_at(0.5), unit("B2", "Tank", (12, 14)))
    game.refuses("R1 shoot B2", "Q22", "cannot shoot")
    game.refuses("R2 shoot B1", "Q22", "cannot be shot")
    game.refuses("R1 charge B2", "Q22")
    game.refuses("R1 fight B2", "Q19", "say B1")
    game.refuses("R2 fight", "Q22", "not engaged")
    assert game.play("R1 fight").dice("hit") == [(4, 4), (1, 4)]


def test_an_attack_of_zero_cannot_be_made_even_to_strike_back():
    game = Game(unit("R1", "Skimmers", (20, 10)), unit("B1", "Strider", (20, 12.5)), FAR_BLUE)
    game.refuses("R1 fight B1", "Q24")
    assert game.play("R1 hold", "B1 fight R1").dice("hit") == [(4, 4)]


def test_a_token_stays_until_the_unit_rallies():
    game = Game({**RIFLES, "shaken": True}, tank_at(3))
    game.refuses("R1 charge B1", "Q26")
    assert game.play("R1 hold", "B1 hold").facts("R1").shaken
    game.refuses("R1 rally; shoot B1", "Q19")
    assert not game.play("R1 rally").facts("R1").shaken
    game.refuses("B1 rally", "Q26")
