"""The ruleset that remembers its answers."""

import gc
import weakref

from bot.games import answer_cache
from rules.core.chance.dice import LooseDice
from rules.core.sides import Side
from rules.registry import FLAGSHIP
from tests.support.club import APART


def test_answers_are_those_of_the_position_and_side_that_was_asked_about():
    remembering, state = answer_cache.recalling(FLAGSHIP), FLAGSHIP.position({"unit": APART})
    for side, order in [(Side.RED, "R1 advance 4"), (Side.BLUE, "B1 advance 4")]:
        loaded = remembering.load(FLAGSHIP.save(state))
        assert remembering.load(FLAGSHIP.save(state)) is loaded
        remembering.options(loaded, side, order[:2]).clear()
        assert remembering.options(loaded, side, order[:2]) == FLAGSHIP.options(
            state, side, order[:2]
        )
        assert remembering.decision(loaded).sides == (side,)
        assert [remembering.allows(loaded, each, order) for each in (side, side.enemy)] == [
            True,
            False,
        ]
        state = remembering.play(loaded, side, order, LooseDice(1)).state


def test_old_positions_are_let_go():
    class State:
        pass

    class Rules:
        load, decision = staticmethod(lambda _: State()), staticmethod(lambda _: None)

    remembering, seen = answer_cache.recalling(Rules()), weakref.WeakSet()
    for number in range(3 * answer_cache.MOST_POSITIONS):
        seen.add(state := remembering.load(b"%d" % number))
        remembering.decision(state)
    gc.collect()
    assert len(seen) == answer_cache.MOST_POSITIONS
