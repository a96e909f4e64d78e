"""Decides when each event is visited. Each has a task of its own, so none holds up another."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable

import discord

from bot import clock
from bot.delivery.alarm import Alarm
from bot.delivery.scheduler import RETRY
from bot.events.loaded import NoSuchEvent
from bot.games.session import FOLLOW_UP
from db import events
from db.database import Database, Outage
from db.games import Game, Pairer

Visit = Callable[[int], Awaitable[float]]
"""A visit to an event returns when the next one is due."""

logger = logging.getLogger(__name__)


class Timetable:
    """No time is stored, because a start visits every event that is not at rest."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._database, self._alarm = database, Alarm(client)
        self._due: dict[int, float] = {}
        self._changed_games: set[int] = set()
        self._visiting: dict[int, asyncio.Task[None]] = {}
        self._all_due = True

    def start(self, visit: Visit) -> None:
        self._alarm.stop()
        self._all_due = True
        self._alarm.start(lambda: self._begin_visits(visit))

    def stop(self) -> None:
        self._alarm.stop()
        for task in self._visiting.values():
            task.cancel()

    def wake(self, event_id: int, when: float | None = None) -> None:
        """Visit an event no later than this, or else now."""
        self._due[event_id] = min(when or clock.now(), self._due.get(event_id, math.inf))
        self._alarm.set(self._due[event_id])

    def wake_for(self, game: Game) -> None:
        if game.paired_by is Pairer.EVENT:
            self._changed_games.add(game.id)
            self._alarm.set(clock.now())

    async def _begin_visits(self, visit: Visit) -> float | None:
        try:
            await self._find_due()
        except Outage:
            return clock.now() + FOLLOW_UP
        for event_id, when in list(self._due.items()):
            if when <= clock.now() and event_id not in self._visiting:
                del self._due[event_id]
                self._visiting[event_id] = asyncio.create_task(self._visit_safely(visit, event_id))
        return min(
            (when for id, when in self._due.items() if id not in self._visiting), default=None
        )

    async def _find_due(self) -> None:
        async with self._database.reading() as tx:
            for event in await events.not_at_rest(tx) if self._all_due else ():
                self._due[event.id] = clock.now()
            self._all_due = False
            for game_id in list(self._changed_games):
                if pairing := await events.pairing_of_game(tx, game_id):
                    self._due[pairing.event_id] = clock.now()
                self._changed_games.discard(game_id)

    async def _visit_safely(self, visit: Visit, event_id: int) -> None:
        when = math.inf
        try:
            when = await visit(event_id)
        except Outage as outage:
            logger.error("Nothing can be saved: %s", outage)
            when = clock.now() + FOLLOW_UP
        except NoSuchEvent:
            logger.info("Event %s has been erased with its server", event_id)
        except Exception:
            logger.exception("Event %s could not be attended to", event_id)
            when = clock.now() + RETRY
        finally:
            del self._visiting[event_id]
        if when < math.inf or event_id in self._due:
            self.wake(event_id, when)
