"""The cache of recent positions, and of the answers about them."""

import gc
import weakref

from bot.games.battle_cache import MOST_POSITIONS, BattleCache, CachedBattle
from rules.core.chance.dice import LooseDice
from rules.core.sides import Side
from rules.registry import FLAGSHIP
from tests.support.club import APART


def test_answers_are_those_of_the_position_and_side_that_was_asked_about():
    cache, state = BattleCache(), FLAGSHIP.position({"unit": APART})
    for side, order in [(Side.RED, "R1 advance 4"), (Side.BLUE, "B1 advance 4")]:
        loaded = cache.load(FLAGSHIP, FLAGSHIP.save(state))
        assert cache.load(FLAGSHIP, FLAGSHIP.save(state)) is loaded
        loaded.options(side, order[:2]).clear()
        assert loaded.options(side, order[:2]) == FLAGSHIP.options(state, side, order[:2])
        assert loaded.roster(side) == FLAGSHIP.views.roster(state, side)
        assert loaded.decision().sides == (side,)
        assert [loaded.allows(each, order) for each in (side, side.enemy)] == [True, False]
        state = FLAGSHIP.play(loaded.state, side, order, LooseDice(1)).state


def test_a_position_that_was_just_saved_is_not_read_or_asked_about_again():
    cache, battle = BattleCache(), CachedBattle(FLAGSHIP, FLAGSHIP.position({"unit": APART}))
    decision = battle.decision()
    assert cache.load(FLAGSHIP, cache.save(FLAGSHIP, battle)).decision() is decision


def test_old_positions_are_let_go():
    class State:
        pass

    class Rules:
        load, decision = staticmethod(lambda _: State()), staticmethod(lambda _: None)

    cache, rules, seen = BattleCache(), Rules(), weakref.WeakSet()
    for number in range(3 * MOST_POSITIONS):
        battle = cache.load(rules, b"%d" % number)
        seen.add(battle.state)
        battle.decision()
    gc.collect()
    assert len(seen) == MOST_POSITIONS
