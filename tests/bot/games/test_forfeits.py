"""Forfeits after missed deadlines, claims after silence, and a moderator's award."""

import discord
import pytest

from bot.games import absence
from bot.records.verify import discrepancies
from db.games import Ending, Seat
from rules.core.sides import Side
from tests.bot.privacy.test_forgetting import mentions
from tests.db.test_old_databases import exported
from tests.support.absence import (
    MINUTE,
    ending,
    miss_a_deadline,
    play_until_waiting_for,
    rated_battle,
    ratings,
)
from tests.support.club import ARMIES, DAY, HOUR, said, text_of
from tests.support.wire import times_posted

RED, BLUE = Side.RED, Side.BLUE
LIVE = None, None


async def missed(club):
    return len((await club.session()).seats[RED].missed)


async def silent_for(club, seconds):
    """Backdate the wait, which is much quicker than living through it."""
    sql = "UPDATE seats SET waiting_since = waiting_since - ?, reminders = 3"
    await club.sql(sql, seconds)


async def test_the_third_missed_deadline_running_is_a_forfeit_after_a_warning(club):
    await rated_battle(club, deadline=4)
    await miss_a_deadline(club)
    await miss_a_deadline(club)
    await club.restart()
    await play_until_waiting_for(club, RED)
    assert "Red forfeits by missing one more deadline" in text_of(club.post)
    await club.env.advance_time(3 * HOUR + MINUTE)
    assert "If you miss this one, you forfeit" in text_of(club.post)
    assert await ending(club) == LIVE
    await club.env.advance_time(HOUR)
    assert await ending(club) == (Ending.FORFEITED, BLUE)
    assert "Red forfeits, having missed 3 deadlines running" in text_of(club.post)
    assert club.pings[-1] == [club.red.id, club.blue.id]
    assert await ratings(club) == [984, 1016]
    assert not discrepancies(await exported(club.bot, 1))


async def test_only_an_order_that_stands_ends_a_run_of_misses(club):
    await rated_battle(club, deadline=4)
    await miss_a_deadline(club)
    await play_until_waiting_for(club, RED)
    await club.order(club.red, "R1 advance 1")
    assert await missed(club) == 0
    assert "taken back" in await club.says(club.red, "battle undo")
    await club.slash(club.red, "battle substitute", player=club.spectator)
    await club.spectator.click(club.post, label="Take the seat")
    assert await missed(club) == 1


@pytest.mark.parametrize(("planned_since", "left"), [(False, 1), (True, 0)])
async def test_a_plan_ends_a_run_of_misses_only_if_it_was_made_since(club, planned_since, left):
    await rated_battle(club, deadline=4)
    await miss_a_deadline(club)
    await club.slash(club.red, "plan", orders="R1 advance 1")
    if not planned_since:
        await club.sql("UPDATE seats SET seen_at = seen_at - ? WHERE side = 'red'", HOUR)
    while not any(entry.source == "plan" for entry in await club.log()):
        await club.order(club.blue, "pass")
    assert await missed(club) == left


@pytest.mark.parametrize("deploying", [False, True])
async def test_when_both_have_gone_nobody_wins(club, deploying):
    await (club.begin(deadline=1) if deploying else rated_battle(club, deadline=1))
    await club.env.advance_time(DAY)
    assert await ending(club) == (Ending.DESERTED, None)
    assert "nobody wins and nothing is rated" in text_of(club.post)
    assert await ratings(club) == [None, None]
    assert not discrepancies(await exported(club.bot, 1))


@pytest.mark.parametrize(
    ("misses", "seen_at", "gone"),
    [((), 0, False), ((25,), 15, False), ((25,), 5, True), ((22, 25), 15, True)],
)
def test_one_slip_does_not_cost_a_player_who_stayed_their_win(misses, seen_at, gone):
    forfeiting = Seat(RED, 1, "ann", accepted=True, missed=(10, 20, 30))
    other = Seat(BLUE, 2, "bob", accepted=True, missed=misses, seen_at=seen_at)
    assert absence.has_gone_too(other, forfeiting) == gone


async def test_a_claim_needs_two_weeks_of_silence_and_a_move_answers_it(club):
    await rated_battle(club)
    await silent_for(club, 13 * DAY)
    assert "in 24 hours" in await club.says(club.blue, "battle claim")
    await club.env.advance_time(DAY + MINUTE)
    assert "waiting for you" in await club.says(club.red, "battle claim")
    assert "not in this battle" in await club.says(club.moderator, "battle claim")
    for _ in range(2):
        assert "✓" in await club.says(club.blue, "battle claim")
    assert times_posted(club, "last warning") == 1
    assert club.pings[-1] == [club.red.id]

    # A move answers the claim, so it cannot be taken back without consent.
    await club.order(club.red, "R2 advance 1")
    assert "asked" in await club.says(club.red, "battle undo")
    await club.order(club.blue, "B2 advance 1")
    await club.env.advance_time(3 * DAY)
    assert await ending(club) == LIVE


async def test_a_claim_runs_out_even_if_the_seat_is_passed_on(club):
    await rated_battle(club)
    await silent_for(club, 14 * DAY + MINUTE)
    await club.slash(club.blue, "battle claim")
    await club.slash(club.red, "battle substitute", player=club.spectator)
    await club.spectator.click(club.post, label="Take the seat")
    assert "The win is claimed" in text_of(club.post)
    await club.env.advance_time(2 * DAY - MINUTE)
    assert await ending(club) == LIVE
    await club.env.advance_time(2 * MINUTE)
    assert await ending(club) == (Ending.FORFEITED, BLUE)
    assert await ratings(club) == [984, 1016]


async def test_neither_a_holiday_nor_downtime_counts_as_silence(club):
    await rated_battle(club)
    await club.slash(club.red, "holiday", days=5)
    await club.restart(down_for=4 * DAY)
    assert "on holiday" in await club.says(club.blue, "battle claim")
    await club.env.advance_time(DAY)
    await club.restart(down_for=20 * DAY)
    assert "in 14 days" in await club.says(club.blue, "battle claim")
    await club.env.advance_time(14 * DAY + HOUR)
    assert "✓" in await club.says(club.blue, "battle claim")
    await club.restart(down_for=3 * DAY)
    await club.env.advance_time(2 * DAY - HOUR)
    assert await ending(club) == LIVE
    await club.env.advance_time(2 * HOUR)
    assert await ending(club) == (Ending.FORFEITED, BLUE)


async def test_a_claim_whose_warning_cannot_be_posted_does_not_run(club):
    await rated_battle(club)
    await silent_for(club, 14 * DAY + MINUTE)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "could not post" in await club.says(club.blue, "battle claim")
    await club.env.advance_time(3 * DAY)
    assert await ending(club) == LIVE


async def test_a_player_who_has_to_deploy_too_cannot_claim(club):
    await club.begin()
    await silent_for(club, 15 * DAY)
    assert "waiting for you" in await club.says(club.blue, "battle claim")
    club.channel = club.guild.create_text_channel("solo")
    await club.slash(club.red, "battle start", level="easy", army=ARMIES[0])
    assert "no other player" in await club.says(club.red, "battle claim")


@pytest.mark.parametrize(
    ("choice", "winner", "after"), [("blue", BLUE, [984, 1016]), ("draw", None, [1000, 1000])]
)
async def test_an_award_is_confirmed_logged_and_rated(club, choice, winner, after):
    club.moderator = club.guild.add_member(
        club.env.create_user("Zebedee"), roles=[club.guild.roles["Mods"]]
    )
    await rated_battle(club)
    assert "Only a moderator" in await club.says(club.spectator, "battle award", winner=choice)
    question = await club.slash(club.moderator, "battle award", winner=choice)
    assert await ending(club) == LIVE
    await club.moderator.click(question.response, label="Award")
    assert await ending(club) == (Ending.AWARDED, winner)
    assert "Zebedee, a moderator, decides the battle" in text_of(club.post)
    assert "Zebedee" in await club.says(club.red, "battle log")
    assert await ratings(club) == after
    assert "is over" in await club.says(club.moderator, "battle award", winner="red")
    await club.slash(club.moderator, "forget", confirm=True)
    assert not await mentions(club, club.moderator.id, "Zebedee")
    assert not discrepancies(await exported(club.bot, 1))


async def test_a_moderator_never_awards_a_battle_that_they_have_played_in(club):
    role = club.guild.create_role("Admins", permissions=discord.Permissions(manage_messages=True))
    club.blue = club.guild.add_member(club.env.create_user("rex"), roles=[role])
    await rated_battle(club)
    question = await club.slash(club.moderator, "battle award", winner="blue")
    await silent_for(club, 15 * DAY)
    assert "stake" in await club.says(club.blue, "battle award", winner="blue")
    await club.slash(club.blue, "battle substitute", player=club.moderator)
    await club.moderator.click(club.post, label="Take the seat")
    assert "stake" in await club.says(club.blue, "battle award", winner="blue")
    assert "stake" in said(await club.moderator.click(question.response, label="Award"))
    assert await ending(club) == LIVE
