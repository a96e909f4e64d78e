"""Which channels a member can see and post in. Where Discord does not say, they cannot."""

import discord

from bot.delivery.channels import SEND_FAILURES

Channel = discord.abc.GuildChannel | discord.Thread


async def can_see(member: discord.Member, channel_id: int) -> bool:
    guild = member.guild
    try:
        # An archived thread is not in the cache.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except (discord.InvalidData, *SEND_FAILURES):  # The first is for another server's channel.
        return False
    return (await _permissions(member, channel)).view_channel


def sees_in_cache(member: discord.Member, channel_id: int) -> bool:
    """This makes no request, and so says no for a thread that is archived or private."""
    channel = member.guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        return not channel.is_private() and sees_in_cache(member, channel.parent_id)
    return channel is not None and channel.permissions_for(member).view_channel


async def can_post(
    member: discord.Member, channel: Channel, attach_files: bool = False, new_thread: bool = False
) -> bool:
    has = await _permissions(member, channel)
    sends = has.send_messages_in_threads if new_thread else has.send_messages
    if isinstance(channel, discord.Thread):
        sends = has.send_messages_in_threads and (has.manage_threads or not channel.locked)
    return has.view_channel and sends and (has.attach_files or not attach_files)


async def _permissions(member: discord.Member, channel: Channel) -> discord.Permissions:
    """A private thread takes its permissions from its parent, but only for those who are in it."""
    try:
        has = channel.permissions_for(member)
        if isinstance(channel, discord.Thread) and channel.is_private() and not has.manage_threads:
            await channel.fetch_member(member.id)
    except (discord.ClientException, *SEND_FAILURES):
        return discord.Permissions.none()
    return has
