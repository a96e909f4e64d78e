"""When a player who is being waited for is reminded, and when their time is up.

With a deadline, the first reminder is its warning. No setting stops that one, or the deadline could
never fall. The warning and the deadline go by the quiet hours that the player had when the wait
began, so that nobody can gain time by changing them.
"""

from dataclasses import replace
from datetime import timedelta

from bot import clock
from bot.delivery import time_zones
from bot.games import clocks
from db.games import Seat, Terms
from db.players import Preferences

_WARNING = 0.75
"""The warning goes out after this share of the time allowed, if it has not yet."""
_LONGEST_NOTICE = clock.HOUR
_LONGEST_DELAY = clock.DAY
"""Quiet hours put a deadline back by this much at most."""


def next_reminder(seat: Seat, terms: Terms, preferences: Preferences, now: float) -> float | None:
    """Give a time that is never past, so that after downtime only one reminder goes out."""
    if seat.waiting_since is None:
        return None
    times, now = [], clocks.next_running(seat, now)
    if preferences.remind_hours and seat.reminders < preferences.most_reminders:
        since = seat.reminded_at or seat.waiting_since
        when = clocks.after(seat, since, preferences.remind_hours * clock.HOUR)
        when = max(when, preferences.paused_until, _notice_ends(seat, terms, preferences), now)
        times.append(_after_quiet_hours(when, preferences))
    if (agreed := deadline(seat, terms)) and not seat.reminders:
        share = (terms.deadline_hours or 0) * clock.HOUR * _WARNING
        when = max(clocks.after(seat, seat.waiting_since, share), now)
        latest = max(agreed + _LONGEST_DELAY - _notice(terms), now)
        times.append(min(_after_quiet_hours(when, _at_start_of_wait(seat, preferences)), latest))
    return min(times, default=None)


def deadline(seat: Seat, terms: Terms) -> float | None:
    """Give the deadline as the players agreed it. It never falls sooner."""
    if seat.waiting_since is None or not terms.deadline_hours:
        return None
    return clocks.after(seat, seat.waiting_since, terms.deadline_hours * clock.HOUR)


def warned_deadline(seat: Seat, terms: Terms, preferences: Preferences) -> float | None:
    """Give a deadline late enough for its warning to be acted on, or None before the warning."""
    if not (agreed := deadline(seat, terms)) or not seat.reminders:
        return None
    return max(agreed, _notice_ends(seat, terms, preferences))


def _notice(terms: Terms) -> float:
    """Give the time outside quiet hours that a player has after the warning."""
    return min((terms.deadline_hours or 0) * clock.HOUR * (1 - _WARNING), _LONGEST_NOTICE)


def _notice_ends(seat: Seat, terms: Terms, preferences: Preferences) -> float:
    """A second reminder waits for this, so it matters only while the warning is the latest."""
    if not (agreed := deadline(seat, terms)) or seat.reminders != 1 or not seat.reminded_at:
        return 0
    soonest = clocks.after(seat, seat.reminded_at, _notice(terms))
    # If quiet hours cut the notice short, it starts again when they end.
    last_minute = soonest - clock.MINUTE
    awake = _after_quiet_hours(last_minute, _at_start_of_wait(seat, preferences))
    if awake == last_minute:
        return soonest
    return max(soonest, min(awake + _notice(terms), agreed + _LONGEST_DELAY))


def _at_start_of_wait(seat: Seat, preferences: Preferences) -> Preferences:
    for then in preferences.earlier_quiet_hours:
        if then.replaced_at >= (seat.waiting_since or 0):
            return replace(
                preferences,
                time_zone=then.time_zone,
                quiet_from=then.quiet_from,
                quiet_until=then.quiet_until,
            )
    return preferences


def _after_quiet_hours(when: float, preferences: Preferences) -> float:
    local = time_zones.local_time(preferences.time_zone, when)
    start, end = preferences.quiet_from, preferences.quiet_until
    if (local.hour - start) % 24 >= (end - start) % 24:
        return when
    morning = local.replace(hour=end, minute=0, second=0, microsecond=0)
    return (morning if morning > local else morning + timedelta(days=1)).timestamp()
