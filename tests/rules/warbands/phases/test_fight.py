"""The Fight phase (W7, W9 to W11, W26)."""

import pytest

from tests.rules.warbands.table import MISSES, Game, row, unit
from tests.support.game import terrain


def melee(*units, **position):
    return Game(*units, phase="fight", **position)


@pytest.mark.parametrize(
    ("kind", "bird", "line"), [("archers", False, (1, 2, 5)), ("spears", True, (2, 3, 4))]
)
def test_example_3_a_troops_ranged_weapon_hampers_it_but_a_bird_does_not(kind, bird, line):
    game = melee(row("R1", kind, 10, 10, 5, bird=bird), row("B1", "guard", 10, 11, 5)).step(*MISSES)
    assert (game["R1"].armor, game["R1"].initiative, game.roll("hit", "R1").target) == line


def test_example_4_charging_cavalry_strikes_first_in_that_turn_only():
    game = Game(unit("R1", "lancers", 12, 5), row("B1", "guard", 10, 12, 5), phase="charge")
    game.order("R1 charge B1", 6, 6).until(2, "fight", "red").step(*MISSES)
    assert game.strikers == ["R1", "B1"]
    assert game.until(2, "fight", "blue").step(*MISSES).strikers == ["B1", "R1"]


def test_other_chargers_gain_no_initiative():
    game = melee(row("R1", "spears", 10, 10, 5, charged=True), row("B1", "guard", 10, 11, 5))
    assert game.step(*MISSES).strikers == ["B1", "R1"]


@pytest.mark.parametrize(("damage", "line"), [(6, (8, 3, 10)), (7, (4, 4, 5))])
def test_example_5_a_giant_at_half_health(damage, line):
    game = melee(unit("R1", "giant", 10, 10, damage=damage), unit("B1", "tower", 10, 14))
    giant = game.step(*MISSES)["R1"]
    assert (giant.move, game.roll("hit").target, giant.weight(1)) == line


def test_a_halved_move_is_not_rounded():
    assert Game(unit("R1", "Crag Troll", 10, 10, damage=7))["R1"].move == 4.5


def test_the_slain_do_not_strike():
    game = melee(unit("R1", "captain", 10, 10), row("B1", "spears", 10, 11, 10))
    game.step(6, 6, 1, 1, 1, 1, *MISSES)
    assert len(game.roll("hit", "B1").dice) == game["B1"].models == 6


def test_ties_strike_together_and_can_end_in_a_draw():
    duel = (unit(id, "spears", 10, y, models=1) for id, y in (("R1", 10), ("B1", 11)))
    game = melee(*duel, bystanders=False).step(6, 1, 6, 1)
    assert game["R1"].destroyed
    assert (game["B1"].destroyed, game.state.result.winner) == (True, None)


def test_cover_is_no_help_in_melee():
    units = unit("R1", "spears", 10, 10, models=1), unit("B1", "guard", 10, 11, models=1)
    game = melee(*units, terrain=[terrain("ruins", 5, 5, 15, 15)]).step(1, 1, 6, 6)
    assert game.roll("save", "B1").target == 4


def test_casualties_come_from_the_back_and_leave_the_chain_whole():
    game = melee(unit("R1", "captain", 9, 10), row("B1", "spears", 10, 10, 10, across=2.9))
    game.step(6, 6, 1, 1, 1, 1, *MISSES)
    assert [spot.x for spot in game["B1"].bases.spots] == pytest.approx(
        [10 + 2.9 * place for place in range(6)]
    )


def surrounded(**position):
    enemies = (
        unit("B1", "guard", 11, 10, models=1, cost=900),
        unit("B2", "spears", 9, 10, models=1),
        unit("B3", "wizard", 10, 11, general=True),
    )
    return melee(unit("R1", "captain", 10, 10), *enemies, **position)


def struck(game):
    return next(
        e.target for e in game.step(*MISSES).events if e.event == "attack" and e.unit == "R1"
    )


def test_the_player_whose_turn_it_is_picks_among_several_enemies():
    game = surrounded()
    assert game.decision.units == ("R1",)
    game.refuses("R1 fight B20", "W26", "not engaged")
    assert struck(game.order("R1 fight B2")) == "B2"


@pytest.mark.parametrize(
    ("order", "target"),
    [("hold", "B1"), ("standing target weakest", "B2"), ("standing target general", "B3")],
)
def test_the_other_player_is_not_asked_and_follows_a_standing_order(order, target):
    game = surrounded().order(f"R1 {order}")
    game.state.to_act = game.state.to_act.enemy
    assert struck(game) == target


def test_a_unit_whose_target_has_fallen_turns_on_another():
    units = unit("R2", "spears", 9, 11, models=1), unit("B3", "giant", 7, 12)
    game = melee(unit("R1", "captain", 11, 10), unit("B2", "spears", 10, 10, models=1), *units)
    game.order("R2 fight B2").step(6, 1, 1, 1, 1, *MISSES)
    assert [e.target for e in game.events if e.event == "attack" and e.unit == "R2"] == ["B3"]
