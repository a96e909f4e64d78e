"""Whatever the players agree to change, the position stays legal and the battle plays on."""

import random
from collections import Counter

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Ended, Roll
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import adjusting
from rules.play.self_play import random_player
from tests.rules.brigades import invariants as brigades
from tests.rules.classic import invariants as classic
from tests.rules.regiments import test_invariants as regiments
from tests.rules.squads import invariants as squads
from tests.rules.warbands import invariants as warbands
from tests.support.battles import positions, states

CHECKS = {
    "regiments": (regiments.check_ground, regiments.check_contacts),
    "squads": (squads.check,),
    "warbands": (warbands.check,),
    "classic": (classic.check,),
    "brigades": (brigades.check,),
}
SEEDS = [2]


def any_change(state, luck):
    unit, other = luck.sample(list(state.units.values()), 2)
    at = f"{luck.uniform(0, state.table.width):.1f},{luck.uniform(0, state.table.depth):.1f}"
    if unit.destroyed:
        return f"restore {unit.id} at {at}"
    return luck.choice(
        [
            f"move {unit.id} to {at}",
            f"move {unit.id} {luck.choice(['forward', 'back', 'left'])} {luck.uniform(0, 4):.3f}",
            f"move {unit.id} against {other.id} {luck.choice(['', 'front', 'rear', 'left'])}",
            f"move {unit.id} against {other.id}",
            f"turn {unit.id} right {luck.choice([20, 90, 180])}",
            f"wound {unit.id} {luck.randint(1, 9)}",
            f"wound {unit.id} commander {luck.randint(1, 4)}",
            f"wound {unit.id} 4; heal {unit.id} {luck.randint(1, 9)}",
            f"heal {unit.id} {luck.randint(1, 9)}",
            f"remove {unit.id}",
            f"remove {unit.id}; restore {unit.id} at {at}",
            f"restore {unit.id}",
            f"score {luck.choice(list(Side))} +2",
        ]
    )


def check(ruleset, state):
    for each in CHECKS.get(ruleset.key, ()):
        each(state)
    assert ruleset.load(ruleset.save(state)) == state


def mid_battle(ruleset):
    return next(state for state in states(ruleset) if state.turn)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_adjustment_leaves_a_legal_battle_that_plays_on(ruleset, seed):
    luck, dice, made = random.Random(seed), LooseDice(seed), Counter()
    for state, decision, _ in positions(ruleset):
        for _ in range(8 if decision.moment.turn else 0):
            saved, text = ruleset.save(state), any_change(state, luck)
            try:
                adjusted = adjusting.adjust(ruleset, state, text)
            except Refusal:
                continue
            assert ruleset.save(state) == saved
            assert not any(isinstance(event, Roll) for event in adjusted.outcome.events), text
            assert adjusting.adjust(ruleset, state, adjusted.text) == adjusted
            assert adjusting.scene(ruleset, state, adjusted.outcome).pieces
            made[text.split()[0]] += 1
            state = ruleset.play_on(adjusted.outcome, dice).state
            check(ruleset, state)
        for _ in range(2):
            if decision := ruleset.decision(state):
                side = decision.sides[0]
                order = random_player(ruleset, state, side, luck)
                check(ruleset, state := ruleset.play(state, side, order, dice).state)
    assert len(made) >= 3


def test_the_battle_ends_once_when_an_army_is_removed(ruleset):
    state, events = mid_battle(ruleset), []
    while not state.result:
        outcome = adjusting.adjust(ruleset, state, f"remove {state.army(Side.BLUE)[0].id}").outcome
        state, events = outcome.state, [*events, *outcome.events]
    assert [event.winner for event in events if isinstance(event, Ended)] == [Side.RED]


def test_agreed_points_decide_the_result(ruleset):
    if not ruleset.adjuster.changes_score:
        with pytest.raises(Refusal, match="no way to change the score"):
            adjusting.adjust(ruleset, mid_battle(ruleset), "score red +1")
        return
    for winner in Side:
        before = mid_battle(ruleset).copy()
        before.turns = before.turn
        state = adjusting.play(ruleset, before, f"score {winner} +9000", LooseDice(0)).state
        assert ruleset.views.score(state, winner) == ruleset.views.score(before, winner) + 9000
        while decision := ruleset.decision(state):
            side = decision.sides[0]
            state = ruleset.play(state, side, ruleset.late_order(state, side), LooseDice(0)).state
        assert state.result.winner is winner


def test_an_adjustment_shows_no_secret(ruleset):
    for state in (each for each in states(ruleset) if not each.turn):
        with pytest.raises(Refusal, match="once the armies are set up"):
            adjusting.adjust(ruleset, state, "move B1 forward 1")
    plain = mid_battle(ruleset)
    side = ruleset.decision(plain).sides[0]
    text = f"wound {plain.army(side)[1].id} 2"
    expected = adjusting.adjust(ruleset, plain, text).outcome
    for option, _ in ruleset.standing(plain, side):
        told = ruleset.apply(plain, side, option.order, LooseDice(0)).state
        outcome = adjusting.adjust(ruleset, told, text).outcome
        assert (outcome.events, outcome.state.units) == (expected.events, expected.state.units)
        assert outcome.state.standing == told.standing
