"""Gives orders in a saved battle: a player's, a plan's, the computer's and the deadline's."""

import asyncio
import logging
import random
from collections.abc import Callable
from dataclasses import replace

from bot import clock
from bot.herald import Herald
from bot.sessions import FOLLOW_UP, Actor, Change, Session, Sessions, Stale
from db import log
from db.log import Entry, Source
from rules.core import plans
from rules.core.dice import LooseDice, SealedDice
from rules.core.events import Note
from rules.core.plans import Plan
from rules.core.sides import Side

PlanEdit = Callable[[Session, Side, Plan], Plan]

logger = logging.getLogger(__name__)


class Play:
    def __init__(self, sessions: Sessions, herald: Herald) -> None:
        self._sessions = sessions
        self._herald = herald

    async def order(
        self,
        game_id: int,
        actor: Actor,
        text: str,
        side: Side | None = None,
        seen_revision: int | None = None,
    ) -> tuple[Session, Entry]:
        """Save a player's order. Follow it with `carry_on`."""
        async with self._sessions.open(game_id) as session:
            session.player(actor.id, side)
            session.require_fresh(seen_revision)
            async with self._sessions.database.transaction() as tx:
                if await log.has_order_from(tx, game_id, actor.cause):
                    raise Stale("That is already done.")
            side = session.acting(actor.id, side)
            session.game.cause, session.game.last_actor_id = actor.cause, actor.id
            session.seats[side].name = actor.name
            return session, await self._give(session, side, text, Source.PLAYER)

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
                game.due_at = clock.now() + FOLLOW_UP
            await self._sessions.save(session)
            return side

    async def give_late_order(self, session: Session, side: Side, deadline: float) -> None:
        """The caller has the game open."""
        session.game.cause, session.game.last_actor_id = f"deadline:{deadline:.0f}", None
        ruleset, state, seat = session.ruleset, session.state, session.seats[side]
        assert session.decision
        # What is left of a stopped plan is nearer to the player's wishes than passing is.
        resumed = replace(seat.plan, stopped=None)
        order, left = plans.follow(ruleset, state, session.decision, side, resumed)
        seat.plan = replace(left, stopped=None)
        order = order or ruleset.late_order(state, side)
        await self._give(session, side, order, Source.DEADLINE)

    async def carry_on(self, game_id: int) -> str | None:
        """Post what is new, and play until a person is needed. Says why, if posting failed."""
        trouble = await self._herald.publish(game_id)
        while await self._play_one_unasked(game_id):
            trouble = trouble or await self._herald.publish(game_id)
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
                planned, seat.plan = await asyncio.to_thread(
                    plans.follow, session.ruleset, session.state, decision, side, before
                )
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

    async def _give(self, session: Session, side: Side, order: str, source: Source) -> Entry:
        game, seat = session.game, session.seats[side]
        ruleset, state = session.ruleset, session.state
        dice = SealedDice(game.seed, game.dice_counter, game.cause)
        outcome = await asyncio.to_thread(ruleset.play, state, side, order, dice)
        if source is Source.PLAYER:
            seat.plan = plans.overridden(ruleset, state, side, seat.plan, order)
        text = " ".join(order.split())
        change = Change(source, seat.name, outcome.events, outcome.state, side, text, dice.counter)
        return await self._sessions.commit(session, change)


def _think(session: Session, side: Side) -> str:
    ruleset, level = session.ruleset, session.seats[side].computer
    assert level
    try:
        order = ruleset.advise(session.state, side, level, random.Random(random.getrandbits(64)))
        ruleset.apply(session.state, side, order, LooseDice())
    except Exception:
        # A computer that cannot think must not leave the battle stuck.
        logger.exception("The computer found no order in game %s", session.game.id)
        return ruleset.late_order(session.state, side)
    return order
