"""The SQLite file: opening it, migrating it, and one transaction at a time."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from importlib.resources import files
from pathlib import Path

import aiosqlite

from db.backup import back_up

Transaction = aiosqlite.Connection

_PATIENCE = 2
"""Seconds to wait for another program's lock. Every other transaction waits as well."""
_OUTAGES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: "another program has locked the database",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "a file of the database cannot be opened",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
}

logger = logging.getLogger(__name__)


class StorageError(Exception):
    """The database cannot be used. The message says what the host should do."""


class Outage(StorageError):
    """A transaction failed through no fault of the bot's, and changed nothing."""


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Be the only Warherald that uses a database, for as long as the block lasts.

    The lock is SQLite's own, on an empty file beside the database. So it works on every system,
    and a process that is killed leaves nothing to clean up.
    """
    real = path.resolve()
    with ExitStack() as held:
        try:
            real.parent.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(f"{real}.lock", timeout=0, isolation_level=None)
            held.callback(lock.close)
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise StorageError(f"Another Warherald is using {path}. Stop it first.") from None
            raise StorageError(f"The database {path} cannot be opened: {error}") from error
        yield


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.epoch = ""
        """Goes into buttons and nonces, so that none from before a restore counts after it."""
        self._connection: aiosqlite.Connection | None = None
        # One connection serves every task, so their transactions must not interleave.
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        if self._connection:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = await aiosqlite.connect(
                self.path, timeout=_PATIENCE, isolation_level=None
            )
            self._connection.row_factory = sqlite3.Row
            await _migrate(self._connection, self.path)
            await self._connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA secure_delete = ON;"  # Or some builds leave old rows readable in the file.
            )
            sql = "SELECT epoch FROM installation"
            ((self.epoch,),) = await self._connection.execute_fetchall(sql)
        except (sqlite3.Error, OSError, StorageError) as error:
            await self.close()
            raise StorageError(f"The database {self.path} cannot be opened: {error}") from error

    async def close(self) -> None:
        async with self._turn:
            if self._connection:
                await self._connection.close()
                self._connection = None

    async def empty_journal(self) -> None:
        """The write-ahead log keeps old copies of rows, deleted ones included.

        While a backup is reading it, this gives up, and later writes cover them over.
        """
        async with self._turn:
            if self._connection:
                await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All of the block is on disk when it ends, or none of it is."""
        async with self._turn:
            if not self._connection:
                raise Outage("the bot is stopping")
            try:
                await self._connection.execute("BEGIN")
                yield self._connection
                await self._connection.commit()
            except BaseException as error:
                await self._connection.rollback()
                # The low byte is the kind of failure, and the rest is detail.
                if cause := _OUTAGES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                    raise Outage(cause) from error
                raise


async def _migrate(connection: aiosqlite.Connection, path: Path) -> None:
    scripts = sorted((files("db") / "migrations").iterdir(), key=lambda script: script.name)
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(scripts):
        raise StorageError("a newer Warherald wrote it. Upgrade this one.")
    if 0 < version < len(scripts):
        copy = path.with_name(f"{path.name}.schema-{version}.bak")
        try:
            await back_up(path, copy)
        except (sqlite3.Error, OSError) as error:
            raise StorageError(f"the backup before its upgrade failed: {error}.") from error
        logger.info("Upgrading the database. It is backed up as %s", copy)
    for number, script in enumerate(scripts[version:], version + 1):
        sql = script.read_text(encoding="utf-8")
        await connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
