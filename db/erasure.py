"""Deleting what is kept about a player, or about a server."""

import json
from collections.abc import Collection

from db.database import Transaction
from rules.core.sides import Side

_OF_A_PLAYER = ("armies", "preferences", "records")
_OF_A_SERVER = ("armies", "packs", "records", "departures")


async def games_of_player(tx: Transaction, user_id: int) -> list[int]:
    return await _ids(tx, "SELECT DISTINCT game_id FROM seats WHERE user_id = ?", user_id)


async def games_of_server(tx: Transaction, guild_id: int) -> list[int]:
    return await _ids(tx, "SELECT id FROM games WHERE guild_id = ?", guild_id)


async def count_armies(tx: Transaction, user_id: int) -> int:
    return len(await _ids(tx, "SELECT id FROM armies WHERE user_id = ?", user_id))


async def delete_game(tx: Transaction, game_id: int) -> None:
    """Its seats, log and snapshots go with it."""
    await tx.execute("DELETE FROM games WHERE id = ?", (game_id,))


async def unname(tx: Transaction, game_id: int, side: Side, stand_in: str) -> None:
    """Take a player out of a battle that their opponent keeps. Its orders and dice stay."""
    await tx.execute(
        "UPDATE seats SET user_id = NULL, name = ?, army = NULL, plan = '{}' "
        "WHERE game_id = ? AND side = ?",
        (stand_in, game_id, side),
    )
    await tx.execute(
        "UPDATE log SET actor = ? WHERE game_id = ? AND side = ?", (stand_in, game_id, side)
    )
    # They may have been the moderator, or have agreed to an undo.
    await tx.execute(
        "UPDATE log SET actor = '', events = json_replace(events, '$[0].text', ?) "
        "WHERE game_id = ? AND source = 'moderator'",
        ("A moderator gives this order.", game_id),
    )
    await tx.execute("UPDATE log SET pinged = '[]' WHERE game_id = ?", (game_id,))
    # The referee's notes name people, and by whatever they were called at the time.
    sql = "SELECT revision, events FROM log WHERE game_id = ? AND source = 'referee'"
    for revision, events in await tx.execute_fetchall(sql, (game_id,)):
        kept = [event for event in json.loads(events) if event["event"] != "note"]
        blank = [{"event": "note", "text": "A note that named a player was deleted."}]
        await tx.execute(
            "UPDATE log SET actor = '', events = ? WHERE game_id = ? AND revision = ?",
            (json.dumps(kept or blank), game_id, revision),
        )


async def delete_player(tx: Transaction, user_id: int) -> None:
    """All but their seats."""
    for table in _OF_A_PLAYER:
        await tx.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
    await tx.execute("UPDATE games SET last_actor_id = NULL WHERE last_actor_id = ?", (user_id,))


async def delete_server(tx: Transaction, guild_id: int) -> None:
    """All but its games."""
    for table in _OF_A_SERVER:
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


async def servers(tx: Transaction) -> set[int]:
    """Those that have data here."""
    tables = "games", *_OF_A_SERVER
    sql = " UNION ALL ".join(f"SELECT DISTINCT guild_id FROM {table}" for table in tables)
    return set(await _ids(tx, sql))


async def note_departures(
    tx: Transaction, present: Collection[int], now: float
) -> dict[int, float]:
    """Returns each server that has data here and no bot, and when that was first noticed."""
    absent = (await servers(tx)).difference(present)
    rows = await tx.execute_fetchall("SELECT guild_id, at FROM departures")
    noted = {row["guild_id"]: row["at"] for row in rows}
    returned = [(id,) for id in noted.keys() - absent]
    await tx.executemany("DELETE FROM departures WHERE guild_id = ?", returned)
    await tx.executemany(
        "INSERT INTO departures VALUES (?, ?)", [(id, now) for id in absent - noted.keys()]
    )
    return {id: noted.get(id, now) for id in absent}


async def _ids(tx: Transaction, sql: str, *values: object) -> list[int]:
    return [id for (id,) in await tx.execute_fetchall(sql, values)]
