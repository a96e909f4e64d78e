"""Every button, menu and box. Each is routed by its id alone, so all outlive a restart."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord.ext import commands

from bot.connection.command_tree import TooLate
from bot.messages import cards, manual, prompts, rolls
from bot.messages.message import Button, Message
from bot.messages.presses import Does, Tap
from cogs import faction, reference
from cogs.components import army_builder, panel, public_posts
from cogs.support.replies import Cog, Handler, Interaction, Reply, Shown
from db import stash
from db.games import Status
from rules import notation
from rules.core.refusals import Refusal

_RESTORED = "That button is from before my host restored a backup. Nothing was changed."


async def _roll_again(reply: Reply, tap: Tap) -> None:
    reply.bot.throttle.spend(reply.actor.id, "roll")
    await reply.build(rolls.roll, tap.text, notation.parse(tap.text), reply.actor.id)


async def _resolve_again(reply: Reply, tap: Tap) -> None:
    reply.bot.throttle.spend(reply.actor.id, "resolve")
    ruleset_key, _, text = tap.text.partition("/")
    await reply.send(rolls.resolve(ruleset_key, text, reply.actor.id))


async def _show_rule(reply: Reply, tap: Tap) -> None:
    index = await reply.bot.packs.index(reply.guild_id)
    if not (entry := cards.at_address(index, tap.text)):
        raise Refusal("That entry has moved. `/rules` will find it.")
    home = await reference.home_ruleset(reply.interaction)
    await reply.send(cards.glossary_entry(index, entry, home))


async def _show_policy(reply: Reply, _: Tap) -> None:
    await reply.send(manual.privacy_policy())


async def _turn_away(reply: Reply, tap: Tap) -> None:
    """The same ids and revisions may now stand for other battles, armies and positions."""
    message = Message(f"✋ {_RESTORED} Give the command again.")
    if tap.does in panel.HANDLERS or tap.does in public_posts.HANDLERS:
        game = (await reply.session(tap.game)).game
        if game.status is Status.PLAYING:
            orders = Button("Orders", Tap(Does.PANEL, game.id))
            message = Message(f"✋ {_RESTORED}", rows=[[orders]])
        elif game.status is Status.CHALLENGE:
            message = Message(f"✋ {_RESTORED} Use the challenge's own post.")
    # A private panel shows a position that is gone, so this takes its place.
    await (reply.send if tap.does in panel.HANDLERS else reply.aside)(message)


_HANDLERS: dict[Does, Handler] = {
    Does.ROLL: _roll_again,
    Does.RESOLVE: _resolve_again,
    Does.RULE: _show_rule,
    Does.POLICY: _show_policy,
    Does.FACTION: faction.browse,
    **army_builder.HANDLERS,
    **panel.HANDLERS,
    **public_posts.HANDLERS,
}


class Components(Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        typed = interaction.type is discord.InteractionType.modal_submit
        if typed or interaction.type is discord.InteractionType.component:
            with suppress(TooLate):
                await self._route(interaction, typed)

    async def _route(self, interaction: Interaction, typed: bool) -> None:
        data: dict[str, object] = dict(interaction.data or {})
        tap = Tap.parse(str(data.get("custom_id")))
        async with Reply(interaction, _shown(interaction, tap)) as reply:
            # A box that a command opened names nothing stored, so a restore cannot outdate it.
            if tap and tap.epoch != self.bot.database.epoch and (tap.game or not typed):
                await _turn_away(reply, tap)
                return
            if tap and tap.stashed:
                async with self.bot.database.transaction() as tx:
                    text = await stash.fetch(tx, tap.text)
                tap = replace(tap, text=text, stashed=False) if text else None
            if not tap:
                raise Refusal("That button is too old to work. Give the command again.")
            if isinstance(picked := prompts.answers(data) if typed else data.get("values"), list):
                # A menu's choice follows on from the text that the menu carries.
                tap = replace(tap, text="; ".join(part for part in (tap.text, *picked) if part))
            if tap.does in public_posts.HANDLERS:
                await reply.session(tap.game)  # Refuses a battle of another server.
            await _HANDLERS[tap.does](reply, tap)


def _shown(interaction: Interaction, tap: Tap | None) -> Shown | None:
    if tap and tap.does is Does.ASK_NAME:
        return None  # A box has to be the first response.
    private = interaction.message and interaction.message.flags.ephemeral
    if tap and tap.does in (Does.ROLL, Does.RESOLVE):
        return Shown.PRIVATELY if private else Shown.PUBLICLY
    changes_the_post = tap and tap.does in public_posts.IN_PLACE
    return Shown.IN_PLACE if private or changes_the_post else Shown.PRIVATELY
