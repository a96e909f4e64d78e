"""Changes a player's reminder settings."""

from dataclasses import replace
from typing import Any

from bot import clock
from bot.delivery import time_zones
from bot.delivery.alarm import Alarm
from db import games, players
from db.database import Database
from db.players import EarlierQuietHours, Preferences
from rules.core.refusals import Refusal

_LONGER_THAN_ANY_DEADLINE = 365 * clock.DAY
"""Holidays and pauses can make one wait last for months."""


class PlayerPreferences:
    def __init__(self, database: Database, scheduler_alarm: Alarm) -> None:
        self._database, self._alarm = database, scheduler_alarm

    async def change(
        self,
        user_id: int,
        *,
        remind_hours: int | None,
        most_reminders: int | None,
        quiet_from: int | None,
        quiet_until: int | None,
        time_zone: str | None,
        pause_days: int | None,
        turn_dms: bool | None,
    ) -> Preferences:
        """Save the settings that are not None, and have the player's games looked at again."""
        now = clock.now()
        given: dict[str, Any] = {
            "remind_hours": remind_hours,
            "most_reminders": most_reminders,
            "quiet_from": quiet_from,
            "quiet_until": quiet_until,
            "time_zone": None if time_zone is None else time_zones.find(time_zone),
            "paused_until": pause_days and now + pause_days * clock.DAY,
            "turn_dms": turn_dms,
        }
        changes = {name: value for name, value in given.items() if value is not None}
        async with self._database.transaction() as tx:
            before = await players.preferences(tx, user_id)
            if not changes:
                return before
            if (quiet_from is None) != (quiet_until is None) and not before.has_quiet_hours:
                raise Refusal(
                    "Quiet hours need both `quiet_from` and `quiet_until`, such as 22 and 8. "
                    "Nothing was changed."
                )
            live = await games.live_for(tx, user_id)
            chosen = replace(before, **changes)
            timed = any(game.terms.deadline_hours for game in live)
            earlier = _earlier_quiet_hours(before, chosen, now) if timed else ()
            chosen = replace(chosen, earlier_quiet_hours=earlier)
            await players.save_preferences(tx, chosen)
            for game in live:
                await games.set_due(tx, game.id, now)
        self._alarm.set(now)
        return chosen


def _earlier_quiet_hours(
    before: Preferences, after: Preferences, now: float
) -> tuple[EarlierQuietHours, ...]:
    """List the quiet hours that a deadline which is already running may have begun under."""
    old, new = (
        EarlierQuietHours(now, each.time_zone, each.quiet_from, each.quiet_until)
        for each in (before, after)
    )
    earlier = before.earlier_quiet_hours if old == new else (*before.earlier_quiet_hours, old)
    return tuple(each for each in earlier if now - each.replaced_at < _LONGER_THAN_ANY_DEADLINE)
