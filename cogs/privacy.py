"""`/forget`, and the watch for servers that remove the bot."""

import discord
from discord import app_commands
from discord.ext import commands

from bot import clock
from bot.client import Warherald
from bot.delivery.alarm import Alarm
from bot.privacy import forgetting, name_removal
from cogs.support.replies import Cog, Interaction, Reply
from rules.core.text.words import count

_WHAT_GOES = """\
**This deletes your data on every server, and cannot be undone.**
- Your reminder settings, your wins, losses and ratings, and {armies}.
- {live} will be conceded or called off.
- Battles against me, or against yourself, are deleted. An opponent keeps a battle, with your \
army and orders in it, and “{anonymous}” for your name.
- Your name also goes from battles that you moderated or handed on.
- Messages already in Discord stay.
To go ahead, use `/forget confirm: True`."""


class Privacy(Cog):
    def __init__(self, bot: Warherald) -> None:
        super().__init__(bot)
        self._alarm = Alarm(bot)

    async def cog_unload(self) -> None:
        self._alarm.stop()

    @app_commands.command(description="Delete everything that I keep about you")
    @app_commands.describe(confirm="Leave it out to see what would be deleted")
    async def forget(self, interaction: Interaction, confirm: bool = False) -> None:
        async with Reply(interaction) as reply:
            if confirm:
                user = interaction.user
                names = filter(None, (user.name, user.global_name, user.display_name))
                await forgetting.forget_player(self.bot, reply.actor, names)
                await reply.send("✓ Your data is deleted.")
                return
            armies, live = await forgetting.what_is_kept(self.bot.database, reply.actor.id)
            await reply.send(
                _WHAT_GOES.format(
                    armies=count(armies, "saved army", "saved armies"),
                    live=count(live, "live battle or challenge", "live battles or challenges"),
                    anonymous=name_removal.ANONYMOUS,
                )
            )

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Until now, the list of servers was not complete."""
        self._alarm.stop()
        self._alarm.start(lambda: forgetting.forget_departed_servers(self.bot))

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def look_again(self, _: discord.Guild) -> None:
        self._alarm.set(clock.now())
