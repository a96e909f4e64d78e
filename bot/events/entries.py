"""Joining an event, and leaving it."""

from bot.events import erasing
from bot.events.loaded import LoadedEvent
from bot.events.organising import require_moderator
from bot.events.results import Results
from bot.events.store import EventStore
from bot.games import moderation
from bot.games.session import Actor
from bot.games.sessions import Sessions
from db import events
from db.events import Entrant, Notice, Stage, Topic, Withdrawal
from rules.competitions import progress
from rules.competitions.competition import Format
from rules.core.refusals import Refusal

MOST_PLAYERS = 64


class Entries:
    def __init__(self, store: EventStore, sessions: Sessions, results: Results) -> None:
        self._store, self._sessions, self._results = store, sessions, results

    async def join(self, event_id: int, actor: Actor, username: str) -> LoadedEvent:
        """Sign somebody up. A Swiss event takes late players, and a league takes its own back."""
        async with self._store.changing(event_id) as loaded:
            entrant = loaded.entrant_of(actor.id)
            _require_welcome(loaded, entrant)
            if not entrant:
                entrant = Entrant(event_id, len(loaded.entrants), actor.id, actor.name)
                loaded.entrants.append(entrant)
            entrant.name, entrant.username, entrant.withdrawn = actor.name, username, None
            await self._store.save(loaded, entrant)
        return loaded

    async def drop(self, event_id: int, actor: Actor, user_id: int, confirmed: bool) -> bool:
        """Take a player out. Return False if the event has begun, and that needs confirming."""
        if user_id != actor.id:
            require_moderator(actor, "drop another player")
        async with self._store.changing(event_id) as loaded:
            loaded.require_open()
            entrant, who = (
                loaded.entrant_of(user_id),
                "You are" if user_id == actor.id else "They are",
            )
            if not entrant:
                raise Refusal(f"{who} not in “{loaded.event.name}”.")
            if not _is_in(loaded, entrant):
                raise Refusal(f"{who} already out of “{loaded.event.name}”.")
            if loaded.event.stage is Stage.RUNNING and not confirmed:
                return False
            await self._take_out(loaded, entrant, None if user_id == actor.id else actor)
        return True

    async def forget(self, user_id: int) -> None:
        """Withdraw a player from each event that they are still in, and erase them from all."""
        async with self._store.database.reading() as tx:
            entered = await events.of_player(tx, user_id)
        for event in entered:
            async with self._store.changing(event.id) as loaded:
                entrant = loaded.entrant_of(user_id)
                if loaded.event.is_open and entrant and _is_in(loaded, entrant):
                    await self._take_out(loaded, entrant, None)
                async with self._store.database.transaction() as tx:
                    await erasing.erase_entrant(tx, event.id, user_id)

    async def _take_out(self, loaded: LoadedEvent, entrant: Entrant, by: Actor | None) -> None:
        event = loaded.event
        if event.stage is Stage.SIGN_UP:
            loaded.entrants.remove(entrant)
            async with self._store.database.transaction() as tx:
                await events.set_entrants(tx, event.id, loaded.entrants)
            return
        if by and (pairing := loaded.battle_of(entrant.seed)) and pairing.game_id:
            # A moderator gains no rating by dropping their own opponent.
            async with self._sessions.open(pairing.game_id) as session:
                await moderation.unrate_if_own(self._sessions, session, by)
                await self._sessions.save(session)
        entrant.withdrawn = Withdrawal.BY_MODERATOR if by else Withdrawal.BY_CHOICE
        notice = Notice(event.id, Topic.WITHDRAWAL, entrant.seed, by.id if by else None)
        await self._store.save(loaded, entrant, notice)
        await self._results.bring_up_to_date(loaded)


def _is_in(loaded: LoadedEvent, entrant: Entrant) -> bool:
    signing_up = loaded.event.stage is Stage.SIGN_UP
    return signing_up or entrant.seed in progress.still_in(loaded.competition)


def _require_welcome(loaded: LoadedEvent, entrant: Entrant | None) -> None:
    loaded.require_open()
    event = loaded.event
    if entrant and _is_in(loaded, entrant):
        raise Refusal(f"You are already in “{event.name}”.")
    if entrant and entrant.withdrawn is Withdrawal.BY_MODERATOR:
        raise Refusal(f"A moderator has dropped you from “{event.name}”, so you cannot rejoin.")
    if event.stage is Stage.RUNNING:
        if event.format is Format.KNOCKOUT or not (entrant or event.format is Format.SWISS):
            raise Refusal(f"“{event.name}” has begun, and a {event.format} takes no late players.")
        if not loaded.can_be_joined_late:
            raise Refusal(f"“{event.name}” is in its last round, so it is too late to join.")
    if not entrant and len(loaded.entrants) >= MOST_PLAYERS:
        raise Refusal(f"“{event.name}” is full: an event takes {MOST_PLAYERS} players.")
