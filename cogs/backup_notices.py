"""Starts the notices about a restored backup, once the bot is ready."""

from discord.ext import commands

from bot.client import Warherald
from bot.delivery import backup_notices
from bot.delivery.alarm import Alarm
from cogs.support.replies import Cog


class BackupNotices(Cog):
    def __init__(self, bot: Warherald) -> None:
        super().__init__(bot)
        self._alarm = Alarm(bot)

    async def cog_unload(self) -> None:
        self._alarm.stop()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._alarm.stop()
        self._alarm.start(lambda: backup_notices.tell_channels(self.bot))
