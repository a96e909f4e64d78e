"""The days between moves: reminders, deadlines, and the list of battles."""

from datetime import UTC, datetime

import pytest

from bot.delivery.reminders import next_reminder
from db.games import Seat, Terms
from db.players import Preferences
from rules.core.sides import Side
from tests.support.club import APART, DAY, HOUR, text_of, unit


def reminders(club):
    return [post for post in club.posts if "⏳" in text_of(post)]


async def test_reminders_come_daily_and_then_stop(club):
    await club.begin(APART)
    await club.env.advance_time(DAY - HOUR)
    assert not reminders(club)
    await club.env.advance_time(2 * HOUR)
    assert len(reminders(club)) == 1
    assert club.pings[-1] == [club.red.id]
    await club.env.advance_time(9 * DAY)
    assert len(reminders(club)) == 3
    assert "last reminder" in text_of(club.post)

    await club.order(club.red, "R1 hold")
    await club.env.advance_time(DAY + HOUR)
    assert club.blue.mention in text_of(reminders(club)[3])


async def test_each_player_sets_their_own_interval_and_can_pause(club):
    await club.begin(APART)
    await club.env.advance_time(HOUR)
    assert "every 2 hours" in await club.says(club.red, "settings", remind_every=2)
    await club.env.advance_time(1.5 * HOUR)
    assert len(reminders(club)) == 1
    await club.slash(club.red, "settings", pause_days=3)
    await club.env.advance_time(3 * DAY - HOUR)
    assert len(reminders(club)) == 1
    await club.env.advance_time(2 * HOUR)
    assert len(reminders(club)) == 2
    assert "off" in await club.says(club.red, "settings", remind_every=0)
    await club.env.advance_time(3 * DAY)
    assert len(reminders(club)) == 2


async def test_a_time_zone_is_found_by_its_city(club):
    reply = await club.says(
        club.red, "settings", time_zone="new york", quiet_from=22, quiet_until=8
    )
    assert "22:00 to 08:00" in reply
    assert "America/New York" in reply
    assert "don't know" in await club.says(club.red, "settings", time_zone="../etc")
    assert await club.offered(club.red, "settings", "time_zone", "paris") == ["Europe/Paris"]


@pytest.mark.parametrize(
    ("due", "sent"),
    [
        ("01-10 20:59", "01-10 20:59"),
        ("01-10 21:00", "01-11 07:00"),
        ("01-11 03:00", "01-11 07:00"),
        ("03-28 23:00", "03-29 06:00"),
    ],
)
def test_a_reminder_waits_for_the_end_of_quiet_hours(due, sent):
    due, sent = (
        datetime.fromisoformat(f"2026-{t}").replace(tzinfo=UTC).timestamp() for t in (due, sent)
    )
    seat = Seat(Side.RED, 1, "ann", accepted=True, waiting_since=due - DAY)
    paris = Preferences(1, time_zone="Europe/Paris", quiet_from=22, quiet_until=8)
    assert (
        next_reminder(seat, Terms("regiments", 500, "pitched", "any"), paris, now=due - HOUR)
        == sent
    )


async def test_downtime_across_three_reminders_sends_one(club):
    await club.begin(APART)
    await club.restart(down_for=3.5 * DAY)
    await club.env.advance_time(HOUR)
    assert len(reminders(club)) == 1
    await club.concede(club.red)
    await club.restart(down_for=3 * DAY)
    assert len(reminders(club)) == 1


async def test_a_late_player_is_deployed_and_then_holds(club):
    await club.begin(deadline=6)
    assert "deadline of 6 hours" in text_of(club.posts[0])
    await club.env.advance_time(3 * HOUR)
    await club.order(club.red, "auto deploy; ready")
    await club.env.advance_time(3 * HOUR + 60)
    assert "Blue ran out of time" in text_of(club.post)
    assert "Turn 1" in text_of(club.post)

    await club.env.advance_time(6 * HOUR)
    late = (await club.log())[-1]
    assert (late.source, late.order_text) == ("deadline", "pass")
    assert late.cause.startswith("deadline:")
    assert club.pings[-1] == [club.player(late.side.enemy).id]


async def test_a_deadline_that_passed_in_downtime_waits_an_hour(club):
    await club.begin(APART, deadline=6)
    await club.restart(down_for=2 * DAY)
    assert await club.revision() == 1
    assert "Your deadline is" in text_of(club.post)
    await club.env.advance_time(HOUR + 60)
    assert await club.revision() == 2


async def test_a_short_deadline_comes_with_a_warning(club):
    await club.begin(APART, deadline=8)
    await club.env.advance_time(6 * HOUR + 60)
    assert "Your deadline is" in text_of(club.post)


async def test_nobodys_time_runs_while_the_post_cannot_be_made(club):
    await club.begin(APART, deadline=2)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=16)
    await club.order(club.red, "R1 hold")
    await club.env.advance_time(5 * HOUR)
    assert await club.revision() == 2
    await club.env.advance_time(2 * HOUR)
    assert (await club.log())[2].source == "deadline"


async def test_undo_neither_buys_time_nor_cancels_a_deadline(club):
    await club.begin(APART, deadline=6)
    await club.env.advance_time(5 * HOUR)
    await club.order(club.red, "R1 hold")
    await club.slash(club.red, "battle undo")
    await club.env.advance_time(HOUR + 120)
    assert "Red ran out of time" in text_of(club.post)
    await club.slash(club.red, "battle undo")
    assert "given at the deadline" in text_of(club.post)


async def test_at_the_deadline_the_rest_of_a_stopped_plan_is_played(club):
    await club.begin([unit("R1", 20, 15), APART[1], unit("B1", 20, 24), APART[3]], deadline=6)
    await club.slash(club.blue, "plan", orders="B1 advance 4; B2 advance 2")
    await club.order(club.red, "R1 advance 4")
    await club.env.advance_time(6 * HOUR + 60)
    assert await club.where("B2") == [40, 33]
