"""Asks Discord who is still on a server, since the bot has no privileged intents."""

import discord

from bot.delivery.channels import SEND_FAILURES

_MEMBER_GONE = (10007, 10013)


async def has_left(client: discord.Client, guild_id: int, user_id: int | None) -> bool:
    """Say whether a user has left a server. If Discord cannot tell, they have not."""
    if not user_id or not (guild := client.get_guild(guild_id)):
        return False
    try:
        await guild.fetch_member(user_id)
    except SEND_FAILURES as error:
        return getattr(error, "code", None) in _MEMBER_GONE
    return False
