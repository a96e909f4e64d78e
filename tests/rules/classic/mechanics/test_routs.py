"""K25 to K30."""

import pytest

from tests.rules.classic.table import FAIL, PASS, Game, about, duel, facing_off, kills, off, unit

BREAK = [*kills(3, of=5), 1, 1, *FAIL]
"""R1 strikes first in a duel, and B1 fails its test."""


def rout(dice=(), **keys):
    return duel(initiative=4, dice=[*BREAK, *dice], **keys)


@pytest.mark.parametrize(("starting", "tests"), [(11, 0), (12, 1)])
def test_k25_a_loser_tests_once_a_quarter_of_its_starting_models_are_gone(starting, tests):
    game = duel(charged=True, blue_starting_models=starting, dice=kills(1, of=5))
    assert len(game.rolls("rout", "B1")) == tests
    assert not duel(blue_starting_models=40).rolls("rout", "B1")


@pytest.mark.parametrize(("second", "tests"), [(1, 0), (2, 1)])
def test_k25_volleys_in_one_turn_add_up_to_a_quarter_of_its_current_models(second, tests):
    others = [unit("R2", 31, 8, "bow", facing=330)]
    keys = {"blue_models": 12, "blue_starting_models": 40, "others": others}
    game = facing_off(6, ["bow"], phase="shooting", **keys).play("R1 shoot B1", dice=kills(1, of=5))
    game.play("R2 shoot B1", dice=[*kills(second, of=5), *FAIL])
    assert (len(game.rolls("rout", "B1")), game["B1"].fleeing) == (tests, bool(tests))


def test_k26_the_free_strike_always_hits_and_ignores_shields():
    armoured = [*kills(3, of=5), 1, 1, 1, 1, 1, *FAIL, 6, 6, 1, 1, 1, 5, 6]
    game = duel(blue=["light armour", "shield"], initiative=4, dice=armoured)
    assert len(game.rolls("hit", "R1")) == 1
    assert len(game.rolls("wound", "R1")[1].dice) == 5
    assert (game.rolls("save", "B1")[1].target, game["B1"].models) == (6, 6)


def test_k26_routers_flee_directly_away_then_for_the_nearest_edge_and_off_it():
    game = rout(blue_move=3)
    assert (game["B1"].block.centre, game["B1"].block.facing) == (about((24, 25)), 0)
    assert game.until(1, "movement", "blue")["B1"].block.centre == about((24, 31))
    game.refuses("B1 advance 1", "K26")
    assert game.until(2, "movement", "blue")["B1"].destroyed


def test_k26_routers_pass_through_units():
    game = rout(others=[unit("B2", 24, 26, models=15)])
    assert game["B1"].block.centre.y == pytest.approx(30, abs=0.2)


def test_k26_a_charge_on_routers_strikes_freely_and_starts_no_fight():
    game = facing_off(6, blue_fleeing=True).play("R1 charge B1", dice=[6, 6, 1, 1, 1])
    assert (game.attacks("free strike"), game["B1"].models) == (["R1"], 8)
    assert not game.state.contacts


def test_k27_the_victor_pursues_strikes_again_and_is_unformed_an_inch_short():
    game = rout(move=6)
    assert game.attacks("free strike") == ["R1", "R1"]
    assert (game.gap("R1", "B1"), game["R1"].unformed) == (about(1), True)
    assert rout(move=2).front("R1") == about((24, 22))


@pytest.mark.parametrize(("test", "pursues"), [(PASS, False), (FAIL, True)])
def test_k27_holding_back_takes_a_test(test, pursues):
    game = rout([1] * 5 + test, standing={"pursuit": "restrain"})
    assert (game["R1"].unformed, game.front("R1") != (24, 18)) == (pursues, pursues)


def test_k27_a_victor_with_another_opponent_stays():
    victor = unit("R1", 24, 18, models=20, initiative=4)
    game = Game(victor, off(victor, "front", 0, "B1"), off(victor, "rear", 0, "B2"), phase="combat")
    game.proceed([*kills(3, of=5), *[1] * 12, *FAIL])
    assert (game["B1"].fleeing, game["R1"].unformed) == (True, False)


def test_a_pursuer_in_the_enemys_turn_is_formed_after_its_own_next_movement_phase():
    victor = unit("B1", 24, 18, initiative=4)
    game = Game(victor, off(victor, "front", 0, "R1"), phase="combat").proceed(BREAK)
    assert game.until(1, "movement", "blue")["B1"].unformed
    assert not game.until(1, "shooting", "blue")["B1"].unformed


def test_k28_panic_reaches_12_spreads_and_is_tested_once_a_turn():
    near, far, steady = unit("B2", 41, 18, move=1), unit("B3", 42, 6, width=4), unit("B4", 33, 18)
    game = rout([1] * 10 + FAIL + PASS + PASS, others=[near, far, steady])
    panics = [e.text for e in game.events if e.event == "declare" and "sees" in e.text]
    assert [text.split(" Regiment ") for text in panics] == [
        ["B2", "sees B1 rout, and tests for panic"],
        ["B4", "sees B1 rout, and tests for panic"],
        ["B3", "sees B2 rout, and tests for panic"],
    ]
    assert [game[id].fleeing for id in ("B2", "B3", "B4")] == [True, False, False]


def rallying(*others, **keys):
    router = unit("R1", 24, 10, fleeing=True, facing=180, **keys)
    return Game(router, *(others or [unit("R2", 32, 10), unit("B1", 24, 20)]), phase="rallying")


def test_k29_a_router_rallies_in_any_facing_and_frontage():
    router = rallying().apply("R1 rally facing 90, 4 wide", PASS)["R1"]
    assert (router.fleeing, router.block.facing, router.rows) == (False, 90, (4, 4, 2))
    assert rallying().apply("R1 rally", FAIL)["R1"].fleeing


@pytest.mark.parametrize("order", ["pass", "end turn", "R1 hold"])
def test_k29_nobody_loses_a_rally_by_passing(order):
    router = rallying().play(order)["R1"]
    assert (router.fleeing, router.block.facing) == (False, 0)


@pytest.mark.parametrize(
    ("others", "why"),
    [
        ([unit("R2", 32, 10), unit("B1", 24, 14)], 'B1 is 2" away'),
        ([unit("R2", 32, 10), unit("B1", 24, 12)], "B1 is upon it"),
        ([unit("R2", 32, 10, models=4)], "no friendly unit of 5"),
        ([unit("R2", 32, 10, fleeing=True)], "no friendly unit of 5"),
    ],
)
def test_k29_who_cannot_rally(others, why):
    rallying(*others).refuses("R1 rally", "K29", why)


def test_k29_a_quarter_is_rounded_down():
    rallying(models=4, starting_models=20).refuses("R1 rally", "K29", "needs 5")
    assert not rallying(models=4, starting_models=19).apply("R1 rally")["R1"].fleeing


def test_k29_not_in_the_turn_that_it_broke_but_in_its_own_next():
    victor = unit("B1", 24, 30, initiative=4, standing={"pursuit": "restrain"})
    game = Game(victor, off(victor, "front", 0, "R1"), unit("R2", 32, 17), phase="combat")
    assert "it broke this turn" in game.until(1, "charge", "blue", BREAK).text
    assert not rout(blue_move=2).until(1, "rallying", "blue")["B1"].broke


def test_two_units_never_rally_into_each_other():
    game = rallying(unit("R2", 32, 10, fleeing=True, facing=180), unit("R3", 28, 16))
    game.apply("R1 rally facing 0, 10 wide; R2 rally facing 0, 10 wide")
    assert (game["R1"].rows, game["R2"].rows, game["R2"].fleeing) == ((10,), (5, 5), False)


def last_turn(*units):
    game = Game(*units, turn=6, to_act="blue", phase="reserves", bystanders=False)
    return game.until(7, "charge", "red").state.result


def test_k30_survivors_and_objectives_score():
    on_marker, router = unit("R1", 12, 15, cost=3), unit("R2", 24, 17, cost=9, fleeing=True)
    result = last_turn(on_marker, router, unit("B1", 36, 21.1, cost=7))
    assert (result.winner, result.reason) == ("red", "the score is 80 to 70")


def test_k30_a_contested_objective_is_nobodys_and_equal_totals_draw():
    result = last_turn(unit("R1", 12, 15, cost=3), unit("B1", 12, 21, cost=3))
    assert (result.winner, result.reason) == (None, "each side scores 30")


@pytest.mark.parametrize("first", ["red", "blue"])
def test_k30_each_side_has_six_turns(first):
    game = Game(first=first, to_act=first)
    asked = []
    while not game.state.result:
        asked.append(game.moment[:2])
        game.play("end turn")
    assert asked[0] == (1, first)
    assert sorted(asked) == [(turn, side) for turn in range(1, 7) for side in ("blue", "red")]


def test_k30_an_army_that_is_wiped_out_loses_at_once():
    shooter = unit("R1", 24, 8, "bow")
    game = Game(shooter, unit("B1", 24, 14, models=1), phase="shooting", bystanders=False)
    assert game.play("R1 shoot B1", dice=[6] * 10).state.result.winner == "red"


def test_k26_a_router_midway_between_the_long_edges_runs_for_its_own():
    for id, side, y in (("R1", "red", 10), ("B1", "blue", 26)):
        router = unit(id, 24, 18, fleeing=True) | {"at": (24, 18)}
        assert Game(router, phase="charge", to_act=side).proceed()[id].block.centre == (24, y)
