"""Deleting what is kept about a player, or about a server."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from db import snapshots
from db.log import Source
from db.transaction import Transaction
from rules.core.sides import Side

_OF_A_PLAYER = ("armies", "preferences", "records", "game_records")
_OF_A_SERVER = ("armies", "packs", "maps", "records", "game_records", "events", "departures")


@dataclass(frozen=True)
class Wording:
    """The parts of a log entry in which people can be named."""

    revision: int
    source: Source
    side: Side | None
    actor: str
    notes: tuple[str, ...]


async def games_of_player(tx: Transaction, user_id: int) -> list[int]:
    """List the games in which a user has held a seat or made a ruling."""
    sql = " UNION ".join(f"SELECT game_id FROM {t} WHERE user_id = ?" for t in ("seats", "people"))
    return await _ids(tx, sql, user_id, user_id)


async def games_of_server(tx: Transaction, guild_id: int) -> list[int]:
    return await _ids(tx, "SELECT id FROM games WHERE guild_id = ?", guild_id)


async def count_armies(tx: Transaction, user_id: int) -> int:
    return len(await _ids(tx, "SELECT id FROM armies WHERE user_id = ?", user_id))


async def delete_game(tx: Transaction, game_id: int) -> None:
    """Delete a game with its seats, log and snapshots."""
    await tx.write("DELETE FROM games WHERE id = ?", (game_id,))


async def games_with_rulings(tx: Transaction) -> list[tuple[int, int]]:
    """List each battle whose log may name somebody who has no seat in it, with its server."""
    sql = """
        SELECT DISTINCT id, guild_id FROM log JOIN games ON id = game_id
        WHERE source IN ('moderator', 'referee') AND actor != '' AND (
            instr(events, ' takes over ')
            OR actor NOT IN (SELECT name FROM people WHERE game_id = games.id)
        )
    """
    return [(game_id, guild_id) for game_id, guild_id in await tx.fetch(sql)]


async def wordings(tx: Transaction, game_id: int) -> list[Wording]:
    sql = "SELECT revision, source, side, actor, events FROM log WHERE game_id = ? ORDER BY 1"
    found = []
    for revision, source, side, actor, events in await tx.fetch(sql, (game_id,)):
        notes = tuple(note["text"] for note in _own_notes(source, _parsed(events)))
        found.append(Wording(revision, Source(source), Side(side) if side else None, actor, notes))
    return found


async def reword(
    tx: Transaction, game_id: int, revision: int, actor: str, notes: Sequence[str]
) -> None:
    where, key = "WHERE game_id = ? AND revision = ?", (game_id, revision)
    ((source, saved),) = await tx.fetch(f"SELECT source, events FROM log {where}", key)
    if notes:
        events = _parsed(saved)
        for note, text in zip(_own_notes(source, events), notes, strict=True):
            note["text"] = text
        saved = json.dumps(events, separators=(",", ":"))
    await tx.write(f"UPDATE log SET actor = ?, events = ? {where}", (actor, saved, *key))


async def rename_army(
    tx: Transaction, game_id: int, side: Side, name: str, unit_names: Collection[str]
) -> None:
    """Rename an army, and take some names from its units, in every readable snapshot.

    All are read first, since each rests on another.
    """
    states = {}
    sql = "SELECT revision FROM snapshots WHERE game_id = ? ORDER BY revision"
    for revision in await _ids(tx, sql, game_id):
        with suppress(ValueError):
            states[revision] = await snapshots.load(tx, game_id, revision)
    for revision, saved in states.items():
        state = json.loads(saved)
        for position in filter(None, (state, state.get("before_pause"))):
            position["armies"][side] = name
            for unit in position["units"].values():
                if given := unit.get("given_names"):
                    unit["given_names"] = [pair for pair in given if pair[1] not in unit_names]
        sql = "DELETE FROM snapshots WHERE game_id = ? AND revision = ?"
        await tx.write(sql, (game_id, revision))
        renamed = json.dumps(state, separators=(",", ":")).encode()
        await snapshots.save(tx, game_id, revision, renamed)


async def leave_game(tx: Transaction, game_id: int, user_id: int, new_name: str) -> None:
    """Take a user's id out of a battle that others keep, and empty any seat that they hold."""
    values = {"game": game_id, "user": user_id, "new_name": new_name}
    for statement in (
        "UPDATE seats SET user_id = NULL, name = :new_name, army = NULL, plan = '{}' "
        "WHERE user_id = :user",
        "UPDATE seats SET starter_id = NULL WHERE starter_id = :user",
        "UPDATE log SET pinged = '[]' WHERE instr(pinged, :user)",
        "DELETE FROM people WHERE user_id = :user",
    ):
        await tx.write(f"{statement} AND game_id = :game", values)


async def delete_player(tx: Transaction, user_id: int) -> None:
    """Delete all that is kept about a player, except their seats."""
    for table in _OF_A_PLAYER:
        await tx.write(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
    await tx.write(
        "UPDATE seats SET offer = NULL WHERE json_extract(offer, '$.to_id') = ?", (user_id,)
    )
    for table, column in (("games", "last_actor_id"), ("event_notices", "moderator_id")):
        await tx.write(f"UPDATE {table} SET {column} = NULL WHERE {column} = ?", (user_id,))


async def delete_server(tx: Transaction, guild_id: int) -> None:
    """Delete all that is kept about a server, except its games."""
    for table in _OF_A_SERVER:
        await tx.write(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


async def servers(tx: Transaction) -> set[int]:
    """List the servers that have data here."""
    tables = "games", *_OF_A_SERVER
    sql = " UNION ALL ".join(f"SELECT DISTINCT guild_id FROM {table}" for table in tables)
    return set(await _ids(tx, sql))


async def note_departures(
    tx: Transaction, present: Collection[int], now: float
) -> dict[int, float]:
    """Note the servers that have data here and no bot, and return when each was first noticed."""
    absent = (await servers(tx)).difference(present)
    rows = await tx.fetch("SELECT guild_id, at FROM departures")
    noted = {row["guild_id"]: row["at"] for row in rows}
    returned = [(id,) for id in noted.keys() - absent]
    await tx.write_each("DELETE FROM departures WHERE guild_id = ?", returned)
    await tx.write_each(
        "INSERT INTO departures VALUES (?, ?)", [(id, now) for id in absent - noted.keys()]
    )
    return {id: noted.get(id, now) for id in absent}


def _parsed(events: str) -> list[dict[str, Any]]:
    """Parse an entry's events. A damaged entry has none, so that the rest can still be erased."""
    with suppress(ValueError):
        return list(json.loads(events))
    return []


def _own_notes(source: str, events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Pick out the notes that the bot wrote, as opposed to those that the rules wrote."""
    if source == Source.REFEREE:
        return [event for event in events if event["event"] == "note"]
    return events[:1] if source == Source.MODERATOR else []


async def _ids(tx: Transaction, sql: str, *values: object) -> list[int]:
    return [id for (id,) in await tx.fetch(sql, values)]
