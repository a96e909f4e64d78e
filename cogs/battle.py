"""`/battle`: starting, following and finishing a game."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.games import challenges
from bot.games.rulings import Request
from bot.games.substitution import Substitution
from bot.messages import accounts, requests
from cogs.support import giving_orders, records, starting, suggestions
from cogs.support.replies import Cog, Interaction, Reply
from db import games, log
from db.games import Status
from rules.core.game.answers import Level
from rules.core.refusals import Refusal
from rules.core.sides import Side

Back = app_commands.Range[int, 0, 100]
_BACK = "How many battles ago, in this channel. 0 is the latest"
_SIDES = [app_commands.Choice(name=side.label, value=side.value) for side in Side]


class Battle(Cog):
    battle = app_commands.Group(
        name="battle", description="Start and run a battle", guild_only=True
    )

    @battle.command(description="Challenge someone, anyone, or me")
    @app_commands.describe(
        opponent="Leave it out for anyone. Pick me to play the computer, or yourself to practise",
        ruleset="The game to play",
        points="The size of each army",
        scenario="How the battle is won",
        map="The table. Leave it out for a random one",
        army="One of yours, or a ready-made one. You can also choose it afterwards",
        level="How well the computer plays",
        deadline="Hours allowed for each decision. After that, the late player holds",
        thread="Play in a new thread",
    )
    @app_commands.choices(
        level=[app_commands.Choice(name=level.value, value=level.value) for level in Level],
    )
    @app_commands.autocomplete(points=starting.sizes)
    @app_commands.autocomplete(
        ruleset=suggestions.rulesets,
        scenario=starting.scenarios,
        map=starting.maps,
        army=suggestions.armies,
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
    ) -> None:
        async with Reply(interaction) as reply:
            giving_orders.require_permissions(reply, new_thread=thread)
            ruleset = reply.ruleset(ruleset).key
            own = await self.bot.saved_armies.for_battle(reply.owner, ruleset)
            terms = challenges.choose_terms(ruleset, points, scenario, map, army, own)
            blue = starting.opponents_seat(reply, opponent, Level(level) if level else None)
            await starting.challenge(
                reply, replace(terms, deadline_hours=deadline), army, blue, thread
            )

    @battle.command(
        description="Whose turn it is, what has happened since you acted, and the armies"
    )
    async def status(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            game, viewer = session.game, session.viewer(reply.actor.id)
            async with self.bot.database.transaction() as tx:
                last = await log.last_order_by_hand(tx, game.id, viewer) if viewer else None
                since = last.revision if last else 0 if viewer else game.revision - 1
                news = await log.entries(tx, game.id, after=since)
            await reply.build(accounts.status, session, viewer, news)

    @battle.command(
        name="list", description="Your battles, with those that are waiting for you first"
    )
    async def list_battles(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            async with self.bot.database.transaction() as tx:
                live = await games.live_for(tx, reply.actor.id)
                here = [game for game in live if game.guild_id == interaction.guild_id]
                listed = [(game, await games.seats_at(tx, game.id)) for game in here]
            await reply.send(accounts.battle_list(listed, reply.actor.id))

    @battle.command(name="log", description="Every order and roll of this channel's battle")
    @app_commands.describe(back=_BACK)
    async def show_log(self, interaction: Interaction, back: Back = 0) -> None:
        async with Reply(interaction) as reply:
            session = await reply.past_battle(back)
            async with self.bot.database.transaction() as tx:
                entries = await log.entries(tx, session.game.id)
            await reply.build(accounts.log, session, session.viewer(reply.actor.id), entries)

    @battle.command(description="This battle as a JSON file, with every die")
    @app_commands.describe(back=_BACK)
    async def export(self, interaction: Interaction, back: Back = 0) -> None:
        await records.export(self.bot, interaction, back)

    @battle.command(description="Post this battle as an animation, with a short account")
    @app_commands.describe(back=_BACK)
    async def replay(self, interaction: Interaction, back: Back = 0) -> None:
        await records.replay(self.bot, interaction, back)

    @battle.command(description="Take back your last order")
    async def undo(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = (await reply.session()).game
            undo = self.bot.rulings.undo(game.id, reply.actor)
            await giving_orders.with_consent(
                reply, game.id, undo, Request.UNDO, "✓ It is taken back."
            )

    @battle.command(description="Give up: your opponent wins")
    async def concede(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            await reply.send(requests.concession(session, session.player(reply.actor.id)))

    @battle.command(description="End the battle with no result, by agreement or as a moderator")
    async def end(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            game = session.game
            if game.status is Status.CHALLENGE:
                session = await self.bot.challenges.cancel(game.id, reply.actor)
                await reply.send("✓ The challenge is called off.")
                await self.bot.publisher.update_challenge(
                    session, f"{reply.actor.name} called it off."
                )
                return
            sides = session.sides_of(reply.actor.id)
            other = session.seats[sides[0].enemy].user_id if sides else None
            gone = other if await self.bot.publisher.has_left(game, other) else None
            end = self.bot.rulings.end(game.id, reply.actor, gone=gone)
            await giving_orders.with_consent(
                reply, game.id, end, Request.END, "✓ The battle is ended."
            )

    @battle.command(description="Hand your seat to somebody else")
    @app_commands.describe(player="Who takes over", side="For moderators: whose seat it is")
    @app_commands.choices(side=_SIDES)
    async def substitute(
        self, interaction: Interaction, player: discord.User, side: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            game, named = (await reply.session()).game, Side(side) if side else None
            if player.bot:
                raise Refusal("A seat passes from a person to a person who is not in the battle.")
            substitution = Substitution(self.bot.sessions)
            session, seat, repeat = await substitution.offer(game.id, reply.actor, named, player.id)
            await giving_orders.post(reply, session, requests.seat_offer(session, seat, repeat))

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
            game, named = (await reply.session()).game, Side(side) if side else None
            acted = await self.bot.play.act_for(game.id, reply.actor, order, named)
            await reply.send(f"✓ You have acted for {acted.label}, and the log says so.")
            await reply.carry_on(game.id)

    @battle.command(description="Rebuild a battle whose save is damaged, from its log")
    async def restore(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = (await reply.session()).game
            await self.bot.rulings.restore(game.id, reply.actor)
            await reply.send("✓ The battle is restored.")
            await reply.carry_on(game.id)
