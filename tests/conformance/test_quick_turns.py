"""A turn takes few taps in every game: groups, ways to end, and deployment."""

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Action, Nudge
from rules.core.game.turns import WholeArmyTurns
from rules.core.orders.order import Order
from rules.core.table.geometry import turn_between
from tests.support.battles import positions, states


def deployments(ruleset):
    """The first position in which each side may place a unit."""
    found = {}
    for state in states(ruleset):
        decision = ruleset.decision(state)
        if decision and not state.turn and state.phase == "deployment":
            found.setdefault(decision.sides[0], state)
    return found.items()


def test_every_decision_of_a_turn_offers_a_way_to_end_it(ruleset):
    for state, decision, side in positions(ruleset):
        if state.turn and not decision.reaction:
            assert Action.PASS in [option.action for option in ruleset.options(state, side)]


def test_after_end_turn_a_side_is_asked_nothing_more(ruleset):
    for state, decision, side in positions(ruleset, 1):
        if not state.turn or decision.reaction:
            continue
        assert ruleset.preview(state, side, "end turn").lines
        after = ruleset.play(state, side, "end turn", LooseDice(1)).state
        asked = ruleset.decision(after)
        if not isinstance(ruleset.turns, WholeArmyTurns):
            assert after == ruleset.play(state, side, "pass", LooseDice(1)).state
        elif asked and not asked.reaction:
            assert (after.turn, after.to_act) != (state.turn, side)


def test_nobody_is_asked_who_can_only_hold(ruleset):
    for state, decision, side in positions(ruleset):
        offered = (
            o for unit in (*decision.units, None) for o in ruleset.options(state, side, unit)
        )
        assert any(option.action not in (Action.HOLD, Action.PASS) for option in offered)


def test_each_unit_of_a_group_can_do_what_the_group_is_offered(ruleset):
    for state, decision, side in positions(ruleset):
        joining = ((u, ruleset.companions(state, side, [u])) for u in decision.units)
        if not (group := next(([unit, more[0]] for unit, more in joining if more), None)):
            continue
        commanders = [each.id for each in ruleset.commanders(state, side, group)]
        for by in commanders[:2] or [None]:
            options = ruleset.group_options(state, side, group, by)
            assert options[-1].action is Action.HOLD
            for option in options:
                members, after = option.order.subject.split(), state
                assert sorted(members) == sorted(group)
                in_turn = [Order.to(unit, *option.order.steps) for unit in members]
                for order in [option.order] if commanders else in_turn:
                    after = ruleset.dry_run(after, side, str(order)).battle
        assert not ruleset.group_options(state, side.enemy, group)


def test_the_objectives_that_count_are_those_that_the_board_marks(ruleset):
    for state in states(ruleset):
        assert state.objectives == tuple(marker.at for marker in ruleset.views.markers(state))


def test_the_first_option_finishes_a_deployment(ruleset):
    for side, state in deployments(ruleset):
        after = ruleset.play(state, side, ruleset.options(state, side)[0].text, LooseDice(1)).state
        while after.phase == "deployment":
            assert not ruleset.awaits(after, side)
            late = ruleset.late_order(after, side.enemy)
            after = ruleset.play(after, side.enemy, late, LooseDice(1)).state
        assert all(unit.on_table for unit in after.army(side))


def test_a_unit_at_the_edge_of_its_zone_can_turn_either_way(ruleset):
    for side, state in deployments(ruleset):
        waiting = ruleset.turns.phase(state).waiting(state, side)
        if not (unit := next((each for each in waiting if each.faces), None)):
            continue
        order = ruleset.options(state, side, unit.id)[0].order
        start = ruleset.dry_run(state, side, order).battle.units[unit.id].stance
        for nudge, degrees in ((Nudge.TURN_LEFT, -15), (Nudge.TURN_RIGHT, 15)):
            turned = str(ruleset.nudge(state, side, order, nudge))
            end = ruleset.apply(state, side, turned, LooseDice(0)).state.units[unit.id].stance
            assert turn_between(start.facing, end.facing) == pytest.approx(degrees)


def test_a_placed_unit_that_may_move_again_is_nudged_from_where_it_stands(ruleset):
    for side, state in deployments(ruleset):
        placed = ruleset.play(state, side, "auto deploy", LooseDice(1)).state
        if placed.phase != "deployment" or not ruleset.awaits(placed, side):
            continue
        for unit in placed.army(side):
            order = ruleset.options(placed, side, unit.id)[0].text
            run = ruleset.dry_run(placed, side, order)
            assert run.can_nudge
            assert run.battle.units[unit.id].stance == unit.stance
        back = ruleset.dry_run(placed, side, ruleset.nudge(placed, side, order, Nudge.BACK))
        assert back.battle.units[unit.id].stance.centre.x == pytest.approx(unit.stance.centre.x)
