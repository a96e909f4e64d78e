"""The `/battle` commands that only look at battles."""

import asyncio
from itertools import compress

import discord
from discord import app_commands

from bot.connection.command_tree import IN_DMS
from bot.messages import battle_list, battle_views
from cogs.battle.group import BattleGroup
from cogs.components import story
from cogs.support import access, past_battles
from cogs.support.replies import Interaction, Reply, Shown
from db.games import Game
from rules.core.refusals import Refusal

Back = app_commands.Range[int, 0, 100]
_BACK = "How many battles ago, in this channel. 0 is the latest"


class Following(BattleGroup):
    @BattleGroup.battle.command(
        description="Whose turn it is, what has happened since you acted, and the armies"
    )
    async def status(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            viewer = session.viewer(reply.actor.id)
            news = await self.bot.lookup.news(session.game, viewer)
            await reply.build(battle_views.status, session, viewer, news)

    @BattleGroup.battle.command(
        name="list",
        description="Your battles on every server, with those that are waiting for you first",
        extras={IN_DMS: True},
    )
    @app_commands.describe(everyone="Show all of this server's battles and open challenges")
    async def list_battles(self, interaction: Interaction, everyone: bool = False) -> None:
        async with Reply(interaction) as reply:
            if everyone:
                games, write = await _visible_games(reply), battle_list.everyones
            else:
                games, write = await self.bot.lookup.live_for(reply.actor.id), battle_list.own
            sessions = [await self.bot.sessions.load(game.id) for game in games]
            await reply.send_all(await asyncio.to_thread(write, sessions, reply.actor.id))

    @BattleGroup.battle.command(
        name="log", description="Every order and roll of this channel's battle"
    )
    @app_commands.describe(back=_BACK)
    async def show_log(self, interaction: Interaction, back: Back = 0) -> None:
        async with Reply(interaction) as reply:
            session = await reply.past_battle(back)
            entries = await self.bot.lookup.entries(session.game)
            await reply.build(battle_views.log, session, session.viewer(reply.actor.id), entries)

    @BattleGroup.battle.command(description="This battle as a JSON file, with every die")
    @app_commands.describe(back=_BACK)
    async def export(self, interaction: Interaction, back: Back = 0) -> None:
        async with Reply(interaction) as reply:
            session = await reply.past_battle(back)
            entries = await self.bot.lookup.entries(session.game)
            await reply.build(battle_views.record, session, entries)

    @BattleGroup.battle.command(description="Post a battle as an animation, with a short account")
    @app_commands.describe(
        back=_BACK,
        battle="A finished battle from anywhere on this server: pick it, or give its link",
        channel="Post it there instead, once the battle is over",
    )
    @app_commands.autocomplete(battle=past_battles.suggest)
    async def replay(
        self,
        interaction: Interaction,
        back: Back = 0,
        battle: str | None = None,
        channel: discord.TextChannel | discord.Thread | None = None,
    ) -> None:
        elsewhere = channel if channel and channel.id != interaction.channel_id else None
        async with Reply(interaction, Shown.PRIVATELY if elsewhere else Shown.PUBLICLY) as reply:
            if battle:
                session = await past_battles.named(reply, battle, back)
            elif back or await self.bot.lookup.latest(reply.channel_id):
                session = await reply.past_battle(back)
            else:
                raise Refusal("No battle has begun here. Give a `battle` from another channel.")
            if elsewhere:
                await story.share_replay(reply, session, elsewhere)
                return
            if session.game.channel_id != reply.channel_id:
                story.require_may_post(interaction.permissions.attach_files)
            await story.send_replay(reply, session)


async def _visible_games(reply: Reply) -> list[Game]:
    if not reply.guild_id:
        raise Refusal("`everyone` lists one server's battles, so use it on that server.")
    live = await reply.bot.lookup.live_on(reply.guild_id)
    housed = [game for game in live if not game.channel_lost_at]
    seen = await asyncio.gather(*(access.can_see(reply.member, g.channel_id) for g in housed))
    return list(compress(housed, seen))
