"""Loads events, locks them, and saves each change to one."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.events.loaded import LoadedEvent
from bot.games.locks import Locks
from db import events, games
from db.database import Database
from db.events import ClubEvent, Pairing, Row
from db.games import Game


class EventStore:
    """Whoever needs both locks takes the event's before a game's."""

    def __init__(self, database: Database, on_change: Callable[[int], None]) -> None:
        self.database = database
        self.on_change = on_change
        self._locks = Locks()

    async def load(self, event_id: int) -> LoadedEvent:
        """Load an event to look at. To change one, `open` it."""
        async with self.database.reading() as tx:
            return await LoadedEvent.read(tx, event_id)

    @asynccontextmanager
    async def open(self, event_id: int) -> AsyncIterator[LoadedEvent]:
        """Load an event, and let nobody else change it until the block ends."""
        async with self._locks(event_id):
            yield await self.load(event_id)

    @asynccontextmanager
    async def changing(self, event_id: int) -> AsyncIterator[LoadedEvent]:
        """Open an event, and afterwards have whatever follows from the change carried out."""
        async with self.open(event_id) as loaded:
            yield loaded
        self.on_change(event_id)

    async def save(self, loaded: LoadedEvent, *rows: Row) -> None:
        """Save the event with the rows that are new or changed, all or nothing."""
        async with self.database.transaction() as tx:
            await events.save(tx, loaded.event, *rows)

    async def of_server(self, guild_id: int) -> list[ClubEvent]:
        """List a server's events, with the newest first."""
        async with self.database.reading() as tx:
            return await events.of_server(tx, guild_id)

    async def pairing_in(self, channel_id: int) -> tuple[Pairing, Game] | None:
        """Find a channel's last game with its pairing, if it belongs to an event."""
        async with self.database.reading() as tx:
            game = await games.ever_in(tx, channel_id)
            pairing = game and await events.pairing_of_game(tx, game.id)
        return (pairing, game) if pairing and game else None

    async def live_games(self, loaded: LoadedEvent) -> dict[int, Game]:
        async with self.database.reading() as tx:
            return await events.live_games(tx, loaded.event.id)
