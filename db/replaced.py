"""What the database that a restore replaces knows of the time since the backup."""

import asyncio
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from db import forgotten
from db.database import Transaction
from db.players import Record


class GameKey(NamedTuple):
    """The identity of a game. An id alone is not enough: a restored backup gives out ids again."""

    id: int
    guild_id: int
    channel_id: int
    challenge_id: int | None


@dataclass
class Replaced:
    statuses: dict[GameKey, str]
    unrated: set[GameKey]
    records: list[Record]
    application_id: int | None = None
    untold_channels: dict[int, int] = field(default_factory=dict)
    forgotten_marks: list[forgotten.Mark] = field(default_factory=list)


_GAMES = f"SELECT {', '.join(GameKey._fields)}, status FROM games"


async def statuses(tx: Transaction) -> dict[GameKey, str]:
    return {GameKey(*key): status for *key, status in await tx.execute_fetchall(_GAMES)}


async def read_replaced(database: Path, scratch: Path) -> Replaced | None:
    """Read a copy of a database of any schema. Return None if it is missing or too damaged."""
    try:
        return await asyncio.to_thread(_read, database, scratch / "replaced.db")
    except (sqlite3.Error, FileNotFoundError):
        return None


def _read(database: Path, copy: Path) -> Replaced:
    # Even to read a database, SQLite may fold its write-ahead log into it.
    shutil.copyfile(database, copy)
    if (journal := Path(f"{database}-wal")).exists():
        shutil.copyfile(journal, f"{copy}-wal")
    with closing(sqlite3.connect(copy)) as opened:
        records = "SELECT guild_id, user_id, wins, losses, draws, rating FROM records"
        found = Replaced(
            {GameKey(*key): status for *key, status in opened.execute(_GAMES)},
            {GameKey(*key) for *key, _ in opened.execute(f"{_GAMES} WHERE NOT rated")},
            [Record(*row) for row in opened.execute(records)],
        )
        with suppress(sqlite3.OperationalError):  # The first release had none of these tables.
            for (application_id,) in opened.execute("SELECT application_id FROM installation"):
                found.application_id = application_id
            untold = "SELECT channel_id, guild_id FROM untold_channels"
            found.untold_channels = dict(opened.execute(untold))
            marks = opened.execute(forgotten.SELECT_ALL)
            found.forgotten_marks = [forgotten.Mark(*row) for row in marks]
    return found
