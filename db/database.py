"""The SQLite file: opening it, migrating it, and one transaction at a time."""

import asyncio
import logging
import sqlite3
import stat
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

import aiosqlite

from db.backup import back_up
from db.failures import OUTAGES, cause_of, kind_of
from db.transaction import Connection, Transaction

_LOCK_TIMEOUT = 2
"""We wait this many seconds for another program's lock, and so does every other transaction."""
PARTS = ("", "-wal", "-shm")
"""A database is made up of the files with these endings."""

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
            raise _cannot_open(path, error) from error
        yield


def keep_private(path: Path) -> None:
    """Close a database to the machine's other users, since it holds live seeds and plans."""
    for part in PARTS:
        if (file := Path(f"{path.resolve()}{part}")).is_file():
            with suppress(OSError):  # It may be another user's, or on a disk with no permissions.
                file.chmod(file.stat().st_mode & stat.S_IRWXU)


def _cannot_open(path: Path, error: Exception) -> StorageError:
    cause = cause_of(error, reading=path, writing=[path.parent])
    return StorageError(f"The database {path} cannot be opened: {cause}.")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.epoch = ""
        """This goes into buttons and nonces, so that none from before a restore counts after it."""
        self._connection: aiosqlite.Connection | None = None
        # One connection serves every task, so their transactions must not interleave.
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        if self._connection:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = await aiosqlite.connect(
                self.path, timeout=_LOCK_TIMEOUT, isolation_level=None, factory=Connection
            )
            keep_private(self.path)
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
            raise _cannot_open(self.path, error) from error

    async def close(self) -> None:
        async with self._lock:
            if self._connection:
                await self._connection.close()
                self._connection = None

    async def empty_journal(self) -> None:
        """Empty the write-ahead log, which keeps old copies of rows, deleted ones included.

        If a backup is reading the log, this gives up, and later writes cover the old rows over.
        """
        async with self._lock:
            if self._connection:
                await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Run the block as one transaction: when it ends, all of it is on disk or none of it is."""
        async with self.reading() as tx:
            await tx.write("BEGIN")
            yield tx
            await tx.fetch("COMMIT")

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        """Run a block that only reads. It waits its turn, and saves the trip of a commit."""
        async with self._lock:
            if not self._connection:
                raise Outage("the bot is stopping")
            try:
                yield (tx := Transaction(self._connection))
                assert not tx.unsent, "A block that only reads has written"
            except BaseException as error:
                await self._connection.rollback()
                if cause := OUTAGES.get(kind_of(error)):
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
            cause = cause_of(error, reading=path, writing=[path.parent])
            raise StorageError(f"the backup before its upgrade failed: {cause}.") from error
        logger.info("Upgrading the database. It is backed up as %s", copy)
    for number, script in enumerate(scripts[version:], version + 1):
        sql = script.read_text(encoding="utf-8")
        await connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
