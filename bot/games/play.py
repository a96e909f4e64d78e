"""Gives orders in a saved battle: for a player, a plan, the computer, a deadline or a moderator."""

import asyncio
import logging
import random
from collections.abc import Callable
from dataclasses import replace

from bot.delivery.publisher import Publisher
from bot.games import moderation
from bot.games.sessions import Actor, Change, Session, Sessions, Stale
from bot.games.waiting import same_sitting
from db import log
from db.log import LogEntry, Source
from rules.core.chance.dice import LooseDice, SealedDice
from rules.core.chance.events import Note
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import plans
from rules.play.plans import Plan

PlanEdit = Callable[[Session, Side, Plan], Plan]

logger = logging.getLogger(__name__)


class Play:
    def __init__(self, sessions: Sessions, publisher: Publisher) -> None:
        self._sessions = sessions
        self._publisher = publisher

    async def order(
        self,
        game_id: int,
        actor: Actor,
        text: str,
        side: Side | None = None,
        seen_revision: int | None = None,
    ) -> tuple[Session, LogEntry]:
        """Save a player's order. Follow it with `carry_on`."""
        async with self._sessions.open(game_id) as session:
            session.player(actor.id, side)
            session.require_fresh(seen_revision)
            await self._require_new(game_id, actor)
            side = session.acting(actor.id, side)
            session.game.cause, session.game.last_actor_id = actor.cause, actor.id
            seat = session.seats[side]
            seat.name, seat.offer = actor.name, None
            return session, await self._give(session, side, text, Source.PLAYER)

    async def act_for(
        self, game_id: int, moderator: Actor, text: str | None, side: Side | None = None
    ) -> Side:
        """Save a moderator's order for an absent player. Follow it with `carry_on`.

        With no text, do for them what their deadline would.
        """
        async with self._sessions.open(game_id) as session:
            await self._require_new(game_id, moderator)
            session.require_playing()
            await moderation.require(self._sessions, session, moderator, "act for another player")
            side = _absent_side(session, moderator, side, typed=bool(text))
            game = session.game
            game.cause, game.last_actor_id = moderator.cause, moderator.id
            await moderation.unrate_if_own(self._sessions, session, moderator)
            while True:
                before = session.decision
                order = text or await asyncio.to_thread(_late_order, session, side)
                await self._give(session, side, order, Source.MODERATOR, moderator.name)
                game.cause = f"{moderator.cause}:{game.revision}"  # One order to each cause.
                if text or not same_sitting(before, session.decision):
                    return side

    async def change_plan(
        self,
        game_id: int,
        actor: Actor,
        edit: PlanEdit,
        side: Side | None = None,
        seen_revision: int | None = None,
    ) -> Side:
        """Save a player's plan. Follow it with `carry_on`, since its first order may be due."""
        async with self._sessions.open(game_id) as session:
            side = session.player(actor.id, side)
            session.require_fresh(seen_revision)
            seat, game = session.seats[side], session.game
            seat.plan = await asyncio.to_thread(edit, session, side, seat.plan)
            if seat.waiting_since is not None:
                game.cause, game.last_actor_id = actor.cause, actor.id
                session.follow_up()
            await self._sessions.save(session)
            return side

    async def give_late_order(self, session: Session, side: Side, deadline: float) -> None:
        """The caller has the game open."""
        session.game.cause, session.game.last_actor_id = f"deadline:{deadline:.0f}", None
        order = await asyncio.to_thread(_late_order, session, side)
        await self._give(session, side, order, Source.DEADLINE)

    async def carry_on(self, game_id: int) -> str | None:
        """Post what is new, and play until a person is needed. Says why, if posting failed."""
        trouble = await self._publisher.publish(game_id)
        while await self._play_one_unasked(game_id):
            trouble = trouble or await self._publisher.publish(game_id)
        return trouble

    async def _play_one_unasked(self, game_id: int) -> bool:
        async with self._sessions.open(game_id) as session:
            if session.saved_state is None or not (decision := session.decision):
                return False
            for side in decision.sides:
                seat = session.seats[side]
                if seat.computer:
                    order = await asyncio.to_thread(_think, session, side)
                    await self._give(session, side, order, Source.COMPUTER)
                    return True
                before = seat.plan
                planned, seat.plan = await asyncio.to_thread(session.follow_plan, side, before)
                if planned:
                    await self._give(session, side, planned, Source.PLAN)
                    return True
                if seat.waiting_since is None:  # The plan was changed just before its turn came.
                    note = Note(text=f"The battle waits for {side.label}.")
                    change = Change(Source.REFEREE, "", (note,), session.state)
                    await self._sessions.commit(session, change)
                    return True
                if seat.plan != before:
                    await self._sessions.save(session)
            return False

    async def _require_new(self, game_id: int, actor: Actor) -> None:
        async with self._sessions.database.transaction() as tx:
            if await log.has_order_from(tx, game_id, actor.cause):
                raise Stale("That is already done.")

    async def _give(
        self, session: Session, side: Side, order: str, source: Source, moderator: str = ""
    ) -> LogEntry:
        game, seat = session.game, session.seats[side]
        ruleset, state = session.ruleset, session.state
        dice = SealedDice(game.seed, game.dice_counter, game.cause)
        outcome = await asyncio.to_thread(ruleset.play, state, side, order, dice)
        if source in (Source.PLAYER, Source.MODERATOR):
            seat.plan = await asyncio.to_thread(
                plans.overridden, ruleset, state, side, seat.plan, order
            )
        if source in (Source.PLAYER, Source.PLAN) and not log.only_standing(outcome.events):
            seat.played, seat.helped = True, seat.helped or seat.user_id != seat.starter_id
        text = " ".join(order.split())
        change = Change(source, seat.name, outcome.events, outcome.state, side, text, dice.counter)
        if source is Source.MODERATOR:
            if change.unseen and session.decision and not session.decision.secret:
                raise Refusal("A player's standing orders are their own to change.")
            note = Note(text=f"{moderator}, a moderator, acts for {side.label}.")
            change = replace(change, actor=moderator, events=(note, *change.events))
        return await self._sessions.commit(session, change)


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


def _late_order(session: Session, side: Side) -> str:
    seat = session.seats[side]
    # What is left of a stopped plan is nearer to the player's wishes than passing is.
    order, left = session.follow_plan(side, replace(seat.plan, stopped=None))
    seat.plan = replace(left, stopped=None)
    return order or str(session.ruleset.late_order(session.state, side))


def _think(session: Session, side: Side) -> str:
    ruleset, level = session.ruleset, session.seats[side].computer
    assert level
    try:
        order = ruleset.computer.advise(
            session.state, side, level, random.Random(random.getrandbits(64))
        )
        ruleset.apply(session.state, side, order, LooseDice())
    except Exception:
        # A computer that cannot think must not leave the battle stuck.
        logger.exception("The computer found no order in game %s", session.game.id)
        return str(ruleset.late_order(session.state, side))
    return str(order)
