"""The times when nobody could move, and the deadlines that they put back."""

import math
from collections import deque
from dataclasses import dataclass

from bot import clock
from db import downtime
from db.spans import Span
from db.transaction import Transaction

GRACE = clock.HOUR
"""A player has this long once the bot is back."""
_BRIEF = clock.MINUTE
_REMEMBERED = 100
HEARTBEAT = 6 * clock.HOUR
"""The bot notes that it is running at least this often, and so can tell when it was not."""


@dataclass(frozen=True)
class _Gap:
    start: float
    end: float

    def put_back(self, deadline: float) -> float:
        # Discord asks for brief reconnections all day. If each put back every deadline of the next
        # hour, some would never fall.
        reach = _BRIEF if self.end - self.start < _BRIEF else GRACE
        return self.end + GRACE if deadline <= self.end + reach else deadline


class Downtime:
    def __init__(self) -> None:
        self._gaps: deque[_Gap] = deque(maxlen=_REMEMBERED)
        self.long_gaps: list[Span] = []
        """These outlast a restart, and do not count towards a player's days of silence."""
        self._noted_at = -math.inf
        # The bot has been away for all that it knows, until its first shard connects.
        self._shards_down, self._down_since = {0}, -math.inf

    def disconnected(self, shard_id: int) -> None:
        if not self._shards_down:
            self._down_since = clock.now()
        self._shards_down.add(shard_id)

    def connected(self, shard_id: int) -> None:
        if self._shards_down == {shard_id}:
            self._gaps.append(_Gap(self._down_since, clock.now()))
        self._shards_down.discard(shard_id)

    def interrupted(self) -> None:
        """Note that until now the host was suspended, or the database could not be written."""
        self._gaps.append(_Gap(-math.inf, clock.now()))

    async def note_running(self, tx: Transaction) -> None:
        """A bot that has lost its connection is running, but nobody can move."""
        now = clock.now()
        cut_off = self._shards_down and self._down_since > -math.inf
        if now - self._noted_at >= GRACE and not cut_off:
            self.long_gaps = await downtime.note_running(tx, now, HEARTBEAT + 2 * GRACE)
            self._noted_at = now

    def put_back(self, deadline: float) -> float:
        """Say when a deadline really falls. While the bot is disconnected, that is never now."""
        for gap in self._gaps:
            deadline = gap.put_back(deadline)
        if self._shards_down:
            return _Gap(self._down_since, clock.now()).put_back(deadline)
        return deadline
