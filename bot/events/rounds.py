"""Pairs whatever is due, and finishes an event that has nothing left to play."""

import asyncio

import discord

from bot import clock
from bot.delivery.members import has_left
from bot.events.loaded import LoadedEvent
from bot.events.store import EventStore
from db.events import Notice, Pairing, Stage, Topic, Withdrawal
from rules.competitions import progress
from rules.competitions.competition import Format, Match, Player


class Rounds:
    def __init__(self, client: discord.Client, store: EventStore) -> None:
        self._client, self._store = client, store

    async def advance(self, loaded: LoadedEvent) -> None:
        """A round is saved whole, before any thread is made, so a kill leaves nobody out."""
        while matches := await asyncio.to_thread(progress.next_matches, loaded.competition):
            # The start has only just made sure of the first round's players.
            if not (loaded.pairings and await self._withdraw_the_missing(loaded, matches)):
                await self._save(loaded, matches)
        if not loaded.undecided:
            loaded.event.stage = Stage.FINISHED
            await self._store.save(loaded, Notice(loaded.event.id, Topic.END))

    async def _withdraw_the_missing(self, loaded: LoadedEvent, matches: list[Match]) -> bool:
        """Withdraw those for whom an opponent would wait in vain, and say if there were any."""
        event = loaded.event
        missing: dict[Player, Withdrawal] = dict.fromkeys(
            progress.absentees(loaded.competition), Withdrawal.FOR_FORFEITS
        )
        for player in (each for match in matches for each in match.players):
            entrant = loaded.entrants[player]
            if entrant.withdrawn:
                continue
            if not entrant.user_id:  # A correction has brought back somebody who is forgotten.
                missing[player] = Withdrawal.BY_CHOICE
            elif await has_left(self._client, event.guild_id, entrant.user_id):
                missing[player] = Withdrawal.LEFT_SERVER
        for player, why in missing.items():
            loaded.entrants[player].withdrawn = why
            notice = Notice(event.id, Topic.WITHDRAWAL, player)
            await self._store.save(loaded, loaded.entrants[player], notice)
        return bool(missing)

    async def _save(self, loaded: LoadedEvent, matches: list[Match]) -> None:
        event, now, round = loaded.event, clock.now(), matches[0].round
        pairings = [Pairing(**vars(each), event_id=event.id, paired_at=now) for each in matches]
        notices = [Notice(event.id, Topic.ROUND, round)]
        if matches[0].replay:
            notices = [Notice(event.id, Topic.REPLAY, round)]
        elif round > 1 and event.format is not Format.KNOCKOUT:
            notices.insert(0, Notice(event.id, Topic.TABLE, round - 1))
        await self._store.save(loaded, *pairings, *notices)
        loaded.every_pairing += pairings
