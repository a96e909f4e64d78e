"""What `warherald backup` and `restore` do, with the care that a host's only copy deserves."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

from db.backup import back_up
from db.database import Database, StorageError, exclusive

_PARTS = ("", "-wal", "-shm")


async def make_backup(database: Path, target: Path) -> None:
    """It replaces an earlier backup, and no other kind of file."""
    _check_target(database, target)
    try:
        await back_up(database, target)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"{database} cannot be copied to {target}: {error}.") from error


async def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    _check_backup(backup, database)
    database = await asyncio.to_thread(database.resolve)
    with exclusive(database), tempfile.TemporaryDirectory(dir=database.parent) as folder:
        staged = Database(Path(folder) / backup.name)
        try:
            await back_up(backup, staged.path)
            await staged.open()  # So that one from a newer version is refused now.
            await staged.close()
        except (sqlite3.Error, OSError, StorageError) as error:
            cause = str(error.__cause__ or error).rstrip(".")
            raise StorageError(f"{backup} cannot be restored: {cause}. Nothing changed.") from error
        kept = _set_aside(database)
        staged.path.replace(database)
    return kept


def _check_target(database: Path, target: Path) -> None:
    if not database.is_file():
        raise StorageError(f"There is no database at {database}. Is WARHERALD_DB right?")
    _require_apart(database, target)
    if not target.parent.is_dir():
        raise StorageError(f"There is no folder {target.parent}.")
    if target.exists() and target.stat().st_size and not _is_ours(target):
        raise StorageError(f"{target} exists and is not a backup. Choose another name.")
    if Path(f"{target}-wal").exists():
        raise StorageError(f"{target} is a database that is in use. Choose another name.")


def _check_backup(backup: Path, database: Path) -> None:
    if not backup.is_file():
        raise StorageError(f"There is no file {backup}.")
    _require_apart(database, backup)
    if not _is_ours(backup):
        raise StorageError(f"{backup} is not a Warherald backup, or is damaged. Nothing changed.")


def _set_aside(database: Path) -> Path | None:
    """With its write-ahead log, which holds its last moves and would corrupt its successor."""
    names = (Path(f"{database}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    for part in _PARTS:
        if (file := Path(f"{database}{part}")).exists():
            file.replace(f"{kept}{part}")
    return kept if kept.exists() else None


def _require_apart(database: Path, other: Path) -> None:
    if other.resolve() in [Path(f"{database.resolve()}{part}") for part in (*_PARTS, ".lock")]:
        raise StorageError(f"{other} is part of the database in use. Name another file.")


def _is_ours(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True)) as opened:
            opened.execute("SELECT seed, dice_counter FROM games LIMIT 1")
    except sqlite3.Error:
        return False
    return True
