"""What the database that a restore replaces knows of the time since the backup."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from db import forgotten
from db.records import GameRecord, Record
from db.spans import Span
from db.transaction import Transaction


class GameKey(NamedTuple):
    """The identity of a game. An id alone is not enough: a restored backup gives out ids again."""

    id: int
    guild_id: int
    channel_id: int
    challenge_id: int | None

    def is_same_battle(self, other: "GameKey") -> bool:
        """A battle whose channel was deleted may have moved to another."""
        moved = self.challenge_id is not None and self._replace(channel_id=other.channel_id)
        return other in (self, moved)


class EventResult(NamedTuple):
    verdict: str
    manner: str
    red_score: float
    blue_score: float


@dataclass
class Replaced:
    statuses: dict[GameKey, str]
    unrated: set[GameKey]
    records: list[Record]
    application_id: int | None = None
    untold_channels: dict[int, int] = field(default_factory=dict)
    forgotten_marks: list[forgotten.Mark] = field(default_factory=list)
    holidays: dict[int, tuple[Span, ...]] = field(default_factory=dict)
    pauses: dict[GameKey, tuple[Span, ...]] = field(default_factory=dict)
    event_results: dict[GameKey, EventResult] = field(default_factory=dict)


_GAMES = f"SELECT {', '.join(GameKey._fields)}, status FROM games"
_PAUSES = f"""
    SELECT {", ".join(GameKey._fields)}, pauses FROM games JOIN seats ON game_id = id
    WHERE status = 'playing' AND pauses != '[]'
"""
_RECORD = "guild_id, user_id, wins, losses, draws, rating"
_EVENT_RESULTS = f"""
    SELECT games.{", ".join(GameKey._fields)}, {", ".join(EventResult._fields)}
    FROM pairings JOIN games ON games.id = game_id WHERE verdict IS NOT NULL AND NOT void
"""


async def statuses(tx: Transaction) -> dict[GameKey, str]:
    return {GameKey(*key): status for *key, status in await tx.fetch(_GAMES)}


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
        found = Replaced(
            {GameKey(*key): status for *key, status in opened.execute(_GAMES)},
            {GameKey(*key) for *key, _ in opened.execute(f"{_GAMES} WHERE NOT rated")},
            [Record(*row) for row in opened.execute(f"SELECT {_RECORD} FROM records")],
        )
        with suppress(sqlite3.OperationalError):  # The first release had none of these tables.
            for (application_id,) in opened.execute("SELECT application_id FROM installation"):
                found.application_id = application_id
            untold = "SELECT channel_id, guild_id FROM untold_channels"
            found.untold_channels = dict(opened.execute(untold))
            marks = opened.execute(forgotten.SELECT_ALL)
            found.forgotten_marks = [forgotten.Mark(*row) for row in marks]
            by_game = opened.execute(f"SELECT ruleset, {_RECORD} FROM game_records")
            found.records += [GameRecord(*row, ruleset=ruleset) for ruleset, *row in by_game]
            taken = opened.execute("SELECT user_id, holidays FROM preferences")
            found.holidays = {user_id: _spans(saved) for user_id, saved in taken}
            found.pauses = {GameKey(*key): _spans(saved) for *key, saved in opened.execute(_PAUSES)}
            found.event_results = {
                GameKey(*row[:4]): EventResult(*row[4:]) for row in opened.execute(_EVENT_RESULTS)
            }
    return found


def _spans(saved: str) -> tuple[Span, ...]:
    return tuple(Span(**each) for each in json.loads(saved))
