"""What a club can show: leaderboards, public records and shared replays."""

import discord

from tests.bot.privacy.test_forgetting import mentions
from tests.support.absence import rated_battle
from tests.support.club import ARMIES, said, text_of
from tests.support.played_battle import shoot_undo_and_concede


async def test_each_game_has_its_own_leaderboard_which_outlasts_a_forgotten_player(club):
    assert "Nobody here has a rating" in await club.says(club.red, "leaderboard")
    await rated_battle(club)
    await club.concede(club.red)
    squads = "INSERT INTO game_records VALUES (?, ?, 'squads', 2, 0, 1, 1030)"
    await club.sql(squads, club.guild.id, club.red.id)

    result = await club.slash(club.spectator, "leaderboard")
    regiments, squads = result.response, *result.followups
    assert not any(post.flags.ephemeral for post in (regiments, squads))
    assert "1` bob: **1016** · 1–0–0\n` 2` ann: **984** · 0–0–1" in text_of(regiments)
    assert "Squads leaderboard" in text_of(squads)
    assert "ann: **1030** · 2–1–0" in text_of(squads)

    await club.slash(club.red, "holiday", days=3)
    await club.slash(club.red, "forget", confirm=True)
    assert not await mentions(club, club.red.id)
    assert "bob: **1016**" in await club.says(club.blue, "leaderboard", ruleset="regiments")
    assert "in Squads yet" in await club.says(club.blue, "leaderboard", ruleset="squads")


async def test_a_record_can_be_public_and_counts_the_computer_apart(club):
    await rated_battle(club)
    await club.concede(club.blue)
    for winner in ("red", "red", "blue"):
        await club.slash(club.red, "battle start", level="easy", army=ARMIES[0])
        question = await club.slash(club.moderator, "battle award", winner=winner)
        await club.moderator.click(question.response, label="Award")
    assert (await club.slash(club.red, "record")).ephemeral
    result = await club.slash(club.blue, "record", player=club.red, public=True)
    assert not result.ephemeral
    assert "Regiments: rated **1016**, 1 win, 0 losses" in said(result)
    assert "Easy: 2 wins, 1 loss, 0 draws" in said(result)


async def test_a_finished_replay_goes_to_a_channel_in_which_the_asker_may_post(club):
    reports = club.guild.create_text_channel("reports")
    read_only = {club.spectator: discord.PermissionOverwrite(send_messages=False)}
    news = club.guild.create_text_channel("news", overwrites=read_only)
    await shoot_undo_and_concede(club)
    assert "cannot post" in await club.says(club.spectator, "battle replay", channel=news)
    assert not news.history()

    assert (await club.slash(club.spectator, "battle replay", channel=reports)).ephemeral
    (post,) = reports.history()
    assert [each.filename for each in post.attachments] == ["replay.gif"]
    assert "**Turn 2.** " in text_of(post)
    assert f"Shared by {club.spectator.mention}" in text_of(post)

    await club.begin()
    assert "once its battle is over" in await club.says(club.red, "battle replay", channel=reports)


async def test_a_battle_is_replayed_from_anywhere_by_those_who_could_see_it(club):
    outsider = club.guild.add_member(club.env.create_user("out"))
    shut = {outsider: discord.PermissionOverwrite(view_channel=False)}
    hall, inner = club.channel, club.guild.create_text_channel("inner", overwrites=shut)
    club.channel = inner
    await rated_battle(club)
    await club.concede(club.red)
    await club.begin()
    club.channel, link = hall, f"https://discord.com/channels/{club.guild.id}/{inner.id}/1"

    assert "Give a `battle`" in await club.says(club.spectator, "battle replay")
    assert await club.offered(club.spectator, "battle replay", "battle", "bob") == ["1"]
    assert not await club.offered(outsider, "battle replay", "battle")
    refused = [(outsider, "1"), (outsider, link), (club.red, "2"), (club.red, link)]
    for member, battle in [*refused, (club.blue, "ours"), (club.blue, f"<#{'9' * 19}>")]:
        assert "no such finished battle" in await club.says(member, "battle replay", battle=battle)
    assert not club.posts
    await club.slash(club.spectator, "battle replay", battle=link, back=1)
    await club.bot.http.delete_channel(inner.id)
    await club.slash(club.blue, "battle replay", battle="1")
    assert [post.attachments[0].filename for post in club.posts] == ["replay.gif"] * 2
