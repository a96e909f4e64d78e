"""`/map`: looking at maps, and a server's own."""

import discord
from discord import app_commands

from bot.games.server_maps import built_in, require_moderator
from bot.messages import maps
from bot.messages.message import Message
from cogs.support import army_actions, suggestions
from cogs.support.replies import Cog, Interaction, Reply
from db.maps import OwnMap
from rules.registry import RULESETS


def _choices(found: list[OwnMap], typed: str) -> suggestions.Choices:
    offers = ((f"{m.table.name} · {RULESETS[m.ruleset].title}", m.table.name) for m in found)
    return suggestions.choices(offers, typed)


async def _own(interaction: Interaction, typed: str) -> suggestions.Choices:
    return _choices(await interaction.client.maps.all(interaction.guild_id or 0), typed)


async def _any(interaction: Interaction, typed: str) -> suggestions.Choices:
    own = await interaction.client.maps.all(interaction.guild_id or 0)
    return _choices([*own, *built_in()], typed)


class Maps(Cog):
    map = app_commands.Group(name="map", description="See maps, or bring your own", guild_only=True)

    @map.command(name="list", description="The maps that this server can play on")
    async def list_maps(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.send(maps.overview(await self.bot.maps.all(reply.guild_id)))

    @map.command(description="A picture of a map")
    @app_commands.describe(name="The map")
    @app_commands.autocomplete(name=_any)
    async def show(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            await reply.build(maps.preview, await self.bot.maps.find(reply.guild_id, name))

    @map.command(name="import", description="Moderators: add or replace a map")
    @app_commands.describe(
        file="A map: see /map export", ruleset="The game, if the file does not name it"
    )
    @app_commands.autocomplete(ruleset=suggestions.rulesets)
    async def import_map(
        self, interaction: Interaction, file: discord.Attachment, ruleset: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            require_moderator(reply.actor)
            raw, usual = (await army_actions.download(file)).raw, self.bot.settings.ruleset
            new, old = await self.bot.maps.add(reply.guild_id, raw, ruleset, usual)
            await reply.build(maps.imported, new, old)

    @map.command(description="A template for a map, or the file of any map")
    @app_commands.describe(
        name="The map. Leave it out for a template", ruleset="The template's game"
    )
    @app_commands.autocomplete(name=_any, ruleset=suggestions.rulesets)
    async def export(
        self, interaction: Interaction, name: str | None = None, ruleset: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            if name:
                own = await self.bot.maps.find(reply.guild_id, name)
            else:
                game = reply.ruleset(ruleset)
                table = game.armoury().maps(game.armoury().default_points)[0]
                own = OwnMap(game.key, table.model_copy(update={"name": "My Field"}))
            note = "Change this in a text editor, and a moderator can `/map import` it."
            await reply.send(Message(note, (maps.file(own),)))

    @map.command(description="Moderators: delete one of this server's maps")
    @app_commands.describe(name="The map")
    @app_commands.autocomplete(name=_own)
    async def delete(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            require_moderator(reply.actor)
            await reply.send(maps.deleted(await self.bot.maps.delete(reply.guild_id, name)))
