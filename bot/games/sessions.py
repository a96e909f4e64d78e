"""Games loaded for use: who sits where, and the one way that a change is saved."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bot import clock
from bot.games import ratings, waiting
from bot.games.answer_cache import recalling
from bot.games.locks import Locks
from bot.records import record_file
from db import games, log, people
from db.database import Database
from db.games import Game, Seat, Seats, Status
from db.log import LogEntry, Source, Wait
from db.people import Person
from rules.core.chance.events import Event
from rules.core.game.answers import Decision
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import OutOfTurn, Refusal
from rules.core.sides import Side
from rules.play import plans
from rules.play.plans import Plan, Planned
from rules.registry import RULESETS

FOLLOW_UP = clock.MINUTE
"""The scheduler looks at a game this long after each change, in case anything was left undone."""

logger = logging.getLogger(__name__)


class Stale(Refusal):
    """A button was pressed for a position that is no longer the one on the table."""


@dataclass(frozen=True)
class Actor:
    """Somebody doing something, in one interaction."""

    id: int
    name: str
    cause: str
    moderator: bool = False


@dataclass
class Session:
    game: Game
    seats: Seats
    saved_state: Any = None
    """None before the battle starts, or if its snapshot cannot be read."""

    def __post_init__(self) -> None:
        self._plans = {side: seat.plan for side, seat in self.seats.items()}

    def spent_orders(self) -> dict[Side, tuple[Planned, ...]]:
        """The orders that have left each plan since the game was loaded, or this was last asked."""
        before = self._plans
        self._plans = {side: seat.plan for side, seat in self.seats.items()}
        return {
            side: tuple(each for each in plan.orders if each not in self._plans[side].orders)
            for side, plan in before.items()
        }

    def follow_plan(self, side: Side, plan: Plan) -> tuple[str | None, Plan]:
        """The order that a plan gives now, if any, and what is left of the plan."""
        assert self.decision
        try:
            return plans.follow(self.ruleset, self.state, self.decision, side, plan)
        except Exception:
            # One player's plan must not stop the other's order from being saved.
            logger.exception("A plan could not be followed in game %s", self.game.id)
            return None, replace(plan, orders=(), stopped="Something went wrong on my side.")

    @property
    def ruleset(self) -> Ruleset[Any]:
        return recalling(RULESETS[self.game.terms.ruleset])

    @property
    def state(self) -> Any:
        self.require_started()
        if self.saved_state is None:
            remedy = "`/battle restore` rebuilds it, or `/battle end` frees the channel"
            if self.game.status is not Status.PLAYING:
                remedy = "`/battle log` still has every order"
            raise Refusal(f"This battle's save is damaged. {remedy}.")
        return self.saved_state

    @cached_property
    def decision(self) -> Decision | None:
        playing = self.game.status is Status.PLAYING
        return self.ruleset.decision(self.state) if playing else None

    def sides_of(self, user_id: int) -> list[Side]:
        return [side for side, seat in self.seats.items() if seat.user_id == user_id]

    def viewer(self, user_id: int) -> Side | None:
        """The side that a user sees as. One who plays both sees as the side to act."""
        sides = self.sides_of(user_id)
        if len(sides) > 1 and self.saved_state is not None and self.decision:
            return self.decision.sides[0]
        return sides[0] if sides else None

    def player(self, user_id: int, side: Side | None = None) -> Side:
        """The side that a user plays in a battle that is under way, or a refusal."""
        self.require_playing()
        if not (own := self.viewer(user_id)):
            raise Refusal(f"You are not in this battle: it is {self.versus}.")
        if side and side not in self.sides_of(user_id):
            raise OutOfTurn(f"That is for {self.who(side)} to decide.")
        return side or own

    def acting(self, user_id: int, side: Side | None = None) -> Side:
        """Like `player`, for a user who must be the one to act."""
        side = self.player(user_id, side)
        assert self.decision
        if side not in self.decision.sides:
            text = f"It is not your turn: the battle is waiting for {self.who(side.enemy)}."
            if self.decision.moment.turn:
                text += " Meanwhile, `/plan` queues your next orders."
            raise OutOfTurn(text)
        return side

    def require_started(self) -> None:
        if not self.game.revision:
            raise Refusal("The battle has not started: see the challenge, or `/battle end` it.")

    def require_playing(self) -> None:
        self.require_started()
        if self.game.status is not Status.PLAYING:
            raise Refusal("This battle is over. `/battle start` begins another.")

    def require_fresh(self, revision: int | None) -> None:
        """A button can also be ahead of the battle, if the host has restored a backup."""
        if revision is not None and not self.game.asked_revision <= revision <= self.game.revision:
            raise Stale("That is already done, or the battle has moved on. Nothing was changed.")

    def follow_up(self) -> None:
        """Have the scheduler look at the game soon. Nothing that was due sooner is put off."""
        soon = clock.now() + FOLLOW_UP
        self.game.due_at = min(self.game.due_at or soon, soon)

    def who(self, side: Side) -> str:
        return f"{self.seats[side].name} ({side.label})"

    @property
    def versus(self) -> str:
        return " against ".join(map(self.who, Side))


@dataclass(frozen=True)
class Change:
    source: Source
    actor: str
    events: tuple[Event, ...]
    state: Any = None
    """None ends the game with no result."""
    side: Side | None = None
    order: str = ""
    dice_counter: int | None = None
    undoes: int | None = None
    """The first revision that it takes back."""

    @property
    def unseen(self) -> bool:
        """Whether there is nothing in it for the enemy to see."""
        return bool(self.events) and all(event.secret for event in self.events)


class Sessions:
    def __init__(self, database: Database, on_due: Callable[[float], None]) -> None:
        self.database = database
        self._on_due = on_due
        self._locks, self._reading = Locks(), Locks()

    async def find(self, channel_id: int) -> int:
        """The id of a channel's game."""
        async with self.database.transaction() as tx:
            game = await games.latest_in(tx, channel_id)
        if not game:
            raise Refusal("There is no battle in this channel. `/battle start` begins one.")
        return game.id

    async def load(self, game_id: int, revision: int | None = None) -> Session:
        """A game to look at, as it is or as it stood. To change one, `open` it."""
        async with self.database.transaction() as tx:
            if not (game := await games.get(tx, game_id)):
                raise Refusal("That battle no longer exists.")
            session = Session(game, await games.seats_at(tx, game_id))
            if not game.revision:
                return session
            try:
                # An ending with no result is the one change that has no snapshot of its own.
                last = game.revision - (game.status is Status.ABANDONED)
                saved = await log.snapshot(tx, game_id, min(revision or last, last))
            except ValueError as error:
                logger.warning("Game %s cannot be loaded: %s", game_id, error)
                return session
        async with self._reading(game_id):  # One at a time, or a slow game would fill the threads.
            await asyncio.to_thread(_read, session, saved)
        return session

    @asynccontextmanager
    async def open(self, game_id: int) -> AsyncIterator[Session]:
        async with self._locks(game_id):
            yield await self.load(game_id)

    async def save(self, session: Session) -> None:
        """Save a change that is not part of the battle's history, such as a plan."""
        async with self.database.transaction() as tx:
            await games.save(tx, session.game, session.seats)
        if session.game.due_at is not None:
            self._on_due(session.game.due_at)

    async def commit(self, session: Session, change: Change) -> LogEntry:
        """Save a change to the battle: its log entry, its snapshot and the game, all or nothing."""
        game = session.game
        entry = await asyncio.to_thread(_advance, session, change)
        snapshot = None if change.state is None else session.ruleset.save(change.state)
        async with self.database.transaction() as tx:
            if change.undoes:
                await log.mark_undone(tx, game.id, change.undoes)
            await log.append(tx, entry, snapshot)
            await people.note(tx, game.id, _named(session, change))
            if game.status is not Status.PLAYING:
                await record_file.take_fingerprint(tx, session)
            await games.save(tx, game, session.seats)
            if game.status is Status.FINISHED and (result := change.state.result):
                await ratings.count(tx, game, session.seats, result)
        logger.debug("Game %s is at revision %s (%s)", game.id, entry.revision, entry.source)
        self._on_due(game.due_at or entry.at)
        return entry


def _read(session: Session, saved: bytes) -> None:
    """Deciding who is to act can be slow as well, so it too is done here, off the event loop."""
    try:
        state = session.ruleset.load(saved)
        if session.game.status is Status.PLAYING:
            session.decision = session.ruleset.decision(state)
        session.saved_state = state
    except Exception as error:  # Its message may quote the snapshot, secrets and all.
        logger.warning("Game %s cannot be loaded: %s", session.game.id, type(error).__name__)


def _named(session: Session, change: Change) -> list[Person]:
    """Those whom a change may name in the log, so that `/forget` can find them there."""
    named = [Person(s.user_id, s.name, s.side) for s in session.seats.values() if s.user_id]
    ruling = change.source in (Source.REFEREE, Source.MODERATOR)
    if ruling and change.actor and (user_id := session.game.last_actor_id):
        named.append(Person(user_id, change.actor, None))
    return named


def _wait_of(seat: Seat) -> Wait | None:
    since = seat.waiting_since
    return None if since is None else Wait(since, seat.reminders, seat.reminded_at)


def _advance(session: Session, change: Change) -> LogEntry:
    """Bring the session up to date with a change, and write its log entry."""
    game, now = session.game, clock.now()
    ordered = change.source is not Source.REFEREE
    before = session.decision if ordered else None
    secret, first_die = bool(before and before.secret), game.dice_counter
    wait = _wait_of(session.seats[change.side]) if change.side else None

    session.saved_state = change.state
    session.decision = None if change.state is None else session.ruleset.decision(change.state)
    if session.decision:
        game.status = Status.PLAYING
    else:
        game.status = Status.ABANDONED if change.state is None else Status.FINISHED
    game.revision += 1
    # A standing order changes nothing on the table, and so makes no button stale.
    standing = change.unseen and before == session.decision
    if not (standing or (secret and session.decision and session.decision.secret)):
        game.asked_revision = game.revision
    game.dice_counter = change.dice_counter or first_die
    game.end_offered_by = game.undo_asked_by = game.expires_at = None
    session.follow_up()

    absent = change.source in (Source.DEADLINE, Source.MODERATOR)
    # An order that could be given over and over must not start its player's time afresh.
    repeatable = before == session.decision and game.dice_counter == first_die
    same_wait = repeatable or (absent and waiting.same_sitting(before, session.decision))
    acted = change.side if ordered and not same_wait else None
    asked, pinged = waiting.ask(session, acted, now)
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
        posted=change.unseen and not pinged and session.decision is not None,
    )
