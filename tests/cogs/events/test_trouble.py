"""Kills, lost threads, and Discord's limits and refusals."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
from simcord.http import router

from db.database import Database
from db.games import Status
from tests.support.club import ARMIES, HOUR, labels, text_of
from tests.support.cup import Cup, posts_in

SAVED = """
    SELECT stage, post_id, at_rest, 0 FROM events
    UNION ALL SELECT id, verdict, game_id, 1 FROM pairings
    UNION ALL SELECT id, topic, about, 2 FROM event_notices
    UNION ALL SELECT id, status, challenge_id, 3 FROM games
"""


class Killer:
    """Kills the bot just after each request or commit by which an event gets any further."""

    def __init__(self, cup):
        self.cup, self.dead, self.kills, self.seen = cup, False, 0, None
        dispatch, transaction = router.dispatch, Database.transaction

        def dying_dispatch(*args, **kwargs):
            self.check()
            answer = dispatch(*args, **kwargs)
            self.check()
            return answer

        @asynccontextmanager
        async def dying_transaction(database):
            self.check()
            async with transaction(database) as tx:
                yield tx
            self.check()

        cup.club.monkeypatch.setattr(router, "dispatch", dying_dispatch)
        cup.club.monkeypatch.setattr(Database, "transaction", dying_transaction)

    def check(self):
        if not asyncio.current_task().get_coro().__qualname__.endswith("_visit_safely"):
            return
        with closing(sqlite3.connect(self.cup.club.bot.database.path)) as opened:
            saved = opened.execute(SAVED).fetchall()
        channels = self.cup.channel, *self.cup.parent.threads
        state = saved, [len(posts_in(channel)) for channel in channels]
        self.dead, self.seen = self.dead or state != self.seen, state
        if self.dead:
            raise asyncio.CancelledError

    async def restart_until_done(self):
        while self.dead:
            self.dead, self.kills = False, self.kills + 1
            assert self.kills < 60, "the event is going round in circles"
            await self.cup.club.restart()


async def test_a_kill_after_every_step_makes_no_battle_or_post_twice_and_leaves_none_out(club):
    cup = await Cup(club).open("knockout", 3, fixed_armies=True)
    killer = Killer(cup)
    await cup.says(club.moderator, "event start")
    await killer.restart_until_done()
    for loser in ("cal", "bob"):
        assert labels(*posts_in(await cup.thread(loser))) == ["My armies"]
        await cup.loses(loser)
        await killer.restart_until_done()

    assert killer.kills >= 19
    assert [thread.name for thread in club.channel.threads] == [
        "cal v bob · Semi-finals · Winter Cup",
        "bob v ann · Final · Winter Cup",
    ]
    assert await club.sql("SELECT status FROM games") == [("finished",)] * 2
    assert [text.splitlines()[0] for text in cup.texts] == [
        "## 🏆 Winter Cup",
        "## Winter Cup: Semi-finals",
        "## Winter Cup: Final",
        "## 🏆 ann wins Winter Cup",
    ]


async def test_a_battle_goes_on_in_a_new_thread_if_its_own_is_deleted_or_locked(club):
    cup = await Cup(club).start("knockout", 2)
    await cup.choose("ann", ARMIES[1])
    await club.bot.http.delete_channel((await cup.thread("ann")).id)
    await club.env.advance_time(1)
    await cup.choose("bob")
    game = await cup.game("ann")
    assert game.status is Status.PLAYING
    await club.bot.http.edit_channel(game.channel_id, locked=True)
    await club.env.advance_time(1)
    moved = await cup.game("ann")
    assert (moved.id, moved.status, len(club.channel.threads)) == (game.id, Status.PLAYING, 2)
    assert moved.channel_id != game.channel_id
    assert "goes on here" in text_of((await cup.thread("ann")).last_message)
    await cup.loses("bob")
    assert cup.texts[-1].startswith("## 🏆 ann wins")


async def test_nobody_forfeits_because_the_post_with_the_armies_was_deleted(club):
    cup = await Cup(club).start("knockout", 2, deadline=1)
    await club.moderator.delete(*posts_in(await cup.thread("ann")))
    await club.env.advance_time(4 * HOUR)
    await cup.begin("ann")


async def test_an_event_outlives_its_own_thread_but_not_their_channel(club):
    cup = Cup(club)
    await club.bot.http.start_thread_without_message(
        club.channel.id, name="Cup talk", auto_archive_duration=60, type=11
    )
    (cup.channel,) = club.channel.threads
    await cup.start("knockout", 2)
    await club.bot.http.delete_channel(cup.channel.id)
    await club.env.advance_time(1)
    cup.channel = club.channel.threads[-1]
    assert (cup.channel.name, labels(*cup.posts)) == (
        "Winter Cup",
        ["Leave", "Standings", "Battles"],
    )

    elsewhere = Cup(club, "Other Cup")
    elsewhere.channel = elsewhere.parent = club.guild.create_text_channel("other")
    await elsewhere.start("knockout", 2)
    await club.bot.http.delete_channel(elsewhere.channel.id)
    await club.env.advance_time(1)
    assert await club.sql("SELECT stage, at_rest FROM events") == [("running", 0), ("cancelled", 1)]


async def test_a_missing_permission_is_told_once_and_the_round_opens_when_it_is_given(club):
    cup = await Cup(club).open("league", 4, deadline=1)
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=None)
    await cup.says(club.moderator, "event start")
    await club.env.advance_time(4 * HOUR)
    assert ["Create Public Threads" in text for text in cup.texts] == [False, True]
    assert sum(each.path.endswith("/threads") for each in club.env.http_requests) < 25
    assert "held up" in await cup.says(club.red, "event list")
    club.env.backend.faults.clear()
    assert "trying again" in await cup.says(club.moderator, "event start")
    assert cup.texts[-1].count("[battle]") == len(await cup.waiting()) == 2
    assert "held up" not in await cup.says(club.red, "event list")


@pytest.mark.parametrize(("status", "code"), [(500, 0), (403, 160005)])
async def test_a_thread_that_takes_no_post_holds_up_no_other_battle(club, status, code):
    cup = await Cup(club).open("league", 4)
    club.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    await cup.says(club.moderator, "event start")
    assert [len(posts_in(thread)) for thread in club.channel.threads] == [0, 1]
    assert any("I cannot post in" in text for text in cup.texts) == (status == 403)
    await club.env.advance_time(61)
    assert [len(posts_in(thread)) for thread in club.channel.threads] == [1, 1]


async def test_a_word_filter_stops_neither_a_thread_nor_the_sign_up(club):
    club.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=200001)
    await Cup(club).start("knockout", 2)
    assert [thread.name for thread in club.channel.threads] == ["Battle 1 · Final · event 1"]


async def test_a_rate_limit_holds_up_no_command_or_other_event_and_doubles_nothing(club):
    slow = await Cup(club).open("swiss", 6)
    other = Cup(club, "Other Cup")
    other.channel = other.parent = club.guild.create_text_channel("other")
    create = club.bot.http.start_thread_without_message

    async def limited(channel_id, **options):
        """discord.py sleeps through a 429, and then makes the request again."""
        if channel_id == club.channel.id and club.channel.threads:
            await asyncio.sleep(300)
        return await create(channel_id, **options)

    club.monkeypatch.setattr(club.bot.http, "start_thread_without_message", limited)
    await slow.says(club.moderator, "event start")
    assert [len(posts_in(thread)) for thread in club.channel.threads] == [1]
    await other.start("knockout", 2)
    assert len(other.parent.threads) == 1
    _, (leaver, _), _ = await slow.waiting()
    await slow.confirms(slow[leaver], "Withdraw", "event drop")
    assert len(await slow.waiting()) == 2

    await club.env.advance_time(700)
    assert [len(posts_in(thread)) for thread in club.channel.threads] == [1, 0, 1]
    assert sum(text.count("[battle]") for text in slow.texts) == 2
