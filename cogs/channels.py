"""Passes on Discord's news of channels and threads that are deleted, locked or unlocked."""

import discord
from discord.ext import commands

from cogs.support.replies import Cog
from db.games import Game


class ChannelNews(Cog):
    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._note_deletion(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._note_deletion(deleted.guild_id, deleted.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        if game := await self.bot.lookup.latest(update.thread_id):
            await self._note_lock(game, update.data["thread_metadata"].get("locked", False))

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """A thread may have been locked or unlocked while the bot was away."""
        for guild in [each for each in self.bot.guilds if each.shard_id == shard_id]:
            for game in await self.bot.lookup.live_on(guild.id) if guild.threads else ():
                if thread := guild.get_thread(game.channel_id):
                    await self._note_lock(game, thread.locked)

    async def _note_deletion(self, guild_id: int, channel_id: int) -> None:
        if game := await self.bot.lookup.latest(channel_id):
            await self.bot.publisher.lose_channel(game.id)
        await self.bot.events.lose_channel(guild_id, channel_id)

    async def _note_lock(self, game: Game, locked: bool) -> None:
        """Players cannot play in a locked thread, even where the bot can still post."""
        if locked:
            await self.bot.publisher.lose_channel(game.id, deleted=False)
        elif game.channel_lost_at:
            await self.bot.moving.resume(game.id)
