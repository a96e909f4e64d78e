"""One task at a time for each game."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    """A lock for each key. One that nobody holds or awaits disappears."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
