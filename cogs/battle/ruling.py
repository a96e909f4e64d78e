"""The `/battle` commands that change a battle without being orders."""

import discord
from discord import app_commands

from bot.games import pauses
from bot.games.absence import SILENT_DAYS
from bot.messages import requests
from bot.messages.text import date
from cogs.battle.group import BattleGroup
from cogs.support import adjustment_suggestions, event_actions, giving_orders
from cogs.support.replies import Interaction, Reply
from db.games import Status
from rules.core.refusals import Refusal
from rules.core.sides import Side

_ASKED = "✓ I have asked."
_DRAW = "draw"
_SIDES = [app_commands.Choice(name=side.label, value=side.value) for side in Side]


class Ruling(BattleGroup):
    @BattleGroup.battle.command(description="Take back your last order")
    async def undo(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await reply.game()
            async with self.bot.rulings.undo(game.id, reply.actor) as done:
                await reply.send("✓ It is taken back." if done else _ASKED)

    @BattleGroup.battle.command(
        description="Move, turn, wound, heal, remove or restore a unit, or change the score"
    )
    @app_commands.describe(changes="Such as: wound B2 3; move R1 back 2. Both players must agree")
    @app_commands.autocomplete(changes=adjustment_suggestions.changes)
    async def adjust(
        self, interaction: Interaction, changes: app_commands.Range[str, 1, 300]
    ) -> None:
        async with Reply(interaction) as reply:
            game = await reply.game()
            to_confirm = await self.bot.adjustments.ask(game.id, reply.actor, changes)
            await reply.send(to_confirm or _ASKED)

    @BattleGroup.battle.command(description="Give up: your opponent wins")
    async def concede(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            await reply.send(requests.concession(session, session.player(reply.actor.id)))

    @BattleGroup.battle.command(
        description="End the battle with no result, by agreement or as a moderator"
    )
    async def end(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await reply.game()
            if game.status is Status.CHALLENGE:
                async with self.bot.challenges.cancel(game.id, reply.actor):
                    await reply.send("✓ The challenge is called off.")
            else:
                async with self.bot.rulings.end(game.id, reply.actor) as done:
                    await reply.send("✓ The battle is ended." if done else _ASKED)

    @BattleGroup.battle.command(description="Stop both players' time for some days, by agreement")
    @app_commands.describe(days="How long. Leave it out for a week. 0 ends a pause")
    async def pause(
        self, interaction: Interaction, days: app_commands.Range[int, 0, pauses.LONGEST_DAYS] = 7
    ) -> None:
        async with Reply(interaction) as reply:
            game = await reply.game()
            done = await self.bot.pauses.ask(game.id, reply.actor, days)
            await reply.send("✓ It is done." if done else _ASKED)

    @BattleGroup.battle.command(
        description=f"Claim the win from an opponent silent for {SILENT_DAYS} days"
    )
    async def claim(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await reply.game()
            falls = await self.bot.forfeits.claim(game.id, reply.actor)
            await reply.send(
                f"✓ They have had their last warning. Unless they move by {date(falls)}, you win."
            )

    @BattleGroup.battle.command(
        description="For moderators: end the battle with a result of your choosing"
    )
    @app_commands.describe(winner="Who wins")
    @app_commands.choices(winner=[*_SIDES, app_commands.Choice(name="Nobody: a draw", value=_DRAW)])
    async def award(self, interaction: Interaction, winner: str) -> None:
        async with Reply(interaction) as reply:
            side = None if winner == _DRAW else Side(winner)
            if await event_actions.award(reply, side):
                return
            session = await reply.session()
            await self.bot.forfeits.require_awardable(session, reply.actor)
            session.require_playing()
            await reply.send(requests.award(session, side))

    @BattleGroup.battle.command(description="Hand your seat to somebody else")
    @app_commands.describe(player="Who takes over", side="For moderators: whose seat it is")
    @app_commands.choices(side=_SIDES)
    async def substitute(
        self, interaction: Interaction, player: discord.User, side: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            game, named = await reply.game(), Side(side) if side else None
            if player.bot:
                raise Refusal("A seat passes from a person to a person who is not in the battle.")
            await self.bot.substitution.offer(game.id, reply.actor, named, player.id)
            await reply.send(_ASKED)

    @BattleGroup.battle.command(
        description="For moderators: give an order for a player who is absent"
    )
    @app_commands.describe(
        order="Leave it out to play their plan, or else pass",
        side="Whose order it is, when the battle is waiting for both",
    )
    @app_commands.choices(side=_SIDES)
    async def act(
        self, interaction: Interaction, order: str | None = None, side: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            game, named = await reply.game(), Side(side) if side else None
            await giving_orders.act_for(reply, game.id, order, named)

    @BattleGroup.battle.command(description="Rebuild a battle whose save is damaged, from its log")
    async def restore(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await reply.game()
            async with self.bot.rulings.restore(game.id, reply.actor):
                await reply.send("✓ The battle is restored.")
