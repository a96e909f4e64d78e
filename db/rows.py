"""Maps a dataclass to a table with a column for each field."""

import json
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from db.transaction import Transaction

Row = TypeVar("Row")


class SqlTable(Generic[Row]):
    """A table of dataclasses. Only names from the code reach the SQL, and values are bound."""

    def __init__(
        self, name: str, row: type[Row], key: Sequence[str], as_json: Sequence[str] = ()
    ) -> None:
        self._name, self._key, self._as_json = name, key, as_json
        self._adapter = TypeAdapter(row)

    async def select(self, tx: Transaction, clause: str, *values: object) -> list[Row]:
        rows = await tx.fetch(f"SELECT {self._name}.* FROM {self._name} {clause}", values)
        return [self._load(dict(row)) for row in rows]

    async def first(self, tx: Transaction, clause: str, *values: object) -> Row | None:
        return next(iter(await self.select(tx, f"{clause} LIMIT 1", *values)), None)

    async def insert(self, tx: Transaction, row: Row, without: Sequence[str] = ()) -> None:
        columns = {name: value for name, value in self._dump(row).items() if name not in without}
        await tx.write(self._insert(columns), columns)

    async def create(self, tx: Transaction, row: Row) -> int:
        """Insert a row that has no id yet, and return the one that it is given."""
        await self.insert(tx, row, without=["id"])
        ((given,),) = await tx.fetch("SELECT last_insert_rowid()")
        return int(given)

    async def save(self, tx: Transaction, row: Row) -> None:
        """Insert the row, or overwrite the one with its key."""
        columns = self._dump(row)
        changes = ", ".join(f"{name} = :{name}" for name in columns if name not in self._key)
        upsert = f"ON CONFLICT ({', '.join(self._key)}) DO UPDATE SET {changes}"
        await tx.write(f"{self._insert(columns)} {upsert}", columns)

    def _insert(self, columns: dict[str, Any]) -> str:
        marks = ", ".join(f":{name}" for name in columns)
        return f"INSERT INTO {self._name} ({', '.join(columns)}) VALUES ({marks})"

    def _dump(self, row: Row) -> dict[str, Any]:
        columns: dict[str, Any] = self._adapter.dump_python(row)
        for name in self._as_json:
            if columns[name] is not None:
                columns[name] = json.dumps(columns[name], separators=(",", ":"))
        return columns

    def _load(self, columns: dict[str, Any]) -> Row:
        for name in self._as_json:
            if columns[name] is not None:
                columns[name] = json.loads(columns[name])
        return self._adapter.validate_python(columns)
