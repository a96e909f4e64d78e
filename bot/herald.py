"""Posts to a game's channel. What is saved is posted once and in order, however late."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import discord

from bot import clock
from bot.locks import Locks
from bot.messages import challenge, posts, stopgaps
from bot.messages.message import Message
from bot.sessions import FOLLOW_UP, Change, Session, Sessions
from db import log
from db.database import Outage
from db.games import Game, Status
from db.log import Entry, Source
from rules.core.events import Note

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_CHANNEL_GONE = 10003
_MEMBER_GONE = (10007, 10013)
_THREAD_SHUT = (50083, 160005)
_REJECTED = (400, 413)
"""Malformed, caught by a server's word filter, or too large."""
_EASELS = 2
_DRAWING = ThreadPoolExecutor(_EASELS, "drawing")
"""Boards have threads of their own, so that in a rush no order waits behind them."""

logger = logging.getLogger(__name__)


class Herald:
    def __init__(self, client: discord.Client, sessions: Sessions) -> None:
        self._client = client
        self._sessions = sessions
        self._locks = Locks()
        self._easels = asyncio.Semaphore(_EASELS)
        # A post whose mark could not be saved, which must not be made again at each retry.
        self._unmarked: dict[int, tuple[Entry, int, bool]] = {}

    async def publish(self, game_id: int) -> str | None:
        """Post each log entry that has not been posted. Says why, if one could not be."""
        async with self._locks(game_id):
            try:
                if unmarked := self._unmarked.get(game_id):
                    await self._mark(*unmarked)
                while entry := await self._next(game_id):
                    await self._post(entry)
            except SEND_FAILURES as error:
                return await self.failed(game_id, error)
        return None

    async def failed(self, game_id: int, error: Exception) -> str | None:
        """Deal with a send that failed. Says why, unless the channel is gone for good."""
        if getattr(error, "code", None) == _CHANNEL_GONE:
            await self.abandon(game_id)
            return None
        logger.warning("Game %s could not be posted to: %s", game_id, error)
        return explain(error)

    async def send(self, game: Game, message: Message, nonce: str | None = None) -> discord.Message:
        # A partial channel needs no cache, so this reaches archived threads too.
        channel = self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)
        fields = message.to_send()
        if nonce:
            fields["nonce"] = nonce
        sent: discord.Message = await channel.send(**fields)
        return sent

    async def update_challenge(self, session: Session, closed_because: str = "") -> None:
        """Only for show: the challenge's buttons explain themselves if this fails."""
        game = session.game
        if not game.challenge_id:
            return
        channel = self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)
        try:
            post = challenge.post(session, closed_because)
            await channel.get_partial_message(game.challenge_id).edit(**post.to_edit())
        except SEND_FAILURES as error:
            logger.warning("The challenge of game %s could not be edited: %s", game.id, error)

    async def has_left(self, game: Game, user_id: int | None) -> bool:
        """Only if Discord says so. With no privileged intents, the bot has to ask."""
        if not user_id or not (guild := self._client.get_guild(game.guild_id)):
            return False
        try:
            await guild.fetch_member(user_id)
        except SEND_FAILURES as error:
            return getattr(error, "code", None) in _MEMBER_GONE
        return False

    async def abandon(self, game_id: int) -> None:
        """End a battle whose channel has been deleted."""
        async with self._sessions.open(game_id) as session:
            if session.game.status is Status.PLAYING:
                note = Note(text="The battle is ended, because its channel was deleted.")
                await self._sessions.commit(session, Change(Source.REFEREE, "", (note,)))
                logger.info("Game %s is ended, because its channel was deleted", game_id)
            async with self._sessions.database.transaction() as tx:
                await log.drop_unposted(tx, game_id)

    async def _next(self, game_id: int) -> Entry | None:
        async with self._sessions.database.transaction() as tx:
            return await log.first_unposted(tx, game_id)

    async def _post(self, entry: Entry) -> None:
        """Post an entry in the fullest form that can be made, and that Discord will take."""
        if clock.now() - entry.at >= FOLLOW_UP:
            await self._restart_clocks(entry.game_id)
        for write in (posts.for_entry, stopgaps.words_only, stopgaps.bare_notice):
            try:
                await self._post_parts(entry, *await self._prepare(entry, write))
                return
            except Exception as error:
                if _may_pass(error):
                    raise
                logger.exception("Game %s has a post that cannot be made", entry.game_id)
        await self._mark(entry, 0, done=True)  # It must not hold up every post after it.

    async def _prepare(
        self, entry: Entry, write: Callable[[Session, Entry], list[Message]]
    ) -> tuple[Game, list[Message]]:
        async with self._easels:  # A post that is waiting for its turn holds no state in memory.
            session = await self._sessions.load(entry.game_id, entry.revision)
            loop = asyncio.get_running_loop()
            return session.game, await loop.run_in_executor(_DRAWING, write, session, entry)

    async def _post_parts(self, entry: Entry, game: Game, parts: list[Message]) -> None:
        # A newer build may split the same report into fewer parts. The last is always sent.
        for number in range(min(entry.parts_posted, len(parts) - 1), len(parts)):
            # The nonce lets Discord drop a repeat, if we stop between sending and marking.
            nonce = f"{entry.game_id}.{entry.revision}.{number}"
            await self.send(game, parts[number], nonce)
            await self._mark(entry, number + 1, done=number + 1 == len(parts))

    async def _mark(self, entry: Entry, parts: int, done: bool) -> None:
        entry.parts_posted = parts
        self._unmarked[entry.game_id] = entry, parts, done
        async with self._sessions.database.transaction() as tx:
            await log.mark_posted(tx, entry, parts, done)
        del self._unmarked[entry.game_id]

    async def _restart_clocks(self, game_id: int) -> None:
        """Nobody's time runs before they have been told that it is their turn."""
        async with self._sessions.open(game_id) as session:
            for seat in session.seats.values():
                seat.waiting_since = seat.waiting_since and clock.now()
            await self._sessions.save(session)


def _may_pass(error: Exception) -> bool:
    """Whether the same post could succeed later."""
    if isinstance(error, discord.HTTPException):
        return error.status not in _REJECTED or error.code in _THREAD_SHUT
    return isinstance(error, (Outage, *SEND_FAILURES))


def explain(error: Exception) -> str:
    if getattr(error, "code", None) in _THREAD_SHUT:
        return "this thread is locked, and a moderator has to unlock it"
    if isinstance(error, discord.Forbidden):
        return "I need View Channel, Send Messages (or Send Messages in Threads) and Attach Files"
    return "Discord did not take the message"
