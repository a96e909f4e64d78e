"""`/event`: a club's leagues, Swiss events and knockouts."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot import clock
from bot.events import corrections, organising
from bot.games.terms import choose_terms
from bot.messages.events import replies, standings
from bot.messages.text import without_controls
from cogs.support import event_actions, starting, suggestions
from cogs.support.replies import Cog, Interaction, Reply, Shown
from db.events import ClubEvent
from rules.competitions.competition import Format, Verdict

Rounds = Range[int, 1, 63]
USUAL_DEADLINE = 48
"""An event has a deadline unless it is turned off, since every battle waits for the slowest."""
_CLOSED_LISTED = 5
_NAME = "Which event. Leave it out if only one is open"
_FORMATS = [
    Choice(name="league: everybody plays everybody", value=Format.LEAGUE.value),
    Choice(name="swiss: a few rounds, against those who do as well", value=Format.SWISS.value),
    Choice(name="knockout: whoever loses is out", value=Format.KNOCKOUT.value),
]
_WIN, _LOSS = "win", "loss"
_RESULTS = _WIN, Verdict.DRAW.value, _LOSS, Verdict.BOTH_LOSE.value


async def _names(interaction: Interaction, typed: str) -> suggestions.Choices:
    visible = sorted(await event_actions.visible(interaction), key=lambda each: not each.is_open)
    return suggestions.choices(((event.name, event.name) for event in visible), typed)


class Events(Cog):
    event = app_commands.Group(
        name="event", description="Run a league, a Swiss event or a knockout", guild_only=True
    )

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.bot.events.start()

    @event.command(description="For moderators: post an event here, for players to join")
    @app_commands.describe(
        name="What it is called, such as Winter Cup",
        format="How players are paired",
        ruleset="The game to play",
        points="The size of each army",
        deadline=f"Hours allowed for each decision: {USUAL_DEADLINE} if left out, and 0 for none",
        rounds="For a league or a Swiss event. Leave it out to suit the number of players",
        fixed_armies="Each player keeps their first army for the whole event",
    )
    @app_commands.choices(format=_FORMATS)
    @app_commands.autocomplete(ruleset=suggestions.rulesets)
    @app_commands.autocomplete(points=suggestions.sizes)
    async def create(
        self,
        interaction: Interaction,
        name: Range[str, 1, 50],
        format: str,
        ruleset: str | None = None,
        points: int | None = None,
        deadline: Range[int, 0, 720] = USUAL_DEADLINE,
        rounds: Rounds | None = None,
        fixed_armies: bool = False,
    ) -> None:
        async with Reply(interaction) as reply:
            organising.require_moderator(reply.actor, "create an event")
            parent_id = starting.parent_for_battles(reply)
            terms = choose_terms(reply.ruleset(ruleset), points, None, None)
            event = ClubEvent(
                reply.guild_id,
                reply.channel_id,
                parent_id,
                " ".join(without_controls(name).split()),
                Format(format),
                replace(terms, deadline_hours=deadline or None, fixed_armies=fixed_armies),
                rounds,
                clock.now(),
            )
            await self.bot.events.organising.create(event)
            await reply.send(replies.created(event))

    @event.command(description="For moderators: close the sign-up, and pair the first round")
    @app_commands.describe(
        name=_NAME,
        rounds="Change the number of rounds, now that you know who is playing",
        format="Change the format, now that you know who is playing",
    )
    @app_commands.choices(format=_FORMATS)
    @app_commands.autocomplete(name=_names)
    async def start(
        self,
        interaction: Interaction,
        name: str | None = None,
        rounds: Rounds | None = None,
        format: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            event = await event_actions.named(reply, name)
            started = await self.bot.events.organising.start(
                event.id,
                event_actions.actor(reply, event),
                Format(format) if format else None,
                rounds,
            )
            await reply.send(replies.started(*started))

    @event.command(name="standings", description="Post an event's table or bracket")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def show_standings(self, interaction: Interaction, name: str | None = None) -> None:
        async with Reply(interaction, Shown.PUBLICLY) as reply:
            event = await event_actions.named(reply, name)
            await reply.build(standings.post, await self.bot.events.store.load(event.id))

    @event.command(name="list", description="This server's events, and your battle in each")
    async def list_events(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            visible = await event_actions.visible(interaction)
            closed = [each for each in visible if not each.is_open][:_CLOSED_LISTED]
            shown = [*(each for each in visible if each.is_open), *closed]
            listed = [await self.bot.events.store.load(each.id) for each in shown]
            await reply.build(replies.event_list, listed, reply.actor.id)

    @event.command(description="Leave an event or, as a moderator, take a player out of it")
    @app_commands.describe(player="For moderators: who is dropped", name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def drop(
        self, interaction: Interaction, player: discord.User | None = None, name: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            event = await event_actions.named(reply, name)
            await event_actions.drop(reply, event, (player or interaction.user).id, confirmed=False)

    @event.command(description="For moderators: change the result of an event's battle")
    @app_commands.describe(
        player="Either of its players",
        result="What that player's result should be",
        round="Leave it out for their latest result",
        name=_NAME,
    )
    @app_commands.choices(result=[Choice(name=each, value=each) for each in _RESULTS])
    @app_commands.autocomplete(name=_names)
    async def correct(
        self,
        interaction: Interaction,
        player: discord.User,
        result: str,
        round: Rounds | None = None,
        name: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            event = await event_actions.named(reply, name)
            loaded = await self.bot.events.store.load(event.id)
            pairing, seed = corrections.pairing_of(loaded, player.id, round)
            if result in (_WIN, _LOSS):
                red_wins = (result == _WIN) == (seed == pairing.red)
                result = Verdict.RED if red_wins else Verdict.BLUE
            await event_actions.correct(reply, event, pairing.id, Verdict(result))

    @event.command(description="For moderators: call off an event")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def cancel(self, interaction: Interaction, name: str | None = None) -> None:
        async with Reply(interaction) as reply:
            event = await event_actions.named(reply, name)
            organising.require_moderator(event_actions.actor(reply, event), "cancel an event")
            (await self.bot.events.store.load(event.id)).require_open()
            await reply.send(replies.confirm_cancel(event))
