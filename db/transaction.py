"""Statements on their way to the database's thread. A trip there costs more than most of them."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import aiosqlite

Values = Sequence[Any] | Mapping[str, Any]


class _AfterWrites(NamedTuple):
    """A statement's values, and the writes that must be made before it."""

    writes: Sequence[tuple[str, Values]]
    values: Values


class Connection(sqlite3.Connection):
    """Runs several statements in one call, which is all that aiosqlite takes on a trip."""

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        if isinstance(values, _AfterWrites):
            writes, values = values
            for write in writes:
                super().execute(*write)
        return super().execute(sql, values)


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self.unsent: list[tuple[str, Values]] = []

    async def fetch(self, sql: str, values: Values = ()) -> Iterable[sqlite3.Row]:
        """Run a statement now, after all the writes before it, and give its rows."""
        writes, self.unsent = self.unsent, []
        return await self._connection.execute_fetchall(sql, _AfterWrites(writes, values))

    async def write(self, sql: str, values: Values = ()) -> None:
        """Have a statement go with the next `fetch` or the commit, which raises any error."""
        self.unsent.append((sql, values))

    async def write_each(self, sql: str, rows: Iterable[Values]) -> None:
        self.unsent += [(sql, values) for values in rows]
