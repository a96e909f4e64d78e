"""Runs one job whenever it is next due, and sleeps in between."""

import asyncio
import contextlib
import logging
import math
from collections.abc import Awaitable, Callable

import discord

from bot import clock

_LONGEST_SLEEP = 6 * clock.HOUR
"""A machine that suspends, or has its clock corrected, is never wrong for longer than this."""
_AFTER_FAILURE = clock.MINUTE
_LATE = 2 * clock.MINUTE
_MARGIN = 0.001
"""Timers may fire a hair early, and would then find nothing due."""
_RESET = "alarm_reset"

Job = Callable[[], Awaitable[float | None]]
"""A job returns when it should next run."""

logger = logging.getLogger(__name__)


class Alarm:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._rings_at = math.inf
        self._task: asyncio.Task[None] | None = None

    def start(self, job: Job, on_late: Callable[[], None] = lambda: None) -> None:
        """Run the job now, and from then on. `on_late` comes first if the host was suspended."""
        self._task = asyncio.create_task(self._run(job, on_late))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def set(self, when: float) -> None:
        """Run the job no later than this."""
        # Timers stand still while the host is suspended, so the time to ring may have passed.
        if when < self._rings_at or self._rings_at < clock.now():
            self._rings_at = min(when, self._rings_at)
            self._client.dispatch(_RESET)

    async def _run(self, job: Job, on_late: Callable[[], None]) -> None:
        while True:
            self._rings_at = math.inf
            try:
                self.set(await job() or math.inf)
            except Exception:
                logger.exception("The scheduled work failed")
                self.set(clock.now() + _AFTER_FAILURE)
            while (delay := self._rings_at - clock.now()) > 0:
                expected = self._rings_at
                # Unlike a plain sleep, this is a wait that a simulated Discord can wind forward.
                with contextlib.suppress(TimeoutError):
                    await self._client.wait_for(
                        _RESET, timeout=min(delay + _MARGIN, _LONGEST_SLEEP)
                    )
                if clock.now() - expected > _LATE:
                    on_late()
