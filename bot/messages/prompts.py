"""A box to type in. Like a button, it is routed by its id, so it outlives a restart."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.messages.presses import Tap

LONGEST_TEXT = 4000


def prompt(
    title: str, label: str, tap: Tap, longest: int = LONGEST_TEXT, hint: str = "", filled: str = ""
) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=title, custom_id=tap.id)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.long if longest == LONGEST_TEXT else discord.TextStyle.short,
        placeholder=hint or None,
        default=filled or None,
        max_length=longest,
    )
    modal.add_item(discord.ui.Label(text=label, component=box))
    modal.stop()  # So that discord.py does not keep it.
    return modal


def answers(submitted: Mapping[str, Any]) -> list[str]:
    """What was typed in each box."""
    return [label["component"]["value"] for label in submitted["components"]]
