"""Shares out the work of autocomplete, which Discord asks for at every keystroke."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.games.locks import Locks

Answer = TypeVar("Answer")


class Keystrokes:
    """A channel has one keystroke worked on at a time, and each of its users has one waiting."""

    def __init__(self) -> None:
        self._locks = Locks()
        self._waiting: dict[tuple[int, int], asyncio.Task[object]] = {}

    async def answer(
        self, channel_id: int, user_id: int, work: Callable[[], Awaitable[Answer]]
    ) -> Answer | None:
        """Do the work, or give None at once if the user types again before it has begun."""
        typist = channel_id, user_id

        async def in_turn() -> Answer:
            async with self._locks(channel_id):
                del self._waiting[typist]
                return await work()

        if superseded := self._waiting.get(typist):
            superseded.cancel()
        task = asyncio.create_task(in_turn())
        self._waiting[typist] = task
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()
