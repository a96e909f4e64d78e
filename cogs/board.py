"""The private views of a battle: `/board`, `/unit` and `/measure`."""

from discord import app_commands

from bot.games import boards
from bot.messages import battle_views, cards
from bot.messages.message import Message
from cogs.support import suggestions
from cogs.support.replies import Cog, Interaction, Reply
from rules.core.game.answers import Lens
from rules.core.refusals import Refusal


class Board(Cog):
    @app_commands.command(description="See the board")
    @app_commands.describe(unit="Zoom in on a unit", overlay="Shade some ground")
    @app_commands.choices(
        overlay=[
            app_commands.Choice(name="What the unit can see", value="sight"),
            app_commands.Choice(name="Where the enemy could charge", value="threats"),
        ]
    )
    @app_commands.autocomplete(unit=suggestions.any_unit)
    @app_commands.guild_only()
    async def board(
        self, interaction: Interaction, unit: str | None = None, overlay: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            if overlay == "sight" and not unit:
                raise Refusal("Name the `unit` whose sight you want to see.")
            unit = unit and session.with_ids(reply.actor.id, unit)
            lens = Lens(unit, sight=overlay == "sight", threats=overlay == "threats")
            viewer = session.viewer(reply.actor.id)
            scene = await boards.told(self.bot.sessions, session, viewer, lens=lens)
            await reply.build(battle_views.board, session, scene)
            # Asking for the board is also how players prod a post that went missing.
            await self.bot.play.post_and_play_on(session.game.id)

    @app_commands.command(description="A unit's current stats, and what changed them")
    @app_commands.describe(unit="Its id, or part of its name")
    @app_commands.autocomplete(unit=suggestions.any_unit)
    @app_commands.guild_only()
    async def unit(self, interaction: Interaction, unit: str) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            ruleset, viewer = session.ruleset, session.viewer(reply.actor.id)
            unit = session.with_ids(reply.actor.id, unit)
            await reply.build(
                lambda: Message(embed=cards.embed(ruleset.card(session.state, viewer, unit)))
            )

    @app_commands.command(description="Distance, sight and reach between two units or points")
    @app_commands.rename(start="from", end="to")
    @app_commands.describe(start="A unit, or a point such as 30,18", end="A unit, or a point")
    @app_commands.autocomplete(start=suggestions.any_unit, end=suggestions.any_unit)
    @app_commands.guild_only()
    async def measure(self, interaction: Interaction, start: str, end: str) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            ruleset, viewer = session.ruleset, session.viewer(reply.actor.id)
            start, end = (session.with_ids(reply.actor.id, each) for each in (start, end))
            await reply.build(
                lambda: Message(
                    embed=cards.embed(ruleset.views.measure(session.state, viewer, start, end))
                )
            )
