"""A player's own things: `/settings` and `/record`."""

from dataclasses import replace
from functools import cache
from typing import Any
from zoneinfo import available_timezones

import discord
from discord import app_commands
from discord.app_commands import Range

from bot import clock
from bot.messages import profiles
from cogs import suggestions
from cogs.replies import Cog, Interaction, Reply
from db import players
from rules.core.names import plain
from rules.core.refusals import Refusal
from rules.core.words import quoted

_LEADERS = 10


@cache
def _time_zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


async def _zones(interaction: Interaction, typed: str) -> suggestions.Choices:
    return suggestions.choices(((zone.replace("_", " "), zone) for zone in _time_zones()), typed)


def _find_zone(typed: str) -> str:
    """By its whole name, or by its city."""
    wanted = plain(typed.replace("_", " "))
    for zone in _time_zones():
        spelt = zone.replace("_", " ")
        if wanted in (plain(spelt), plain(spelt.rpartition("/")[2])):
            return zone
    raise Refusal(f"I don't know the time zone {quoted(typed)}. Try a city, as in `Europe/Paris`.")


class People(Cog):
    @app_commands.command(description="When I remind you that it is your turn")
    @app_commands.describe(
        remind_every="Hours between reminders. 0 turns them off",
        stop_after="How many reminders to send for one move",
        quiet_from="The hour, 0 to 23, at which your quiet hours start",
        quiet_until="The hour at which they end. The same hour means none",
        time_zone="Where you are, for quiet hours",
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
                "time_zone": _find_zone(time_zone) if time_zone else None,
                "paused_until": pause_days and clock.now() + pause_days * clock.DAY,
            }
            changes = {name: value for name, value in given.items() if value is not None}
            async with self.bot.database.transaction() as tx:
                chosen = replace(await players.preferences(tx, reply.actor.id), **changes)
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
