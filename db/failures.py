"""Why a database file could not be used, in words that tell its host what to mend."""

import errno
import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path

OUTAGES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: "another program has locked the database",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "a file of the database cannot be opened",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
}
_DENIED = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM)


def kind_of(error: BaseException) -> int:
    """Return the kind of an SQLite failure, which is the low byte of its code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def cause_of(error: BaseException, *, writing: Sequence[Path], reading: Path | None = None) -> str:
    """Explain a failure, given the folders that the work wrote in and the file that it read."""
    denied = isinstance(error, PermissionError) or getattr(error, "errno", None) == errno.EROFS
    if denied or kind_of(error) in _DENIED:
        if reading and _forbids(reading, os.R_OK):
            return f"you have no permission to read {reading}"
        for folder in writing:
            if _forbids(folder, os.W_OK):
                return f"you have no permission to write in {folder.resolve()}"
    if isinstance(error, PermissionError) and error.filename:
        return f"you have no permission to use {error.filename}"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return OUTAGES.get(kind_of(error)) or str(error).rstrip(".")


def _forbids(path: Path, access: int) -> bool:
    return os.access(path, os.F_OK) and not os.access(path, access)
