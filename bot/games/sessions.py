"""Loads games, locks them, and saves each change to one."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from bot import clock
from bot.games import absence, ratings, waiting
from bot.games.battle_cache import BattleCache, CachedBattle
from bot.games.locks import Locks
from bot.games.session import Session
from bot.records import fingerprint, record_file
from db import games, log, people, snapshots
from db.database import Database
from db.games import Ending, Game, Seat, Status
from db.log import LogEntry, Source, Wait
from db.people import Person
from db.transaction import Transaction
from rules.core.chance.events import Event
from rules.core.game.battle import BaseBattle
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import trail

_UNEXPECTED_ENDINGS = Ending.FORFEITED, Ending.AWARDED, Ending.DESERTED
"""The players are pinged for these, since neither need be watching."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Change:
    source: Source
    actor: str
    events: tuple[Event, ...]
    state: BaseBattle[Any] | None = None
    """A state of None ends the game with no result."""
    side: Side | None = None
    order: str = ""
    dice_counter: int | None = None
    undoes: int | None = None
    """This is the first revision that the change takes back."""
    ending: Ending | None = None
    """This is set for a ruling that ends the battle, unless it simply has no result."""


class Sessions:
    def __init__(self, database: Database, on_due: Callable[[float], None]) -> None:
        self.database = database
        self.cache = BattleCache()
        self.on_end: list[Callable[[Game], None]] = []
        """Each of these is called once a battle's end, or a challenge's, has been saved."""
        self.on_commit: list[Callable[[Game], None]] = []
        self._on_due = on_due
        self._locks, self._reading = Locks(), Locks()

    async def load(self, game_id: int, revision: int | None = None, ready: bool = True) -> Session:
        """Load a game to look at, as it is or as it stood. To change one, `open` it.

        Unless it is to be `ready`, the caller must not ask for its decision on the event loop.
        """
        async with self.database.reading() as tx:
            if not (game := await games.get(tx, game_id)):
                raise Refusal("That battle no longer exists.")
            session = Session(game, await games.seats_at(tx, game_id))
            if not game.revision:
                return session
            try:
                # An ending with no result is the one change that has no snapshot of its own.
                last = game.revision - (game.status is Status.ABANDONED)
                saved = await snapshots.load(tx, game_id, min(revision or last, last))
            except ValueError as error:
                logger.warning("Game %s cannot be loaded: %s", game_id, error)
                return session
        # A game is read by one thread at a time, or a slow one would fill them all.
        async with self._reading(game_id):
            await asyncio.to_thread(self._read, session, saved, ready)
        return session

    async def is_current(self, session: Session) -> bool:
        """Say whether the battle is still at the revision that a session holds."""
        async with self.database.reading() as tx:
            game = await games.get(tx, session.game.id)
        return game is not None and game.revision == session.game.revision

    @asynccontextmanager
    async def open(self, game_id: int, ready: bool = True) -> AsyncIterator[Session]:
        """Load a game, and let nobody else change it until the block ends."""
        async with self._locks(game_id):
            yield await self.load(game_id, ready=ready)

    async def save(self, session: Session) -> None:
        """Save a change that is not part of the battle's history, such as a plan."""
        if session.game.status is Status.CANCELLED:
            _forget_holidays(session)
        async with self.database.transaction() as tx:
            await games.save(tx, session.game, session.seats)
        if session.game.due_at is not None:
            self._on_due(session.game.due_at)
        if session.game.status is Status.CANCELLED:
            self._tell_of_end(session.game)

    async def commit(self, session: Session, change: Change) -> LogEntry:
        """Save a change to the battle: its log entry, its snapshot and the game, all or nothing."""
        game = session.game
        entry = await asyncio.to_thread(_advance, session, change)
        snapshot = self.cache.save(session.ruleset, session.cached) if session.cached else None
        async with self.database.transaction() as tx:
            if change.undoes:
                await log.mark_undone(tx, game.id, change.undoes)
            await log.append(tx, entry, snapshot)
            await people.note(tx, game.id, _named(session, change))
            if game.status is not Status.PLAYING:
                await _take_fingerprint(tx, session)
            await games.save(tx, game, session.seats)
            if game.status is Status.FINISHED:
                await ratings.count(tx, game, session.seats)
        logger.debug("Game %s is at revision %s (%s)", game.id, entry.revision, entry.source)
        self._on_due(game.due_at or entry.at)
        session.committed = entry
        for listener in self.on_commit:
            listener(game)
        if game.ending:
            self._tell_of_end(game)
        return entry

    def _tell_of_end(self, game: Game) -> None:
        for listener in self.on_end:
            listener(game)

    def _read(self, session: Session, saved: bytes, ready: bool) -> None:
        try:
            battle = self.cache.load(session.ruleset, saved, session.game.id)
            if session.game.status is Status.PLAYING:
                session.ruleset.turns.awaited(battle.state)  # A damaged phase fails here.
                if ready:
                    battle.decision()  # This can be slow, so it is cached off the event loop.
            session.cached = battle
        except Exception as error:  # Its message may quote the snapshot, secrets and all.
            logger.warning("Game %s cannot be loaded: %s", session.game.id, type(error).__name__)


async def _take_fingerprint(tx: Transaction, session: Session) -> None:
    """Set the fingerprint of a game whose last entry is logged. The caller saves the game."""
    for seat in session.seats.values():
        seat.army_sha256 = fingerprint.of_army(seat.army) if seat.army else None
    try:
        entries = await log.entries(tx, session.game.id)
    except ValueError:  # A damaged log must not stop the battle from being ended.
        logger.warning("Game %s has no fingerprint, since its log is damaged", session.game.id)
        return
    session.game.fingerprint = await asyncio.to_thread(
        lambda: fingerprint.of_record(record_file.record_of(session, entries))
    )


def _named(session: Session, change: Change) -> list[Person]:
    """List those whom a change may name in the log, so that `/forget` can find them there."""
    named = [Person(s.user_id, s.name, s.side) for s in session.seats.values() if s.user_id]
    ruling = change.source in (Source.REFEREE, Source.MODERATOR)
    if ruling and change.actor and (user_id := session.game.last_actor_id):
        named.append(Person(user_id, change.actor, None))
    return named


def _wait_of(seat: Seat) -> Wait | None:
    since = seat.waiting_since
    return None if since is None else Wait(since, seat.reminders, seat.reminded_at, seat.missed)


def _forget_holidays(session: Session) -> None:
    """They are a player's own affair, and a game that is over has no need of them."""
    for seat in session.seats.values():
        seat.holidays = ()


def _note_ending(session: Session, change: Change, now: float) -> None:
    game = session.game
    game.ended_at, game.pause_asked = now, None
    _forget_holidays(session)
    if change.state is None:
        game.status, game.ending = Status.ABANDONED, change.ending or Ending.NO_RESULT
    else:
        game.status, game.ending = Status.FINISHED, change.ending or Ending.PLAYED
        game.winner = change.state.result.winner if change.state.result else None


def _advance(session: Session, change: Change) -> LogEntry:
    """Bring the session up to date with a change, and write its log entry."""
    game, now = session.game, clock.now()
    ordered, unseen = change.source is not Source.REFEREE, log.all_secret(change.events)
    # The decision that was answered is slow to work out, and seldom matters.
    before = session.battle.decision if ordered else lambda: None
    secret = ordered and session.ruleset.turns.phase(session.state).secret
    first_die = game.dice_counter
    wait = _wait_of(session.seats[change.side]) if change.side else None
    places = trail.places(session.ruleset, session.state, change.events) if ordered else {}

    session.cached = CachedBattle(session.ruleset, change.state) if change.state else None
    session.early_board = None
    if session.cached and session.cached.decision():
        game.status = Status.PLAYING
    else:
        _note_ending(session, change, now)
    game.revision += 1
    # A standing order changes nothing on the table, and so makes no button stale.
    standing = unseen and before() == session.decision
    if not (standing or (secret and session.decision and session.decision.secret)):
        game.asked_revision, game.adjustment = game.revision, None
    game.dice_counter = change.dice_counter or first_die
    game.end_offered_by = game.undo_asked_by = game.expires_at = None
    session.follow_up()

    absent = change.source in (Source.DEADLINE, Source.MODERATOR)
    # An order that could be given over and over must not start its player's time afresh.
    repeatable = game.dice_counter == first_die and before() == session.decision
    same_wait = repeatable or (absent and waiting.same_sitting(before(), session.decision))
    same_wait = same_wait or change.source is Source.ADJUSTMENT
    acted = change.side if ordered and not same_wait else None
    if acted:
        absence.note_order(session.seats[acted], change.source)
    asked, pinged = waiting.ask(session, acted, now)
    if game.ending in _UNEXPECTED_ENDINGS:
        pinged = tuple(each for each in session.player_ids if each != game.last_actor_id)
    return LogEntry(
        game_id=game.id,
        revision=game.revision,
        at=now,
        source=change.source,
        side=change.side,
        actor=change.actor,
        cause=game.cause,
        order_text=change.order,
        events=change.events,
        first_die=first_die,
        dice_rolled=game.dice_counter - first_die,
        secret=secret,
        asked=asked,
        pinged=pinged,
        spent=session.spent_orders(),
        wait=wait,
        places=places,
        posted=unseen and not pinged and session.decision is not None,
    )
