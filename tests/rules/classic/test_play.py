"""Options, nudges, plans, and whole battles."""

import random

import pytest

from rules.core.game.answers import Nudge
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import plan_text, plans
from rules.play.plans import Plan
from rules.play.self_play import PLAYERS, random_setup, self_play
from tests.rules.classic import invariants
from tests.rules.classic.table import CLASSIC, about, facing_off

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
