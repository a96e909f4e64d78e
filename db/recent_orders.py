"""A battle's latest orders, read cheaply enough to do so for every board."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from db.database import Transaction
from db.log import Source
from rules.core.chance.events import EVENTS, Event
from rules.core.sides import Side

# A standing order and a hidden deployment both begin with a secret event. Few entries have any,
# so few are read as JSON.
_SELECT = """
    SELECT revision, side, source, events FROM log
    WHERE game_id = ? AND revision > ? AND revision <= ? AND source != 'referee'
        AND NOT undone AND NOT secret
        AND CASE
            WHEN NOT instr(events, '"secret":true') THEN 1
            WHEN json_valid(events) THEN json_extract(events, '$[0].secret') IS NOT 1
        END
    ORDER BY revision
"""


@dataclass(frozen=True)
class RecentOrder:
    revision: int
    side: Side
    source: Source
    events: Callable[[], tuple[Event, ...]]
    """This reads the events, and raises ValueError if they are damaged."""


async def between(tx: Transaction, game_id: int, since: int, until: int) -> list[RecentOrder]:
    """List the public orders that stand, after one revision and up to another."""
    rows = await tx.execute_fetchall(_SELECT, (game_id, since, until))
    return [
        RecentOrder(at, Side(side), Source(source), partial(EVENTS.validate_json, events))
        for at, side, source, events in rows
    ]
