"""Trouble stays where it is: it costs nobody else a move or a deadline.

Each test plays two battles in one server, and brings trouble on the first.
"""

import asyncio
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from copy import copy

import pytest

from bot import clock
from bot.delivery.scheduler import RETRY
from db.log import Source
from rules.core.game.answers import Outcome
from rules.play.language import reading
from tests.support.battles import smallest, states
from tests.support.club import HOUR, text_of
from tests.support.wire import held_back, times_posted

MINUTE = 60
QUESTIONS = ("options", "allows", "can", "preview", "scene", "apply", "dry_run")
THREADS = 4


@pytest.fixture
def luck(ruleset, request):
    return random.Random(request.node.name)


@pytest.fixture
def hours(luck):
    """The time allowed for a decision."""
    return luck.choice([1, 2])


@pytest.fixture
async def tables(club, ruleset, luck, hours):
    """The club as it is seen from each of two channels, with a battle in each."""
    red, *_, blue = (army.name for army in ruleset.armoury().armies_of(smallest(ruleset)))
    in_play = [state for state in states(ruleset)[:-1] if state.turn in (1, 2)]
    tables = []
    for name, state in zip(("troubled", "calm"), luck.sample(in_play, 2), strict=True):
        table = copy(club)
        table.channel = club.guild.create_text_channel(name)
        club.monkeypatch.setattr(type(ruleset), "start", lambda *_, s=state: Outcome(s, ()))
        options = {"ruleset": ruleset.key, "army": red, "deadline": hours}
        await table.slash(club.red, "battle start", opponent=club.blue, **options)
        await club.blue.click(table.post, label="Accept")
        await club.blue.select(table.post, [blue])
        tables.append(table)
    return tables


async def next_move(table):
    """Who is to act, and a legal order."""
    session = await table.session()
    side = session.decision.sides[0]
    return table.player(side), str(session.ruleset.late_order(session.state, side))


async def late_orders(table):
    return [entry for entry in await table.log() if entry.source is Source.DEADLINE]


async def assert_keeps_time(table, hours):
    """From now, the warning and the deadline come when they should, and no sooner."""
    began, warnings = clock.now(), times_posted(table, "⏳")
    await table.env.advance_time(0.75 * hours * HOUR + MINUTE)
    assert times_posted(table, "⏳") > warnings
    await table.env.advance_time(0.25 * hours * HOUR + MINUTE)
    assert 0 <= (await late_orders(table))[0].at - began - hours * HOUR < MINUTE


@contextmanager
def stalled(table):
    """As under a long 429, which discord.py waits out."""
    request, lifted = table.bot.http.request, asyncio.Event()

    async def waiting(route, **details):
        if route.channel_id == table.channel.id and route.method == "POST":
            await table.env.external_wait(lifted.wait(), reason="a rate limit")
        return await request(route, **details)

    table.monkeypatch.setattr(table.bot.http, "request", waiting)
    yield
    lifted.set()


@contextmanager
def shut(table):
    path = f"/channels/{table.channel.id}/messages"
    table.env.inject_error("POST", path, status=403, code=50001, times=None)
    yield
    table.env.backend.faults.clear()


@pytest.mark.parametrize("limited", [stalled, shut])
async def test_a_limited_channel_delays_only_itself(tables, hours, limited):
    troubled, calm = tables
    with limited(troubled):
        await assert_keeps_time(calm, hours)
        member, order = await next_move(calm)
        before = text_of(calm.post)
        await calm.order(member, order)
        assert text_of(calm.post) != before
        assert not await late_orders(troubled), "Its player has not been warned."
    await troubled.env.advance_time(0.25 * hours * HOUR + RETRY + MINUTE)
    warned = next(post.created_at.timestamp() for post in troubled.posts if "⏳" in text_of(post))
    assert (await late_orders(troubled))[0].at - warned > 0.25 * hours * HOUR - 1


async def disconnected(club, seconds):
    shard = club.bot.get_shard(0)
    await shard.disconnect()
    await club.env.advance_time(seconds)
    await shard.connect()


async def suspended(club, seconds):
    club.env.backend.advance_clock(seconds)


@pytest.mark.parametrize("away", [disconnected, suspended])
async def test_no_deadline_falls_until_the_bot_has_been_back_for_an_hour(
    club, tables, luck, hours, away
):
    await club.env.advance_time(hours * HOUR - luck.uniform(1, 20) * MINUTE)
    await away(club, luck.uniform(0.5, 3) * HOUR)
    await club.env.advance_time(HOUR - MINUTE)
    assert not any([await late_orders(table) for table in tables])
    await tables[1].order(*await next_move(tables[1]))
    await club.env.advance_time(2 * MINUTE)
    assert await late_orders(tables[0])
    assert not await late_orders(tables[1])


@asynccontextmanager
async def slow(table, ruleset):
    """No question about this table's position is answered until the block ends.

    Gives the orders that have been tried there.
    """
    position, loop = (await table.session()).state, threading.current_thread()
    answer, tried = threading.Event(), []

    def slowed(name, question):
        def ask(self, state, *about, **more):
            assert threading.current_thread() is not loop, f"{name} would stop every game."
            if state == position:
                answer.wait()
            return question(self, state, *about, **more)

        return ask

    def glance(ruleset, state, side, typed, glance=reading.glance):
        tried.append(typed)
        answer.wait()
        return glance(ruleset, state, side, typed)

    table.bot.sessions.cache.clear()
    with table.monkeypatch.context() as patch:
        patch.setattr(reading, "glance", glance)
        for name in QUESTIONS:
            patch.setattr(type(ruleset), name, slowed(name, getattr(type(ruleset), name)))
        try:
            yield tried
        finally:
            answer.set()
            await table.env.settle()


async def until(holds):
    async with asyncio.timeout(30):
        while not holds():  # noqa: ASYNC110  The simulator cannot settle while a thread is busy.
            await asyncio.sleep(0.01)


async def test_a_slow_game_slows_only_itself(club, ruleset, tables, luck):
    troubled, calm = tables
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    (typist, _), (member, order) = await next_move(troubled), await next_move(calm)
    keystrokes = [f"typing {number}" for number in range(luck.randint(2 * THREADS, 4 * THREADS))]
    async with held_back(club) as deliver_trouble:
        for text in keystrokes:
            await typist.autocomplete(troubled.channel, "order", "text", text)
        for _ in range(THREADS):
            await club.spectator.slash(troubled.channel, "battle status")
            await club.spectator.slash(troubled.channel, "unit", unit="R1")
    async with held_back(club) as deliver_order:
        await member.slash(calm.channel, "order", text=order)

    before = text_of(calm.post)
    async with slow(troubled, ruleset) as tried:
        deliver_trouble()
        await until(lambda: tried)
        deliver_order()
        await until(lambda: text_of(calm.post) != before)
    assert (await calm.log())[1].order_text == order
    worked_on = [text for text in tried if text in keystrokes]
    assert worked_on[-1] == keystrokes[-1]
    assert len(worked_on) <= 2
