"""A box to type in. Like a button, it is routed by its id, so it outlives a restart."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.messages.custom_ids import CustomId

LONGEST_TEXT = 4000


def modal(
    title: str,
    label: str,
    custom_id: CustomId,
    longest: int = LONGEST_TEXT,
    hint: str = "",
    required: bool = True,
) -> discord.ui.Modal:
    built = discord.ui.Modal(title=title, custom_id=str(custom_id))
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.long if longest == LONGEST_TEXT else discord.TextStyle.short,
        placeholder=hint or None,
        max_length=longest,
        required=required,
    )
    built.add_item(discord.ui.Label(text=label, component=box))
    built.stop()  # So that discord.py does not keep it.
    return built


def answers(submitted: Mapping[str, Any]) -> list[str]:
    """What was typed in each box."""
    return [label["component"]["value"] for label in submitted["components"]]
