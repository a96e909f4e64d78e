"""Time zones and quiet hours, as players type them."""

from datetime import UTC, datetime

import pytest

from bot import clock
from bot.delivery import time_zones
from db import players
from rules.core.refusals import Ambiguous, Malformed
from tests.support.club import APART, DAY, text_of

WINTER, SUMMER = (datetime(2027, month, 15, 12, tzinfo=UTC).timestamp() for month in (1, 7))


@pytest.mark.parametrize(
    ("typed", "winter", "summer"),
    [
        ("GMT+2", "14:00", "14:00"),
        ("utc −3", "09:00", "09:00"),
        ("+5:30", "17:30", "17:30"),
        ("UTC+5.5", "17:30", "17:30"),
        ("+0545", "17:45", "17:45"),
        ("Etc/GMT-2", "14:00", "14:00"),
        ("GMT", "12:00", "12:00"),
        ("CET", "13:00", "14:00"),
        ("EST", "07:00", "08:00"),
        ("Pacific Standard Time", "04:00", "05:00"),
        ("BST", "12:00", "13:00"),
        ("São Paulo", "09:00", "09:00"),
        ("Germany", "13:00", "14:00"),
    ],
)
def test_a_zone_keeps_the_time_that_its_people_do(typed, winter, summer):
    zone = time_zones.find(typed)
    shown = [f"{time_zones.local_time(zone, noon):%H:%M}" for noon in (WINTER, SUMMER)]
    assert shown == [winter, summer]
    assert not time_zones.may_have_wrong_sign(zone)


@pytest.mark.parametrize(
    ("typed", "one"), [("IST", "Kolkata"), ("CST", "Chicago"), ("Spain", "Canary")]
)
def test_a_name_for_several_zones_gets_a_question(typed, one):
    with pytest.raises(Ambiguous, match=one):
        time_zones.find(typed)


@pytest.mark.parametrize("typed", ["GMT 2", "UTC+15", "UTC+1:5", "EST+1", " "])
def test_an_unclear_zone_is_refused(typed):
    with pytest.raises(Malformed):
        time_zones.find(typed)


async def test_the_reply_shows_the_zone_even_with_reminders_off(club):
    reply = await club.says(club.red, "settings", time_zone="GMT+2", remind_every=0)
    there = datetime.fromtimestamp(clock.now() + 2 * clock.HOUR, UTC)
    assert f"UTC+02:00, where it is {there:%H:%M} now" in reply
    assert "may be wrong" not in reply


async def test_one_end_of_quiet_hours_needs_the_other(club):
    assert "both" in await club.says(club.red, "settings", quiet_from=22, remind_every=5)
    assert "every 24 hours" in await club.says(club.red, "settings", quiet_from=22, quiet_until=8)
    assert "23:00 to 08:00" in await club.says(club.red, "settings", quiet_from=23)


@pytest.mark.parametrize("typed", ["", "IST", "gmt+2", "são"])
async def test_suggested_zones_are_accepted_by_name_and_by_value(club, typed):
    offers = await club.red.autocomplete(club.channel, "settings", "time_zone", typed)
    assert offers
    for offer in offers[:3]:
        for sent in offer["name"], offer["value"]:
            reply = await club.says(club.red, "settings", time_zone=sent)
            assert time_zones.label(offer["value"]) in reply


async def test_the_owner_of_a_doubtful_zone_is_told_until_they_set_it_again(club):
    async with club.bot.database.transaction() as tx:
        await players.save_preferences(tx, players.Preferences(club.red.id, time_zone="Etc/GMT+2"))
    await club.begin(APART)
    await club.env.advance_time(4 * DAY)
    told = ["may be wrong" in text_of(post) for post in club.posts if "⏳" in text_of(post)]
    assert told == [True, False, False]
    reply = await club.says(club.red, "settings")
    assert "may be wrong" in reply
    assert "UTC-02:00" in reply
    assert "may be wrong" not in await club.says(club.red, "settings", time_zone="Etc/GMT+2")
