"""Posts to a game's channel. What is saved is posted once and in order, however late."""

import asyncio
import logging

import aiohttp
import discord

from bot.locks import Locks
from bot.messages import challenge, posts
from bot.messages.message import Message
from bot.sessions import Change, Session, Sessions
from db import log
from db.games import Game, Status
from db.log import Entry, Source
from rules.core.events import Note

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_NEVER_ACCEPTED = (40005, 50035)
"""Discord's codes for a request that is too large, or malformed."""
_CHANNEL_GONE = 10003

logger = logging.getLogger(__name__)


class Herald:
    def __init__(self, client: discord.Client, sessions: Sessions) -> None:
        self._client = client
        self._sessions = sessions
        self._locks = Locks()

    async def publish(self, game_id: int) -> str | None:
        """Post each log entry that has not been posted. Says why, if one could not be."""
        async with self._locks(game_id):
            while entry := await self._next(game_id):
                try:
                    await self._post(entry)
                except Exception as error:
                    code = getattr(error, "code", None)
                    if code == _CHANNEL_GONE:
                        await self._abandon(game_id)
                    elif isinstance(error, SEND_FAILURES) and code not in _NEVER_ACCEPTED:
                        logger.warning("Game %s could not be posted to: %s", game_id, error)
                        return explain(error)
                    else:  # It is still in the log, and must not hold up every post after it.
                        logger.exception("Game %s has a post that cannot be made", game_id)
                        async with self._sessions.database.transaction() as tx:
                            await log.mark_posted(tx, entry, entry.parts_posted, done=True)
        return None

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

    async def _abandon(self, game_id: int) -> None:
        async with self._sessions.open(game_id) as session:
            if session.game.status is Status.PLAYING:
                note = Note(text="The battle is ended, because its channel was deleted.")
                await self._sessions.commit(session, Change(Source.REFEREE, "", (note,)))
            async with self._sessions.database.transaction() as tx:
                await log.drop_unposted(tx, game_id)

    async def _next(self, game_id: int) -> Entry | None:
        async with self._sessions.database.transaction() as tx:
            return await log.first_unposted(tx, game_id)

    async def _post(self, entry: Entry) -> None:
        session = await self._sessions.load(entry.game_id, entry.revision)
        parts = await asyncio.to_thread(posts.for_entry, session, entry)
        # A newer build may split the same report into fewer parts. The last is always sent.
        for number in range(min(entry.parts_posted, len(parts) - 1), len(parts)):
            # The nonce lets Discord drop a repeat, if we stop between sending and marking.
            nonce = f"{entry.game_id}.{entry.revision}.{number}"
            await self.send(session.game, parts[number], nonce)
            async with self._sessions.database.transaction() as tx:
                await log.mark_posted(tx, entry, number + 1, done=number + 1 == len(parts))


def explain(error: Exception) -> str:
    if isinstance(error, discord.Forbidden):
        return "I need View Channel, Send Messages (or Send Messages in Threads) and Attach Files"
    return "Discord did not take the message"
