"""Gives a new channel to a battle whose own is deleted or locked, so that neither ends it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot import clock
from bot.games.play import Play
from bot.games.session import Actor, Session
from bot.games.sessions import Change, Sessions
from db import games
from db.games import ChannelTaken, Pairer
from db.log import Source
from db.spans import Span
from rules.core.chance.events import Note
from rules.core.refusals import Refusal

_MOVED = Note(text="The battle goes on here, because its channel was deleted or locked.")


class Moving:
    def __init__(self, sessions: Sessions, play: Play) -> None:
        self._sessions, self._play = sessions, play

    async def movable(self, guild_id: int, actor: Actor) -> list[Session]:
        """List the battles on a server that have no channel, and that the actor may move."""
        async with self._sessions.database.reading() as tx:
            lost = [game for game in await games.live_on(tx, guild_id) if game.channel_lost_at]
            found = [Session(game, await games.seats_at(tx, game.id)) for game in lost]
        return [session for session in found if _may_move(session, actor)]

    @asynccontextmanager
    async def move(self, game_id: int, actor: Actor, channel_id: int) -> AsyncIterator[None]:
        async with self._sessions.open(game_id) as session:
            game = session.game
            session.require_playing()
            if not game.channel_lost_at or not _may_move(session, actor):
                raise Refusal("That battle has a channel already.")
            try:
                async with self._sessions.database.transaction() as tx:
                    await games.move(tx, game, channel_id)
            except ChannelTaken:
                raise Refusal(
                    "This channel already has a battle or a challenge. Use another, or a thread."
                ) from None
            _end_the_wait(session)
            for seat in session.seats.values():
                if seat.user_id != actor.id:
                    seat.waiting_since = None  # They are asked afresh, with all of their time.
            session.note_cause(actor)
            if session.cached:
                change = Change(Source.REFEREE, "", (_MOVED,), session.state)
                await self._sessions.commit(session, change)
            else:
                await self._sessions.save(session)
        async with self._play.playing_on_afterwards(session):
            yield

    async def resume(self, game_id: int) -> None:
        """Go on where the battle was, since its thread has been unlocked."""
        async with self._sessions.open(game_id) as session:
            _end_the_wait(session)
            await self._sessions.save(session)


def _end_the_wait(session: Session) -> None:
    """Nobody's time has run while the battle had nowhere to be played."""
    game, now = session.game, clock.now()
    if game.channel_lost_at:
        for seat in session.seats.values():
            seat.pauses += (Span(game.channel_lost_at, now),)
        game.channel_lost_at, game.due_at = None, now


def _may_move(session: Session, actor: Actor) -> bool:
    """An event's battles are public. Any other may be from a channel that a moderator never saw."""
    organises = actor.moderator and session.game.paired_by is Pairer.EVENT
    return organises or bool(session.sides_of(actor.id))
