"""Each format from sign-up to champion, with odd numbers, a forfeit, a withdrawal and a restart."""

from tests.support.club import ARMIES, HOUR, labels, said, text_of
from tests.support.cup import Cup, posts_in


async def never_chooses(cup, late, punctual):
    await cup.choose(punctual)
    thread = await cup.thread(late)
    await cup.club.env.advance_time(2.5 * HOUR)
    assert f"<@{cup[late].id}>, choose your army, above, or you forfeit" in text_of(
        thread.last_message
    )
    assert {late, punctual} in map(set, await cup.waiting())
    await cup.club.env.advance_time(HOUR)
    assert f"{late} chose no army in time, and forfeits." in text_of(posts_in(thread)[-2])


async def withdraws(cup, name):
    assert "✓ You are out" in await cup.confirms(cup[name], "Withdraw", "event drop")
    assert any(f"{name} has withdrawn." in text for text in cup.texts)


async def test_a_league(club):
    cup = await Cup(club).start("league", 5, deadline=1)
    assert await cup.waiting() == [("bob", "eve"), ("dee", "cal")]
    assert [thread.name for thread in club.channel.threads] == [
        "bob v eve · Round 1 of 5 · Winter Cup",
        "dee v cal · Round 1 of 5 · Winter Cup",
    ]
    assert [set(each) for each in club.pings[-3:]] == [
        {cup[name].id for name in names} for names in (["bob", "eve"], ["dee", "cal"], ["ann"])
    ]
    await cup.loses("eve")
    await never_chooses(cup, "dee", "cal")
    assert "After round 1 of 5" in cup.texts[-2]
    await club.restart()
    await cup.begin("eve")
    await withdraws(cup, "eve")
    while await cup.waiting():
        await cup.play_round()

    final = cup.posts[-1]
    assert text_of(final).splitlines()[:8] == [
        "## 🏆 ann wins Winter Cup",
        f"Congratulations, <@{cup['ann'].id}>!",
        "-# Points · W–D–L · Score",
        "` 1` ann: **12** · 4–0–0 · 0",
        "` 2` bob: **9** · 3–0–1 · 0",
        "` 3` cal: **6** · 2–0–2 · 0",
        "` 4` dee: **3** · 1–0–3 · 0",
        "` 5` ~~eve~~: **0** · 0–0–4 · 0",
    ]
    assert (await final.attachments[0].read()).startswith(b"\x89PNG")
    assert len(club.channel.threads) == 8
    assert labels(cup.posts[0]) == ["Standings", "Battles"]
    for command in ("event list", "event standings"):
        assert "🏆 ann" in await cup.says(club.spectator, command)


async def test_a_swiss_event_with_fixed_armies(club):
    cup = await Cup(club).start("swiss", 5, deadline=1, fixed_armies=True)
    assert await cup.waiting() == [("ann", "cal"), ("dee", "bob")]
    await cup.choose("cal", ARMIES[1])
    assert "whole event" in said(await cup.choose("cal", ARMIES[0]))
    await cup.loses("cal")
    await never_chooses(cup, "dee", "bob")
    await club.restart()
    seats = (await cup.session("cal")).seats.values()
    assert {seat.army.name for seat in seats if seat.name == "cal"} == {ARMIES[1]}
    await withdraws(cup, "eve")
    while await cup.waiting():
        await cup.play_round()

    assert cup.texts[-1].startswith("## 🏆 ann wins Winter Cup")
    assert "` 1` ann: **9** · 3–0–0" in cup.texts[-1]
    assert "the sum of your opponents' points" in cup.texts[-1]
    met = [frozenset(each.players) for each in (await cup.loaded()).pairings]
    assert len(met) == len(set(met)) == 8


async def test_a_knockout_in_a_forum(club):
    cup = Cup(club)
    cup.parent = forum = club.guild.create_forum_channel("events")
    await club.bot.get_channel(forum.id).create_thread(name="Our cup", content="Sign up here")
    (cup.channel,) = forum.threads
    await cup.start("knockout", 5, deadline=1)
    assert await cup.waiting() == [("eve", "dee")]
    assert "ann, bob and cal have a bye." in cup.texts[-1]
    await never_chooses(cup, "dee", "eve")
    await club.restart()
    assert sorted(map(sorted, await cup.waiting())) == [["ann", "eve"], ["bob", "cal"]]
    await withdraws(cup, "bob")
    await cup.loses("ann")

    ((red, blue),) = await cup.waiting()
    await cup.draws("cal")
    assert await cup.waiting() == [(blue, red)]
    assert "replayed" in cup.texts[-1]
    await cup.loses("cal")
    assert cup.texts[-1].startswith("## 🏆 eve wins Winter Cup")
    assert "Replay: **eve** beat cal, who conceded." in cup.texts[-1]
    assert "**eve** beat dee by forfeit." in cup.texts[-1]
    assert cup.posts[-1].attachments[0].filename == "bracket.png"
    assert len(forum.threads) == 6
    await club.bot.http.edit_channel(forum.threads[-1].id, archived=True)
    assert len(await club.offered(club.spectator, "battle replay", "battle", "winter cal")) == 2
