"""Posts to a game's channel. What is saved is posted once and in order, however late."""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord

from bot import clock
from bot.games.locks import Locks
from bot.games.session import FOLLOW_UP, Session
from bot.games.sessions import Change, Sessions
from bot.messages import challenge, fallbacks, posts
from bot.messages.message import Message
from db import log
from db.database import Outage
from db.games import Game, Status
from db.log import LogEntry, Source
from rules.core.chance.events import Note
from rules.core.refusals import Refusal

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_CHANNEL_GONE = 10003
_MEMBER_GONE = (10007, 10013)
_NO_ACCESS = 50001
_UPLOADS_LIMITED = 400001
_THREAD_SHUT = (50083, 160005)
_REJECTED = (400, 413)
"""Malformed, caught by a server's word filter, or too large."""
_WRITTEN_AT_ONCE = 2
"""In a rush the other posts wait, so that they hold no memory and no thread that an order needs."""
_SLOW = 1
"""Seconds after which a post that is still being written no longer makes another wait."""
_RECENT_MESSAGES = 50
_TIMESTAMP = re.compile(r"<t:\d+")

logger = logging.getLogger(__name__)


class Publisher:
    def __init__(self, client: discord.Client, sessions: Sessions) -> None:
        self._client = client
        self._sessions = sessions
        self._locks = Locks()
        self._writing = asyncio.Semaphore(_WRITTEN_AT_ONCE)
        # A post whose mark could not be saved, which must not be made again at each retry.
        self._unmarked: dict[int, tuple[LogEntry, int, bool]] = {}

    async def publish(self, game_id: int, saved: Session | None = None) -> str | None:
        """Post each log entry that has not been posted. Say why, if one could not be.

        `saved` is a session that has just been committed, which spares loading the game again.
        """
        async with self._locks(game_id):
            try:
                if unmarked := self._unmarked.get(game_id):
                    await self._mark(*unmarked)
                while entry := await self._next(game_id):
                    await self._post(entry, saved)
            except SEND_FAILURES as error:
                return await self.failed(game_id, error)
        return None

    def is_posting(self, game_id: int) -> bool:
        return self._locks(game_id).locked()

    async def failed(self, game_id: int, error: Exception) -> str | None:
        """Deal with a send that failed. Says why, unless the channel is gone for good."""
        if getattr(error, "code", None) == _CHANNEL_GONE:
            await self.abandon(game_id)
            return None
        logger.warning("Game %s could not be posted to: %s", game_id, error)
        return _explain(error)

    async def send(self, game: Game, message: Message, nonce: str | None = None) -> discord.Message:
        epoch = self._sessions.database.epoch
        fields = replace(message, epoch=epoch).to_post()
        if nonce:
            fields["nonce"] = f"{nonce}{epoch}"
        try:
            sent: discord.Message = await self._channel(game).send(**fields)
        except discord.HTTPException as error:
            if not (message.uploads and uploads_limited(error)):
                raise
            return await self.send(game, fallbacks.without_uploads(message), nonce)
        return sent

    async def send_or_refuse(self, game: Game, message: Message, what: str) -> discord.Message:
        """Send a post that a command cannot do without."""
        try:
            return await self.send(game, message)
        except SEND_FAILURES as error:
            raise Refusal(f"I could not post the {what}: {_explain(error)}.") from error

    async def update_challenge(self, session: Session, closed_because: str = "") -> None:
        """Only for show: the challenge's buttons explain themselves if this fails."""
        game = session.game
        if not game.challenge_id:
            return
        try:
            post = challenge.post(session, closed_because)
            post = replace(post, epoch=self._sessions.database.epoch)
            await self._channel(game).get_partial_message(game.challenge_id).edit(**post.to_edit())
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

    def _channel(self, game: Game) -> discord.PartialMessageable:
        """A partial channel needs no cache, so this reaches archived threads too."""
        return self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)

    async def _next(self, game_id: int) -> LogEntry | None:
        async with self._sessions.database.transaction() as tx:
            return await log.first_unposted(tx, game_id)

    async def _post(self, entry: LogEntry, saved: Session | None) -> None:
        """Post an entry in the fullest form that can be made, and that Discord will take."""
        if _long_ago(entry.at):
            await self._restart_clocks(entry.game_id)
            saved = None
        elif not (saved and saved.committed and saved.committed.revision == entry.revision):
            saved = None
        for write in (posts.for_entry, fallbacks.words_only, fallbacks.bare_notice):
            try:
                await self._post_parts(entry, *await self._prepare(entry, saved, write))
                return
            except Exception as error:
                if _may_pass(error):
                    raise
                logger.exception("Game %s has a post that cannot be made", entry.game_id)
        await self._mark(entry, 0, done=True)  # It must not hold up every post after it.

    async def _prepare(
        self,
        entry: LogEntry,
        saved: Session | None,
        write: Callable[[Session, LogEntry], list[Message]],
    ) -> tuple[Game, list[Message]]:
        async def prepare() -> tuple[Game, list[Message]]:
            session = saved or await self._sessions.load(entry.game_id, entry.revision)
            return session.game, await asyncio.to_thread(write, session, entry)

        async with self._writing:
            task = asyncio.create_task(prepare())
            await asyncio.wait([task], timeout=_SLOW)
        return await task

    async def _post_parts(self, entry: LogEntry, game: Game, parts: list[Message]) -> None:
        # A newer build may split the same report into fewer parts. The last is always sent.
        first, began = min(entry.parts_posted, len(parts) - 1), clock.now()
        for number in range(first, len(parts)):
            # The nonce lets Discord drop a repeat, if we stop between sending and marking.
            nonce = f"{entry.game_id}.{entry.revision}.{number}"
            if number > first or not await self._is_posted(entry, game, parts[number]):
                await self.send(game, parts[number], nonce)
            if _long_ago(began):  # Discord has held it up.
                await self._restart_clocks(entry.game_id)
            await self._mark(entry, number + 1, done=number + 1 == len(parts))

    async def _is_posted(self, entry: LogEntry, game: Game, part: Message) -> bool:
        """Whether Discord took an earlier try whose answer was lost. It soon forgets a nonce."""
        if not _long_ago(entry.at):
            return False
        with suppress(*SEND_FAILURES):
            async for last in self._channel(game).history(limit=_RECENT_MESSAGES):
                if last.author == self._client.user and not last.webhook_id:
                    forms = (part.content, fallbacks.without_uploads(part).content)
                    same = _wording(
                        last.content or getattr(last.components[0], "content", "")
                    ) in map(_wording, forms)
                    return same and last.created_at.timestamp() >= entry.at
        return False

    async def _mark(self, entry: LogEntry, parts: int, done: bool) -> None:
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


def _long_ago(when: float) -> bool:
    return clock.now() - when >= FOLLOW_UP


def _wording(content: str) -> str:
    """Without its deadline, which starts again at each try."""
    return _TIMESTAMP.sub("", content).strip()


def uploads_limited(error: Exception) -> bool:
    return getattr(error, "code", None) == _UPLOADS_LIMITED


def _may_pass(error: Exception) -> bool:
    """Whether the same post could succeed later."""
    if isinstance(error, discord.HTTPException):
        return error.status not in _REJECTED or error.code in _THREAD_SHUT
    return isinstance(error, (Outage, *SEND_FAILURES))


def _explain(error: Exception) -> str:
    if getattr(error, "code", None) in _THREAD_SHUT:
        return "this thread is locked, and a moderator has to unlock it"
    if getattr(error, "code", None) == _NO_ACCESS:
        return (
            "I have no access to this channel. I need View Channel, and Connect in a voice chat. "
            "In a private thread, mention me to add me to it"
        )
    if isinstance(error, discord.Forbidden):
        return "I need View Channel, Send Messages (or Send Messages in Threads) and Attach Files"
    return "Discord did not take the message"
