"""The `/battle` commands that put a battle in a channel."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.games.session import Session
from bot.games.terms import choose_terms, find_army, game_of_map, implied_by_army
from bot.messages import challenge
from cogs.battle.group import BattleGroup
from cogs.support import starting, suggestions, term_suggestions
from cogs.support.replies import Interaction, Reply
from db.games import Seat
from rules.core.game.answers import Level
from rules.core.game.turns import LENGTHS
from rules.core.refusals import Refusal
from rules.core.sides import Side

Hours = app_commands.Range[int, 1, 720]
_EVERY_ACTIVATION = "every activation"
_POSTS = "each stretch of play", _EVERY_ACTIVATION
_TERMS = {
    "ruleset": "The game to play",
    "points": "The size of each army",
    "scenario": "How the battle is won",
    "map": "The table. Leave it out for a random one",
    "deadline": "Hours allowed for each decision. A late player holds, and forfeits the third time",
    "thread": "Play in a new thread",
}
_SUGGESTED_TERMS = {
    "ruleset": suggestions.rulesets,
    "scenario": term_suggestions.scenarios,
    "map": term_suggestions.maps,
}


def _label(session: Session) -> str:
    return f"{session.ruleset.title}: {session.versus}"


async def _movable(interaction: Interaction, typed: str) -> suggestions.Choices:
    reply = Reply(interaction)
    found = await interaction.client.moving.movable(reply.guild_id, reply.actor)
    return suggestions.choices(((_label(each), str(each.game.id)) for each in found), typed)


class Beginning(BattleGroup):
    @BattleGroup.battle.command(
        description="Play against someone, anyone, or me. You can choose everything on the post"
    )
    @app_commands.describe(
        opponent="Leave it out for anyone. Pick me to play the computer, or yourself to practise",
        army="One of yours, or a ready-made one. It sets the game and size",
        level="How well the computer plays",
        posts="How much play one post covers",
        turns="How many turns the battle lasts. Leave it out for the game's usual number",
        **_TERMS,
    )
    @app_commands.choices(
        level=[app_commands.Choice(name=level.value, value=level.value) for level in Level],
        posts=[app_commands.Choice(name=each, value=each) for each in _POSTS],
    )
    @app_commands.autocomplete(points=suggestions.sizes)
    @app_commands.autocomplete(army=term_suggestions.armies, **_SUGGESTED_TERMS)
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
        deadline: Hours | None = None,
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
            seats = {Side.RED: red, Side.BLUE: blue}
            channel_id = await starting.new_thread(reply, seats) if thread else reply.channel_id
            async with self.bot.challenges.issue(
                reply.guild_id, channel_id, reply.actor, terms, seats
            ):
                await reply.send(challenge.receipt(channel_id))

    @BattleGroup.battle.command(description="For moderators: set up a battle between two members")
    @app_commands.describe(red="Who plays Red", blue="Who plays Blue", **_TERMS)
    @app_commands.autocomplete(points=suggestions.sizes)
    @app_commands.autocomplete(**_SUGGESTED_TERMS)
    async def pair(
        self,
        interaction: Interaction,
        red: discord.Member,
        blue: discord.Member,
        ruleset: str | None = None,
        points: int | None = None,
        scenario: str | None = None,
        map: str | None = None,
        deadline: Hours | None = None,
        thread: bool = False,
    ) -> None:
        async with Reply(interaction) as reply:
            if not reply.actor.moderator:
                raise Refusal(
                    "Only a moderator, who can Manage Messages, can pair two members. "
                    "`/battle start` begins a battle of your own."
                )
            if red == blue:
                raise Refusal("A pairing needs two different members.")
            starting.require_permissions(reply, new_thread=thread)
            seats = {}
            for side, member in zip(Side, (red, blue), strict=True):
                seats[side] = starting.member_seat(side, member)
                await starting.require_access(reply, member, new_thread=thread)
            own_maps = await self.bot.maps.all(reply.guild_id)
            game = reply.ruleset(ruleset or game_of_map(map, own_maps))
            terms = choose_terms(game, points, scenario, map, own_maps)
            terms = replace(terms, deadline_hours=deadline)
            channel_id = await starting.new_thread(reply, seats) if thread else reply.channel_id
            await self.bot.challenges.pair(reply.guild_id, channel_id, reply.actor, terms, seats)
            await reply.send(
                f"✓ They are paired in <#{channel_id}>, and choose their armies there."
            )

    @BattleGroup.battle.command(
        description="Bring a battle here whose own channel was deleted or locked"
    )
    @app_commands.describe(battle="Which one, if there are several")
    @app_commands.autocomplete(battle=_movable)
    async def move(self, interaction: Interaction, battle: str | None = None) -> None:
        async with Reply(interaction) as reply:
            found = await self.bot.moving.movable(reply.guild_id, reply.actor)
            if not found:
                raise Refusal(
                    "You have no battle on this server whose channel was deleted or locked."
                )
            named = [each for each in found if battle in (None, str(each.game.id))]
            if len(named) != 1:
                raise Refusal("Say which `battle`, by picking it from the list.")
            starting.require_permissions(reply)
            for user_id in named[0].player_ids:
                with suppress(discord.NotFound):  # One who has left the server needs no access.
                    await starting.require_access(
                        reply, await reply.member.guild.fetch_member(user_id)
                    )
            async with self.bot.moving.move(named[0].game.id, reply.actor, reply.channel_id):
                await reply.send("✓ The battle goes on here.")
