"""`/army`: a player's own armies."""

import discord
from discord import app_commands

from bot.games.terms import army_named
from bot.messages import armies, builder, text_box
from bot.messages.custom_ids import CustomId
from bot.messages.presses import ANY_GAME, DeleteArmy, PasteList, PasteNamedList
from cogs.support import army_actions, suggestions
from cogs.support.replies import Cog, Interaction, Reply, Shown, owner_of
from rules.core.armies.armoury import Armoury
from rules.core.armies.importers.imported import File
from rules.core.armies.lists import ArmyList
from rules.core.refusals import Refusal
from rules.core.text.allowed_names import army_name
from rules.core.text.names import plain
from rules.registry import RULESETS


async def _own(interaction: Interaction, typed: str) -> suggestions.Choices:
    owned = await interaction.client.saved_armies.armies(owner_of(interaction))
    return suggestions.choices((suggestions.army_offer(own.army) for own in owned), typed)


async def _any(interaction: Interaction, typed: str) -> suggestions.Choices:
    known = await _known(interaction)
    return suggestions.choices((suggestions.army_offer(army) for army in known), typed)


async def _known(interaction: Interaction) -> dict[ArmyList, Armoury]:
    """List a player's own armies, and then the ready-made ones."""
    owned = await interaction.client.saved_armies.armies(owner_of(interaction))
    ready = {army: each.armoury() for each in RULESETS.values() for army in each.armoury().armies()}
    return {own.army: own.armoury for own in owned} | ready


class Army(Cog):
    army = app_commands.Group(name="army", description="Build and keep armies", guild_only=True)

    @army.command(description="Build an army with menus")
    @app_commands.describe(
        faction="Leave it out to choose from a menu",
        points="Its size",
        name="What to call it",
        ruleset="The game that it is for",
    )
    @app_commands.autocomplete(points=suggestions.sizes)
    @app_commands.autocomplete(faction=suggestions.factions, ruleset=suggestions.rulesets)
    async def new(
        self,
        interaction: Interaction,
        faction: str | None = None,
        points: int | None = None,
        name: str | None = None,
        ruleset: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            await army_actions.begin(reply, ruleset, faction, points, name)

    @army.command(name="list", description="Your saved armies and drafts")
    async def list_armies(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.build(armies.army_list, await self.bot.saved_armies.armies(reply.owner))

    @army.command(description="A picture of an army, with its unit cards")
    @app_commands.describe(name="Yours, or a ready-made one", public="Show it to the channel")
    @app_commands.autocomplete(name=_any)
    async def show(self, interaction: Interaction, name: str, public: bool = False) -> None:
        async with Reply(interaction, Shown.PUBLICLY if public else Shown.PRIVATELY) as reply:
            await reply.build(armies.parade, *await _find(interaction, name))

    @army.command(description="Open one of your armies in the builder")
    @app_commands.describe(name="One of yours")
    @app_commands.autocomplete(name=_own)
    async def edit(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            await reply.build(
                builder.army_page, await self.bot.saved_armies.find(reply.owner, name)
            )

    @army.command(description="Delete one of your armies")
    @app_commands.describe(name="One of yours")
    @app_commands.autocomplete(name=_own)
    async def delete(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            own = await self.bot.saved_armies.find(reply.owner, name)
            if plain(name) == plain(own.army.name):
                await army_actions.delete_army(reply, own)
            else:
                confirm = DeleteArmy(own.saved.id, name=own.army.name)
                await reply.send(armies.before_deleting(own.army.name, confirm))

    @army.command(name="import", description="Save a list. With no options, paste it into a box")
    @app_commands.describe(
        file="A typed list, or a list builder's file",
        text="A short list, with ; between its units",
        name="What to call it, in place of the list's own name",
        ruleset="The game that it is for",
    )
    @app_commands.autocomplete(ruleset=suggestions.rulesets)
    async def import_list(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        text: str | None = None,
        name: str | None = None,
        ruleset: str | None = None,
    ) -> None:
        async with Reply(interaction, Shown.PRIVATELY if file or text else None) as reply:
            game = reply.ruleset(ruleset)
            if file and text:
                raise Refusal("Give a file or a text, and not both.")
            if file or text:
                brought = await army_actions.download(file) if file else File(str(text).encode())
                await army_actions.import_list(reply, ruleset, brought, name)
                return
            key = game.key if ruleset else ANY_GAME
            custom_id = CustomId.of(
                PasteNamedList(key, army_name(name)) if name else PasteList(key)
            )
            if custom_id.too_long:
                raise Refusal("That name is too long. Give a shorter one.")
            example = game.armoury().example
            box = text_box.modal("Import an army", "A line for each unit", custom_id, hint=example)
            await interaction.response.send_modal(box)

    @army.command(description="An army's list as text, to share or to import elsewhere")
    @app_commands.describe(name="Yours, or a ready-made one")
    @app_commands.autocomplete(name=_any)
    async def export(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            await reply.send(armies.export(*await _find(interaction, name)))


async def _find(interaction: Interaction, name: str) -> tuple[Armoury, ArmyList]:
    known = await _known(interaction)
    army = army_named(name, list(known), "army")
    return known[army], army
