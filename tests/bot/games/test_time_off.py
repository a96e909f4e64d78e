"""Holidays and pauses stop a clock, and give no more time than they last."""

import random

from bot.games import clocks
from db.games import Seat
from db.spans import Span
from rules.core.sides import Side
from tests.support.absence import MINUTE, late_orders, rated_battle
from tests.support.club import APART, DAY, HOUR, said, text_of
from tests.support.wire import times_posted


async def falls_in(club, seconds):
    """Check that no deadline falls until so many seconds from now, and that one does then."""
    before = len(await late_orders(club))
    await club.env.advance_time(seconds - 20)
    assert len(await late_orders(club)) == before
    await club.env.advance_time(40)
    assert len(await late_orders(club)) > before


def test_a_clock_runs_for_just_its_time_outside_every_stop():
    luck = random.Random(1)

    def stops():
        starts = (luck.randrange(60) for _ in range(luck.randrange(4)))
        return tuple(Span(start, start + luck.randrange(15)) for start in starts)

    for _ in range(300):
        seat = Seat(Side.RED, 1, "ann", True, holidays=stops(), pauses=stops())
        start, seconds, every = (
            luck.randrange(40),
            luck.randrange(1, 30),
            seat.holidays + seat.pauses,
        )
        running = [t for t in range(start, 200) if not any(s.start <= t < s.end for s in every)]
        assert clocks.after(seat, start, seconds) == running[seconds - 1] + 1


async def test_a_holiday_a_minute_before_a_deadline_leaves_that_minute(club):
    await rated_battle(club, deadline=8)
    await club.env.advance_time(8 * HOUR - MINUTE)
    reminded = times_posted(club, "⏳")
    assert "27 days of holiday left" in await club.says(club.red, "holiday", days=3)
    await club.env.advance_time(1)
    assert "ann (Red) is on holiday until" in text_of(club.post)
    assert club.pings[-1] == [club.blue.id]
    await club.restart()
    await falls_in(club, 3 * DAY + MINUTE - 2)
    assert (times_posted(club, "🏖"), times_posted(club, "⏳")) == (1, reminded)


async def test_the_opponents_time_runs_and_a_turn_that_comes_on_holiday_waits(club):
    await club.slash(club.blue, "holiday", days=2)
    await club.begin(APART, deadline=8)
    await falls_in(club, 8 * HOUR)
    assert times_posted(club, "bob (Blue) is on holiday") == 1
    assert "Blue is on holiday until" in text_of(club.post)
    await falls_in(club, 2 * DAY - 20)


async def test_each_holiday_costs_a_day_and_only_a_year_gives_them_back(club):
    await rated_battle(club, deadline=2)
    assert "30 more days" in await club.says(club.red, "holiday", days=31)
    for left in (29, 28, 27):
        await club.slash(club.red, "holiday", days=20)
        await club.env.advance_time(MINUTE)
        assert f"have {left} days" in await club.says(club.red, "holiday", days=0)
        await club.env.advance_time(MINUTE)
        assert "is back from holiday" in text_of(club.post)
    await falls_in(club, 2 * HOUR - 3 * MINUTE)
    await club.concede(club.red)

    await club.slash(club.red, "holiday", days=20)
    await club.restart(down_for=10 * DAY - HOUR)
    assert "17 more days" in await club.says(club.red, "holiday", days=18)
    assert "have 0 days" in await club.says(club.red, "holiday", days=17)
    await club.restart(down_for=300 * DAY)
    assert "0 more days" in await club.says(club.red, "holiday", days=1)
    await club.restart(down_for=100 * DAY)
    assert "have 30 days" in await club.says(club.red, "holiday")


async def test_those_who_pass_a_seat_on_share_one_allowance(club):
    await rated_battle(club, deadline=48)
    await club.slash(club.red, "holiday", days=29)
    await club.restart(down_for=29 * DAY - 1)
    await club.slash(club.spectator, "holiday", days=30)
    await club.slash(club.red, "battle substitute", player=club.spectator)
    await club.spectator.click(club.post, label="Take the seat")
    await falls_in(club, 3 * DAY)


async def test_a_pause_needs_both_and_ends_by_itself(club):
    await rated_battle(club, deadline=8)
    await club.env.advance_time(2 * HOUR)
    assert "not paused" in await club.says(club.red, "battle pause", days=0)
    await club.slash(club.red, "battle pause", days=3)
    request = club.post
    for other in (club.red, club.moderator):
        assert "✋" in said(await other.click(request, label="Agree"))
    await club.env.advance_time(HOUR)
    await club.blue.click(request, label="Agree")
    assert "paused until" in text_of(club.post)
    assert club.pings[-1] == [club.red.id]

    # One player alone cannot end it, and a request to do so soon lapses.
    await club.slash(club.blue, "battle pause", days=0)
    await club.env.advance_time(2 * DAY)
    assert "lapsed" in said(await club.red.click(club.post, label="Agree"))
    await falls_in(club, DAY + 4 * HOUR)


async def test_both_can_end_a_pause_early_and_a_refused_one_stops_nothing(club):
    await rated_battle(club, deadline=8)
    for days, answer in ((7, "Agree"), (0, "Agree"), (5, "No")):
        await club.slash(club.red, "battle pause", days=days)
        await club.blue.click(club.post, label=answer)
        await club.env.advance_time(HOUR)
    await falls_in(club, 6 * HOUR)
