"""Which commands a person can take with them, by adding the bot to their own account."""

from typing import TypeVar

from discord import app_commands

Command = TypeVar("Command")


def anywhere(command: Command) -> Command:
    """Offer a command in every server and direct message, whether or not the bot is there.

    Such a command has only its interaction: no bot member, and no server or channel in the cache.
    """
    installed = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(installed)
