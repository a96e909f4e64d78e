"""After a restore, tells the channels that have no live battle whose log would do it."""

import asyncio
import logging

import discord
from discord.ext import commands

from bot import clock
from bot.client import Warherald
from bot.delivery.alarm import Alarm
from bot.delivery.publisher import SEND_FAILURES
from bot.messages.message import Message
from cogs.support.replies import Cog
from db import games, installation
from db.games import Status

_RETRY = 15 * clock.MINUTE
_NOTICE = (
    "My host has restored a backup. Whatever was played here after it was made is lost, and "
    "the buttons on earlier posts no longer work."
)

logger = logging.getLogger(__name__)


class Restores(Cog):
    def __init__(self, bot: Warherald) -> None:
        super().__init__(bot)
        self._alarm = Alarm(bot)

    async def cog_unload(self) -> None:
        self._alarm.stop()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._alarm.stop()
        self._alarm.start(self._tell_all)

    async def _tell_all(self) -> float | None:
        async with self.bot.database.transaction() as tx:
            untold = await installation.untold_channels(tx)
        done = await asyncio.gather(*(self._tell(*each) for each in untold.items()))
        return None if all(done) else clock.now() + _RETRY

    async def _tell(self, channel_id: int, guild_id: int) -> bool:
        """Returns False if it is worth trying again."""
        database = self.bot.database
        channel = self.bot.get_partial_messageable(channel_id, guild_id=guild_id)
        async with database.transaction() as tx:
            game = await games.latest_in(tx, channel_id)
        advice = "`/battle start` begins another."
        if game and game.status is Status.CHALLENGE and game.challenge_id:
            await self.bot.publisher.update_challenge(await self.bot.sessions.load(game.id))
            post = channel.get_partial_message(game.challenge_id)
            advice = f"This challenge is open, with new buttons: {post.jump_url}"
        try:
            nonce = f"{channel_id:x}{database.epoch}"
            await channel.send(**Message(f"{_NOTICE} {advice}").to_send(), nonce=nonce)
        except SEND_FAILURES as error:
            logger.warning("Channel %s could not be told of the restore: %s", channel_id, error)
            if not isinstance(error, discord.Forbidden | discord.NotFound):
                return False
        async with database.transaction() as tx:
            await installation.mark_told(tx, channel_id)
        return True
