"""Players' saved armies, and servers' faction packs."""

from dataclasses import dataclass

from db.rows import SqlTable
from db.transaction import Transaction
from rules.core.armies.lists import ArmyList, Pack


@dataclass
class SavedArmy:
    """An army that a player has saved. A draft is one that is not legal yet."""

    guild_id: int
    user_id: int
    ruleset: str
    army: ArmyList
    id: int = 0
    revision: int = 0


@dataclass(frozen=True)
class SavedPack:
    guild_id: int
    name: str
    ruleset: str
    data: str
    file_name: str
    file: bytes


_ARMIES = SqlTable("armies", SavedArmy, key=["id"], as_json=["army"])
_PACKS = SqlTable("packs", SavedPack, key=["guild_id", "name"])


async def owned_by(tx: Transaction, guild_id: int, user_id: int) -> list[SavedArmy]:
    clause = "WHERE guild_id = ? AND user_id = ? ORDER BY id"
    return await _ARMIES.select(tx, clause, guild_id, user_id)


async def add(tx: Transaction, saved: SavedArmy) -> None:
    saved.id = await _ARMIES.create(tx, saved)


async def save(tx: Transaction, saved: SavedArmy) -> None:
    await _ARMIES.save(tx, saved)


async def delete(tx: Transaction, army_id: int) -> None:
    await tx.write("DELETE FROM armies WHERE id = ?", (army_id,))


async def packs(tx: Transaction, guild_id: int) -> tuple[Pack, ...]:
    """List a server's packs without their files, since autocomplete asks at every keystroke."""
    sql = "SELECT ruleset, name, data FROM packs WHERE guild_id = ? ORDER BY name"
    return tuple(Pack(**dict(row)) for row in await tx.fetch(sql, (guild_id,)))


async def pack(tx: Transaction, guild_id: int, name: str) -> SavedPack | None:
    return await _PACKS.first(tx, "WHERE guild_id = ? AND name = ?", guild_id, name)


async def save_pack(tx: Transaction, saved: SavedPack) -> None:
    await _PACKS.save(tx, saved)


async def delete_pack(tx: Transaction, guild_id: int, name: str) -> None:
    await tx.write("DELETE FROM packs WHERE guild_id = ? AND name = ?", (guild_id, name))
