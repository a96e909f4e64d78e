"""Answering an interaction: acknowledge first, reply once, and give every error one home."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from types import TracebackType
from typing import Any, ParamSpec, Self

import discord
from discord.ext import commands

from bot.armies.saved import Owner
from bot.client import Warherald
from bot.connection.command_tree import TooLate
from bot.delivery.channels import SEND_FAILURES, uploads_limited
from bot.games.play import Unfinished
from bot.games.session import Actor, Session, Stale
from bot.messages import cards, fallbacks
from bot.messages.message import Button, Message, Row, with_overflow
from bot.messages.presses import OpenPanel
from bot.messages.text import prose, without_controls
from db.database import Outage
from db.games import Game
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Refusal
from rules.registry import find_ruleset, index

Interaction = discord.Interaction[Warherald]
Arguments = ParamSpec("Arguments")

_TRY_LATER = "`/board` shows where the battle stands. Try again later, or tell my host."
_MY_FAULT = "Something went wrong on my side. `/board` shows where the battle stands."

logger = logging.getLogger(__name__)


class Cog(commands.Cog):
    def __init__(self, bot: Warherald) -> None:
        self.bot = bot


def owner_of(interaction: Interaction) -> Owner:
    return Owner(interaction.guild_id or 0, interaction.user.id)


async def home_ruleset(interaction: Interaction) -> str:
    """Give the key of the ruleset that this channel plays, or last played."""
    game = await interaction.client.lookup.latest(interaction.channel_id or 0)
    return game.terms.ruleset if game else interaction.client.settings.ruleset


def display_name(user: discord.User | discord.Member) -> str:
    """Give a name that is fit to be stored, and to stand in the middle of a sentence."""
    return " ".join(without_controls(user.display_name).split()) or user.name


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
            display_name(interaction.user),
            cause=str(interaction.id),
            moderator=interaction.permissions.manage_messages,
        )
        self.owner = owner_of(interaction)
        self.guild_id, self.channel_id = self.owner.guild_id, interaction.channel_id or 0
        self._shown = shown
        self._answered = False
        self._game: Game | None = None

    async def __aenter__(self) -> Self:
        if task := asyncio.current_task():
            self.bot.answering.add(task)
            task.add_done_callback(self.bot.answering.discard)
        if self._shown:
            await self.acknowledge(self._shown)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> bool:
        if isinstance(error, Refusal):
            await self.refuse(error)
        elif isinstance(error, Unfinished):
            await self.aside(Message(f"⚠ {error}"))
        elif isinstance(error, Outage):
            logger.error("Nothing can be saved: %s", error)
            await self.aside(Message(f"⚠ I cannot save just now: {error}. {_TRY_LATER}"))
        elif isinstance(error, Exception) and not isinstance(error, TooLate):
            logger.error("An interaction failed", exc_info=error)
            await self.aside(Message(_MY_FAULT))
        return isinstance(error, Exception)

    async def acknowledge(self, shown: Shown) -> None:
        self._shown = shown
        try:
            await self.interaction.response.defer(
                ephemeral=shown is Shown.PRIVATELY, thinking=shown is not Shown.IN_PLACE
            )
        except SEND_FAILURES as error:
            logger.warning("An interaction is dropped, as it was late or a repeat: %s", error)
            raise TooLate from error

    @property
    def member(self) -> discord.Member:
        """Give the user as a member of this server, with their roles."""
        assert isinstance(self.interaction.user, discord.Member)
        return self.interaction.user

    async def game(self, game_id: int | None = None) -> Game:
        """Find the game that a button names, or else the one in this channel."""
        if not (self._game and self._game.id == game_id):
            self._game = await self.bot.lookup.game(self.guild_id, self.channel_id, game_id)
        return self._game

    async def session(self, game_id: int | None = None) -> Session:
        return await self.bot.sessions.load((await self.game(game_id)).id)

    async def past_battle(self, back: int) -> Session:
        """Load the last battle that began in this channel, or one so many before it."""
        return await self.session(await self.bot.lookup.past_battle(self.channel_id, back))

    def ruleset(self, name: str | None) -> Ruleset[Any]:
        return find_ruleset(name or self.bot.settings.ruleset)

    async def send(self, message: Message | str) -> None:
        """By now any change is saved, so a reply that fails must not stop what follows it."""
        message = Message(message) if isinstance(message, str) else message
        if self._needs_layout(message):
            message = message.as_layout()
        message = await self.bot.press_stash.fit(message)
        self._answered = True
        try:
            await self.interaction.edit_original_response(**message.to_edit())
        except SEND_FAILURES as error:
            if message.uploads and uploads_limited(error):
                await self.send(fallbacks.without_uploads(message))
                return
            _log_failure(error)
            if _rejected(error) and self._shown is Shown.IN_PLACE:
                await self.aside(Message(_MY_FAULT))
            elif _rejected(error):
                with suppress(*SEND_FAILURES):  # Or it would say "thinking" for ever.
                    await self.interaction.edit_original_response(**Message(_MY_FAULT).to_edit())

    async def send_all(self, messages: Sequence[Message]) -> None:
        """Send an answer that takes several messages, all to the same readers."""
        first, *rest = messages
        await self.send(first)
        try:
            for message in rest:
                private = self._shown is not Shown.PUBLICLY
                await self.interaction.followup.send(**message.to_post(), ephemeral=private)
        except SEND_FAILURES as error:
            _log_failure(error)

    async def build(
        self, make: Callable[Arguments, Message], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        """Send a message that takes work to make, such as a board, without blocking the loop."""
        async with self.bot.building(self.channel_id):
            message = await asyncio.to_thread(make, *args, **kwargs)
        await self.send(message)

    async def aside(self, message: Message) -> None:
        """Say something to this user alone, however the interaction was acknowledged."""
        interaction, message = self.interaction, replace(message, epoch=self.bot.database.epoch)
        try:
            if not interaction.response.is_done():
                await interaction.response.send_message(**message.to_send(), ephemeral=True)
            elif self._shown is Shown.PRIVATELY and not self._answered:
                await self.send(message)
            else:
                if self._shown is Shown.PUBLICLY and not self._answered:
                    # Until "thinking" is completed, a follow-up only takes its place, in public.
                    await self.send("…")
                    await interaction.delete_original_response()
                await interaction.followup.send(**message.to_send(), ephemeral=True)
        except SEND_FAILURES as error:
            if message.uploads and uploads_limited(error):
                await self.aside(fallbacks.without_uploads(message))
            else:
                _log_failure(error)

    def _needs_layout(self, message: Message) -> bool:
        """A layout can never be edited into a plain message, and the demo's menus need one."""
        pressed = self.interaction.message
        if self._shown is Shown.IN_PLACE and pressed and pressed.flags.components_v2:
            return True
        return message.has_menu and self._shown is not Shown.PUBLICLY

    async def refuse(self, refusal: Refusal, offers: Row = ()) -> None:
        """Say why not. `offers` are buttons for what could be done instead."""
        message = await asyncio.to_thread(self._refusal, refusal)
        await self.aside(replace(message, rows=[offers, *message.rows]) if offers else message)

    def _refusal(self, refusal: Refusal) -> Message:
        game, buttons = self._game, []
        ruleset = game.terms.ruleset if game else self.bot.settings.ruleset
        try:
            if refusal.rule and (entry := index().for_rule(ruleset, refusal.rule)):
                buttons.append(cards.rule_button(entry))
        except Exception:  # The reason matters more than the link.
            logger.exception("Rule %s could not be looked up", refusal.rule)
        if isinstance(refusal, Stale) and game:
            buttons.append(Button("Orders", OpenPanel(game.id)))
        lines = f"✋ {prose(refusal.message)}".split("\n")
        message = with_overflow(lines, [refusal.message], "faults.txt")
        return replace(message, rows=[buttons] if buttons else [])


def _rejected(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.status in (400, 413)


def _log_failure(error: Exception) -> None:
    level = logging.ERROR if _rejected(error) else logging.WARNING
    logger.log(level, "A reply was not delivered: %s", error)
