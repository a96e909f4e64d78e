"""A player's own things: `/settings`, `/holiday` and `/forget`."""

from discord import app_commands
from discord.app_commands import Range

from bot.delivery import time_zones
from bot.messages import direct, settings, time_off
from bot.privacy import forgetting, name_removal
from cogs.support import suggestions
from cogs.support.replies import Cog, Interaction, Reply
from rules.core.refusals import Refusal
from rules.core.text.words import count

_WHAT_GOES = """\
**This deletes your data on every server, and cannot be undone.**
- Your settings and holidays, your wins, losses and ratings, and {armies}.
- {live} will be conceded or called off.
- You are withdrawn from events. Your results stay in their standings, without your name.
- Battles against me, or against yourself, are deleted. An opponent keeps a battle, with your \
army and orders in it, and “{anonymous}” for your name.
- Your name also goes from battles that you moderated or handed on.
- Messages already in Discord stay.
To go ahead, use `/forget confirm: True`."""
_DMS_CLOSED = (
    "I could not send you a direct message. Allow them in this server's Privacy Settings, and try "
    "again. Nothing was changed."
)


async def _zones(interaction: Interaction, typed: str) -> suggestions.Choices:
    return suggestions.choices((time_zones.label(zone), zone) for zone in time_zones.suggest(typed))


class Player(Cog):
    @app_commands.command(description="When I remind you that it is your turn")
    @app_commands.describe(
        remind_every="Hours between reminders. 0 turns them off",
        stop_after="How many reminders to send for one move",
        quiet_from="The hour, 0 to 23, at which your quiet hours start",
        quiet_until="The hour at which they end. The same hour means none",
        time_zone="For quiet hours: a city, or such as CET or UTC+2",
        pause_days="Send no reminders for this many days. 0 ends a pause",
        turn_dms="Also tell you of your turn by direct message",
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
        turn_dms: bool | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            if turn_dms and not await self.bot.notices.send_dm(reply.actor.id, direct.FIRST):
                raise Refusal(_DMS_CLOSED)
            chosen = await self.bot.preferences.change(
                reply.actor.id,
                remind_hours=remind_every,
                most_reminders=stop_after,
                quiet_from=quiet_from,
                quiet_until=quiet_until,
                time_zone=time_zone,
                pause_days=pause_days,
                turn_dms=turn_dms,
            )
            await reply.send(settings.preferences(chosen))

    @app_commands.command(description="Stop your deadlines in every battle while you are away")
    @app_commands.describe(days="How long, from now. 0 ends it. Leave it out to see your allowance")
    async def holiday(
        self, interaction: Interaction, days: Range[int, 0, 365] | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            await reply.send(
                time_off.own_holiday(await self.bot.holidays.set(reply.actor.id, days))
            )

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
