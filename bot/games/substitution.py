"""Handing a seat to somebody else. It gives nobody time, a secret or a way out of a result."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot import clock
from bot.delivery.publisher import Publisher
from bot.games import moderation
from bot.games.play import Play
from bot.games.session import Actor, Session
from bot.games.sessions import Change, Sessions
from bot.messages import requests
from db import log, people, spans
from db.games import OfferedBy, Pairer, Seat, SeatOffer, Status, Terms
from db.log import Source
from rules.core.chance.events import Note
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import disclosure
from rules.play.plans import Plan

OFFER_LIFE = clock.DAY

_ASK_AGAIN = "`/battle substitute` makes a new one."


class Substitution:
    def __init__(self, sessions: Sessions, play: Play, publisher: Publisher) -> None:
        self._sessions, self._play, self._publisher = sessions, play, publisher

    async def offer(self, game_id: int, actor: Actor, named: Side | None, to_id: int) -> None:
        """Save the offer of a seat, and post it. One that was open already pings nobody."""
        async with self._sessions.open(game_id) as session:
            session.require_playing()
            if session.game.paired_by is Pairer.EVENT:
                raise Refusal(
                    "An event's battle is played by its own two players. If you are away, "
                    "`/holiday` stops your deadlines."
                )
            if named and actor.moderator and named not in session.sides_of(actor.id):
                await moderation.require(self._sessions, session, actor, "offer another's seat")
                side, by = named, OfferedBy.MODERATOR
            else:
                side, by = session.player(actor.id, named), OfferedBy.HOLDER
            seat, offer = session.seats[side], SeatOffer(to_id, int(clock.now()), by)
            await self._require_fair(session, side, offer)
            old = seat.offer
            repeat = old is not None and replace(old, at=offer.at) == offer and not _expired(old)
            if not repeat:
                if by is OfferedBy.MODERATOR:
                    await moderation.unrate_if_own(self._sessions, session, actor)
                seat.offer = offer
                await self._sessions.save(session)
        post = requests.seat_offer(session, side, OFFER_LIFE, repeat)
        await self._publisher.send_or_refuse(session.game, post, "request")

    @asynccontextmanager
    async def take(
        self, game_id: int, actor: Actor, side: Side, leaving_id: int, posted: SeatOffer
    ) -> AsyncIterator[None]:
        """Give the actor the seat that a post offers. The battle goes on after the block."""
        async with self._sessions.open(game_id) as session:
            game, seat = session.game, session.seats[side]
            if actor.id != posted.to_id:
                raise Refusal("That seat was offered to somebody else.")
            if game.status is not Status.PLAYING or seat.user_id != leaving_id:
                raise Refusal("That seat is no longer on offer.")
            if _expired(posted):
                raise Refusal(f"That offer has lapsed: it was open for a day. {_ASK_AGAIN}")
            if not (offer := await self._still_open(session, side, posted)):
                raise Refusal(
                    f"That offer has lapsed: {seat.name} has played on, or it was replaced. "
                    + _ASK_AGAIN
                )
            await self._require_fair(session, side, offer)

            text, state = f"{actor.name} takes over {side.label} from {seat.name}.", session.state
            seat.user_id, seat.name, seat.plan, seat.offer = actor.id, actor.name, Plan(), None
            if offer.by is not OfferedBy.HOLDER:
                seat.secrets_from = game.revision + 1
                state = disclosure.without_standing_orders(session.ruleset, state, side)
            _hand_over_clock(seat, game.terms, offer)
            game.pause_asked = None
            session.note_cause(actor)
            change = Change(Source.REFEREE, actor.name, (Note(text=text),), state)
            await self._sessions.commit(session, change)
        async with self._play.playing_on_afterwards(session):
            yield

    async def withdraw(
        self, game_id: int, actor: Actor, side: Side, leaving_id: int, posted: SeatOffer
    ) -> None:
        async with self._sessions.open(game_id) as session:
            concerned = actor.id in (leaving_id, posted.to_id)
            if not concerned and not await moderation.is_moderating(self._sessions, session, actor):
                raise Refusal("That is for the seat's holder and the one who was asked to decide.")
            if _same(session.seats[side].offer, posted):
                session.seats[side].offer = None
                await self._sessions.save(session)

    async def _still_open(
        self, session: Session, side: Side, posted: SeatOffer
    ) -> SeatOffer | None:
        saved = session.seats[side].offer
        if saved or posted.by is not OfferedBy.UNKNOWN:
            return saved if _same(saved, posted) else None
        async with self._sessions.database.transaction() as tx:
            last = await log.last_order_by_hand(tx, session.game.id, side)
        return None if last and last.at > posted.at else posted

    async def _require_fair(self, session: Session, side: Side, offer: SeatOffer) -> None:
        if session.sides_of(offer.to_id) or session.seats[side].computer:
            raise Refusal("A seat passes from a person to a person who is not in the battle.")
        async with self._sessions.database.transaction() as tx:
            if side.enemy in await people.sides_held(tx, session.game.id, offer.to_id):
                raise Refusal(f"Somebody who has played {side.enemy.label} cannot change sides.")
            if offer.by is OfferedBy.HOLDER or not (session.decision and session.decision.secret):
                return
            entries = await log.entries(tx, session.game.id)
        if any(entry.secret and entry.side is side for entry in entries):
            raise Refusal(
                f"{side.label} has given secret orders, so until they are shown the seat needs an "
                "offer from its holder. A moderator can finish them unseen, with `/battle act`."
            )


def _hand_over_clock(seat: Seat, terms: Terms, offer: SeatOffer) -> None:
    """Only a moderator's substitute starts afresh, or swapping seats would put off a forfeit."""
    now = clock.now()
    seat.holidays, seat.holiday_told = spans.cut_short(seat.holidays, now), 0
    seat.seated_at = seat.seen_at = now
    if offer.by is OfferedBy.MODERATOR:
        seat.waiting_since, seat.missed, seat.claimed_at = None, (), None
    elif not terms.deadline_hours:
        seat.reminders, seat.reminded_at = 0, now


def _expired(offer: SeatOffer) -> bool:
    return offer.at + OFFER_LIFE <= clock.now()


def _same(saved: SeatOffer | None, posted: SeatOffer) -> bool:
    return saved is not None and (saved.to_id, saved.at) == (posted.to_id, posted.at)
