"""`/faction`: browsing factions, and a server's own packs."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.armies.packs import require_moderator
from bot.messages import armies, builder, cards
from bot.messages.message import Message, Upload
from bot.messages.presses import Tap
from bot.messages.text import escape
from cogs import army
from cogs.components import army_builder
from cogs.support import deleting, suggestions
from cogs.support.replies import Cog, Interaction, Reply
from rules.core.armies import which_game
from rules.core.armies.armoury import PackForm
from rules.core.glossary.articles import FACTION
from rules.core.refusals import Refusal
from rules.core.text import data_files

_PASTED = "Irregulars"
"""The faction for a pasted profile that names none."""


async def _packs(interaction: Interaction, typed: str) -> suggestions.Choices:
    packs = await interaction.client.packs.packs(interaction.guild_id or 0)
    return suggestions.choices(((pack.name, pack.name) for pack in packs), typed)


async def browse(reply: Reply, tap: Tap) -> None:
    ruleset, picked = tap.parts
    if ruleset == builder.ANY_GAME:
        armoury = await reply.bot.packs.armoury(reply.guild_id, picked)
        await reply.send(armies.faction_list(armoury))
    else:
        await reply.send(await _page(reply, ruleset, picked))


class Faction(Cog):
    faction = app_commands.Group(
        name="faction", description="Browse factions, or bring your own", guild_only=True
    )

    @faction.command(name="list", description="The factions that this server can play")
    @app_commands.describe(ruleset="The game")
    @app_commands.autocomplete(ruleset=suggestions.rulesets)
    async def list_factions(self, interaction: Interaction, ruleset: str | None = None) -> None:
        async with Reply(interaction) as reply:
            armoury = await self.bot.packs.armoury(reply.guild_id, reply.ruleset(ruleset).key)
            await reply.send(armies.faction_list(armoury))

    @faction.command(description="A faction's sections and entries")
    @app_commands.describe(name="The faction", ruleset="The game")
    @app_commands.autocomplete(name=army.factions, ruleset=suggestions.rulesets)
    async def show(self, interaction: Interaction, name: str, ruleset: str | None = None) -> None:
        async with Reply(interaction) as reply:
            armoury = which_game.faction(await army_builder.armouries(reply, ruleset), name)
            await reply.send(await _page(reply, armoury.ruleset, name))

    @faction.command(name="import", description="Moderators: add or replace a faction pack")
    @app_commands.describe(
        file="A pack: see /faction export",
        text="A unit's one-line profile, in a game that has them",
        name=f"The faction that the profile joins. {_PASTED}, if you leave it out",
        ruleset="The game, if the pack does not make it plain",
    )
    @app_commands.autocomplete(name=_packs, ruleset=suggestions.rulesets)
    async def import_pack(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        text: str | None = None,
        name: str | None = None,
        ruleset: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            require_moderator(reply.actor)
            library, guild = self.bot.packs, reply.guild_id
            games = army_builder.games(reply, ruleset)
            if text and not file:
                pack, old = await library.add_profiles(guild, games, name or _PASTED, text)
            elif file and not text and not name:
                raw = await reply.download(file)
                pack, old = await library.add(guild, games[0], file.filename, raw, games[1:])
                text = data_files.decode(raw)
            else:
                raise Refusal("Give a `file`, which names its own faction, or else a `text`.")
            armoury = await library.armoury(guild, pack.ruleset)
            passed_over = await asyncio.to_thread(armoury.passed_over, text)
            note = armies.imported(armoury, pack.name, bool(old), passed_over)
            uploads = (armies.pack_file(old), *note.uploads) if old else note.uploads
            page = await _page(reply, pack.ruleset, pack.name)
            await reply.send(replace(page, content=note.content, uploads=uploads))

    @faction.command(description="A template for a faction pack, or the file of one that is here")
    @app_commands.describe(
        form="Leave it out for all", name="One of this server's packs", ruleset="The game"
    )
    @app_commands.choices(form=[app_commands.Choice(name=f.name, value=f.value) for f in PackForm])
    @app_commands.autocomplete(name=_packs, ruleset=suggestions.rulesets)
    async def export(
        self,
        interaction: Interaction,
        form: str | None = None,
        name: str | None = None,
        ruleset: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            if name:
                saved = await self.bot.packs.find(reply.guild_id, name)
                file = armies.pack_file(saved)
                await reply.send(Message(f"The pack of {escape(saved.name)}.", (file,)))
                return
            game = reply.ruleset(ruleset)
            armoury = game.armoury()
            templates = tuple(
                Upload(f"faction.{each}", armoury.template(each).encode(), "A faction pack")
                for each in armoury.pack_forms
                if form in (None, each)
            )
            if not templates:
                raise Refusal(f"A {game.title} pack is TOML or CSV.")
            note = (
                f"Change a {game.title} template into your own, and `/faction import` it. "
                "CSV suits a spreadsheet of stat lines, and the TOML one explains itself."
            )
            await reply.send(Message(note, templates))

    @faction.command(description="Moderators: delete one of this server's packs")
    @app_commands.describe(name="The pack")
    @app_commands.autocomplete(name=_packs)
    async def delete(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            await deleting.pack(reply, name)


async def _page(reply: Reply, ruleset: str, name: str) -> Message:
    library = reply.bot.packs
    name = (await library.armoury(reply.guild_id, ruleset)).find_faction(name)
    index = await library.index(reply.guild_id)
    entry = next(each for each in index.chapter(ruleset, name) if each.kind == FACTION)
    return cards.glossary_entry(index, entry, ruleset)
