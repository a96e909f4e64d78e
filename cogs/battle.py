"""`/battle`: starting, following and finishing a game."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot import challenges
from bot.herald import SEND_FAILURES
from bot.messages import accounts, posts
from bot.messages.taps import Does
from cogs import acting, suggestions
from cogs.replies import Cog, Interaction, Reply
from db import games, log
from db.games import Seat, Status
from rules.core.answers import Level
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.words import clip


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
    @app_commands.choices(points=suggestions.SIZES)
    @app_commands.choices(
        level=[app_commands.Choice(name=level.value, value=level.value) for level in Level],
    )
    @app_commands.autocomplete(
        ruleset=suggestions.rulesets,
        scenario=suggestions.of_ruleset(
            lambda ruleset, _: [(about, key) for key, about in ruleset.scenarios.items()]
        ),
        map=suggestions.of_ruleset(
            lambda ruleset, points: [
                (table.name, table.name) for table in ruleset.maps(points or ruleset.default_points)
            ]
        ),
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
            acting.require_permissions(reply, new_thread=thread)
            ruleset = reply.ruleset(ruleset).key
            own = await self.bot.barracks.for_battle(reply.owner, ruleset)
            terms = challenges.choose_terms(ruleset, points, scenario, map, army, own)
            red = Seat(Side.RED, reply.actor.id, reply.actor.name, accepted=True)
            if army:
                red.army = await asyncio.to_thread(challenges.find_army, terms, army, own)
            blue = self._opponent(reply, opponent, Level(level) if level else None)
            async with self.bot.database.transaction() as tx:
                first_battle = not await games.has_finished_a_battle(tx, reply.actor.id)
            terms = replace(
                terms, deadline_hours=deadline, hints=first_battle and bool(blue.computer)
            )
            channel_id = await _new_thread(reply, blue) if thread else interaction.channel_id or 0
            await acting.issue_challenge(reply, channel_id, terms, {Side.RED: red, Side.BLUE: blue})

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
    async def show_log(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            session = await reply.session()
            session.require_started()
            async with self.bot.database.transaction() as tx:
                entries = await log.entries(tx, session.game.id)
            await reply.build(accounts.log, session, session.viewer(reply.actor.id), entries)

    @battle.command(description="Take back your last order")
    async def undo(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = (await reply.session()).game
            undo = self.bot.rulings.undo(game.id, reply.actor)
            await acting.with_consent(reply, game.id, undo, Does.ALLOW_UNDO, "✓ It is taken back.")

    @battle.command(description="Give up: your opponent wins")
    async def concede(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = (await reply.session()).game
            await self.bot.rulings.concede(game.id, reply.actor)
            await reply.send("✓ You have conceded.")
            await reply.carry_on(game.id)

    @battle.command(description="End the battle with no result, by agreement or as a moderator")
    async def end(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = (await reply.session()).game
            if game.status is Status.CHALLENGE:
                session = await self.bot.challenges.cancel(game.id, reply.actor)
                await reply.send("✓ The challenge is called off.")
                await self.bot.herald.update_challenge(
                    session, f"{reply.actor.name} called it off."
                )
                return
            end = self.bot.rulings.end(game.id, reply.actor)
            await acting.with_consent(reply, game.id, end, Does.ALLOW_END, "✓ The battle is ended.")

    @battle.command(description="Hand your seat to somebody else")
    @app_commands.describe(player="Who takes over", side="For moderators: whose seat it is")
    @app_commands.choices(side=[app_commands.Choice(name=s.label, value=s.value) for s in Side])
    async def substitute(
        self, interaction: Interaction, player: discord.User, side: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            session, named = await reply.session(), Side(side) if side else None
            session.require_playing()
            seat = (
                named if named and reply.actor.moderator else session.player(reply.actor.id, named)
            )
            if player.bot or session.sides_of(player.id) or session.seats[seat].computer:
                raise Refusal("A seat passes from a person to a person who is not in the battle.")
            await acting.post(reply, session, posts.seat_offer(session, seat, player.id))

    def _opponent(self, reply: Reply, user: discord.User | None, level: Level | None) -> Seat:
        me = self.bot.user
        assert me
        if (user and user.id == me.id) or (level and not user):
            return Seat(Side.BLUE, me.id, me.display_name, True, computer=level or Level.NORMAL)
        if user and (user.bot or level):
            raise Refusal(f"The only computer opponent is {me.display_name}.")
        if not user:
            return Seat(Side.BLUE, None, "anyone", accepted=False)
        return Seat(Side.BLUE, user.id, user.display_name, accepted=user.id == reply.actor.id)


async def _new_thread(reply: Reply, opponent: Seat) -> int:
    channel = reply.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A thread can only be opened from an ordinary text channel.")
    name = clip(f"{reply.actor.name} against {opponent.name}", 100)
    try:
        thread = await channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
        )
    except SEND_FAILURES as error:
        raise Refusal("I could not open a thread here.") from error
    # The challenge pings nobody, so without this the thread would be in neither player's list.
    with suppress(*SEND_FAILURES):
        for user_id in {reply.actor.id, opponent.user_id or reply.actor.id}:
            await thread.add_user(discord.Object(user_id))
    return thread.id
