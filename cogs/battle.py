"""`/battle`: starting, following and finishing a game."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.games.terms import choose_terms, find_army, game_of_map, implied_by_army
from bot.messages import battle_views, challenge, requests
from cogs.components import story
from cogs.support import (
    adjustment_suggestions,
    giving_orders,
    starting,
    suggestions,
    term_suggestions,
)
from cogs.support.replies import Cog, Interaction, Reply, Shown
from db.games import Seat, Status
from rules.core.game.answers import Level
from rules.core.game.turns import LENGTHS
from rules.core.refusals import Refusal
from rules.core.sides import Side

Back = app_commands.Range[int, 0, 100]
_BACK = "How many battles ago, in this channel. 0 is the latest"
_ASKED = "✓ I have asked."
_EVERY_ACTIVATION = "every activation"
_POSTS = "each stretch of play", _EVERY_ACTIVATION
_SIDES = [app_commands.Choice(name=side.label, value=side.value) for side in Side]


class Battle(Cog):
    battle = app_commands.Group(
        name="battle", description="Start and run a battle", guild_only=True
    )

    @battle.command(
        description="Play against someone, anyone, or me. You can choose everything on the post"
    )
    @app_commands.describe(
        opponent="Leave it out for anyone. Pick me to play the computer, or yourself to practise",
        ruleset="The game to play",
        points="The size of each army",
        scenario="How the battle is won",
        map="The table. Leave it out for a random one",
        army="One of yours, or a ready-made one. It sets the game and size",
        level="How well the computer plays",
        deadline="Hours allowed for each decision. After that, the late player holds",
        thread="Play in a new thread",
        posts="How much play one post covers",
        turns="How many turns the battle lasts. Leave it out for the game's usual number",
    )
    @app_commands.choices(
        level=[app_commands.Choice(name=level.value, value=level.value) for level in Level],
        posts=[app_commands.Choice(name=each, value=each) for each in _POSTS],
    )
    @app_commands.autocomplete(points=suggestions.sizes)
    @app_commands.autocomplete(
        ruleset=suggestions.rulesets,
        scenario=term_suggestions.scenarios,
        map=term_suggestions.maps,
        army=term_suggestions.armies,
    )
    async def start(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        ruleset: str | None = None,
        points: int | None = None,
        scenario: str | None = None,
        map: str | None = None,
        army: str | None = None,
        level: str | None = None,
        deadline: app_commands.Range[int, 1, 720] | None = None,
        thread: bool = False,
        posts: str | None = None,
        turns: app_commands.Range[int, LENGTHS[0], LENGTHS[-1]] | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            starting.require_permissions(reply, new_thread=thread)
            own_maps = await self.bot.maps.all(reply.guild_id)
            ruleset = ruleset or game_of_map(map, own_maps)
            own, game = await self.bot.saved_armies.for_battle(reply.owner), reply.ruleset(ruleset)
            game, points = implied_by_army(army, own, game, bool(ruleset), points)
            terms = replace(
                choose_terms(game, points, scenario, map, own_maps),
                turns=None if turns == game.turns.count else turns,
                deadline_hours=deadline,
                post_each_activation=posts == _EVERY_ACTIVATION,
            )
            blue = starting.opponents_seat(reply, opponent, Level(level) if level else None)
            red = Seat(Side.RED, reply.actor.id, reply.actor.name, accepted=True)
            red.army = await asyncio.to_thread(find_army, terms, army, own) if army else None
            channel_id = await starting.new_thread(reply, blue) if thread else reply.channel_id
            seats = {Side.RED: red, Side.BLUE: blue}
            async with self.bot.challenges.issue(
                reply.guild_id, channel_id, reply.actor, terms, seats
            ):
                await reply.send(challenge.receipt(channel_id))

    @battle.command(
        description="Whose turn it is, what has happened since you acted, and the armies"
    )
    async def status(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            viewer = session.viewer(reply.actor.id)
            news = await self.bot.lookup.news(session.game, viewer)
            await reply.build(battle_views.status, session, viewer, news)

    @battle.command(
        name="list", description="Your battles, with those that are waiting for you first"
    )
    async def list_battles(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            listed = await self.bot.lookup.live_games(reply.guild_id, reply.actor.id)
            await reply.send(battle_views.battle_list(listed, reply.actor.id))

    @battle.command(name="log", description="Every order and roll of this channel's battle")
    @app_commands.describe(back=_BACK)
    async def show_log(self, interaction: Interaction, back: Back = 0) -> None:
        async with Reply(interaction) as reply:
            session = await reply.past_battle(back)
            entries = await self.bot.lookup.entries(session.game)
            await reply.build(battle_views.log, session, session.viewer(reply.actor.id), entries)

    @battle.command(description="This battle as a JSON file, with every die")
    @app_commands.describe(back=_BACK)
    async def export(self, interaction: Interaction, back: Back = 0) -> None:
        async with Reply(interaction) as reply:
            session = await reply.past_battle(back)
            entries = await self.bot.lookup.entries(session.game)
            await reply.build(battle_views.record, session, entries)

    @battle.command(description="Post this battle as an animation, with a short account")
    @app_commands.describe(back=_BACK)
    async def replay(self, interaction: Interaction, back: Back = 0) -> None:
        async with Reply(interaction, Shown.PUBLICLY) as reply:
            await story.send_replay(reply, await reply.past_battle(back))

    @battle.command(description="Take back your last order")
    async def undo(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await reply.game()
            async with self.bot.rulings.undo(game.id, reply.actor) as done:
                await reply.send("✓ It is taken back." if done else _ASKED)

    @battle.command(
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

    @battle.command(description="Give up: your opponent wins")
    async def concede(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            await reply.send(requests.concession(session, session.player(reply.actor.id)))

    @battle.command(description="End the battle with no result, by agreement or as a moderator")
    async def end(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await reply.game()
            if game.status is Status.CHALLENGE:
                async with self.bot.challenges.cancel(game.id, reply.actor):
                    await reply.send("✓ The challenge is called off.")
            else:
                async with self.bot.rulings.end(game.id, reply.actor) as done:
                    await reply.send("✓ The battle is ended." if done else _ASKED)

    @battle.command(description="Hand your seat to somebody else")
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

    @battle.command(description="For moderators: give an order for a player who is absent")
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

    @battle.command(description="Rebuild a battle whose save is damaged, from its log")
    async def restore(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await reply.game()
            async with self.bot.rulings.restore(game.id, reply.actor):
                await reply.send("✓ The battle is restored.")
