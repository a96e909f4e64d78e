"""What is kept about a player between battles."""

from dataclasses import dataclass

from db.database import Transaction
from db.rows import SqlTable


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

    @property
    def has_quiet_hours(self) -> bool:
        return self.quiet_from != self.quiet_until


@dataclass
class Record:
    guild_id: int
    user_id: int
    wins: int = 0
    losses: int = 0
    draws: int = 0
    rating: float = 1000


_PREFERENCES = SqlTable(
    "preferences", Preferences, key=["user_id"], as_json=["earlier_quiet_hours"]
)
_RECORDS = SqlTable("records", Record, key=["guild_id", "user_id"])


async def preferences(tx: Transaction, user_id: int) -> Preferences:
    return await _PREFERENCES.first(tx, "WHERE user_id = ?", user_id) or Preferences(user_id)


async def save_preferences(tx: Transaction, chosen: Preferences) -> None:
    await _PREFERENCES.save(tx, chosen)


async def note_told_of_zone(tx: Transaction, user_id: int) -> None:
    await tx.execute("UPDATE preferences SET told_of_zone = 1 WHERE user_id = ?", (user_id,))


async def record(tx: Transaction, guild_id: int, user_id: int) -> Record:
    found = await _RECORDS.first(tx, "WHERE guild_id = ? AND user_id = ?", guild_id, user_id)
    return found or Record(guild_id, user_id)


async def save_record(tx: Transaction, changed: Record) -> None:
    await _RECORDS.save(tx, changed)


async def leaders(tx: Transaction, guild_id: int, most: int) -> list[Record]:
    clause = "WHERE guild_id = ? ORDER BY rating DESC LIMIT ?"
    return await _RECORDS.select(tx, clause, guild_id, most)
