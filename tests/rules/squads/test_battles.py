import random

import pytest

from rules.core.chance.dice import LooseDice
from rules.play.self_play import random_player, random_setup
from tests.rules.squads.invariants import check, check_activation
from tests.rules.squads.table import SQUADS


def play_at_random(seed, points):
    luck, dice = random.Random(seed), LooseDice(seed)
    state = SQUADS.start(random_setup(SQUADS, points, luck)).state
    while decision := SQUADS.decision(state):
        side, order = decision.sides[0], ""
        if not (outcome := SQUADS.proceed(state, dice)):
            order = str(random_player(SQUADS, state, side, luck))
            named = SQUADS.preview(state, side, order).unit
            if named and (more := SQUADS.options(state, side, named, order)):
                order += f"; {luck.choice(more).words}"
            outcome = SQUADS.apply(state, side, order, dice)
        check(outcome.state)
        check_activation(state, outcome.state, order)
        state = outcome.state
    return state


@pytest.mark.parametrize(("seed", "points"), [(1, 300), (2, 300)])
def test_a_random_battle_finishes_with_its_invariants_held(seed, points):
    assert play_at_random(seed, points).result
