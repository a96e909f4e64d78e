"""How characters move, join units and escape."""

import pytest

from rules.core.table.scene import Footing
from tests.rules.brigades.table import (
    DRAGON,
    RULES,
    Game,
    bows,
    flyers,
    foot,
    general,
    hero,
    levy,
    tank,
)
from tests.support.game import terrain


def test_c42_a_character_moves_once_up_to_sixty_and_joins_by_touching():
    game = Game(
        hero("R8", 20, 10),
        hero("R9", 50, 10),
        foot("R1", 50, 40),
        tank("R2", 70, 40),
        phase="character",
    )
    assert game.apply("R8 to 20,110").centre("R8") == (20, 70)
    game.refuses("R8 to 20,80", "C42")
    game.refuses("R9 join R2", "C57")
    assert game.apply("R9 to 50,37")["R9"].joined == "R1"


def test_c42_it_is_left_behind_by_an_order_but_goes_with_its_unit_otherwise():
    units = hero("R9", 50, 27), levy("R1", 50, 30)
    game = Game(*units).apply("R1 advance 20")
    assert (game.centre("R9"), game["R9"].joined) == ((50, 27), None)
    game = (
        Game(*units, bows("B1", 50, 50), phase="shooting", to_act="blue")
        .apply("B1 shoot", [6])
        .apply("pass", [5])
    )
    assert game.centre("R1") == (50, 25)
    assert game["R9"].touches(game["R1"])


def test_c42_it_stays_in_a_fight_and_dies_with_its_unit():
    units = hero("R9", 50, 45), levy("R1", 50, 48, stands=1), levy("B1", 50, 50)
    Game(*units, phase="character").refuses("R9 to 10,10", "C42")
    assert Game(*units, phase="combat").proceed([*[1] * 4, 6, 6, 6])["R9"].destroyed


def test_c42_a_character_provokes_nobody():
    assert (
        Game(general("R9", 50, 20), foot("R1", 50, 30), hero("B1", 50, 40)).needs("R1 advance 2")
        == 9
    )


def overrun(*things, mover=foot, order="R1 advance 20"):
    return Game(general("R9", 50, 20), mover("R1", 50, 30), *things).apply(order)


def test_f13_a_character_in_the_way_escapes_and_the_mover_goes_on():
    game = overrun(hero("B9", 50, 40), foot("B1", 50, 70))
    assert (game["B9"].joined, game.centre("R1")) == ("B1", (50, 50))
    assert "escapes to B1" in game.report
    assert overrun(hero("B9", 50, 40), foot("B1", 50, 74))["B9"].destroyed


def test_f13_it_must_go_round_water_unless_it_flies():
    beyond = foot("B1", 50, 66), terrain("water", 20, 55, 80, 60)
    assert overrun(hero("B9", 50, 40), *beyond)["B9"].destroyed
    assert overrun(hero("B9", 50, 40, mount=DRAGON), *beyond)["B9"].joined == "B1"


def test_c43_a_flyer_displaces_only_where_it_lands():
    assert not overrun(hero("B9", 50, 40), mover=flyers)["B9"].destroyed
    assert overrun(hero("B9", 50, 50), mover=flyers)["B9"].destroyed


def test_c42_a_character_who_arrives_does_not_shove_one_who_is_there():
    game = Game(general("R8", 20, 30), hero("R9", 50, 30), phase="character").apply("R9 to 20,30")
    assert game.centre("R8") == (20, 30) != game.centre("R9")


@pytest.mark.parametrize("mount", [DRAGON, {"name": "Beast"}])
def test_c42_a_monster_joins_only_a_unit_that_reaches_out_of_a_wood(mount):
    def game(right):
        wood = terrain("forest", 30, 40, right, 60)
        return Game(hero("R9", 50, 20, mount=mount), foot("R1", 50, 50), wood, phase="character")

    game(70).refuses("R9 join R1", "C42", "in the forest")
    assert game(70).apply("R9 to 50,50")["R9"].joined is None
    rider = game(55).apply("R9 join R1")["R9"]
    assert (rider.joined, rider.footprint.centre.x) == ("R1", 58)


def rounded(id, x, y):
    return hero(id, x, y, stats={"traits": ["round base"]})


@pytest.mark.parametrize(("x", "y", "needs"), [(50, 17.8, 8), (50, 17.7, 7), (28.9, 23.9, 7)])
def test_f3_a_round_base_measures_from_its_edge_and_has_no_corners(x, y, needs):
    assert Game(rounded("R9", x, y), foot("R1", 50, 40)).needs("R1 advance 2") == needs


def test_f3_a_round_base_joins_by_its_edge_and_is_drawn_round():
    def after(order):
        return Game(rounded("R9", 50, 20), foot("R1", 50, 40), phase="character").apply(order)

    assert after("R9 to 50,37.75")["R9"].joined == "R1"
    game = after("R9 to 42.75,37.75")
    assert game["R9"].joined is None
    piece = RULES.views.piece(game.state, game["R9"])
    assert (piece.footing, piece.block.width) == (Footing.LOOSE, 2.5)
    assert RULES.views.field_of_view(game.state, game["R9"]).area > 1000
