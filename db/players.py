"""A player's settings and holidays, which hold on every server."""

from dataclasses import dataclass

from db import spans
from db.rows import SqlTable
from db.spans import Span
from db.transaction import Transaction


@dataclass(frozen=True)
class EarlierQuietHours:
    replaced_at: float
    time_zone: str
    quiet_from: int
    quiet_until: int


@dataclass(frozen=True)
class Preferences:
    user_id: int
    remind_hours: int = 24
    """With 0 hours, the player is never reminded."""
    most_reminders: int = 3
    """The player gets at most this many reminders of one decision."""
    time_zone: str = "UTC"
    quiet_from: int = 0
    quiet_until: int = 0
    """Both are hours of the day. When they are equal there are no quiet hours."""
    paused_until: float = 0
    told_of_zone: bool = False
    """This is true once a reminder has said that the time zone may have the wrong sign."""
    earlier_quiet_hours: tuple[EarlierQuietHours, ...] = ()
    """These were replaced during a battle with deadlines. The oldest is first."""
    holidays: tuple[Span, ...] = ()
    """These are the holidays of the past year. The oldest is first."""
    turn_dms: bool = False

    def holiday_at(self, now: float) -> Span | None:
        return spans.current(self.holidays, now)

    @property
    def has_quiet_hours(self) -> bool:
        return self.quiet_from != self.quiet_until


_PREFERENCES = SqlTable(
    "preferences", Preferences, key=["user_id"], as_json=["earlier_quiet_hours", "holidays"]
)


async def preferences(tx: Transaction, user_id: int) -> Preferences:
    return await _PREFERENCES.first(tx, "WHERE user_id = ?", user_id) or Preferences(user_id)


async def save_preferences(tx: Transaction, chosen: Preferences) -> None:
    await _PREFERENCES.save(tx, chosen)


async def note_told_of_zone(tx: Transaction, user_id: int) -> None:
    await tx.write("UPDATE preferences SET told_of_zone = 1 WHERE user_id = ?", (user_id,))


async def stop_turn_dms(tx: Transaction, user_id: int) -> None:
    await tx.write("UPDATE preferences SET turn_dms = 0 WHERE user_id = ?", (user_id,))
