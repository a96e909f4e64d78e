"""Answering an interaction: acknowledge first, reply once, and give every error one home."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import Enum, auto
from types import TracebackType
from typing import Any, ParamSpec, Self

import discord
from discord.ext import commands

from bot import clock
from bot.barracks import Owner
from bot.client import Warherald
from bot.herald import SEND_FAILURES
from bot.messages import cards
from bot.messages.message import Button, Message, Row, with_overflow
from bot.messages.taps import MAX_ID, Does, Tap
from bot.messages.text import prose
from bot.sessions import Actor, Session, Stale
from db import stash
from rules.core import datafiles
from rules.core.refusals import Refusal
from rules.core.ruleset import Ruleset
from rules.registry import find_ruleset, index

Interaction = discord.Interaction[Warherald]
Arguments = ParamSpec("Arguments")

logger = logging.getLogger(__name__)


class Cog(commands.Cog):
    def __init__(self, bot: Warherald) -> None:
        self.bot = bot


def owner_of(interaction: Interaction) -> Owner:
    return Owner(interaction.guild_id or 0, interaction.user.id)


class Shown(Enum):
    PRIVATELY = auto()
    PUBLICLY = auto()
    IN_PLACE = auto()
    """In the message whose button was pressed."""


class Reply:
    """Wraps the handling of one interaction. A `Refusal` inside it becomes a private reply."""

    def __init__(self, interaction: Interaction, shown: Shown | None = Shown.PRIVATELY) -> None:
        """With no `shown`, the caller checks something quick and then calls `acknowledge`."""
        self.interaction = interaction
        self.bot = interaction.client
        self.actor = Actor(
            interaction.user.id,
            interaction.user.display_name,
            cause=str(interaction.id),
            moderator=interaction.permissions.manage_messages,
        )
        self.owner = owner_of(interaction)
        self.guild_id = self.owner.guild_id
        self._shown = shown
        self._answered = False
        self._session: Session | None = None

    async def __aenter__(self) -> Self:
        if self._shown:
            await self.acknowledge(self._shown)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> bool:
        if isinstance(error, Refusal):
            await self.aside(self._refusal(error))
        elif isinstance(error, Exception):
            logger.error("An interaction failed", exc_info=error)
            text = "Something went wrong on my side. `/board` shows where the battle stands."
            await self.aside(Message(text))
        return isinstance(error, Exception)

    async def acknowledge(self, shown: Shown) -> None:
        self._shown = shown
        await self.interaction.response.defer(
            ephemeral=shown is Shown.PRIVATELY, thinking=shown is not Shown.IN_PLACE
        )

    async def session(self, game_id: int | None = None) -> Session:
        """The game that a button names, or else the one in this channel."""
        sessions, channel_id = self.bot.sessions, self.interaction.channel_id or 0
        self._session = await sessions.load(game_id or await sessions.find(channel_id))
        return self._session

    def ruleset(self, name: str | None) -> Ruleset[Any]:
        return find_ruleset(name or self.bot.settings.ruleset)

    async def download(self, file: discord.Attachment) -> bytes:
        datafiles.require_size(file.size)
        try:
            return await file.read()
        except SEND_FAILURES as error:
            raise Refusal("I could not fetch that file. Attach it again.") from error

    async def send(self, message: Message | str) -> None:
        """By now any change is saved, so a reply that fails must not stop what follows it."""
        message = Message(message) if isinstance(message, str) else await self._fit(message)
        self._answered = True
        try:
            await self.interaction.edit_original_response(**message.to_edit())
        except SEND_FAILURES as error:
            _log_failure(error)

    async def build(
        self, make: Callable[Arguments, Message], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        """Send a message that takes work to make, such as a board, without blocking the loop."""
        await self.send(await asyncio.to_thread(make, *args, **kwargs))

    async def aside(self, message: Message) -> None:
        """Say something to this user alone, however the interaction was acknowledged."""
        interaction = self.interaction
        try:
            if not interaction.response.is_done():
                await interaction.response.send_message(**message.to_send(), ephemeral=True)
            elif self._shown is Shown.PRIVATELY and not self._answered:
                await self.send(message)
            else:
                if self._shown is Shown.PUBLICLY and not self._answered:
                    await interaction.delete_original_response()
                await interaction.followup.send(**message.to_send(), ephemeral=True)
        except SEND_FAILURES as error:
            _log_failure(error)

    async def carry_on(self, game_id: int) -> None:
        """Post what was just saved, and whatever follows from it."""
        await self.warn(await self.bot.play.carry_on(game_id))

    async def warn(self, trouble: str | None) -> None:
        if trouble:
            text = f"That is saved, but I could not post it: {trouble}. I will keep trying."
            await self.aside(Message(f"⚠ {text} Meanwhile, `/board` shows the battle."))

    def _refusal(self, refusal: Refusal) -> Message:
        session, buttons = self._session, []
        ruleset = session.game.terms.ruleset if session else self.bot.settings.ruleset
        if refusal.rule and (entry := index().for_rule(ruleset, refusal.rule)):
            buttons.append(cards.rule_button(entry))
        if isinstance(refusal, Stale) and session:
            buttons.append(Button("Orders", Tap(Does.PANEL, session.game.id)))
        lines = f"✋ {prose(refusal.message)}".split("\n")
        message = with_overflow(lines, [refusal.message], "faults.txt")
        return replace(message, rows=[buttons] * bool(buttons))

    async def _fit(self, message: Message) -> Message:
        """Stash whatever is too long for a button's id."""
        rows: list[Row] = []
        for row in message.rows:
            rows.append([replace(control, tap=await self._short(control.tap)) for control in row])
        return replace(message, rows=rows)

    async def _short(self, tap: Tap) -> Tap:
        if len(tap.id.encode("utf-16-le")) // 2 <= MAX_ID:
            return tap
        async with self.bot.database.transaction() as tx:
            return replace(tap, text=await stash.keep(tx, tap.text, clock.now()), stashed=True)


Handler = Callable[[Reply, Tap], Awaitable[None]]
"""What a press does."""


def _log_failure(error: Exception) -> None:
    rejected = isinstance(error, discord.HTTPException) and error.status == 400
    logger.log(
        logging.ERROR if rejected else logging.WARNING, "A reply was not delivered: %s", error
    )
