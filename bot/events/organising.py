"""What a moderator does with a whole event: making, starting and cancelling it."""

import random

import discord

from bot.delivery.members import has_left
from bot.events.loaded import LoadedEvent
from bot.events.store import EventStore
from bot.games.session import Actor
from db import events, records
from db.events import ClubEvent, Entrant, Notice, Stage, Topic
from rules.competitions import progress
from rules.competitions.competition import Format
from rules.core.refusals import Refusal
from rules.core.text.names import plain
from rules.core.text.words import count

MOST_OPEN = 10
LONGEST_UNASKED = 15
"""An event of more rounds than this would take many months, so it has to be asked for."""


class Organising:
    def __init__(self, client: discord.Client, store: EventStore) -> None:
        self._client, self._store = client, store

    async def create(self, event: ClubEvent) -> None:
        _require_free_length(event.format, event.rounds)
        if not plain(event.name):
            raise Refusal("An event's name needs a letter or a number, so that it can be typed.")
        async with self._store.database.transaction() as tx:
            others = [each for each in await events.of_server(tx, event.guild_id) if each.is_open]
            if plain(event.name) in (plain(each.name) for each in others):
                raise Refusal(f"This server already has an open event called “{event.name}”.")
            if len(others) >= MOST_OPEN:
                raise Refusal(
                    f"A server can have {MOST_OPEN} open events. `/event cancel` closes one."
                )
            await events.create(tx, event)
            await events.save(tx, event, Notice(event.id, Topic.SIGN_UP))
        self._store.on_change(event.id)

    async def start(
        self, event_id: int, actor: Actor, format: Format | None, rounds: int | None
    ) -> tuple[LoadedEvent, int | None]:
        """Close the sign-up and seed the players. Also give the rounds that were asked for."""
        require_moderator(actor, "start an event")
        async with self._store.changing(event_id) as loaded:
            event = loaded.event
            loaded.require_open()
            if event.stage is Stage.RUNNING:
                self._store.on_change(event_id)  # Whatever Discord has refused is tried again.
                news = "Each round is paired when the one before it ends."
                if event.trouble:
                    news = f"It was held up, and I am trying again. {event.trouble}"
                raise Refusal(f"“{event.name}” has already begun. {news}")
            if format and format is not event.format:
                event.format, event.rounds = format, None
            wanted = rounds or event.rounds
            _require_free_length(event.format, wanted)
            loaded.entrants = await self._seeded(loaded)
            event.rounds = _length(event.format, len(loaded.entrants), wanted)
            event.stage = Stage.RUNNING
            async with self._store.database.transaction() as tx:
                await events.set_entrants(tx, event_id, loaded.entrants)
                await events.save(tx, event)
        return loaded, wanted

    async def cancel(self, event_id: int, actor: Actor) -> None:
        require_moderator(actor, "cancel an event")
        async with self._store.changing(event_id) as loaded:
            loaded.require_open()
            loaded.event.stage = Stage.CANCELLED
            await self._store.save(loaded, Notice(event_id, Topic.END, moderator_id=actor.id))

    async def _seeded(self, loaded: LoadedEvent) -> list[Entrant]:
        """Order those who are still on the server by their ratings, and equal ones by lot."""
        guild_id = loaded.event.guild_id
        present = [
            each
            for each in loaded.entrants
            if not await has_left(self._client, guild_id, each.user_id)
        ]
        async with self._store.database.reading() as tx:
            rated = {e.seed: await records.overall(tx, guild_id, e.user_id or 0) for e in present}
        random.shuffle(present)
        return sorted(present, key=lambda each: -rated[each.seed].rating)


def require_moderator(actor: Actor, to_do: str) -> None:
    if not actor.moderator:
        raise Refusal(
            f"Only a moderator, who can Manage Messages in the event's channel, can {to_do}."
        )


def _require_free_length(format: Format, rounds: int | None) -> None:
    if rounds and format is Format.KNOCKOUT:
        raise Refusal("A knockout goes on until one player is left, so leave out `rounds`.")


def _length(format: Format, size: int, wanted: int | None) -> int:
    if size < 2:
        raise Refusal(
            f"An event needs two players, and this has {count(size, 'player')}. "
            "They press Join on its post."
        )
    rounds = progress.length(format, size, wanted)
    if rounds > LONGEST_UNASKED and not wanted:
        swiss = progress.length(Format.SWISS, size)
        raise Refusal(
            f"A league of {size} takes {rounds} rounds, one after another. "
            f"`/event start format: swiss` finds a winner in {swiss}. "
            f"To play the whole league, use `/event start rounds: {rounds}`, or give fewer."
        )
    return rounds
