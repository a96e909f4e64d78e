"""Posts in an event's own channel: each notice once and in order, and the sign-up as it changes."""

import asyncio
import logging

import discord

from bot.delivery.channels import CHANNEL_GONE, MESSAGE_GONE, REJECTED, THREAD_SHUT, Channels
from bot.events.loaded import LoadedEvent
from bot.events.store import EventStore
from bot.messages.events import notices, sign_up
from bot.messages.message import Message
from db import events
from db.events import Notice, Stage, Topic

logger = logging.getLogger(__name__)


class Announcer:
    def __init__(self, store: EventStore, channels: Channels) -> None:
        self._store, self._channels = store, channels
        self._shown: dict[int, Message] = {}
        """This has each event's own post as it was last sent. A restart edits every one again."""

    def check_post(self, event_id: int) -> None:
        """Have the event's own post edited again, which shows whether its channel still exists."""
        self._shown.pop(event_id, None)

    async def announce(self, loaded: LoadedEvent) -> None:
        await self._post_notices(loaded)
        if await self._update_own_post(loaded):
            await self._post_notices(loaded)
        if not loaded.event.is_open:
            self._shown.pop(loaded.event.id, None)

    async def _post_notices(self, loaded: LoadedEvent) -> None:
        event = loaded.event
        async with self._store.database.reading() as tx:
            due = await events.notices(tx, event.id)
        for notice in due:
            if _waits_for_threads(loaded, notice):
                continue
            if message := await asyncio.to_thread(notices.post, loaded, notice):
                message_id = await self._post_once(loaded, notice, message)
                if notice.topic is Topic.SIGN_UP:
                    event.post_id = message_id
                    self.check_post(event.id)
            async with self._store.database.transaction() as tx:
                await events.save(tx, event)
                await events.delete_notice(tx, notice)

    async def _post_once(self, loaded: LoadedEvent, notice: Notice, message: Message) -> int:
        """A notice's button holds its id, so the channel shows what was posted before a kill."""
        event, nonce = loaded.event, f"event.{notice.id}"
        if posted := await self._channels.find(event, notices.marker(notice)):
            return posted
        try:
            return (await self._channels.send(event, message, nonce)).id
        except discord.HTTPException as error:
            if error.status not in REJECTED or error.code in THREAD_SHUT:
                raise
            logger.warning("A post of event %s was rejected: %s", event.id, error)
            return (await self._channels.send(event, notices.bare(loaded, notice), nonce)).id

    async def _update_own_post(self, loaded: LoadedEvent) -> bool:
        """Edit the post that has Join and Leave. Return True if it has to be posted afresh."""
        event, post = loaded.event, sign_up.post(loaded)
        if not event.post_id or self._shown.get(event.id) == post:
            return False
        try:
            await self._channels.edit(event, event.post_id, post)
        except discord.HTTPException as error:
            if error.code == MESSAGE_GONE:
                event.post_id = None
                await self._store.save(loaded, Notice(event.id, Topic.SIGN_UP))
                return True
            if error.code == CHANNEL_GONE or isinstance(error, discord.DiscordServerError):
                raise
            # Its buttons explain themselves, so an old post that cannot be edited stops nothing.
            logger.warning("The post of event %s could not be edited: %s", event.id, error)
        self._shown[event.id] = post
        return False


def _waits_for_threads(loaded: LoadedEvent, notice: Notice) -> bool:
    """A round is announced once there is a link to each of its battles."""
    pairs = notice.topic in (Topic.ROUND, Topic.REPLAY) and loaded.event.stage is Stage.RUNNING
    return pairs and any(not each.game_id for each in loaded.undecided)
