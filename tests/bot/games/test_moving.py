"""Deleting a channel, or locking a thread, is no way out of a battle."""

import discord
import pytest

from db.games import Ending
from rules.core.sides import Side
from tests.support.absence import direct_messages, ending, late_orders, rated_battle, ratings
from tests.support.club import APART, DAY, HOUR, text_of


async def delete_the_channel(club):
    await club.bot.http.delete_channel(club.channel.id)
    await club.env.advance_time(1)


async def test_a_battle_outlives_its_channel_and_is_still_rated(club):
    await rated_battle(club, deadline=2)
    await delete_the_channel(club)
    for player in (club.red, club.blue):
        (told,) = direct_messages(player)
        assert "`/battle move`" in told
    await club.env.advance_time(5 * DAY)

    hidden = {club.blue: discord.PermissionOverwrite(view_channel=False)}
    club.channel = club.guild.create_text_channel("hidden", overwrites=hidden)
    assert "bob cannot see this channel" in await club.says(club.red, "battle move")
    club.channel = club.guild.create_text_channel("new")
    assert "no battle" in await club.says(club.moderator, "battle move")
    await club.begin(APART)
    assert "already has a battle" in await club.says(club.blue, "battle move")
    await club.slash(club.moderator, "battle end")
    assert await club.offered(club.blue, "battle move", "battle") == ["1"]
    assert "✓" in await club.says(club.blue, "battle move")
    assert "goes on here" in text_of(club.post)
    assert club.pings[-1] == [club.red.id]
    await club.env.advance_time(HOUR)
    assert not await late_orders(club)
    await club.concede(club.red)
    assert await ending(club) == (Ending.CONCEDED, Side.BLUE)
    assert await ratings(club) == [984, 1016]


@pytest.mark.parametrize("holiday", [0, 5])
async def test_a_battle_that_nobody_moves_ends_once_both_could_have(club, holiday):
    await rated_battle(club)
    await club.slash(club.blue, "holiday", days=holiday)
    await delete_the_channel(club)
    await club.env.advance_time((14 + holiday) * DAY - HOUR)
    assert await ending(club) == (None, None)
    await club.env.advance_time(2 * HOUR)
    assert await ending(club) == (Ending.NO_RESULT, None)
    assert not await club.sql("SELECT 1 FROM log WHERE NOT posted")
    assert await club.sql("SELECT due_at FROM games") == [(None,)]


async def battle_in_a_thread(club):
    await club.bot.get_channel(club.channel.id).create_thread(
        name="Ours", type=discord.ChannelType.public_thread
    )
    parent, (club.channel,) = club.channel, club.channel.threads
    await rated_battle(club, deadline=2)
    return parent


async def lock(club, locked=True):
    await club.bot.http.edit_channel(club.channel.id, locked=locked)
    await club.env.advance_time(1)


async def test_no_time_runs_in_a_locked_thread_and_unlocking_it_gives_none_back(club):
    await battle_in_a_thread(club)
    await club.env.advance_time(1.6 * HOUR)
    await lock(club)
    await club.env.advance_time(4 * HOUR)
    await lock(club, locked=False)
    await club.env.advance_time(0.3 * HOUR)
    assert not await late_orders(club)
    await club.env.advance_time(0.2 * HOUR)
    assert await late_orders(club)


@pytest.mark.parametrize("archived", [False, True])
async def test_a_battle_can_leave_a_thread_that_was_locked_while_the_bot_was_away(club, archived):
    parent = await battle_in_a_thread(club)
    thread = club.env.backend.get_channel(club.channel.id).thread_metadata
    thread.locked, thread.archived = True, archived
    if archived:  # Discord says nothing of it until a post is refused.
        club.env.inject_error("POST", f"/channels/{club.channel.id}/*", status=400, code=50083)
    await club.restart()
    await club.env.advance_time(3 * HOUR)
    assert "`/battle move`" in direct_messages(club.blue)[0]
    club.channel = parent
    assert "✓" in await club.says(club.blue, "battle move")
    assert not await late_orders(club)
