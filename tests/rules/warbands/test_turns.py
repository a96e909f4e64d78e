"""The sequence of play, and plans (W18)."""

from rules.core.chance.dice import LooseDice
from rules.core.sides import Side
from rules.play import plan_text, plans
from rules.play.plans import Plan
from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import Game, row, unit


def test_a_turn_runs_through_its_phases_and_a_round_is_one_turn_each():
    game = Game(first="blue", to_act="blue").until(3, "move", "blue")
    phases = [event.phase for event in game.events if event.event == "phase"]
    turn = ["magic", "shoot", "charge", "fight", "morale"]
    assert [phase for phase in phases if phase != "end"] == [*turn, "move", *turn, "move"]


def test_a_unit_has_one_order_in_each_phase_and_in_that_phase_only():
    game = Game(unit("R1", "archers", 10, 10), unit("B1", "spears", 10, 25))
    game.refuses("R1 shoot B1", "W18", "`pass` to go on")
    game.refuses("R1 advance 1; advance 1", "W18", "/plan")
    game.order("R1 advance 2").refuses("R1 advance 1", "W18", "has had its order")
    game.until(2, "shoot", "red").refuses("R1 advance 1", "W18", "is over")
    assert game.allows("R1 shoot B1")


def test_an_order_for_setting_up_is_too_late_once_the_battle_has_begun():
    Game().refuses("R20 deploy 20,4", "W17", "too late").refuses("go first", "W17", "too late")


def test_a_whole_turn_can_be_planned_while_the_enemy_plays():
    game = Game(row("R1", "archers", 10, 5, 2), row("B1", "spears", 10, 14, 5), to_act="blue")
    text = "R1 advance 5; shoot B1; charge B1; the rest hold"
    plan = plan_text.extend(RULES, game.state, Side.RED, Plan(), text)
    battle, dice, given = game.until(3, "move", "red").state, LooseDice(1), []
    while plan.orders:
        order, plan = plans.follow(RULES, battle, RULES.decision(battle), Side.RED, plan)
        battle = RULES.play(battle, Side.RED, order, dice).state
        given.append(str(order))
    assert given == ["R1 advance 5", "pass", "R1 shoot B1", "R1 charge B1"]


def test_a_planned_move_stops_if_it_has_become_a_retreat():
    game = Game(
        unit("R1", "captain", 10, 10),
        unit("B1", "tower", 30, 30),
        unit("B2", "wizard", 10, 14),
        to_act="blue",
        phase="charge",
    )
    plan = plan_text.extend(RULES, game.state, Side.RED, Plan(), "R1 to 5,10")
    game.order("B2 charge R1", 6, 6).until(2, "fight", "blue").step(*[1] * 5)
    game.until(3, "move", "red")
    order, plan = plans.follow(RULES, game.state, game.decision, Side.RED, plan)
    assert order is None
    assert "R1 retreats" in plan.stopped


def test_end_turn_names_each_phase_that_a_unit_will_miss():
    game = Game(unit("R1", "archers", 10, 10), unit("B1", "spears", 10, 20))
    missed = "R1 will miss the Shoot phase.\nR1 will miss the Charge phase."
    assert game.preview_text("end turn").endswith(missed)
    assert (game.play("end turn").side, game.strikers) == (Side.BLUE, [])
    Game().refuses("R20 end turn", None, "whole army")


def test_the_nearest_objective_and_chest_are_offered_however_good_the_fights():
    prey = (unit(f"B{number}", "wizard", 6 + 6 * number, 14) for number in (1, 2, 3))
    game = Game(unit("R1", "lancers", 18, 6), *prey, objectives=[[40, 6], [40, 30]])
    places = [option.point for option in game.options("R1")]
    assert {(40, 6), (4, 18)} <= set(places)
