"""`/faction`: browsing factions, and a server's own packs."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.armies.packs import require_moderator
from bot.messages import armies
from bot.messages.message import Message, Upload
from bot.messages.text import escape
from cogs.support import army_actions, suggestions
from cogs.support.replies import Cog, Interaction, Reply
from rules.core.armies import which_game
from rules.core.armies.lists import PackForm
from rules.core.refusals import Refusal

_PASTED = "Irregulars"
"""The faction for a pasted profile that names none."""


async def _packs(interaction: Interaction, typed: str) -> suggestions.Choices:
    packs = await interaction.client.packs.packs(interaction.guild_id or 0)
    return suggestions.choices(((pack.name, pack.name) for pack in packs), typed)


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
    @app_commands.autocomplete(name=suggestions.factions, ruleset=suggestions.rulesets)
    async def show(self, interaction: Interaction, name: str, ruleset: str | None = None) -> None:
        async with Reply(interaction) as reply:
            armoury = which_game.faction(await army_actions.armouries(reply, ruleset), name)
            await reply.send(await army_actions.faction_page(reply, armoury.ruleset, name))

    @faction.command(name="import", description="Moderators: add or replace a faction pack")
    @app_commands.describe(
        file="A spreadsheet, TOML or a list builder's file. /faction export gives templates",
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
            packs, guild = self.bot.packs, reply.guild_id
            games = army_actions.games(reply, ruleset)
            if text and not file:
                added = await packs.add_profiles(guild, games, name or _PASTED, text)
            elif file and not text and not name:
                raw = (await army_actions.download(file)).raw
                added = await packs.add(guild, games[0], file.filename, raw, games[1:])
            else:
                raise Refusal("Give a `file`, which names its own faction, or else a `text`.")
            pack, old = added.pack, added.replaced
            armoury = await packs.armoury(guild, pack.ruleset)
            page = await army_actions.faction_page(reply, pack.ruleset, pack.name)
            shown = page.as_layout().content
            note = armies.imported(armoury, pack.name, bool(old), added.notes, shown)
            uploads = (armies.pack_file(old), *note.uploads) if old else note.uploads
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
                Upload(f"faction.{each}", armoury.template_to_send(each).encode(), "A faction pack")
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
            await army_actions.delete_pack(reply, name)
