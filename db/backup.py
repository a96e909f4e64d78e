"""Copies of the database, which can be made while the bot is writing to it."""

import asyncio
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path


async def back_up(source: Path, target: Path) -> None:
    """Write one checked, self-contained file. The target is untouched unless all goes well.

    Raise `sqlite3.Error` or `OSError`.
    """
    await asyncio.to_thread(_copy, source, target)


def _copy(source: Path, target: Path) -> None:
    # Only its owner can read a temporary file, which suits a copy of every live seed.
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".part")
    os.close(handle)
    draft = Path(name)
    try:
        with (
            closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=rw", uri=True)) as original,
            closing(sqlite3.connect(draft)) as copy,
        ):
            original.backup(copy)  # In one step, so it is of one moment and no writer restarts it.
            copy.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(f"it is damaged ({verdict.splitlines()[-1]})")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
