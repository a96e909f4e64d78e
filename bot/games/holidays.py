"""Holidays, which stop a player's clock in every battle and come out of a yearly allowance."""

import math
from dataclasses import replace

from bot import clock
from bot.delivery.alarm import Alarm
from bot.games.session import Session
from db import games, players
from db.database import Database
from db.games import Seat
from db.players import Preferences
from db.spans import Span
from rules.core.refusals import Refusal
from rules.core.text.words import count

ALLOWANCE_DAYS = 30
"""A player has this many days of holiday in any year."""
_YEAR = 365 * clock.DAY


class Holidays:
    def __init__(self, database: Database, scheduler_alarm: Alarm) -> None:
        self._database, self._alarm = database, scheduler_alarm

    async def set(self, user_id: int, days: int | None) -> Preferences:
        """Have a player's holiday end so many days from now. With None, nothing changes.

        The scheduler then stops their clocks and tells their opponents, even after a restart.
        """
        now = clock.now()
        async with self._database.transaction() as tx:
            before = await players.preferences(tx, user_id)
            running = before.holiday_at(now)
            if days is None or not (days or running):
                return before
            start = running.start if running else now
            earlier = [each for each in _of_past_year(before, now) if each != running]
            most = max(
                ALLOWANCE_DAYS - _days([*earlier, Span(start, now)] if running else earlier), 0
            )
            if days > most:
                raise Refusal(
                    f"You can take {count(most, 'more day')} of holiday, out of {ALLOWANCE_DAYS} "
                    "in any year. Nothing was changed. With your opponent's consent, "
                    "`/battle pause` costs none."
                )
            chosen = replace(before, holidays=(*earlier, Span(start, now + days * clock.DAY)))
            await players.save_preferences(tx, chosen)
            for game in await games.live_for(tx, user_id):
                await games.set_due(tx, game.id, now)
        self._alarm.set(now)
        return chosen


def days_left(preferences: Preferences, now: float) -> int:
    return max(ALLOWANCE_DAYS - _days(_of_past_year(preferences, now)), 0)


async def copy_to_seats(database: Database, session: Session) -> None:
    """Bring each seat's holidays up to date with its holder's. The caller saves the game."""
    async with database.reading() as tx:
        for seat in session.seats.values():
            seat.holidays = _of_seat(seat, await players.preferences(tx, seat.user_id or 0))


def _of_seat(seat: Seat, holder: Preferences) -> tuple[Span, ...]:
    """Those who hold a seat in turn share one allowance, or passing it on would never end."""
    found = [each for each in seat.holidays if each.start < seat.seated_at]
    left = ALLOWANCE_DAYS * clock.DAY - sum(each.length for each in found) if found else math.inf
    for holiday in holder.holidays:
        start = max(holiday.start, seat.seated_at)
        if (length := min(holiday.end - start, left)) > 0:
            found.append(Span(start, min(holiday.end, start + left)))
            left -= length
    return tuple(found)


def _of_past_year(preferences: Preferences, now: float) -> list[Span]:
    return [each for each in preferences.holidays if each.end > now - _YEAR]


def _days(holidays: list[Span]) -> int:
    """Each day that has begun costs a whole one, so that many short holidays are not free."""
    return sum(max(math.ceil(round(each.length) / clock.DAY), 1) for each in holidays)
