"""Every ruleset can be planned for, by a player and by the computer."""

import random
from dataclasses import replace

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Action, Level
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import plan_text, plans
from rules.play.plans import Plan
from rules.play.self_play import ComputerPlayer, random_player, random_setup, self_play
from tests.support.battles import offered, positions, smallest


def in_play(ruleset):
    return [
        (state, decision, side)
        for state, decision, side in positions(ruleset)
        if decision.moment.turn and not decision.reaction
    ]


def test_an_order_that_is_planned_in_its_own_phase_is_given_at_once(ruleset):
    followed = set()
    for state, decision, side in in_play(ruleset):
        for option in offered(ruleset, state, decision, side, 1):
            if (
                option.unit
                and plans.schedule(ruleset, state, side, option.text).moment == decision.moment
            ):
                plan = plan_text.extend(ruleset, state, side, Plan(), option.text)
                order, left = plans.follow(ruleset, state, decision, side, plan)
                assert (ruleset.read(order), left) == (ruleset.read(option.text), Plan())
                followed.add(option.action)
    assert Action.MOVE in followed


def test_the_waiting_player_can_leave_the_whole_army_an_order(ruleset):
    given = 0
    for state, _, side in in_play(ruleset):
        for blanket in map(str, ruleset.turns.blankets):
            try:
                plan = plan_text.extend(ruleset, state, side.enemy, Plan(), blanket)
            except Refusal:
                continue
            (planned,) = plan.orders
            due = ruleset.turns.skip_to(state, side.enemy, planned.slot.moment)
            order = plans.as_given(ruleset, blanket)
            ruleset.apply(due, side.enemy, order, LooseDice(0))
            given += 1
    assert given


def test_a_standing_order_for_a_unit_leaves_its_planned_order_alone(ruleset):
    state, decision, side = next(each for each in in_play(ruleset) if each[1].units)
    unit = decision.units[0]
    plan = replace(plan_text.extend(ruleset, state, side, Plan(), f"{unit} hold"), stopped="Why")
    assert plans.overridden(ruleset, state, side, plan, f"{unit} hold") == Plan()
    for option, _ in ruleset.standing(state, side):
        assert plans.overridden(ruleset, state, side, plan, f"{unit} {option.text}") == plan


def test_the_computer_plays_a_battle_from_its_plans(ruleset):
    setup = random_setup(ruleset, smallest(ruleset), random.Random(3))
    players = {Side.RED: random_player, Side.BLUE: ComputerPlayer(Level.EASY, plans=True)}
    played = list(self_play(ruleset, setup, players, 3))
    assert played[-1].outcome.state.result
    assert any(not each.asked for each in played)
