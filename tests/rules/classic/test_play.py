"""Options, nudges, plans, the computer, and whole battles."""

import random
from itertools import islice

import pytest

from rules.core.game.answers import Level, Nudge
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import plan_text, plans
from rules.play.plans import Plan
from rules.play.self_play import PLAYERS, random_setup, self_play
from tests.rules.classic import invariants
from tests.rules.classic.table import CLASSIC, Game, about, facing_off, off, unit

RED, BLUE = Side


def test_a_unit_is_offered_a_halt_outside_the_enemys_reach():
    game = facing_off(10)
    first = CLASSIC.options(game.state, RED, "R1")[0]
    assert "out of B1's reach" in first.label
    assert 8 < game.apply(first.order).gap("R1", "B1") < 8.5


def test_shooters_with_a_target_are_first_offered_to_stand_still():
    assert CLASSIC.options(facing_off(20, ["crossbow"]).state, RED, "R1")[0].words == "hold"


@pytest.mark.parametrize(
    ("order", "nudge", "result"),
    [
        ("R1 advance 3", Nudge.FORWARD, "R1 advance 3.5"),
        ("R1 advance 4", Nudge.TURN_RIGHT, "R1 right 15; advance 2"),
        ("R1 right 15; advance 2", Nudge.LEFT, "R1 advance 2"),
        ("R1 advance 2; left 30", Nudge.BACK, "R1 advance 1.5; left 30"),
        ("R1 advance 2; left 30", Nudge.TURN_LEFT, "R1 advance 2; left 45"),
    ],
)
def test_a_nudge_keeps_to_one_pivot(order, nudge, result):
    assert str(CLASSIC.nudge(facing_off(20).state, RED, order, nudge)) == result


def test_a_nudge_past_the_move_is_refused():
    with pytest.raises(Refusal, match="no further"):
        CLASSIC.nudge(facing_off(20).state, RED, "R1 advance 4", Nudge.FORWARD)


def test_standing_orders_are_on_their_owners_card_alone():
    state = facing_off(20).apply("R1 standing pursuit restrain").state
    assert "try to hold back" in str(CLASSIC.views.card(state, RED, "R1"))
    assert "Standing" not in str(CLASSIC.views.card(state, BLUE, "R1"))


def follow(game, side, plan):
    """Play a plan for as long as it gives orders."""
    while (decision := CLASSIC.decision(game.state)).sides == (side,):
        order, plan = plans.follow(CLASSIC, game.state, decision, side, plan)
        if not order:
            break
        game.play(order)
    return plan


def test_a_plan_plays_a_whole_turn_left_in_the_enemys():
    game = facing_off(22, blue=["bow"])
    text = "B1 advance 2; shoot R1; reserve advance 3; the rest hold; no reserves"
    plan = plan_text.extend(CLASSIC, game.state, BLUE, Plan(), text)
    assert follow(game.play("end turn"), BLUE, plan) == Plan()
    assert (game.moment, game.front("B1")) == ((2, RED, "movement"), about((24, 25)))


def test_a_plan_stops_when_a_charge_has_become_possible():
    game = facing_off(11)
    plan = plan_text.extend(CLASSIC, game.state, BLUE, Plan(), "no charges; the rest hold")
    assert "B1 could charge R1" in follow(game.play("R1 advance 4; end turn"), BLUE, plan).stopped


def advice(game):
    return str(CLASSIC.computer.advise(game.state, game.side, Level.NORMAL, random.Random(1)))


def test_the_computer_makes_a_good_charge_and_declines_a_bad_one():
    knights = {"red": ["lance", "mount"], "cost": 20, "blue_cost": 8, "phase": "charge"}
    assert advice(facing_off(6, **knights)) == "R1 charge B1; pass"
    hopeless = {"blue_toughness": 7, "blue_attacks": 3, "cost": 8, "phase": "charge"}
    assert advice(facing_off(6, blue_move=2, **hopeless)) == "pass"


def test_the_computer_steps_onto_an_objective_at_the_last():
    game = Game(unit("R1", 12, 12), turn=6, phase="reserves")
    assert CLASSIC.views.facts(game.apply(advice(game)).state)["score"][RED] == 50


def test_the_computer_shoots_the_target_that_is_worth_more():
    shooter = unit("R1", 24, 8, "bow")
    cheap, dear = off(shooter, "front", 6, "B1", cost=3), unit("B2", 31, 16, cost=20)
    assert advice(Game(shooter, cheap, dear, phase="shooting")) == "R1 shoot B2"


def test_the_computer_is_placed_to_reach_an_objective_with_its_last_reserve_move():
    game = Game(unit("R1", 12, 7.5), turn=6, phase="movement")
    game.apply(advice(game)).until(6, "reserves", RED)
    assert CLASSIC.views.facts(game.apply(advice(game)).state)["score"][RED] == 50


def test_the_computer_stops_short_of_a_charge_that_would_beat_it():
    def gap_left(**keys):
        game = facing_off(12.5, phase="reserves", blue_move=5, cost=8, blue_cost=8, **keys)
        return game.apply(advice(game)).gap("R1", "B1")

    assert gap_left(blue_attacks=4, blue_strength=6) > 10
    assert gap_left(blue_weapon_skill=1, blue_strength=1, blue_toughness=1) < 10


def test_the_computer_gives_its_standing_orders_once_and_then_deploys():
    setup = random_setup(CLASSIC, 600, random.Random(1))
    battle = self_play(CLASSIC, setup, dict.fromkeys(Side, PLAYERS["ai"]), 1)
    _, standing, placing = (played.order for played in islice(battle, 3))
    assert standing == "standing casualties ranks; standing pursuit restrain"
    assert placing.endswith("ready")


@pytest.mark.parametrize(("seed", "red"), [(1, "random"), (2, "random"), (3, "ai")])
def test_a_battle_keeps_its_invariants(seed, red):
    setup = random_setup(CLASSIC, 600, random.Random(seed))
    events = []
    for played in self_play(CLASSIC, setup, {RED: PLAYERS[red], BLUE: PLAYERS["random"]}, seed):
        invariants.check(played.outcome.state)
        events += played.outcome.events
    assert played.outcome.state.result
    invariants.check_every_model_is_accounted_for(played.outcome.state, events)


@pytest.mark.parametrize("text", ["end turn", "R1 advance 3; end turn"])
def test_a_plan_is_told_how_to_end_a_turn(text):
    with pytest.raises(Refusal, match="one phase at a time, with `the rest hold`"):
        plan_text.extend(CLASSIC, facing_off(22).state, RED, Plan(), text)


def test_a_planned_reserve_move_may_have_two_steps():
    game = facing_off(22)
    text = "R1 reserve right 90; reserve advance 2; the rest hold; no reserves"
    assert follow(game, RED, plan_text.extend(CLASSIC, game.state, RED, Plan(), text)) == Plan()
    assert (tuple(game["R1"].block.centre), game["R1"].block.facing) == (about((26, 7)), 90)


def test_a_step_after_a_reserve_move_stays_in_the_reserves():
    state = facing_off(20).state
    (planned,) = plan_text.extend(
        CLASSIC, state, RED, Plan(), "R1 reserve advance 1; left 30"
    ).orders
    assert planned.order == "R1 reserve advance 1; left 30"
    assert "Reserves" in planned.slot.moment.label
