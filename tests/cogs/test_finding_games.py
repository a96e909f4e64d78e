"""`/battle list` and `/battle pair`."""

import discord

from bot.games.terms import choose_terms
from db.games import Seat
from rules.core.sides import Side
from rules.registry import FLAGSHIP
from tests.support.club import APART, ARMIES, DAY, labels, said, text_of


async def test_my_battles_on_every_server_are_listed_in_a_direct_message(club):
    first = club.channel
    await club.begin(APART)
    await club.order(club.red, "R1 hold")
    elsewhere = club.env.create_guild("Elsewhere")
    second, ann = elsewhere.create_text_channel("war"), elsewhere.add_member(club.red.user)
    await ann.slash(second, "battle start", level="easy", army=ARMIES[0])

    listed = said(await club.red.user.slash("battle list"))
    assert listed == await club.says(club.red, "battle list")
    _, mine, theirs = listed.split("\n\n")
    assert f"/{elsewhere.id}/{second.id}" in mine
    assert "Your move" in mine
    assert f"Regiments, turn 2** https://discord.com/channels/{club.guild.id}/{first.id}" in theirs
    assert "ann against 🔵 bob, 0 to 0\nWaiting for bob" in theirs
    assert "no battles" in await club.says(club.spectator, "battle list")
    assert "on that server" in said(await club.red.user.slash("battle list", everyone=True))
    assert "on a server" in said(await club.red.user.slash("battle start"))


async def test_everyones_battles_are_only_those_that_the_asker_can_see(club):
    home = club.channel
    hidden = {club.spectator: discord.PermissionOverwrite(view_channel=False)}
    shut = club.guild.create_text_channel("shut", overwrites=hidden)
    places = {"open": home.id, "hidden": shut.id}
    for name, parent, kind in (
        ("public thread", home, discord.ChannelType.public_thread),
        ("thread of hidden", shut, discord.ChannelType.public_thread),
        ("private thread", home, discord.ChannelType.private_thread),
        ("joined thread", home, discord.ChannelType.private_thread),
    ):
        thread = await club.bot.get_channel(parent.id).create_thread(name=name, type=kind)
        places[name] = thread.id
    await thread.add_user(discord.Object(club.spectator.id))
    for channel_id in places.values():
        await challenge_in(club, channel_id)
    await club.env.settle()

    for cached in (True, False):
        if not cached:  # This is how it is for archived threads after a restart.
            club.bot.get_guild(club.guild.id)._clear_threads()
        listed = await club.says(club.spectator, "battle list", everyone=True)
        seen = {name for name, channel_id in places.items() if str(channel_id) in listed}
        assert seen == {"open", "public thread", "joined thread"}
        assert listed.count("Open to anyone") == 3


async def challenge_in(club, channel_id):
    seats = {
        Side.RED: Seat(Side.RED, club.red.id, "ann", accepted=True),
        Side.BLUE: Seat(Side.BLUE, None, "anyone", accepted=False),
    }
    terms = choose_terms(FLAGSHIP, None, None, None)
    await club.bot.challenges.create(club.guild.id, channel_id, terms, seats)


async def test_a_long_list_leaves_nothing_out(club):
    for channel_id in range(1000, 1100):
        await challenge_in(club, channel_id)
    result = await club.slash(club.red, "battle list")
    assert all(message.flags.ephemeral for message in result.followups)
    assert len((await result.followups[-1].attachments[0].read()).splitlines()) == 100


async def test_a_moderator_pairs_two_members_who_choose_only_their_armies(club):
    both = {"red": club.red, "blue": club.blue}
    assert "Only a moderator" in await club.says(club.red, "battle pair", **both)
    assert "different" in await club.says(
        club.moderator, "battle pair", red=club.red, blue=club.red
    )
    await club.slash(club.moderator, "battle pair", points=500, deadline=24, thread=True, **both)
    (club.channel,) = club.channel.threads
    assert club.channel.name == "ann against bob"
    assert sorted(club.pings[-1]) == [club.red.id, club.blue.id]
    post = club.post
    assert labels(post) == ["My armies", "Call it off"]
    await club.slash(club.blue, "holiday", days=2)
    assert "bob (Blue) is on holiday" in text_of(club.post)
    await club.env.advance_time(4 * DAY)  # They have three deadlines, and the holiday.
    for player, army in zip(both.values(), ARMIES, strict=True):
        await player.select(post, [army])
    session = await club.session()
    assert (session.versus, session.game.rated) == ("ann (Red) against bob (Blue)", True)
    assert "Deadline" in text_of(club.post)


async def test_nobody_is_paired_in_a_channel_that_they_cannot_use(club):
    hidden = {club.blue: discord.PermissionOverwrite(view_channel=False)}
    club.channel = club.guild.create_text_channel("shut", overwrites=hidden)
    refusal = await club.says(club.moderator, "battle pair", red=club.red, blue=club.blue)
    assert "bob cannot see this channel" in refusal
