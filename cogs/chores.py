"""Starts the work that nobody asks for: notices of a restored backup, and erasing servers."""

import discord
from discord.ext import commands

from bot import clock
from bot.client import Warherald
from bot.delivery import backup_notices
from bot.delivery.alarm import Alarm
from bot.privacy import forgetting
from cogs.support.replies import Cog


class Chores(Cog):
    def __init__(self, bot: Warherald) -> None:
        super().__init__(bot)
        self._notices, self._departures = Alarm(bot), Alarm(bot)

    async def cog_unload(self) -> None:
        self._notices.stop()
        self._departures.stop()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """The list of servers is not complete until now."""
        await self.cog_unload()
        self._notices.start(lambda: backup_notices.tell_channels(self.bot))
        self._departures.start(lambda: forgetting.forget_departed_servers(self.bot))

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def look_again(self, _: discord.Guild) -> None:
        self._departures.set(clock.now())
