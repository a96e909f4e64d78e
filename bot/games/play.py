"""Gives orders in a saved battle: for a player, a plan, the computer, a deadline or a moderator.

Each change that a user asks for, here and in the other services, is an `async with` block. The
change is saved before the block, the caller answers the user inside it, and when it ends the
service posts the change and plays on.
"""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from bot import clock
from bot.delivery.publisher import Publisher
from bot.games import moderation
from bot.games.plan_changes import PlanChange
from bot.games.session import Actor, Session, Stale
from bot.games.sessions import Change, Sessions
from bot.games.waiting import same_sitting
from db import log
from db.database import Outage
from db.log import LogEntry, Source
from rules.core.chance.dice import LooseDice, SealedDice
from rules.core.chance.events import Note
from rules.core.refusals import Ambiguous, Refusal
from rules.core.sides import Side
from rules.play import plans, several
from rules.play.language import reading
from rules.play.plans import Plan

Arguments = ParamSpec("Arguments")
Saved = TypeVar("Saved")

logger = logging.getLogger(__name__)


class Unfinished(Exception):
    """A change was saved, but what follows it has to wait. The message is for the user."""


def _then_playing_on(
    save: Callable[Concatenate["Play", Arguments], Awaitable[tuple[Session, Saved]]],
) -> Callable[Concatenate["Play", Arguments], AbstractAsyncContextManager[tuple[Session, Saved]]]:
    """Turn a method that only saves into a block, after which the battle is played on."""

    @asynccontextmanager
    async def block(
        play: "Play", /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> AsyncIterator[tuple[Session, Saved]]:
        session, saved = await save(play, *args, **kwargs)
        async with play.playing_on_afterwards(session):
            yield session, saved

    return block


class Play:
    def __init__(self, sessions: Sessions, publisher: Publisher) -> None:
        self._sessions = sessions
        self._publisher = publisher

    async def save_order(
        self,
        game_id: int,
        actor: Actor,
        text: str,
        side: Side | None = None,
        seen_revision: int | None = None,
        draw_early: bool = True,
    ) -> tuple[Session, LogEntry]:
        """Save a player's order. Unlike `order`, this leaves the rest to the scheduler."""
        async with self._sessions.open(game_id, ready=False) as session:
            session.player(actor.id, side)
            session.require_fresh(seen_revision)
            await self._require_new(game_id, actor)
            side = session.acting(actor.id, side)
            session.note_cause(actor)
            seat = session.seats[side]
            seat.name, seat.offer, seat.seen_at = actor.name, None, clock.now()
            change = await asyncio.to_thread(_change, session, side, text, Source.PLAYER)
            board = await self._publisher.draw_early(session, change) if draw_early else None
            entry = await self._sessions.commit(session, change)
            session.early_board = board
            return session, entry

    order = _then_playing_on(save_order)

    @asynccontextmanager
    async def act_for(
        self,
        game_id: int,
        moderator: Actor,
        text: str | None,
        side: Side | None = None,
        seen_revision: int | None = None,
    ) -> AsyncIterator[Side]:
        """Give a moderator's order for an absent player. With no text, do as a deadline would."""
        async with self._sessions.open(game_id) as session:
            await self._require_new(game_id, moderator)
            session.require_playing()
            await moderation.require(self._sessions, session, moderator, "act for another player")
            side = _absent_side(session, moderator, side, typed=bool(text))
            session.require_fresh(seen_revision)
            pressed = seen_revision is not None
            text = text and await asyncio.to_thread(_moderators_order, session, side, text, pressed)
            game = session.game
            session.note_cause(moderator)
            await moderation.unrate_if_own(self._sessions, session, moderator)
            while True:
                before = session.decision
                order = text or await asyncio.to_thread(_late_order, session, side)
                change = await asyncio.to_thread(
                    _moderators_change, session, side, order, moderator.name
                )
                await self._sessions.commit(session, change)
                game.cause = f"{moderator.cause}:{game.revision}"  # A cause has one order.
                if text or not same_sitting(before, session.decision):
                    break
        async with self.playing_on_afterwards(session):
            yield side

    async def save_plan(
        self,
        game_id: int,
        actor: Actor,
        change: PlanChange,
        side: Side | None = None,
        seen_revision: int | None = None,
    ) -> tuple[Session, Side]:
        """Save a change of plan. Unlike `change_plan`, this leaves the rest to the scheduler."""
        async with self._sessions.open(game_id) as session:
            side = session.player(actor.id, side)
            session.require_fresh(seen_revision)
            seat = session.seats[side]
            seat.plan = await asyncio.to_thread(change, session, side, seat.plan)
            seat.seen_at = clock.now()
            if seat.waiting_since is not None:
                session.note_cause(actor)
                session.follow_up()
            await self._sessions.save(session)
            return session, side

    change_plan = _then_playing_on(save_plan)

    async def give_late_order(self, session: Session, side: Side, deadline: float) -> None:
        """Give an order for a player whose time is up, in a game that the caller has open."""
        session.game.cause, session.game.last_actor_id = f"deadline:{deadline:.0f}", None
        order = await asyncio.to_thread(_late_order, session, side)
        await self._give(session, side, order, Source.DEADLINE)

    @asynccontextmanager
    async def playing_on_afterwards(self, saved: Session) -> AsyncIterator[None]:
        """Post and play on when the block ends, even if the user could not be answered."""
        try:
            yield
        finally:
            trouble = await self._play_on_after(saved)
        _raise_if_unposted(trouble)

    async def post_and_play_on(self, game_id: int, saved: Session | None = None) -> str | None:
        """Play until a person is needed, and post what is new. Say why, if posting failed.

        `saved` is a session that has just been committed, which spares loading the game again.
        """
        try:
            while not await self._has_stopped(saved) and (on := await self._play_unasked(game_id)):
                saved = on
        except Exception:
            await self._publisher.publish(game_id, saved)  # What was saved must still be told.
            raise
        return await self._publisher.publish(game_id, saved)

    async def _play_on_after(self, saved: Session) -> str | None:
        try:
            return await self.post_and_play_on(saved.game.id, saved)
        except Outage as outage:
            logger.error("Nothing can be saved: %s", outage)
            raise Unfinished(
                f"That is saved, but now {outage}. The battle goes on when that is mended."
            ) from outage

    async def _has_stopped(self, saved: Session | None) -> bool:
        """Say whether a change left the battle waiting only for people, and is still the latest."""
        if not saved or not saved.committed:
            return False
        awaited = saved.decision.sides if saved.decision else ()
        return set(awaited) == set(saved.committed.asked) and await self._sessions.is_current(saved)

    async def _play_unasked(self, game_id: int) -> Session | None:
        """Commit one change for the computer or a plan, if one is due."""
        async with self._sessions.open(game_id) as session:
            if not session.cached or not (decision := session.decision):
                return None
            for side in decision.sides:
                seat = session.seats[side]
                if seat.computer:
                    order = await asyncio.to_thread(_computers_order, session, side)
                    await self._give(session, side, order, Source.COMPUTER)
                    return session
                before = seat.plan
                planned, seat.plan = await asyncio.to_thread(session.follow_plan, side, before)
                if planned:
                    await self._give(session, side, planned, Source.PLAN)
                    return session
                if seat.waiting_since is None:  # The plan was changed just before its turn came.
                    note = Note(text=f"The battle waits for {side.label}.")
                    change = Change(Source.REFEREE, "", (note,), session.state)
                    await self._sessions.commit(session, change)
                    return session
                if seat.plan != before:
                    await self._sessions.save(session)
            return None

    async def _require_new(self, game_id: int, actor: Actor) -> None:
        async with self._sessions.database.reading() as tx:
            if await log.has_order_from(tx, game_id, actor.cause):
                raise Stale("That is already done.")

    async def _give(self, session: Session, side: Side, order: str, source: Source) -> None:
        change = await asyncio.to_thread(_change, session, side, order, source)
        await self._sessions.commit(session, change)


def _change(session: Session, side: Side, order: str, source: Source) -> Change:
    """Play an order, and bring its seat up to date. Of a player's several, play the first."""
    game, seat = session.game, session.seats[side]
    ruleset, state = session.ruleset, session.state
    dice = SealedDice(game.seed, game.dice_counter, game.cause)
    try:
        outcome = ruleset.play(state, side, order, dice)
    except Refusal:
        if source is not Source.PLAYER:
            raise
        order, seat.plan = several.begin(ruleset, state, side, order, seat.plan)
        dice = SealedDice(game.seed, game.dice_counter, game.cause)
        outcome = ruleset.play(state, side, order, dice)
    if source in (Source.PLAYER, Source.MODERATOR):
        seat.plan = plans.overridden(ruleset, state, side, seat.plan, order)
    if source in (Source.PLAYER, Source.PLAN) and not log.only_standing(outcome.events):
        seat.played, seat.helped = True, seat.helped or seat.user_id != seat.starter_id
    text = " ".join(order.split())
    return Change(source, seat.name, outcome.events, outcome.state, side, text, dice.counter)


def _moderators_change(session: Session, side: Side, order: str, moderator: str) -> Change:
    change = _change(session, side, order, Source.MODERATOR)
    if log.all_secret(change.events) and session.decision and not session.decision.secret:
        raise Refusal("A player's standing orders are their own to change.")
    note = Note(text=f"{moderator}, a moderator, acts for {side.label}.")
    return replace(change, actor=moderator, events=(note, *change.events))


def _raise_if_unposted(trouble: str | None) -> None:
    if trouble:
        raise Unfinished(
            f"That is saved, but I could not post it: {trouble}. I will keep trying. "
            "Meanwhile, `/board` shows the battle."
        )


def _absent_side(session: Session, moderator: Actor, named: Side | None, typed: bool) -> Side:
    assert session.decision
    own = session.sides_of(moderator.id)
    awaited = [s for s in session.decision.sides if s not in own and not session.seats[s].computer]
    if named and named not in awaited:
        raise Refusal(f"{session.who(named)} is not another player whom the battle is waiting for.")
    if not awaited:
        raise Refusal("The battle is not waiting for another player.")
    if not named and len(awaited) > 1:
        raise Refusal("The battle is waiting for both players. Say which `side`.")
    if typed and session.decision.secret:
        # Even a refusal, such as "that overlaps R2", would give the secret away.
        raise Refusal("This decision is secret. Leave `order` out, and I will make it for them.")
    return named or awaited[0]


def _moderators_order(session: Session, side: Side, text: str, pressed: bool) -> str:
    """Read a moderator's words. They must come to one exact order, since a plan is the player's."""
    read = reading.read(session.ruleset, session.state, side, text)
    order, left = several.begin(session.ruleset, session.state, side, read.text, Plan())
    # A move that goes nowhere is held back even as a short form, so its button must get through.
    if not read.inferred or (pressed and order == text):
        return order
    later = " A moderator gives one order at a time." if left.orders else ""
    refusal = Ambiguous(f"I read that as `{read.text}`.{later} Press the order to give it.")
    refusal.offers = (order,)
    raise refusal


def _late_order(session: Session, side: Side) -> str:
    seat = session.seats[side]
    # A draft, or what is left of a stopped plan, is nearer to the player's wishes than passing is.
    assert session.decision
    plan = seat.plan if session.decision.reaction else plans.with_draft_live(seat.plan)
    order, left = session.follow_plan(side, replace(plan, stopped=None))
    seat.plan = replace(left, stopped=None)
    return order or str(session.ruleset.late_order(session.state, side))


def _computers_order(session: Session, side: Side) -> str:
    ruleset, level = session.ruleset, session.seats[side].computer
    assert level
    try:
        order = ruleset.advise(session.state, side, level, random.Random(random.getrandbits(64)))
        ruleset.apply(session.state, side, order, LooseDice())
    except Exception:
        # A computer that cannot think must not leave the battle stuck.
        logger.exception("The computer found no order in game %s", session.game.id)
        return str(ruleset.late_order(session.state, side))
    return str(order)
