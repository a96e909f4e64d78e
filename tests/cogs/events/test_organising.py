"""Sign-up, starting and cancelling, and a server with several events."""

import discord
import pytest

from db import events
from db.events import Entrant
from db.games import Pairer, Status
from rendering import bracket, ranking
from tests.support.club import labels, said, text_of
from tests.support.cup import Cup, posts_in


async def test_the_post_follows_those_who_join_and_leave_and_only_a_moderator_runs_it(club):
    assert "no event" in await club.says(club.red, "event standings")
    assert "Only a moderator" in await club.says(club.red, "event create", name="X", format="swiss")
    cup = await Cup(club).open("swiss", 2, ruleset="squads", points=250)
    assert "**2 players:** ann, bob" in cup.texts[0]
    assert "48 hours" in cup.texts[0]
    assert "already in" in await cup.press(cup["ann"], "Join")
    assert "✓" in await cup.press(cup["ann"], "Leave")
    assert "not in" in await cup.press(cup["ann"], "Leave")
    assert "**1 player:** bob" in cup.texts[0]
    assert "needs two players" in await cup.says(club.moderator, "event start")
    await cup.press(cup["ann"], "Join")
    for command in ("event start", "event cancel"):
        assert "Only a moderator" in await cup.says(cup["ann"], command)
    assert "Only a moderator" in await cup.says(cup["ann"], "event drop", player=cup["bob"])

    await club.moderator.delete(cup.post)
    await club.restart()
    assert labels(cup.posts[0]) == ["Join", "Leave", "Players"]
    started = await cup.says(club.moderator, "event start", rounds=5)
    assert "2 players and 1 round. With 5, somebody would have met the same opponent" in started
    for post in (cup.posts[0], *posts_in(await cup.thread("ann"))):
        assert "`/army new ruleset: squads points: 250` builds one" in text_of(post)
    assert "already begun" in await cup.says(club.moderator, "event start")


async def test_a_command_means_the_only_open_event_or_the_only_one_here(club):
    winter = await Cup(club).open("swiss", 0)
    spring = Cup(club, "Spring Cup")
    spring.channel = club.guild.create_text_channel("spring")
    await spring.open("league", 0)
    assert "Spring Cup" in await spring.says(club.red, "event standings")
    assert "Spring Cup" in await winter.says(club.red, "event standings", name="spr")
    elsewhere = await club.red.slash(club.guild.create_text_channel("chat"), "event standings")
    assert "Which event do you mean?" in said(elsewhere)
    again = await winter.says(club.moderator, "event create", name="winter cup!", format="swiss")
    assert "already has an open event" in again
    await winter.confirms(club.moderator, "Cancel the event", "event cancel")
    assert "Spring Cup" in await winter.says(club.red, "event standings")
    assert await club.offered(club.red, "event start", "name") == ["Spring Cup", "Winter Cup"]


async def test_an_event_in_a_hidden_channel_is_hidden(club):
    hidden = {club.red: discord.PermissionOverwrite(view_channel=False)}
    cup = Cup(club, "Secret Cup")
    cup.channel = club.guild.create_text_channel("inner", overwrites=hidden)
    await cup.open("swiss", 0)
    assert "Secret Cup" in await club.says(club.blue, "event list")
    assert "no event" in await club.says(club.red, "event list")
    assert "no event" in await club.says(club.red, "event standings", name="Secret Cup")
    assert not await club.offered(club.red, "event standings", "name")


async def test_an_event_that_could_not_run_is_refused_at_once(club):
    async def create(channel=club.channel, **options):
        options = {"name": "Cup", "format": "knockout"} | options
        return said(await club.moderator.slash(channel, "event create", **options))

    denied = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    assert "Create Public Threads" in await create(
        club.guild.create_text_channel("a", overwrites=denied)
    )
    assert "text channel" in await create(club.guild.create_voice_channel("talk"))
    assert "leave out `rounds`" in await create(rounds=3)
    assert "needs a letter" in await create(name="🏆")
    assert "✋" in await create(points=7)
    assert not await club.sql("SELECT * FROM events")


async def test_sixty_four_players_with_awkward_names_fit_discords_limits(club):
    cup = await Cup(club, "@everyone **Cup** [a](b)").open("league", 0)
    members = [cup.add_member(f"<@1>{'*_' * 12}{number}") for number in range(64)]
    async with club.bot.database.transaction() as tx:
        entrants = [Entrant(cup.id, 0, each.id, name) for name, each in cup.members.items()]
        await events.set_entrants(tx, cup.id, entrants)
    assert "is full" in await cup.press(club.red, "Join")
    assert "A league of 64 takes 63 rounds" in await cup.says(club.moderator, "event start")
    before = len(club.env.http_requests)
    await cup.says(club.moderator, "event start", format="knockout")

    assert len(club.channel.threads) == 32
    pinged = [user for each in club.pings for user in each]
    assert sorted(pinged) == sorted(each.id for each in members)
    requests = [(each.method, each.path) for each in club.env.http_requests[before:]]
    assert requests.count(("POST", f"/channels/{club.channel.id}/messages")) == 1
    assert len(requests) < 64 + 32 * 3 + 12
    texts = [*cup.texts, await club.says(club.red, "event list")]
    for format in ("knockout", "swiss"):
        await club.sql("UPDATE events SET format = ?", format)
        shown = await club.slash(club.red, "event standings")
        assert [each.filename for each in shown.response.attachments][1] == "standings.txt"
        texts.append(said(shown))
    for text in texts:
        assert not any(raw in text for raw in ("@everyone", "<@1>", "**Cup**", "[a](b)"))


async def test_only_a_swiss_event_takes_a_late_player_and_a_dropped_one_stays_out(club):
    cup = await Cup(club).start("swiss", 4)
    assert "from the next round" in await cup.press(cup.add_member("zoe"), "Join")
    await cup.confirms(club.moderator, "Drop them", "event drop", player=cup["dee"])
    assert f"dee has been dropped by <@{club.moderator.id}>." in cup.texts[-1]
    assert "cannot rejoin" in await cup.press(cup["dee"], "Join")
    await cup.corrects("ann", "win", round=1)
    assert sorted(map(sorted, await cup.waiting())) == [["ann", "bob"], ["cal", "zoe"]]

    league = await Cup(club, "League").start("league", 3)
    assert "takes no late players" in await league.press(club.red, "Rejoin")
    assert "Which event" in await league.says(league["bob"], "event drop")
    assert "from League?" in said(
        await league["bob"].slash(await league.thread("bob"), "event drop")
    )
    await league.confirms(league["ann"], "Withdraw", "event drop", name="League")
    assert "✓" in await league.press(league["ann"], "Rejoin")


async def test_cancelling_calls_off_pairings_and_lets_battles_be_played_out(club):
    cup = await Cup(club).start("league", 4)
    playing, choosing = await cup.begin("ann"), await cup.thread("bob")
    assert "✓" in await cup.confirms(club.moderator, "Cancel the event", "event cancel")
    assert "played out as friendly ones" in cup.texts[-1]
    assert "It is off, because the event is cancelled." in text_of(posts_in(choosing)[0])
    game = await cup.game("ann")
    assert (game.status, game.paired_by) == (Status.PLAYING, Pairer.MODERATOR)
    await cup.loses("ann")
    assert club.channel.threads[-1].id == playing.id
    assert await club.sql("SELECT stage, at_rest FROM events") == [("cancelled", 1)]


@pytest.mark.parametrize(("format", "module"), [("league", ranking), ("knockout", bracket)])
async def test_usernames_stand_in_for_names_that_are_alike_or_cannot_be_drawn(club, format, module):
    drawn, fitted = [], module.fitted
    club.monkeypatch.setattr(module, "fitted", lambda *how: drawn.append(how[0]) or fitted(*how))
    cup = await Cup(club).open(format, 0)
    for username, nick in {"sam1": "Sam", "sam2": "Sam", "yamada": "山田"}.items():
        await cup.press(club.guild.add_member(club.env.create_user(username), nick=nick), "Join")
    await cup.says(club.moderator, "event start")
    standings = await cup.says(club.red, "event standings")
    assert all(name in standings for name in ("Sam (sam1)", "Sam (sam2)", "山田"))
    assert {"Sam (sam1)", "Sam (sam2)", "yamada"} <= set(drawn)
