"""The maps that servers have imported."""

from dataclasses import dataclass

from db.rows import SqlTable
from db.transaction import Transaction
from rules.core.table.terrain import Table


@dataclass(frozen=True)
class OwnMap:
    """A challenge keeps a copy of this, so that its battle outlasts the server's map."""

    ruleset: str
    table: Table


@dataclass(frozen=True)
class _Row:
    guild_id: int
    name: str
    map: OwnMap


_MAPS = SqlTable("maps", _Row, key=["guild_id", "name"], as_json=["map"])


async def of_server(tx: Transaction, guild_id: int) -> list[OwnMap]:
    return [row.map for row in await _MAPS.select(tx, "WHERE guild_id = ? ORDER BY name", guild_id)]


async def add(tx: Transaction, guild_id: int, own: OwnMap) -> None:
    await _MAPS.insert(tx, _Row(guild_id, own.table.name, own))


async def delete(tx: Transaction, guild_id: int, name: str) -> None:
    await tx.write("DELETE FROM maps WHERE guild_id = ? AND name = ?", (guild_id, name))
