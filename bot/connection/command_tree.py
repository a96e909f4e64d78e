"""What every slash command passes through before it runs, and after it fails."""

import logging
from contextlib import suppress
from functools import cached_property
from typing import Any

import discord
from discord import app_commands

from bot.connection.suggestion_names import value_in
from bot.connection.throttle import Throttle
from bot.delivery.channels import SEND_FAILURES
from bot.messages.message import Message
from rules.core.refusals import Refusal

IN_DMS = "in_dms"
"""A command of a group has this among its extras if it works in a direct message."""

logger = logging.getLogger(__name__)


class TooLate(app_commands.AppCommandError):
    """Discord would not take the acknowledgement, and tells the user so itself. Nothing is done."""


class Tree(app_commands.CommandTree[Any]):
    @cached_property
    def throttle(self) -> Throttle:
        return Throttle()

    def add_command(self, command: Any, /, **where: Any) -> None:
        # For a group, discord.py sends `guild_only` only as the deprecated `dm_permission`.
        if command.guild_only:
            command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=False)
        super().add_command(command, **where)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if isinstance(interaction.command, app_commands.Command):
            suggested = {p.display_name for p in interaction.command.parameters if p.autocomplete}
            _put_values_for_names(interaction.data, suggested)
        if interaction.command and interaction.type is discord.InteractionType.application_command:
            try:
                _require_server(interaction)
                self.throttle.spend(interaction.user.id, interaction.command.qualified_name)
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
        elif isinstance(error, app_commands.TransformerError):
            await _tell(interaction, "✋ I cannot see that channel or that member on this server.")
        else:
            logger.error("A command failed", exc_info=error)
            await _tell(interaction, "Something went wrong on my side.")


def _require_server(interaction: discord.Interaction) -> None:
    """Discord offers all of a group in a direct message if any one of its commands works there."""
    command = interaction.command
    in_a_group = isinstance(command, app_commands.Command) and command.parent
    if command and in_a_group and not interaction.guild_id and not command.extras.get(IN_DMS):
        raise Refusal(
            f"Use `/{command.qualified_name}` on a server. `/battle list` links to your battles."
        )


def _put_values_for_names(data: Any, suggested: set[str]) -> None:
    """This runs before discord.py reads the options, so that commands see only values."""
    for option in data.get("options", ()):
        _put_values_for_names(option, suggested)
        if option["name"] in suggested and isinstance(option.get("value"), str):
            option["value"] = value_in(option["value"])


async def _tell(interaction: discord.Interaction, text: str) -> None:
    with suppress(discord.InteractionResponded, *SEND_FAILURES):
        await interaction.response.send_message(**Message(text).to_send(), ephemeral=True)
