"""Changes to a battle that are not orders: conceding, ending, undoing and restoring."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.delivery.publisher import Publisher
from bot.games import endings, moderation, ratings, repair
from bot.games.play import Play
from bot.games.session import Actor, Session
from bot.games.sessions import Change, Sessions
from bot.games.undo import Undo
from bot.messages import requests
from bot.messages.presses import Request
from bot.messages.requests import Question
from db.games import Ending, Pairer, Status
from db.log import Source
from rules.core.chance.events import Note
from rules.core.refusals import Refusal
from rules.core.sides import Side


class Rulings:
    """Each ruling is saved before its block, and is posted and played on from after it."""

    def __init__(self, sessions: Sessions, play: Play, publisher: Publisher) -> None:
        self._sessions, self._play, self._publisher = sessions, play, publisher

    @asynccontextmanager
    async def concede(
        self, game_id: int, actor: Actor, side: Side | None = None, revision: int | None = None
    ) -> AsyncIterator[None]:
        """Give up a battle. `revision` is the one at which the player was asked to confirm."""
        async with self._sessions.open(game_id) as session:
            side = session.player(actor.id, side)
            if revision is not None and revision < session.game.asked_revision:
                raise Refusal("The battle has moved on. To give up, use `/battle concede` again.")
            await self._concede(session, actor, side)
        async with self._play.playing_on_afterwards(session):
            yield

    @asynccontextmanager
    async def end(self, game_id: int, actor: Actor) -> AsyncIterator[bool]:
        """End a battle with no result, even a damaged one. Yield False if consent is asked for."""
        gone = await self._departed_opponent(game_id, actor)
        async with self._sessions.open(game_id) as session:
            question = await self._end_or_ask(session, actor, gone)
        async with self._asking_or_playing_on(session, actor, question):
            yield not question

    @asynccontextmanager
    async def allow_end(
        self, game_id: int, actor: Actor, asker: Side, revision: int
    ) -> AsyncIterator[None]:
        async with self._sessions.open(game_id) as session:
            session.require_playing()
            if (session.game.end_offered_by, session.game.revision) != (asker, revision):
                raise Refusal("That offer has lapsed: the battle has moved on.")
            session.player(actor.id, asker.enemy)
            await self._end(session, actor, "by agreement")
        async with self._play.playing_on_afterwards(session):
            yield

    @asynccontextmanager
    async def undo(self, game_id: int, actor: Actor) -> AsyncIterator[bool]:
        """Take back a player's last order. Yield False if consent is asked for."""
        async with self._sessions.open(game_id) as session:
            session.player(actor.id)
            undo = await Undo.of_last_order(self._sessions, session, session.sides_of(actor.id))
            game, question = session.game, None
            if not session.is_solo and (objection := await asyncio.to_thread(undo.objection)):
                text = (
                    f"{session.who(undo.side)} asks to take back {undo.what}, though {objection}."
                )
                question = Question(Request.UNDO, undo.side, text, game.undo_asked_by is undo.side)
                game.undo_asked_by = undo.side
                await self._sessions.save(session)
            else:
                await self._commit(session, actor, undo.change(actor.name))
        async with self._asking_or_playing_on(session, actor, question):
            yield not question

    @asynccontextmanager
    async def allow_undo(
        self, game_id: int, actor: Actor, asker: Side, revision: int
    ) -> AsyncIterator[None]:
        async with self._sessions.open(game_id) as session:
            session.player(actor.id, asker.enemy)
            if revision != session.game.revision:
                raise Refusal("That request has lapsed: the battle has moved on.")
            undo = await Undo.of_last_order(self._sessions, session, [asker])
            consent = f", with the consent of {actor.name}"
            await self._commit(session, actor, undo.change(actor.name, consent))
        async with self._play.playing_on_afterwards(session):
            yield

    async def decline(
        self, game_id: int, actor: Actor, asker: Side, revision: int, request: Request | None
    ) -> None:
        """Withdraw what was asked at a revision, for either player. None stands for any request."""
        async with self._sessions.open(game_id) as session:
            session.player(actor.id)
            game = session.game
            if revision != game.revision:
                return
            if request in (Request.END, None) and game.end_offered_by is asker:
                game.end_offered_by = None
            if request in (Request.UNDO, None) and game.undo_asked_by is asker:
                game.undo_asked_by = None
            await self._sessions.save(session)

    @asynccontextmanager
    async def restore(self, game_id: int, actor: Actor) -> AsyncIterator[None]:
        """Rebuild a battle whose save is damaged."""
        async with self._sessions.open(game_id) as session:
            session.require_playing()
            if not session.sides_of(actor.id) and not actor.moderator:
                raise Refusal("Only its players, or a moderator, can restore a battle.")
            if session.cached:
                raise Refusal("This battle's save is sound: there is nothing to restore.")
            await self._rebuild(session, actor)
        async with self._play.playing_on_afterwards(session):
            yield

    async def leave(self, game_id: int, actor: Actor) -> None:
        """End the battle of a player who is being forgotten, however damaged it is."""
        async with self._sessions.open(game_id) as session:
            if session.game.status is not Status.PLAYING:
                return
            if not session.cached and ratings.counts(session.game, session.seats):
                await self._rebuild(session, actor)  # The opponent is owed their win.
            if session.cached:
                await self._concede(session, actor, session.player(actor.id))
            else:
                note = Note(text="The battle is ended with no result, because a player has left.")
                await self._sessions.commit(session, Change(Source.REFEREE, "", (note,)))
        await self._play.post_and_play_on(game_id, session)

    async def decide(self, game_id: int, winner: Side | None, ending: Ending, reason: str) -> None:
        """End a battle with a result, on nobody's say, if it is still being played."""
        async with self._sessions.open(game_id) as session:
            if session.game.status is not Status.PLAYING:
                return
            session.game.last_actor_id = None
            if not session.cached:
                await self._sessions.commit(
                    session, await repair.rebuild(self._sessions, session, "The referee")
                )
            if session.decision:
                change = await endings.with_result(session, winner, ending, reason)
                await self._sessions.commit(session, change)
        await self._play.post_and_play_on(game_id, session)

    async def _departed_opponent(self, game_id: int, actor: Actor) -> int | None:
        """Give the opponent's id if they have left the server. Discord is asked without a lock."""
        session = await self._sessions.load(game_id)
        sides = session.sides_of(actor.id)
        other = session.seats[sides[0].enemy].user_id if sides else None
        return other if await self._publisher.has_left(session.game, other) else None

    async def _end_or_ask(
        self, session: Session, actor: Actor, gone: int | None
    ) -> Question | None:
        game, sides = session.game, session.sides_of(actor.id)
        session.require_playing()
        if not sides and not actor.moderator:
            raise Refusal("Only its two players together, or a moderator, can end a battle.")

        in_event = game.paired_by is Pairer.EVENT
        if sides and (game.end_offered_by is sides[0].enemy or session.is_solo):
            how = f"by {actor.name}" if session.is_solo else "by agreement"
        elif sides and gone and gone == (other := session.seats[sides[0].enemy]).user_id:
            # Leaving is no way out of a loss. But a moderator may have thrown them out.
            owed = ratings.counts(game, session.seats) and not actor.moderator
            if session.cached and (owed or in_event):
                game.rated = game.rated and not actor.moderator
                reason = f"{other.side.label} has left the server"
                change = await endings.with_result(session, sides[0], Ending.FORFEITED, reason)
                await self._commit(session, actor, replace(change, actor=actor.name, side=sides[0]))
                return None
            how = f"by {actor.name}, since {other.name} has left the server"
        elif sides and in_event:
            raise Refusal(
                "A battle of an event needs a result. Play on, `/battle concede`, or ask a "
                "moderator to `/battle award` it."
            )
        elif not sides or await moderation.is_moderating(self._sessions, session, actor):
            await moderation.require(self._sessions, session, actor, "end it alone")
            how = f"by a moderator, {actor.name}"
        else:
            repeat, game.end_offered_by = game.end_offered_by is sides[0], sides[0]
            await self._sessions.save(session)
            text = f"{session.who(sides[0])} offers to end the battle with no result."
            return Question(Request.END, sides[0], text, repeat)
        await self._end(session, actor, how)
        return None

    @asynccontextmanager
    async def _asking_or_playing_on(
        self, session: Session, actor: Actor, question: Question | None
    ) -> AsyncIterator[None]:
        if not question:
            async with self._play.playing_on_afterwards(session):
                yield
            return
        game = session.game
        try:
            await self._publisher.send_or_refuse(
                game, requests.consent(session, question), "request"
            )
        except Refusal:
            if not question.repeat:  # Nobody has seen it, so the next try must ping them.
                await self.decline(game.id, actor, question.asker, game.revision, question.request)
            raise
        yield

    async def _rebuild(self, session: Session, actor: Actor) -> None:
        change = await repair.rebuild(self._sessions, session, actor.name)
        for seat in session.seats.values():
            seat.waiting_since = None  # Nobody could move, so their time starts again.
        await self._commit(session, actor, change)

    async def _concede(self, session: Session, actor: Actor, side: Side) -> None:
        reason = f"{side.label} concedes"
        change = await endings.with_result(session, side.enemy, Ending.CONCEDED, reason)
        await self._commit(session, actor, replace(change, actor=actor.name, side=side))

    async def _end(self, session: Session, actor: Actor, how: str) -> None:
        note = Note(text=f"The battle is ended {how}, with no result.")
        await self._commit(session, actor, Change(Source.REFEREE, actor.name, (note,)))

    async def _commit(self, session: Session, actor: Actor, change: Change) -> None:
        session.note_cause(actor)
        await self._sessions.commit(session, change)
