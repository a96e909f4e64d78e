"""Deleting a channel is no way out of a battle."""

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
