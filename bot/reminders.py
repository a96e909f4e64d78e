"""When a player who is being waited for is reminded, and when their time is up."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot import clock
from db.games import Seat, Terms
from db.players import Preferences

_WARNING = 0.75
"""The share of the time allowed after which a first reminder goes out, if none has yet."""


def next_reminder(seat: Seat, terms: Terms, preferences: Preferences, now: float) -> float | None:
    """Never in the past: after downtime one reminder goes out, not all that were missed."""
    hours: float = preferences.remind_hours
    if seat.waiting_since is None or not hours or seat.reminders >= preferences.most_reminders:
        return None
    if terms.deadline_hours and not seat.reminders:
        hours = min(hours, terms.deadline_hours * _WARNING)
    when = (seat.reminded_at or seat.waiting_since) + hours * clock.HOUR
    return _after_quiet_hours(max(when, preferences.paused_until, now), preferences)


def deadline(seat: Seat, terms: Terms) -> float | None:
    if seat.waiting_since is None or not terms.deadline_hours:
        return None
    return seat.waiting_since + terms.deadline_hours * clock.HOUR


def _after_quiet_hours(when: float, preferences: Preferences) -> float:
    local = datetime.fromtimestamp(when, ZoneInfo(preferences.time_zone))
    start, end = preferences.quiet_from, preferences.quiet_until
    if (local.hour - start) % 24 >= (end - start) % 24:
        return when
    morning = local.replace(hour=end, minute=0, second=0, microsecond=0)
    return (morning if morning > local else morning + timedelta(days=1)).timestamp()
