"""A deadline falls only when its player has been warned, and could have moved."""

import random

import pytest

from bot.delivery import reminders
from db.games import Seat, Terms
from db.players import Preferences
from rules.core.sides import Side
from tests.support.club import APART, DAY, HOUR, text_of
from tests.support.wire import times_posted

MINUTE = 60
POSTS = "/channels/*/messages"


async def is_late(club):
    return times_posted(club, "Red ran out of time") > 0


async def test_a_deadline_in_quiet_hours_waits_for_the_morning_and_its_warning(club):
    await club.slash(club.red, "settings", quiet_from=23, quiet_until=8)
    await club.env.advance_time(22 * HOUR + 5 * MINUTE)
    await club.begin(APART, deadline=8)
    await club.env.advance_time(9 * HOUR + 54 * MINUTE)
    assert not times_posted(club, "⏳")
    await club.env.advance_time(HOUR)
    nine = club.post.created_at.replace(hour=9, minute=0, second=0).timestamp()
    assert f"Your deadline is <t:{nine:.0f}" in text_of(club.post)
    assert not await is_late(club)
    await club.env.advance_time(2 * MINUTE)
    assert await is_late(club)


@pytest.mark.parametrize("setting", [{"remind_every": 0}, {"pause_days": 30}])
async def test_turning_reminders_off_stops_neither_the_warning_nor_the_deadline(club, setting):
    await club.slash(club.red, "settings", **setting)
    await club.begin(APART, deadline=8)
    await club.env.advance_time(6 * HOUR + MINUTE)
    assert "Your deadline is" in text_of(club.post)
    await club.env.advance_time(2 * HOUR)
    assert await is_late(club)


async def test_moving_quiet_hours_along_does_not_put_a_running_deadline_back(club):
    await club.begin(APART, deadline=4)
    for hour in range(4):  # The last change comes after the warning.
        await club.slash(club.red, "settings", quiet_from=hour, quiet_until=hour + 9)
        assert not await is_late(club)
        await club.env.advance_time(HOUR + MINUTE)
    assert await is_late(club)
    assert times_posted(club, "⏳") == 1


async def test_a_new_time_zone_counts_only_from_the_next_wait(club):
    await club.slash(club.red, "settings", quiet_from=12, quiet_until=23)
    await club.env.advance_time(MINUTE)
    await club.begin(APART, deadline=2)
    await club.slash(club.red, "settings", time_zone="UTC+12")
    await club.env.advance_time(2 * HOUR + MINUTE)
    assert times_posted(club, "Red ran out of time") == 1
    await club.order(club.blue, "B1 hold")
    await club.env.advance_time(3 * HOUR)
    assert times_posted(club, "Red ran out of time") == 1


async def test_an_undo_does_not_let_new_quiet_hours_put_the_deadline_back(club):
    await club.begin(APART, deadline=4)
    await club.order(club.red, "R1 advance 1")
    await club.slash(club.red, "settings", quiet_from=0, quiet_until=12)
    await club.env.advance_time(MINUTE)
    assert "taken back" in await club.says(club.red, "battle undo")
    await club.env.advance_time(4 * HOUR)
    assert await is_late(club)


def test_every_warning_leaves_time_to_act_outside_quiet_hours():
    luck = random.Random(1)
    for _ in range(500):
        start, length = luck.randrange(24), luck.randrange(13)
        chosen = Preferences(
            1, luck.choice([0, 1, 5, 24]), quiet_from=start, quiet_until=(start + length) % 24
        )
        terms = Terms("regiments", 500, "pitched", "any", luck.choice([1, 2, 8, 24, 72]))
        now = DAY + luck.randrange(0, DAY, MINUTE)
        seat, sent = Seat(Side.RED, 1, "ann", accepted=True, waiting_since=now), []
        while (when := reminders.next_reminder(seat, terms, chosen, now)) and (
            not sent or when < reminders.warned_deadline(seat, terms, chosen)
        ):
            seat.reminders, seat.reminded_at, now = seat.reminders + 1, when, when
            sent.append(when)
        falls = reminders.warned_deadline(seat, terms, chosen)
        minutes = range(int(sent[0]), int(falls), MINUTE)
        awake = [each for each in minutes if (each // HOUR - start) % 24 >= length]
        assert awake[0] == sent[0]
        assert len(awake) >= min(60, 15 * terms.deadline_hours)
        assert 0 <= falls - reminders.deadline(seat, terms) <= DAY


async def test_a_warning_that_discord_does_not_take_is_sent_again(club):
    await club.begin(APART, deadline=2)
    club.env.inject_error("POST", POSTS, status=503, times=4)
    await club.env.advance_time(2.5 * HOUR + MINUTE)
    assert "Your deadline is" in text_of(club.post)
    await club.env.advance_time(0.5 * HOUR)
    assert await is_late(club)


async def drop_for(club, seconds):
    shard = club.bot.get_shard(0)
    await shard.disconnect()
    await club.env.advance_time(seconds)
    await shard.connect()


async def test_brief_reconnections_do_not_keep_a_deadline_from_falling(club):
    await club.begin(APART, deadline=2)
    for _ in range(5):
        await drop_for(club, 2)
        await club.env.advance_time(25 * MINUTE)
    assert await is_late(club)


async def test_a_deadline_in_a_brief_reconnection_waits_an_hour(club):
    await club.begin(APART, deadline=2)
    await club.env.advance_time(2 * HOUR - 5)
    await drop_for(club, 10)
    await club.env.advance_time(HOUR - MINUTE)
    assert not await is_late(club)
    await club.env.advance_time(2 * MINUTE)
    assert await is_late(club)
