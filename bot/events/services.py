"""Puts together the services that events need."""

import discord

from bot.delivery.downtime import Downtime
from bot.delivery.notices import Notices
from bot.delivery.publisher import Publisher
from bot.events.announcer import Announcer
from bot.events.army_choice import ArmyChoice
from bot.events.battles import Battles
from bot.events.corrections import Corrections
from bot.events.entries import Entries
from bot.events.organising import Organising
from bot.events.results import Results
from bot.events.rounds import Rounds
from bot.events.store import EventStore
from bot.events.timetable import Timetable
from bot.events.upkeep import Upkeep
from bot.games.challenges import Challenges
from bot.games.moving import Moving
from bot.games.play import Play
from bot.games.rulings import Rulings
from bot.games.sessions import Sessions


class EventServices:
    def __init__(
        self,
        client: discord.Client,
        sessions: Sessions,
        *,
        play: Play,
        publisher: Publisher,
        challenges: Challenges,
        rulings: Rulings,
        moving: Moving,
        notices: Notices,
        downtime: Downtime,
    ) -> None:
        self._timetable = Timetable(client, sessions.database)
        self.store = store = EventStore(sessions.database, on_change=self._timetable.wake)
        results = Results(store, sessions, play, rulings, publisher)
        self.organising = Organising(client, store)
        self.entries = Entries(store, sessions, results)
        self.corrections = Corrections(store)
        self._upkeep = Upkeep(
            client,
            store,
            publisher,
            results,
            Rounds(client, store),
            Battles(store, sessions, challenges, moving),
            ArmyChoice(sessions, publisher, notices, downtime),
            Announcer(store, publisher.channels),
        )
        sessions.on_end.append(self._timetable.wake_for)
        publisher.on_channel_lost.append(self._timetable.wake_for)

    def start(self) -> None:
        """Begin the visits, once the list of servers is complete."""
        self._timetable.start(self._upkeep.visit)

    def stop(self) -> None:
        self._timetable.stop()

    async def lose_channel(self, guild_id: int, channel_id: int) -> None:
        for event in await self.store.of_server(guild_id):
            if event.is_open and channel_id in (event.channel_id, event.parent_id):
                self._upkeep.announcer.check_post(event.id)
                self._timetable.wake(event.id)
