"""The state of a battle after each change.

Most of a state is army data that never changes. So now and then one is stored whole, and those
that follow are compressed against it, to a fifth of the size.
"""

import zlib
from contextlib import suppress

from db.transaction import Transaction

# Stored snapshots depend on these three, so they can never change.
_WHOLE_EVERY = 32
_PIECE = 16 * 1024
_SLACK = 8 * 1024
"""zlib looks back only 32 KB, so a piece sees only its own part of the base, and this margin."""


async def save(tx: Transaction, game_id: int, revision: int, state: bytes) -> None:
    packed = _pack(state, _base(await _stored(tx, game_id, revision), revision))
    await tx.write("INSERT INTO snapshots VALUES (?, ?, ?)", (game_id, revision, packed))


async def load(tx: Transaction, game_id: int, revision: int) -> bytes:
    """Load the state as it stood at a revision. Raise ValueError if it is missing or damaged."""
    stored = await _stored(tx, game_id, revision)
    if revision not in stored:  # An older one would quietly lose a move.
        raise ValueError("the snapshot is missing")
    return _unpack(stored[revision], _base(stored, revision))


async def _stored(tx: Transaction, game_id: int, revision: int) -> dict[int, bytes]:
    """Read whichever there are of a revision's snapshot and the whole one before it."""
    sql = "SELECT revision, state FROM snapshots WHERE game_id = ? AND revision IN (?, ?)"
    rows = await tx.fetch(sql, (game_id, revision, _last_whole(revision)))
    return {row["revision"]: row["state"] for row in rows}


def _last_whole(revision: int) -> int:
    return revision - (revision - 1) % _WHOLE_EVERY


def _base(stored: dict[int, bytes], revision: int) -> bytes:
    """Give the snapshot that a revision is compressed against.

    It is empty for a whole snapshot, and also if it is lost, so that play can go on.
    """
    if (whole := _last_whole(revision)) < revision and whole in stored:
        with suppress(ValueError):
            return _unpack(stored[whole], b"")
    return b""


def _pack(state: bytes, base: bytes) -> bytes:
    packed = b""
    for at in range(0, len(state), _PIECE):
        deflate = zlib.compressobj(zdict=_around(base, at))
        packed += deflate.compress(state[at : at + _PIECE]) + deflate.flush()
    return packed


def _unpack(packed: bytes, base: bytes) -> bytes:
    state = b""
    try:
        while True:
            inflate = zlib.decompressobj(zdict=_around(base, len(state)))
            state += inflate.decompress(packed)
            if not inflate.eof:
                raise ValueError("the snapshot is cut short")
            if not (packed := inflate.unused_data):
                return state
    except (zlib.error, TypeError) as error:
        raise ValueError("the snapshot is damaged") from error


def _around(base: bytes, at: int) -> bytes:
    return base[max(at - _SLACK, 0) : at + _PIECE + _SLACK]
