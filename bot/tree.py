"""What every slash command passes through: the rate limit before it, and a net under it."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.herald import SEND_FAILURES
from bot.messages.message import Message
from rules.core.refusals import Refusal

if TYPE_CHECKING:
    from bot.client import Warherald  # noqa: F401  It is named in a string below.

logger = logging.getLogger(__name__)


class TooLate(app_commands.AppCommandError):
    """Discord would not take the acknowledgement, and tells the user so itself. Nothing is done."""


class Tree(app_commands.CommandTree["Warherald"]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if interaction.command and interaction.type is discord.InteractionType.application_command:
            try:
                self.client.throttle.spend(interaction.user.id, interaction.command.qualified_name)
            except Refusal as refusal:
                await _tell(interaction, f"✋ {refusal.message}")
                return False
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Commands answer for their own errors, so these arose before one began."""
        if isinstance(error, TooLate):
            return
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            logger.warning("An old form of a command was used: %s", error)
            await _tell(interaction, "✋ That command has changed. Type it again.")
        else:
            logger.error("A command failed", exc_info=error)
            await _tell(interaction, "Something went wrong on my side.")


async def _tell(interaction: discord.Interaction, text: str) -> None:
    with suppress(discord.InteractionResponded, *SEND_FAILURES):
        await interaction.response.send_message(**Message(text).to_send(), ephemeral=True)
