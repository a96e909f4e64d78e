"""`/record` and `/leaderboard`."""

import asyncio

import discord
from discord import app_commands

from bot.messages import ratings
from cogs.support import suggestions
from cogs.support.replies import Cog, Interaction, Reply, Shown
from rules.core.refusals import Refusal
from rules.registry import RULESETS

_PLACES_IN_EACH_GAME = 10
_PLACES_IN_ONE_GAME = 30


class Ratings(Cog):
    @app_commands.command(description="Wins, losses and ratings on this server")
    @app_commands.describe(
        player="Whose record. Leave it out for your own", public="Show it to the whole channel"
    )
    @app_commands.guild_only()
    async def record(
        self, interaction: Interaction, player: discord.User | None = None, public: bool = False
    ) -> None:
        async with Reply(interaction, Shown.PUBLICLY if public else Shown.PRIVATELY) as reply:
            own = await self.bot.lookup.record(reply.guild_id, (player or interaction.user).id)
            leaders = [] if public else await self.bot.lookup.leaders(reply.guild_id)
            await reply.send(ratings.record(own, leaders))

    @app_commands.command(description="Post this server's ratings for each game")
    @app_commands.describe(ruleset="One game, with a longer table. Leave it out for every game")
    @app_commands.autocomplete(ruleset=suggestions.rulesets)
    @app_commands.guild_only()
    async def leaderboard(self, interaction: Interaction, ruleset: str | None = None) -> None:
        async with Reply(interaction, Shown.PUBLICLY) as reply:
            games = [reply.ruleset(ruleset)] if ruleset else list(RULESETS.values())
            most = _PLACES_IN_ONE_GAME if ruleset else _PLACES_IN_EACH_GAME
            tables = [
                await asyncio.to_thread(ratings.leaderboard, game, ranked, most)
                for game in games
                if (ranked := await self.bot.lookup.leaderboard(reply.guild_id, game.key))
            ]
            if not tables:
                of_game = f" in {games[0].title}" if ruleset else ""
                raise Refusal(
                    f"Nobody here has a rating{of_game} yet. Finish a battle against another "
                    "person to get one."
                )
            await reply.send_all(tables)
