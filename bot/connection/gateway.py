"""Keeps a shard connected, however its sockets fail.

Left alone, discord.py ends the process if a fresh socket closes before HELLO, tries a failing
resume with no pause, and logs in every five seconds, which spends the day's 1,000 logins in under
two hours. Discord then resets the token.
"""

import asyncio
import logging
import math
import time

import discord
from discord.gateway import ReconnectWebSocket
from discord.shard import Shard

from bot import clock

_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 2 * clock.MINUTE
_SETTLED = 15 * clock.MINUTE
"""After this long with no attempt, the pauses start again from nothing."""

logger = logging.getLogger(__name__)


class Backoff:
    """Spaces out the attempts of all shards, so that no pattern of failures makes 1,000 a day."""

    def __init__(self) -> None:
        self._last, self._pause = -math.inf, 0.0

    def next_attempt(self, now: float) -> float:
        if now - self._last >= _SETTLED:
            self._pause = 0
        self._last = max(now, self._last + self._pause)
        self._pause = min(2 * self._pause or _FIRST_PAUSE, _LONGEST_PAUSE)
        return self._last


def keep_connected(client: discord.AutoShardedClient, shard_id: int, backoff: Backoff) -> None:
    """Send both of a shard's ways of reconnecting through the sound one, after a pause."""
    shard = client.shards[shard_id]._parent

    async def reidentify(exc: ReconnectWebSocket) -> None:
        client.dispatch("shard_disconnect", shard_id)  # discord.py would say so after the pause.
        now = time.monotonic()
        pause = backoff.next_attempt(now) - now
        logger.info("Shard %s reconnects in %.0f seconds", shard_id, pause)
        await asyncio.sleep(pause)
        resume = exc.resume and shard.ws.session_id is not None
        await Shard.reidentify(shard, ReconnectWebSocket(shard_id, resume=resume))

    async def reconnect() -> None:
        await reidentify(ReconnectWebSocket(shard_id, resume=False))

    shard.reidentify, shard.reconnect = reidentify, reconnect  # type: ignore[method-assign]
