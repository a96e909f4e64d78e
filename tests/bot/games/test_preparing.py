"""Options that are worked out while the bot is idle."""

import asyncio

import pytest

from bot.games import preparing
from bot.games.battle_cache import MOST_PREPARED, BattleCache, CachedBattle
from bot.games.preparing import Preparer
from rules.registry import FLAGSHIP
from tests.support.club import APART


@pytest.fixture
def asked(monkeypatch):
    """The units whose options the rules have been asked for."""
    units, options = [], type(FLAGSHIP).options

    def counted(ruleset, battle, side, unit=None, after=""):
        units.extend(filter(None, [unit]))
        return options(ruleset, battle, side, unit, after)

    monkeypatch.setattr(type(FLAGSHIP), "options", counted)
    return units


async def offers(club, member, typed):
    club.bot.sessions.cache.clear()
    return await club.offered(member, "order", "text", typed)


async def test_prepared_options_are_the_same_and_outlast_other_games_play(club, asked):
    await club.begin(APART)
    unprepared = await offers(club, club.red, "R2")
    club.bot.sessions.cache.clear()
    await club.bot.preparer.prepare((await club.session()).game.id)
    assert asked == ["R2", "R1", "R2"]
    assert await offers(club, club.red, "R2") == unprepared
    assert len(asked) == 3


async def test_prepared_options_are_never_offered_in_a_later_position(club):
    await club.begin(APART)
    await club.bot.preparer.prepare((await club.session()).game.id)
    await club.order(club.red, "R1 advance 4")
    await club.order(club.blue, "B1 advance 4")
    assert not [each for each in await offers(club, club.red, "R1") if "R1" in str(each)]


async def test_it_waits_until_nobody_is_being_answered(club, asked, monkeypatch):
    await club.begin(APART)
    monkeypatch.setattr(preparing, "QUIET", 0.001)
    busy, looks, done = [True], asyncio.Semaphore(0), asyncio.Event()
    preparer = Preparer(club.bot.sessions, is_answering=lambda: looks.release() or busy[0])
    prepare = preparer.prepare

    async def noted(game_id):
        await prepare(game_id)
        done.set()

    monkeypatch.setattr(preparer, "prepare", noted)
    running = asyncio.create_task(preparer.run())
    await asyncio.sleep(0)
    for listener in club.bot.sessions.on_commit:
        listener((await club.session()).game)
    for _ in range(5):
        await looks.acquire()
    assert not asked
    busy[0] = False
    await done.wait()
    running.cancel()
    assert asked == ["R1", "R2"]


def test_only_so_many_games_are_kept():
    cache, battle = BattleCache(), CachedBattle(FLAGSHIP, FLAGSHIP.position({"unit": APART}))
    for game_id in range(1, MOST_PREPARED + 2):
        cache.keep_answers(game_id, FLAGSHIP, battle)
    for game_id, kept in (1, False), (2, True):
        cache.clear()
        loaded = cache.load(FLAGSHIP, FLAGSHIP.save(battle.state), game_id)
        assert (loaded.answers is battle.answers) == kept
