"""A player's own things: `/settings` and `/record`."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot import clock
from bot.delivery import time_zones
from bot.messages import profiles
from cogs.support import suggestions
from cogs.support.replies import Cog, Interaction, Reply
from db import players
from rules.core.refusals import Refusal

_LEADERS = 10


async def _zones(interaction: Interaction, typed: str) -> suggestions.Choices:
    return suggestions.choices((time_zones.label(zone), zone) for zone in time_zones.suggest(typed))


class People(Cog):
    @app_commands.command(description="When I remind you that it is your turn")
    @app_commands.describe(
        remind_every="Hours between reminders. 0 turns them off",
        stop_after="How many reminders to send for one move",
        quiet_from="The hour, 0 to 23, at which your quiet hours start",
        quiet_until="The hour at which they end. The same hour means none",
        time_zone="For quiet hours: a city, or such as CET or UTC+2",
        pause_days="Send no reminders for this many days. 0 ends a pause",
    )
    @app_commands.autocomplete(time_zone=_zones)
    async def settings(
        self,
        interaction: Interaction,
        remind_every: Range[int, 0, 720] | None = None,
        stop_after: Range[int, 1, 20] | None = None,
        quiet_from: Range[int, 0, 23] | None = None,
        quiet_until: Range[int, 0, 23] | None = None,
        time_zone: str | None = None,
        pause_days: Range[int, 0, 90] | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            given: dict[str, Any] = {
                "remind_hours": remind_every,
                "most_reminders": stop_after,
                "quiet_from": quiet_from,
                "quiet_until": quiet_until,
                "time_zone": None if time_zone is None else time_zones.find(time_zone),
                "paused_until": pause_days and clock.now() + pause_days * clock.DAY,
            }
            changes = {name: value for name, value in given.items() if value is not None}
            async with self.bot.database.transaction() as tx:
                before = await players.preferences(tx, reply.actor.id)
                if (quiet_from is None) != (quiet_until is None) and not before.has_quiet_hours:
                    raise Refusal(
                        "Quiet hours need both `quiet_from` and `quiet_until`, such as 22 and 8. "
                        "Nothing was changed."
                    )
                chosen = replace(before, **changes)
                if changes:
                    await players.save_preferences(tx, chosen)
            if changes:
                await self.bot.scheduler.reconsider(reply.actor.id)
            await reply.send(profiles.preferences(chosen))

    @app_commands.command(description="Wins, losses and ratings on this server")
    @app_commands.describe(player="Whose record. Leave it out for your own")
    @app_commands.guild_only()
    async def record(self, interaction: Interaction, player: discord.User | None = None) -> None:
        async with Reply(interaction) as reply:
            async with self.bot.database.transaction() as tx:
                own = await players.record(tx, reply.guild_id, (player or interaction.user).id)
                leaders = await players.leaders(tx, reply.guild_id, _LEADERS)
            await reply.send(profiles.record(own, leaders))
