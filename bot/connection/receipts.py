"""Keeps a player's private receipts from piling up under the post that their orders edit."""

import math
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot import clock
from bot.delivery.channels import SEND_FAILURES

_TOKEN_LIFE = 14 * clock.MINUTE
"""Discord lets a reply be deleted for fifteen minutes."""


class Receipts:
    def __init__(self) -> None:
        self._latest = TTLCache[tuple[int | None, int], discord.Interaction](
            math.inf, _TOKEN_LIFE, clock.now
        )

    async def replace(self, answered: discord.Interaction) -> None:
        """Delete the receipt that its user was last given in the same channel."""
        key = answered.channel_id, answered.user.id
        earlier, self._latest[key] = self._latest.get(key), answered
        if earlier:
            with suppress(*SEND_FAILURES):
                await earlier.delete_original_response()
