"""Results for battles that are not played out: forfeits, claims and a moderator's award."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot import clock
from bot.delivery.downtime import Downtime
from bot.delivery.notices import Notices
from bot.delivery.publisher import Publisher
from bot.games import absence, endings, holidays, moderation
from bot.games.play import Play
from bot.games.session import Actor, Session
from bot.games.sessions import Sessions
from bot.messages import time_off
from bot.messages.text import duration
from db import spans
from db.games import Ending, Seat
from rules.core.chance.events import Note
from rules.core.refusals import Refusal
from rules.core.sides import Side

_BOTH_GONE = "Both players have stopped playing, so nobody wins and nothing is rated."

logger = logging.getLogger(__name__)


class Forfeits:
    def __init__(
        self,
        sessions: Sessions,
        play: Play,
        publisher: Publisher,
        notices: Notices,
        downtime: Downtime,
    ) -> None:
        self._sessions, self._play, self._publisher = sessions, play, publisher
        self._notices, self._downtime = notices, downtime

    async def time_is_up(self, session: Session, side: Side, deadline: float) -> None:
        """Deal with a player whose time is up, in a game that the caller has open."""
        seat, winner = session.seats[side], side.enemy
        if session.game.terms.deadline_hours:
            absence.note_miss(seat, deadline)
            if len(seat.missed) < absence.MISSES:
                await self._play.give_late_order(session, side, deadline)
                return
            reason = f"{side.label} forfeits, having missed {absence.MISSES} deadlines running"
        else:
            reason = f"{side.label} forfeits, having let a last warning run out"
        if seat.missed and absence.has_gone_too(session.seats[winner], seat):
            change = endings.without_result(_BOTH_GONE, Ending.DESERTED)
        else:
            change = await endings.with_result(session, winner, Ending.FORFEITED, reason)
        session.game.last_actor_id = None
        await self._sessions.commit(session, change)

    async def claim(self, game_id: int, actor: Actor) -> float:
        """Give a silent opponent their last warning, and say when it runs out.

        The warning is posted first, so that no claim can ever run without one.
        """
        async with self._sessions.open(game_id) as session:
            silent = await self._silent_opponent(session, actor)
        if falls := absence.claim_falls(silent, self._downtime.long_gaps):
            return falls
        claimed_at = clock.now()
        falls = claimed_at + absence.LAST_WARNING_DAYS * clock.DAY
        warning = time_off.last_warning(session, silent.side, falls)
        nonce = f"{game_id}.{session.game.revision}c"
        await self._publisher.send_or_refuse(session.game, warning, "last warning", nonce)
        async with self._sessions.open(game_id) as session:
            # If they have moved meanwhile, this is older than their next wait, and does nothing.
            session.seats[silent.side].claimed_at = claimed_at
            session.follow_up()
            await self._sessions.save(session)
        await self._notices.copy_to_dm(session, silent, warning)
        return falls

    async def require_awardable(self, session: Session, actor: Actor) -> None:
        await moderation.require_impartial(self._sessions, session, actor, "award a result")

    @asynccontextmanager
    async def award(self, game_id: int, actor: Actor, winner: Side | None) -> AsyncIterator[None]:
        """End a live battle with the result that a moderator gives. No winner means a draw."""
        async with self._sessions.open(game_id) as session:
            session.require_playing()
            await self.require_awardable(session, actor)
            reason = "a moderator has awarded this result"
            change = await endings.with_result(session, winner, Ending.AWARDED, reason)
            note = Note(text=f"{actor.name}, a moderator, decides the battle.")
            session.note_cause(actor)
            await self._sessions.commit(
                session, replace(change, actor=actor.name, events=(note, *change.events))
            )
            logger.info("The result of game %s was awarded by a moderator", game_id)
        async with self._play.playing_on_afterwards(session):
            yield

    async def _silent_opponent(self, session: Session, actor: Actor) -> Seat:
        """Give the seat against which the actor may claim, or say why they may not."""
        side, now = session.player(actor.id), clock.now()
        other = session.seats[side.enemy]
        await holidays.copy_to_seats(self._sessions.database, session)
        if session.is_solo:
            raise Refusal("There is no other player to claim against. `/battle end` ends it.")
        if session.game.terms.deadline_hours:
            raise Refusal(
                "This battle has deadlines, so there is no need to claim: a player who misses "
                f"{absence.MISSES} running forfeits."
            )
        assert session.decision
        silent = absence.silent_from(other, self._downtime.long_gaps)
        if side in session.decision.sides or not silent:
            raise Refusal("The battle is waiting for you, so there is nothing to claim.")
        if holiday := spans.current(other.holidays, now):
            raise Refusal(f"{other.name} is on holiday for another {duration(holiday.end - now)}.")
        if pause := spans.current(other.pauses, now):
            raise Refusal(f"The battle is paused for another {duration(pause.end - now)}.")
        if silent > now and not absence.claim_falls(other):
            raise Refusal(
                f"You can claim the win in {duration(silent - now)}, unless {other.name} moves. "
                f"It takes {absence.SILENT_DAYS} days of silence, not counting holidays, pauses or "
                "time when I was away."
            )
        return other
