"""A battle's latest orders, read cheaply enough to do so for every board."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pydantic import TypeAdapter

from db.log import Source
from db.transaction import Transaction
from rules.core.chance.events import EVENTS
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.play import trail

_PLACES = TypeAdapter(dict[str, Point])

# A standing order and a hidden deployment both begin with a secret event. Few entries have any,
# so few are read as JSON.
_PUBLIC = """
    FROM log WHERE game_id = :game AND revision <= :until AND source != 'referee'
        AND NOT undone AND NOT secret
        AND CASE
            WHEN NOT instr(events, '"secret":true') THEN 1
            WHEN json_valid(events) THEN json_extract(events, '$[0].secret') IS NOT 1
        END
"""
_LATEST = "AND revision > :since ORDER BY revision DESC LIMIT 1"
_SEEN = Source.PLAYER.value, Source.COMPUTER.value
_BEFORE_THE_READERS_OWN = f"""
    SELECT revision - 1 {_PUBLIC} AND side = :reader AND source IN {_SEEN} {_LATEST}
"""


class RecentOrder(NamedTuple):
    side: Side
    source: Source
    read: Callable[[], trail.Order]
    """This reads what the order did, and raises ValueError if that is damaged."""

    @property
    def was_seen(self) -> bool:
        """Say whether its side saw the board as it was given. A plan plays in their absence."""
        return self.source in _SEEN


async def between(
    tx: Transaction, game_id: int, since: int, until: int, reader: Side | None = None
) -> list[RecentOrder]:
    """List the public orders that stand, after one revision and up to another.

    With a reader, leave out all before the last of their own that they saw.
    """
    clause = f"AND revision > coalesce(({_BEFORE_THE_READERS_OWN}), :since) ORDER BY revision"
    return await _select(tx, clause, game=game_id, since=since, until=until, reader=reader)


async def last(tx: Transaction, game_id: int, since: int, until: int) -> RecentOrder | None:
    found = await _select(tx, _LATEST, game=game_id, since=since, until=until)
    return next(iter(found), None)


async def _select(tx: Transaction, clause: str, **values: object) -> list[RecentOrder]:
    sql = f"SELECT side, source, events, places {_PUBLIC} {clause}"
    rows = await tx.fetch(sql, values)
    return [
        RecentOrder(Side(side), Source(source), partial(_read, events, places))
        for side, source, events, places in rows
    ]


def _read(events: str, places: str) -> trail.Order:
    return trail.Order(EVENTS.validate_json(events), _PLACES.validate_json(places))
