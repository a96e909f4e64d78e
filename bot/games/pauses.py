"""A pause stops both players' clocks. Both must agree to it, and it always has an end."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot import clock
from bot.delivery.channels import SEND_FAILURES
from bot.delivery.publisher import Publisher
from bot.games.session import Actor, Session
from bot.games.sessions import Sessions
from bot.messages import time_off
from db import spans
from db.games import AskedPause
from db.spans import Span
from rules.core.refusals import Refusal

LONGEST_DAYS = 30


class Pauses:
    def __init__(self, sessions: Sessions, publisher: Publisher) -> None:
        self._sessions, self._publisher = sessions, publisher

    async def ask(self, game_id: int, actor: Actor, days: int) -> bool:
        """Ask for a pause, or with 0 days for its end. Return True if nobody has to agree."""
        async with self._sessions.open(game_id) as session:
            game, side, now = session.game, session.player(actor.id), clock.now()
            if not days and not spans.current(session.seats[side].pauses, now):
                raise Refusal("This battle is not paused.")
            old, asked = game.pause_asked, AskedPause(side, int(now), days)
            if session.is_solo:
                _grant(session, asked)
            else:
                game.pause_asked = asked
            await self._sessions.save(session)
        if session.is_solo:
            await self._announce(session, asked, actor)
            return True
        repeat = old is not None and old.side is side and now - old.at < clock.DAY
        try:
            request = time_off.pause_request(session, asked, repeat)
            await self._publisher.send_or_refuse(game, request, "request")
        except Refusal:
            await self.decline(game_id, actor, asked)  # The next try must ping them.
            raise
        return False

    @asynccontextmanager
    async def allow(self, game_id: int, actor: Actor, asked: AskedPause) -> AsyncIterator[None]:
        async with self._sessions.open(game_id) as session:
            session.player(actor.id, asked.side.enemy)
            # An old request to play on could catch its asker away, trusting in the pause.
            lapses = asked.at + max(asked.days, 1) * clock.DAY
            if session.game.pause_asked != asked or lapses <= clock.now():
                raise Refusal("That request has lapsed. `/battle pause` makes a new one.")
            _grant(session, asked)
            await self._sessions.save(session)
        yield
        await self._announce(session, asked, actor)

    async def decline(self, game_id: int, actor: Actor, asked: AskedPause) -> None:
        """Withdraw a request, for either player."""
        async with self._sessions.open(game_id) as session:
            session.player(actor.id)
            if session.game.pause_asked == asked:
                session.game.pause_asked = None
                await self._sessions.save(session)

    async def _announce(self, session: Session, asked: AskedPause, actor: Actor) -> None:
        with suppress(*SEND_FAILURES):
            await self._publisher.channels.send(
                session.game, time_off.pause_agreed(session, asked, actor.id)
            )


def _grant(session: Session, asked: AskedPause) -> None:
    """The new pause takes the place of any that is running."""
    now = clock.now()
    new = [Span(now, asked.at + asked.days * clock.DAY)] if asked.days else []
    for seat in session.seats.values():
        seat.pauses = (*spans.cut_short(seat.pauses, now), *new)
    session.game.pause_asked = None
    session.follow_up()
