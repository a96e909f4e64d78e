"""The steps that `/event` shares with its buttons and with `/battle award`."""

from dataclasses import replace

import discord

from bot.events import finding
from bot.events.results import VERDICTS
from bot.games.session import Actor
from bot.messages.events import replies
from cogs.support.replies import Interaction, Reply
from db.events import ClubEvent
from db.games import Status
from rules.competitions.competition import Verdict
from rules.core.refusals import Refusal
from rules.core.sides import Side


async def visible(interaction: Interaction) -> list[ClubEvent]:
    """List the server's events whose channels the user can see, with the newest first."""
    every = await interaction.client.events.store.of_server(interaction.guild_id or 0)
    return [event for event in every if _permissions(interaction, event).view_channel]


async def named(reply: Reply, name: str | None) -> ClubEvent:
    """Find the event that a command means. In a battle's thread, that is the battle's event."""
    here = {reply.channel_id, getattr(reply.interaction.channel, "parent_id", reply.channel_id)}
    events = await visible(reply.interaction)
    if not name and (found := await reply.bot.events.store.pairing_in(reply.channel_id)):
        events = [each for each in events if each.id == found[0].event_id] or events
    return finding.find(events, name, here)


def actor(reply: Reply, event: ClubEvent) -> Actor:
    """A moderator of one channel has no say in the events of another."""
    return replace(reply.actor, moderator=_permissions(reply.interaction, event).manage_messages)


async def drop(reply: Reply, event: ClubEvent, user_id: int, confirmed: bool) -> None:
    services, own = reply.bot.events, user_id == reply.actor.id
    if await services.entries.drop(event.id, actor(reply, event), user_id, confirmed):
        await reply.send(replies.dropped(event, user_id, own))
    else:
        await reply.send(replies.confirm_drop(await services.store.load(event.id), user_id, own))


async def correct(
    reply: Reply, event: ClubEvent, pairing_id: int, verdict: Verdict, agreed_up_to: int = 0
) -> None:
    loaded, undone = await reply.bot.events.corrections.correct(
        event.id, pairing_id, actor(reply, event), verdict, agreed_up_to
    )
    if undone:
        await reply.send(replies.confirm_correction(loaded, pairing_id, verdict, undone))
    else:
        await reply.send(replies.corrected(loaded, pairing_id))


async def award(reply: Reply, winner: Side | None) -> bool:
    """Set the result of an event's battle in this channel, unless it is being played.

    Return False if there is no such battle. No winner means a draw.
    """
    store = reply.bot.events.store
    pairing, game = await store.pairing_in(reply.channel_id) or (None, None)
    if not pairing and await _is_only_an_events_channel(reply):
        raise Refusal("Use `/battle award` in the battle's own thread, or `/event correct` here.")
    if not (pairing and game) or game.status is Status.PLAYING:
        return False
    await correct(reply, (await store.load(pairing.event_id)).event, pairing.id, VERDICTS[winner])
    return True


async def _is_only_an_events_channel(reply: Reply) -> bool:
    game = await reply.bot.lookup.latest(reply.channel_id)
    if game and not game.ending:
        return False
    return any(each.channel_id == reply.channel_id for each in await visible(reply.interaction))


def _permissions(interaction: Interaction, event: ClubEvent) -> discord.Permissions:
    """Give the user's permissions in an event's channel. Nobody has any in one that is gone."""
    member, guild = interaction.user, interaction.guild
    if not guild or not isinstance(member, discord.Member):
        return discord.Permissions.none()
    if interaction.channel_id in (event.channel_id, event.parent_id):
        return interaction.permissions
    parent = guild.get_channel(event.parent_id)
    return parent.permissions_for(member) if parent else discord.Permissions.none()
