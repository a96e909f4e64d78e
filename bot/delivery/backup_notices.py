"""Tells of a restored backup in the channels that have no live battle whose log would do it."""

import asyncio
import logging

import discord

from bot import clock
from bot.client import Warherald
from bot.delivery.channels import SEND_FAILURES
from bot.messages.message import Message
from db import installation
from db.games import Status

_RETRY = 15 * clock.MINUTE
_NOTICE = (
    "My host has restored a backup. Whatever was played here after it was made is lost, and "
    "the buttons on earlier posts no longer work."
)

logger = logging.getLogger(__name__)


async def tell_channels(bot: Warherald) -> float | None:
    """Tell every channel that has yet to hear, and say when to try any failures again."""
    async with bot.database.transaction() as tx:
        untold = await installation.untold_channels(tx)
    done = await asyncio.gather(*(_tell(bot, *each) for each in untold.items()))
    return None if all(done) else clock.now() + _RETRY


async def _tell(bot: Warherald, channel_id: int, guild_id: int) -> bool:
    """Tell one channel, and return False if it is worth trying again."""
    database = bot.database
    channel = bot.get_partial_messageable(channel_id, guild_id=guild_id)
    game = await bot.lookup.latest(channel_id)
    advice = "`/battle start` begins another."
    if game and game.status is Status.CHALLENGE and game.challenge_id:
        await bot.publisher.update_challenge(await bot.sessions.load(game.id))
        post = channel.get_partial_message(game.challenge_id)
        advice = f"This challenge is open, with new buttons: {post.jump_url}"
    try:
        nonce = f"{channel_id:x}{database.epoch}"
        await channel.send(**Message(f"{_NOTICE} {advice}").to_post(), nonce=nonce)
    except SEND_FAILURES as error:
        logger.warning("Channel %s could not be told of the restore: %s", channel_id, error)
        if not isinstance(error, discord.Forbidden | discord.NotFound):
            return False
    async with database.transaction() as tx:
        await installation.mark_told(tx, channel_id)
    return True
