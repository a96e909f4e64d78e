"""What a new challenge needs from Discord: permissions, an opponent, and perhaps a thread."""

from contextlib import suppress

import discord

from bot.delivery.channels import SEND_FAILURES
from bot.messages.presses import Opponent
from cogs.support import access
from cogs.support.replies import Reply, display_name
from db.games import Seat, Seats
from rules.core.game.answers import Level
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.text.words import clip, listing


def require_permissions(reply: Reply, new_thread: bool = False) -> None:
    """Refuse now if the bot could not post here, even though it can reply."""
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    needed = discord.Permissions(
        view_channel=True,
        attach_files=True,
        send_messages=not in_thread,
        send_messages_in_threads=in_thread or new_thread,
        create_public_threads=new_thread,
    )
    missing = needed & ~reply.interaction.app_permissions
    names = [name.replace("read_messages", "view_channel") for name, lacking in missing if lacking]
    if names:
        listed = listing(name.replace("_", " ").title() for name in names)
        raise Refusal(f"I cannot referee here without these permissions: {listed}.")


def parent_for_battles(reply: Reply) -> int:
    """Give the channel in which an event that is made here would open its threads, or refuse."""
    here = reply.interaction.channel
    parent = here.parent if isinstance(here, discord.Thread) and not here.is_private() else here
    if isinstance(parent, discord.ForumChannel):
        require_permissions(reply)
        if not parent.permissions_for(parent.guild.me).send_messages:
            raise Refusal("I cannot open battles in this forum without Create Posts.")
    elif parent and parent.type is discord.ChannelType.text:
        require_permissions(reply, new_thread=True)
    else:
        raise Refusal("Make an event in a text channel, a public thread or a forum's post.")
    return parent.id


def opponents_seat(
    reply: Reply, user: discord.User | discord.Member | None, level: Level | None
) -> Seat:
    me = reply.bot.user
    assert me
    if (user and user.id == me.id) or (level and not user):
        return Seat(Side.BLUE, me.id, me.display_name, True, computer=level or Level.NORMAL)
    if user and (user.bot or level):
        raise Refusal(f"The only computer opponent is {me.display_name}.")
    if not user:
        return Seat(Side.BLUE, None, "anyone", accepted=False)
    return Seat(Side.BLUE, user.id, display_name(user), accepted=user.id == reply.actor.id)


def chosen_seat(reply: Reply, opponent: Opponent) -> Seat:
    """Make the seat for a choice from the menu of opponents, other than a named person."""
    user = reply.interaction.user if opponent is Opponent.MYSELF else None
    level = next((level for level in Level if level.value == opponent.value), None)
    return opponents_seat(reply, user, level)


async def invited_seat(reply: Reply, user_id: int) -> Seat:
    assert reply.interaction.guild
    try:
        member = await reply.interaction.guild.fetch_member(user_id)
    except SEND_FAILURES as error:
        raise Refusal("I could not find that person on this server.") from error
    return opponents_seat(reply, member, None)


def member_seat(side: Side, member: discord.Member) -> Seat:
    if member.bot:
        raise Refusal(f"{display_name(member)} is a bot. Only people can be paired.")
    return Seat(side, member.id, display_name(member), accepted=True)


async def require_access(reply: Reply, member: discord.Member, new_thread: bool = False) -> None:
    """Refuse to put somebody's battle in this channel if they could not play it here."""
    channel = reply.interaction.channel
    assert isinstance(channel, access.Channel)
    if not await access.can_post(member, channel, new_thread=new_thread):
        raise Refusal(f"{display_name(member)} cannot see this channel, or cannot post in it.")


async def new_thread(reply: Reply, seats: Seats) -> int:
    channel = reply.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A thread can only be opened from an ordinary text channel.")
    name = clip(" against ".join(seat.name for seat in seats.values()), 100)
    try:
        thread = await channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
        )
    except SEND_FAILURES as error:
        raise Refusal("I could not open a thread here.") from error
    # The challenge does not ping its maker, so the thread would not be in their list.
    with suppress(*SEND_FAILURES):
        for user_id in {seat.user_id or reply.actor.id for seat in seats.values()}:
            await thread.add_user(discord.Object(user_id))
    return thread.id
