"""What `/battle start` offers and does. Sizes, scenarios and maps all follow the ruleset."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.delivery.publisher import SEND_FAILURES
from bot.games import challenges
from cogs.support import giving_orders, suggestions
from cogs.support.replies import Interaction, Reply, display_name, owner_of
from db import games
from db.games import Seat, Terms
from rules.core.game.answers import Level
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.text.words import clip
from rules.registry import find_ruleset


async def sizes(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    if not (ruleset := _ruleset(interaction)):
        return []
    return [
        app_commands.Choice(name=f"{ruleset.armoury().money(size)} of {ruleset.title}", value=size)
        for size in ruleset.armoury().sizes
        if str(size).startswith(str(typed or "").strip())
    ]


scenarios = suggestions.of_ruleset(
    lambda ruleset, _: [(about, key) for key, about in ruleset.scenarios.items()]
)


async def maps(interaction: Interaction, typed: str) -> suggestions.Choices:
    """For the size that is given, or that the army implies. With neither, for every size."""
    if not (ruleset := _ruleset(interaction)):
        return []
    points, army = interaction.namespace.points, interaction.namespace.army
    if not points and army:
        own = await interaction.client.saved_armies.for_battle(owner_of(interaction), ruleset.key)
        with suppress(Refusal):
            points = challenges.named(army, [*own, *ruleset.armoury().armies()], "army").points
    fitting = [points] if isinstance(points, int) and points else ruleset.armoury().sizes
    names = [table.name for size in fitting for table in ruleset.armoury().maps(size)]
    return suggestions.choices(zip(names, names, strict=True), typed)


def _ruleset(interaction: Interaction) -> Ruleset[Any] | None:
    with suppress(Refusal):
        return find_ruleset(interaction.namespace.ruleset or interaction.client.settings.ruleset)
    return None


def opponents_seat(reply: Reply, user: discord.User | None, level: Level | None) -> Seat:
    me = reply.bot.user
    assert me
    if (user and user.id == me.id) or (level and not user):
        return Seat(Side.BLUE, me.id, me.display_name, True, computer=level or Level.NORMAL)
    if user and (user.bot or level):
        raise Refusal(f"The only computer opponent is {me.display_name}.")
    if not user:
        return Seat(Side.BLUE, None, "anyone", accepted=False)
    return Seat(Side.BLUE, user.id, display_name(user), accepted=user.id == reply.actor.id)


async def challenge(reply: Reply, terms: Terms, army: str | None, blue: Seat, thread: bool) -> None:
    red = Seat(Side.RED, reply.actor.id, reply.actor.name, accepted=True)
    if army:
        own = await reply.bot.saved_armies.for_battle(reply.owner, terms.ruleset)
        red.army = await asyncio.to_thread(challenges.find_army, terms, army, own)
    async with reply.bot.database.transaction() as tx:
        first_battle = not await games.has_finished_a_battle(tx, reply.actor.id)
    terms = replace(terms, hints=first_battle and bool(blue.computer))
    channel_id = await _new_thread(reply, blue) if thread else reply.interaction.channel_id or 0
    await giving_orders.issue_challenge(reply, channel_id, terms, {Side.RED: red, Side.BLUE: blue})


async def _new_thread(reply: Reply, opponent: Seat) -> int:
    channel = reply.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A thread can only be opened from an ordinary text channel.")
    name = clip(f"{reply.actor.name} against {opponent.name}", 100)
    try:
        thread = await channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
        )
    except SEND_FAILURES as error:
        raise Refusal("I could not open a thread here.") from error
    # The challenge does not ping its maker, so the thread would not be in their list.
    with suppress(*SEND_FAILURES):
        for user_id in {reply.actor.id, opponent.user_id or reply.actor.id}:
            await thread.add_user(discord.Object(user_id))
    return thread.id
