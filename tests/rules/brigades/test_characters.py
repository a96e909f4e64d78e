"""Characters, magic, instability and victory."""

import pytest

from rules.brigades import victory
from rules.brigades.mechanics.table import shapes
from rules.brigades.phases.shooting import raise_dead
from rules.core.chance.events import Result
from rules.core.sides import Side
from rules.core.table.geometry import Point
from tests.rules.brigades.table import (
    DRAGON,
    RULES,
    SKIRMISHER,
    Game,
    bows,
    cannon,
    fiends,
    flyers,
    foot,
    general,
    hero,
    levy,
    spawn,
    tank,
    wizard,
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


def casting(*things):
    return Game(wizard("R9", 50, 30), wizard("R8", 54, 30), *things, phase="shooting")


def test_c47_one_spell_on_five_and_the_same_spell_on_a_unit_once():
    assert not casting(foot("B1", 50, 50)).apply("R9 cast bolt on B1", [4]).rolls("hit")
    game = casting(foot("B1", 50, 50)).apply("R9 cast bolt on B1", [5, 6, 6])
    assert (game.attack("R9"), game["B1"].hits, game.rolls("save")) == ([(3, 4)], 2, [])
    game.refuses("R9 cast foresight", "C47")
    game.refuses("R8 cast bolt on B1", "C47")


def test_f31_sight_is_needed_for_a_bolt_and_not_for_a_fire_line():
    game = casting(foot("R1", 50, 36), foot("B1", 50, 50))
    game.refuses("R9 cast bolt on B1", "F31")
    assert game.apply("R9 cast fire line on B1", [6]).targets("R9") == ["R1", "B1"]


def test_c62_a_fire_line_stops_at_blocking_terrain_and_at_thirty():
    casting(foot("B1", 50, 50), terrain("building", 30, 40, 70, 42)).refuses(
        "R9 cast fire line on B1", "C62"
    )
    assert casting(foot("B1", 50, 50), foot("B2", 50, 64)).apply(
        "R9 cast fire line on B1", [6]
    ).targets("R9") == ["B1"]


def test_f32_a_fire_line_does_not_bend():
    game = casting(foot("B1", 50, 45), foot("B2", 50, 55), foot("B3", 70, 40))
    game.refuses("R9 cast fire line on B1 and B3", "F32")
    assert game.apply("R9 cast fire line on B1 and B2", [6]).targets("R9") == ["B1", "B2"]


def test_c62_the_risen_join_a_fight_once_and_count_for_nothing():
    game = casting(foot("R1", 50, 48), foot("B1", 50, 50)).apply("R9 cast raise dead on B1", [5])
    assert game.foes("R94") == ["B1"]
    assert not game["R94"].impetus.charged
    game.refuses("R8 cast raise dead on R1", "C47")
    before = victory.break_point(game.state, Side.RED)
    game["R94"].roles = ()
    assert (before, victory.losses(game.state, Side.RED), victory.score(game.state, Side.BLUE)) == (
        3,
        0,
        0,
    )


def test_f33_the_risen_neither_split_a_fight_nor_stand_idle():
    game = casting(
        foot("R1", 50, 48), foot("B1", 50, 50), foot("B2", 50, 52), foot("B3", 62, 47, 270)
    )

    def joins(x, y, facing, state=game.state):
        line = shapes.arrayed(Point(x, y), facing, (4, 2), 3, shapes.Formation.LINE)
        return raise_dead.joins(state, Side.RED, ("R1", "B1", "B2"), line)

    assert joins(50, 47, 0)
    assert not joins(50, 53, 180)
    assert not joins(46, 47, 0)
    boxed_in = (
        terrain("water", 30, 40, 70, 47),
        terrain("water", 30, 51, 70, 60),
        terrain("water", 30, 40, 44, 60),
        terrain("water", 56, 40, 70, 60),
    )
    casting(foot("R1", 50, 48), foot("B1", 50, 50), *boxed_in).refuses(
        "R9 cast raise dead on B1", "F33"
    )


def test_f37_foresight_rerolls_one_die_of_ones_own():
    game = casting(foot("B1", 50, 90), general("B9", 50, 100), foot("R1", 50, 40))
    game.refuses("R9 cast foresight on B1", "F37")
    game.apply("R9 cast foresight", [5]).refuses("R8 cast foresight", "C62")
    assert not game.play("pass").apply("B1 advance 5", [6, 4]).rolls("order")[0].rerolled
    game.play("pass").play("pass").apply("R1 advance 5; advance 20", [6, 3, 2, 6, 3])
    assert [(roll.dice, roll.rerolled) for roll in game.rolls("order")] == [
        ((2, 3), (6,)),
        ((6, 3), ()),
    ]


def test_c62_foresight_spares_a_blunder_die_but_not_the_twelve_and_then_expires():
    game = Game(wizard("R9", 50, 30), foot("R1", 50, 40))
    game.state.foresight = (Side.RED,)
    state = game.state
    game.apply("R1 advance 5", [6, 6, 1, 4])
    assert (game.rolls("order")[0].dice, game.rolls("blunder")[0].dice) == ((6, 6), (4,))
    game.state = state
    assert not game.apply("pass").apply("pass").state.foresight


@pytest.mark.parametrize(
    ("face", "stands", "confused"), [(1, 1, False), (3, 2, True), (4, 2, False), (6, 3, False)]
)
def test_c61_instability(face, stands, confused):
    game = Game(fiends("R1", 50, 30, stands=2), fiends("R2", 80, 30), phase="start").proceed([face])
    assert (len(game["R1"].stands), game["R1"].confused, len(game.rolls("instability"))) == (
        stands,
        confused,
        1,
    )
    assert game["R1"].formation != "irregular"


def test_f30_a_general_who_is_a_wizard_steadies_the_last_stand():
    def survives(leader):
        return (
            not Game(fiends("R1", 50, 30, stands=1), leader, phase="start")
            .proceed([2])["R1"]
            .destroyed
        )

    assert not survives(general("R9", 50, 20))
    assert survives(general("R9", 50, 20, wizard={"name": "Wizard"}))
    assert survives(wizard("R9", 50, 20))
    assert not survives(wizard("R9", 50, 60))


def army(*more):
    return Game(
        general("R9", 10, 10),
        foot("R1", 30, 10),
        foot("R2", 50, 10),
        *more,
        foot("B1", 50, 100),
        bystanders=False,
    )


def test_f38_a_skirmisher_is_not_a_unit():
    game = army(foot("R3", 70, 10, skirmisher=SKIRMISHER), foot("R4", 90, 10))
    assert (len(game["R3"].stands), victory.break_point(game.state, Side.RED)) == (4, 2)


def test_f39_a_spawn_is_one_even_in_a_brigade():
    assert victory.break_point(army().state, Side.RED) == 1
    assert victory.break_point(army(spawn("R3", 57, 10)).state, Side.RED) == 2


def test_c55_losing_the_skirmisher_brings_no_penalty():
    game = Game(
        general("R9", 50, 20),
        levy("R1", 50, 30, skirmisher=SKIRMISHER),
        bows("B1", 50, 50),
        phase="shooting",
        to_act="blue",
    )
    game.apply("B1 shoot", [6, 6, 6]).play("pass")
    assert (len(game["R1"].stands), game["R1"].lost) == (3, 0)


def test_c48_c50_the_last_stand_of_three_counts_a_half():
    game = army(foot("R3", 70, 10, stands=1), cannon("R4", 90, 10, stands=1))
    assert (victory.losses(game.state, Side.RED), victory.score(game.state, Side.BLUE)) == (0.5, 25)


@pytest.mark.parametrize(("cost", "winner"), [(40, Side.BLUE), (500, None)])
def test_c48_c50_a_broken_army_withdraws_at_once_and_at_best_draws(cost, winner):
    theirs = levy("B1", 50, 50), levy("B2", 100, 100, stands=1, stats={"points": cost})
    ours = general("R9", 10, 10), levy("R1", 50, 48, stands=1), levy("R2", 90, 10)
    game = Game(*ours, *theirs, phase="combat", bystanders=False).proceed([1, 1, 1, 6, 6, 6])
    assert game.state.result.winner is winner


def test_c48_losing_the_general_ends_the_battle():
    result = overrun(general("B9", 50, 40)).state.result
    assert result.winner is Side.RED
    assert "general" in result.reason


def test_c49_the_last_turn_ends_it_and_conceding_scores_nothing():
    game = Game(
        foot("R1", 50, 10), foot("B1", 50, 100, stands=1), turn=6, to_act="blue", phase="combat"
    )
    conceded = RULES.end(game.state, Result(winner=Side.BLUE, reason="Red concedes")).state
    assert game.proceed().state.result.winner is Side.RED
    assert RULES.views.facts(conceded)["score"][Side.RED] == 0


def test_c42_a_character_who_arrives_does_not_shove_one_who_is_there():
    game = Game(general("R8", 20, 30), hero("R9", 50, 30), phase="character").apply("R9 to 20,30")
    assert game.centre("R8") == (20, 30) != game.centre("R9")


def test_c62_a_bolt_finds_only_the_stands_that_it_can_reach():
    game = casting(foot("B1", 50, 62, formation="column"), terrain("marsh", 40, 55, 60, 61))
    assert game.apply("R9 cast bolt on B1", [5]).attack("R9") == [(3, 5)]


@pytest.mark.parametrize("mount", [DRAGON, {"name": "Beast"}])
def test_c42_a_monster_joins_only_a_unit_that_reaches_out_of_a_wood(mount):
    def game(right):
        wood = terrain("forest", 30, 40, right, 60)
        return Game(hero("R9", 50, 20, mount=mount), foot("R1", 50, 50), wood, phase="character")

    game(70).refuses("R9 join R1", "C42", "in the forest")
    assert game(70).apply("R9 to 50,50")["R9"].joined is None
    rider = game(55).apply("R9 join R1")["R9"]
    assert (rider.joined, rider.footprint.centre.x) == ("R1", 58)
