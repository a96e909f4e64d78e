"""A battle's latest orders, read cheaply enough to do so for every board."""

from dataclasses import dataclass

from db.database import Transaction
from db.log import LogEntry, Source
from rules.core.chance.events import EVENTS, Event
from rules.core.sides import Side

# A standing order and a hidden deployment both begin with a secret event.
_SELECT = """
    SELECT revision, side, source, events FROM log
    WHERE game_id = ? AND revision > ? AND revision <= ? AND source != 'referee'
        AND NOT undone AND NOT secret
        AND CASE WHEN json_valid(events) THEN json_extract(events, '$[0].secret') IS NOT 1 END
    ORDER BY revision
"""


@dataclass(frozen=True)
class RecentOrder:
    revision: int
    side: Side
    source: Source
    saved_events: str

    def events(self) -> tuple[Event, ...]:
        """Read the events. Raise ValueError if they are damaged."""
        return EVENTS.validate_json(self.saved_events)


def unsaved(entry: LogEntry) -> list[RecentOrder]:
    """List what `between` will give for an entry, once that is saved."""
    if not entry.side or entry.source is Source.REFEREE or entry.secret or entry.events[0].secret:
        return []
    events = EVENTS.dump_json(entry.events).decode()
    return [RecentOrder(entry.revision, entry.side, entry.source, events)]


async def between(tx: Transaction, game_id: int, since: int, until: int) -> list[RecentOrder]:
    """List the public orders that stand, after one revision and up to another."""
    rows = await tx.execute_fetchall(_SELECT, (game_id, since, until))
    return [RecentOrder(at, Side(side), Source(source), saved) for at, side, source, saved in rows]
