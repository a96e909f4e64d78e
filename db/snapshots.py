"""The state of a battle after each change.

Most of a state is army data that never changes. So now and then one is stored whole, and those
that follow are compressed against it, to a fifth of the size.
"""

import zlib
from contextlib import suppress

from db.database import Transaction

# Stored snapshots depend on these three, so they can never change.
_WHOLE_EVERY = 32
_PIECE = 16 * 1024
_SLACK = 8 * 1024
"""zlib looks back only 32 KB, so a piece sees only its own part of the base, and this margin."""

_SELECT = "SELECT state FROM snapshots WHERE game_id = ? AND revision = ?"


async def save(tx: Transaction, game_id: int, revision: int, state: bytes) -> None:
    packed = _pack(state, await _base(tx, game_id, revision))
    await tx.execute("INSERT INTO snapshots VALUES (?, ?, ?)", (game_id, revision, packed))


async def load(tx: Transaction, game_id: int, revision: int) -> bytes:
    """Load the state as it stood at a revision. Raise ValueError if it is missing or damaged."""
    for (packed,) in await tx.execute_fetchall(_SELECT, (game_id, revision)):
        return _unpack(packed, await _base(tx, game_id, revision))
    raise ValueError("the snapshot is missing")  # An older one would quietly lose a move.


async def _base(tx: Transaction, game_id: int, revision: int) -> bytes:
    """Load the snapshot that a revision is compressed against.

    It is empty for a whole snapshot, and also if it is lost, so that play can go on.
    """
    if since := (revision - 1) % _WHOLE_EVERY:
        for (packed,) in await tx.execute_fetchall(_SELECT, (game_id, revision - since)):
            with suppress(ValueError):
                return _unpack(packed, b"")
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
