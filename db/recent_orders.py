"""A battle's latest orders, read cheaply enough to do so for every board."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pydantic import TypeAdapter

from db.database import Transaction
from db.log import Source
from rules.core.chance.events import EVENTS
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.play import trail

_PLACES = TypeAdapter(dict[str, Point])

# A standing order and a hidden deployment both begin with a secret event. Few entries have any,
# so few are read as JSON.
_SELECT = """
    SELECT side, source, events, places FROM log
    WHERE game_id = ? AND revision > ? AND revision <= ? AND source != 'referee'
        AND NOT undone AND NOT secret
        AND CASE
            WHEN NOT instr(events, '"secret":true') THEN 1
            WHEN json_valid(events) THEN json_extract(events, '$[0].secret') IS NOT 1
        END
    ORDER BY revision
"""


class RecentOrder(NamedTuple):
    side: Side
    source: Source
    read: Callable[[], trail.Order]
    """This reads what the order did, and raises ValueError if that is damaged."""


async def between(tx: Transaction, game_id: int, since: int, until: int) -> list[RecentOrder]:
    """List the public orders that stand, after one revision and up to another."""
    rows = await tx.execute_fetchall(_SELECT, (game_id, since, until))
    return [
        RecentOrder(Side(side), Source(source), partial(_read, events, places))
        for side, source, events, places in rows
    ]


def _read(events: str, places: str) -> trail.Order:
    return trail.Order(EVENTS.validate_json(events), _PLACES.validate_json(places))
