"""The file handling behind `warherald backup` and `warherald restore`."""

import asyncio
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from db.backup import back_up
from db.database import PARTS, Database, StorageError, exclusive, keep_private
from db.failures import cause_of, kind_of
from db.replaced import Replaced, read_replaced

_NOT_A_BACKUP = "it is not a Warherald backup"
_IN_WAL_MODE = 2
"""Byte 18 of a database that a bot has run on has this value. A backup has 1 there."""


@dataclass
class Restore:
    database: Database
    """This is a copy of the backup, and is not yet in place."""
    replaced: Replaced | None
    """This is None if there was no database to replace, or it cannot be read."""
    kept: Path | None = None
    """The database that was replaced has been moved here."""


async def make_backup(database: Path, target: Path) -> None:
    """Back up a database. The copy may replace an earlier backup, but no other kind of file."""
    _check_target(database, target)
    try:
        await back_up(database, target)
    except (sqlite3.Error, OSError) as error:
        cause = cause_of(error, reading=database, writing=[target.parent, database.parent])
        raise StorageError(f"{database} cannot be copied to {target}: {cause}.") from error


@asynccontextmanager
async def restoring(backup: Path, database: Path) -> AsyncIterator[Restore]:
    """Let the block change a copy of the backup, and then put that in the database's place."""
    _check_backup(backup, database)
    database = await asyncio.to_thread(database.resolve)
    with exclusive(database), _folder_beside(database) as folder:
        copy = Database(Path(folder) / "restored.db")
        try:
            await back_up(backup, copy.path)
            await copy.open()  # This refuses a backup from a newer version.
            restore = Restore(copy, await read_replaced(database, Path(folder)))
            yield restore
        except (sqlite3.Error, OSError, StorageError) as error:
            cause = cause_of(error.__cause__ or error, reading=backup, writing=[database.parent])
            raise _not_restored(backup, cause) from error
        finally:
            await copy.close()
        restore.kept = _set_aside(database)
        copy.path.replace(database)


def _folder_beside(database: Path) -> "tempfile.TemporaryDirectory[str]":
    try:
        return tempfile.TemporaryDirectory(dir=database.parent)
    except OSError as error:
        cause = cause_of(error, writing=[database.parent])
        raise StorageError(f"{database} cannot be replaced: {cause}. Nothing changed.") from error


def require_database(database: Path) -> None:
    if not database.is_file():
        raise StorageError(f"There is no database at {database}. Is WARHERALD_DB right?")


def _check_target(database: Path, target: Path) -> None:
    require_database(database)
    _require_apart(database, target)
    if not target.parent.is_dir():
        raise StorageError(f"There is no folder {target.parent}.")
    if not (target.exists() and target.stat().st_size):
        return
    if (fault := _fault_of(target)) == _NOT_A_BACKUP:
        raise StorageError(f"{target} exists and is not a backup. Choose another name.")
    if fault:
        raise StorageError(f"{target} exists, and {fault}. Choose another name.")
    if _header(target)[18] == _IN_WAL_MODE:
        raise StorageError(f"{target} is a bot's database, not a backup. Choose another name.")


def _check_backup(backup: Path, database: Path) -> None:
    if backup.is_dir():
        raise StorageError(f"{backup} is a folder. Name one of the backups in it.")
    if not backup.is_file():
        raise StorageError(f"There is no file {backup}.")
    _require_apart(database, backup)
    if fault := _fault_of(backup):
        raise _not_restored(backup, fault)


def _not_restored(backup: Path, cause: str) -> StorageError:
    return StorageError(f"{backup} cannot be restored: {cause}. Nothing changed.")


def _set_aside(database: Path) -> Path | None:
    """Move a database aside with its write-ahead log, which would corrupt its successor."""
    names = (Path(f"{database}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    keep_private(database)
    for part in PARTS:
        if (file := Path(f"{database}{part}")).exists():
            file.replace(f"{kept}{part}")
    return kept if kept.exists() else None


def _require_apart(database: Path, other: Path) -> None:
    if other.resolve() in [Path(f"{database.resolve()}{part}") for part in (*PARTS, ".lock")]:
        raise StorageError(f"{other} is part of the database in use. Name another file.")


def _fault_of(file: Path) -> str | None:
    """Say why a file cannot be taken for one of our databases, or return None if it can."""
    try:
        _header(file)  # The system says why a file cannot be read, and SQLite does not.
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True)) as opened:
            opened.execute("SELECT seed, dice_counter FROM games LIMIT 1")
    except (sqlite3.Error, OSError) as error:
        if kind_of(error) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            return _NOT_A_BACKUP
        # A database that a bot has run on is read with the help of files beside it.
        return cause_of(error, reading=file, writing=[file.parent])
    return None


def _header(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(100)
