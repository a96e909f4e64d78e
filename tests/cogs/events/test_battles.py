"""What differs in an event's battle, and a moderator's corrections."""

from discord import Permissions

from bot import clock
from db.games import Ending, Status
from rules.core.sides import Side
from tests.support.absence import direct_messages
from tests.support.club import DAY, HOUR, labels, said, text_of
from tests.support.cup import Cup, posts_in


async def test_no_player_can_call_off_hand_on_or_end_an_events_battle(club):
    cup = await Cup(club).start("knockout", 2)
    thread = await cup.thread("ann")
    assert labels(posts_in(thread)[0]) == ["My armies"]
    assert "✋" in said(await cup["ann"].slash(thread, "battle end"))
    await cup.begin("ann")
    assert "✋" in said(await cup["ann"].slash(thread, "battle end"))
    assert "✋" in said(await cup["ann"].slash(thread, "battle substitute", player=club.red))
    await cup.loses("ann")
    assert "Rematch" not in labels(thread.last_message)


async def test_a_drawn_knockout_game_goes_to_the_higher_score(club):
    cup = await Cup(club).start("knockout", 2)
    thread = await cup.begin("ann")
    await cup.deploy("ann")
    assert "✓" in said(await cup["bob"].slash(thread, "battle adjust", changes="score blue +50"))
    await cup["ann"].click(posts_in(thread)[-1], label="Agree")
    await cup.draws("ann")
    assert cup.texts[-1].startswith("## 🏆 bob wins")
    assert "**bob** goes through on score." in cup.texts[-1]


async def test_a_final_that_neither_comes_to_has_no_champion_but_waits_for_a_holiday(club):
    cup = await Cup(club).open("knockout", 2, deadline=1)
    await cup.says(cup["bob"], "holiday", days=1)
    await cup.says(cup["ann"], "settings", turn_dms=True)
    await cup.says(club.moderator, "event start")
    thread, limit = await cup.thread("ann"), round(clock.now() + DAY + 3 * HOUR)
    pairing, news = map(text_of, posts_in(thread))
    assert f"Blue has until <t:{limit}:f>, because of a holiday" in pairing
    assert f"{cup['ann'].mention}, bob (Blue) is on holiday" in news
    assert f"runs out <t:{limit}:R>" in await cup.says(cup["bob"], "battle list")
    assert "You have a new battle" in direct_messages(cup["ann"])[1]
    assert "/battle end" not in said(await cup["ann"].slash(thread, "board"))

    await club.env.advance_time(DAY + 2 * HOUR)
    assert await cup.waiting()
    await club.env.advance_time(2 * HOUR)
    assert cup.texts[-1].startswith("## Winter Cup ends with no champion")
    assert "ann and bob both lost by forfeit." in cup.texts[-1]
    assert await club.sql("SELECT DISTINCT holidays FROM seats") == [("[]",)]


async def test_a_forfeit_for_choosing_no_army_can_be_overruled_in_its_thread(club):
    cup = await Cup(club).start("knockout", 2, deadline=1)
    await club.env.advance_time(4 * HOUR)
    assert "battle's own thread" in await club.says(club.moderator, "battle award", winner="red")
    await club.moderator.slash(await cup.thread("ann"), "battle award", winner="red")
    assert cup.texts[-1].startswith("## 🏆 ann wins")


async def test_nobody_forfeits_unwarned_for_the_time_that_the_bot_was_down(club):
    cup = await Cup(club).start("knockout", 2, deadline=1)
    await cup.choose("ann")
    await club.restart(down_for=DAY)
    assert "choose your army" in text_of((await cup.thread("bob")).last_message)
    await club.env.advance_time(HOUR / 2)
    await cup.begin("bob")


async def test_those_who_keep_forfeiting_or_leave_the_server_are_paired_no_more(club):
    cup = await Cup(club).start("league", 4, deadline=1)
    club.guild.remove_member(cup["cal"])
    await cup.choose("ann")
    await cup.choose("bob")
    await club.env.advance_time(3.1 * HOUR)
    assert any("cal has left the server, and so is withdrawn." in text for text in cup.texts)
    assert await cup.waiting() == [("dee", "bob")]
    await cup.choose("bob")
    await club.env.advance_time(3.1 * HOUR)
    assert any("dee is withdrawn for forfeiting 2 battles running" in text for text in cup.texts)
    assert list(map(sorted, await cup.waiting())) == [["ann", "bob"]]


async def test_a_correction_after_the_end_names_the_champion_again(club):
    cup = await Cup(club).start("league", 2)
    await cup.loses("bob")
    thread = await cup.thread("bob")
    assert "✋" in said(await cup["bob"].slash(thread, "battle award", winner="blue"))
    assert "**bob** beat ann" in said(
        await club.moderator.slash(thread, "battle award", winner="blue")
    )
    assert f"set by <@{club.moderator.id}>" in cup.texts[-2]
    assert cup.texts[-1].startswith("## 🏆 bob wins")
    assert "already its result" in await cup.corrects("ann", "loss")
    await cup.corrects("ann", "draw")
    assert cup.texts[-1].startswith("## 🏆 ann and bob share Winter Cup")


async def test_a_correction_in_a_knockout_asks_before_it_undoes_the_next_round(club):
    cup = await Cup(club).start("knockout", 4)
    await cup.play_round()
    wrong, wrong_game = await cup.begin("ann"), await cup.game("ann")
    assert "being played" in await cup.corrects("ann", "win", round=2)
    assert "would no longer count" in await cup.corrects("dee", "win")
    assert sorted(*await cup.waiting()) == ["ann", "bob"]
    await cup.confirms(
        club.moderator, "Correct it", "event correct", player=cup["dee"], result="win"
    )

    assert sorted(*await cup.waiting()) == ["bob", "dee"]
    assert (await club.bot.sessions.load(wrong_game.id)).game.status is Status.ABANDONED
    assert "an earlier result of the event has been corrected" in text_of(wrong.last_message)
    assert "no longer counts" in said(
        await club.moderator.slash(wrong, "battle award", winner="red")
    )
    await cup.loses("bob")
    assert cup.texts[-1].startswith("## 🏆 dee wins")


async def test_a_moderator_who_plays_gains_no_result_or_rating_by_their_powers(club):
    cup = await Cup(club).open("league", ["bob"], rounds=2)
    role = club.guild.create_role("Hosts", permissions=Permissions(manage_messages=True))
    club.moderator = cup.members["ann"] = club.guild.add_member(
        club.env.create_user("ann"), roles=[role]
    )
    await cup.press(cup["ann"], "Join")
    await cup.says(cup["ann"], "event start")
    assert "stake" in await cup.corrects("ann", "win", round=1)
    await cup.loses("ann")
    for result in ("win", "draw", "both lose"):
        assert "stake" in await cup.corrects("ann", result)
    await cup.begin("ann")
    await cup.confirms(cup["ann"], "Drop them", "event drop", player=cup["bob"])
    game = await cup.game("ann")
    assert (game.ending, game.winner, game.rated) == (Ending.FORFEITED, Side.RED, False)
