"""Opens a thread, or a post in a forum, and finds one again that a kill left unsaved."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

import discord

from bot import clock
from bot.delivery.channels import REJECTED
from bot.messages.text import escape
from db import games
from db.database import Database
from db.events import ClubEvent
from rules.core.text.names import plain

_WEEK: Final = 10080
"""A thread archives itself after this many idle minutes, which is the most that Discord allows."""
_CLOCKS_APART = 5 * clock.MINUTE


class Threads:
    """The threads under one event's channel. An object serves for one visit to the event."""

    def __init__(self, client: discord.Client, database: Database, event: ClubEvent) -> None:
        self._client, self._database, self._event = client, database, event
        self._own: list[discord.Thread] | None = None

    async def open(self, names: Sequence[str], since: float) -> int:
        """Give an unused thread with one of some names, that was made since a time or is made now.

        The later names are for when a server's word filter refuses the first.
        """
        parent_id = self._event.parent_id
        parent = self._client.get_channel(parent_id) or await self._client.fetch_channel(parent_id)
        assert isinstance(parent, discord.TextChannel | discord.ForumChannel)
        if found := await self._find(parent, names, since):
            return found
        for name in names[:-1]:
            try:
                return await _create(parent, name)
            except discord.HTTPException as error:
                if error.status not in REJECTED:
                    raise
        return await _create(parent, names[-1])

    async def _find(
        self, parent: discord.TextChannel | discord.ForumChannel, names: Sequence[str], since: float
    ) -> int | None:
        if self._own is None:
            threads = await parent.guild.active_threads()
            with suppress(discord.Forbidden):  # This needs Read Message History.
                threads += [thread async for thread in parent.archived_threads(limit=100)]
            me = self._client.user
            self._own = [
                t for t in threads if me and (t.parent_id, t.owner_id) == (parent.id, me.id)
            ]
        for thread in self._own:
            is_new = discord.utils.snowflake_time(thread.id).timestamp() >= since - _CLOCKS_APART
            if is_new and not thread.locked and plain(thread.name) in map(plain, names):
                async with self._database.reading() as tx:
                    if not await games.ever_in(tx, thread.id):
                        return thread.id
        return None


async def _create(parent: discord.TextChannel | discord.ForumChannel, name: str) -> int:
    if isinstance(parent, discord.TextChannel):
        kind = discord.ChannelType.public_thread
        return (await parent.create_thread(name=name, type=kind, auto_archive_duration=_WEEK)).id
    free_tags = [tag for tag in parent.available_tags if not tag.moderated]
    made = await parent.create_thread(
        name=name,
        content=escape(name),
        applied_tags=free_tags[:1] if parent.flags.require_tag else [],
        auto_archive_duration=_WEEK,
    )
    return made.thread.id
