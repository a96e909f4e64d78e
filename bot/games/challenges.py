"""Takes a challenge from its first post to the battle's first turn."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace

from bot import clock
from bot.delivery.channels import SEND_FAILURES
from bot.delivery.publisher import Publisher
from bot.games import amending, new_games
from bot.games.play import Play
from bot.games.session import Actor, Session
from bot.games.sessions import Sessions
from bot.games.term_menus import with_picked
from bot.games.terms import OwnArmies, opening
from bot.messages import challenge
from bot.messages.message import Message
from bot.messages.presses import ListOwnArmies
from db import games
from db.games import ChannelTaken, Game, Pairer, Seat, Seats, Status, Terms
from db.maps import OwnMap
from rules.core.refusals import Refusal


class TermsChanged(Refusal):
    """A challenge was accepted as it stood before it was changed."""


class Challenges:
    """Each step is saved before its block. After it, the post is edited and any battle is opened.

    `in_place` says that the caller's answer replaces the post, which then needs no other edit.
    """

    def __init__(self, sessions: Sessions, play: Play, publisher: Publisher, hours: float) -> None:
        self._sessions, self._play, self._publisher = sessions, play, publisher
        self._lifetime = hours * clock.HOUR

    @asynccontextmanager
    async def issue(
        self,
        guild_id: int,
        channel_id: int,
        actor: Actor,
        terms: Terms,
        seats: Seats,
        rematch_of: int | None = None,
    ) -> AsyncIterator[None]:
        """Post a challenge."""
        session = await self.create(guild_id, channel_id, terms, seats, rematch_of)
        game = session.game
        try:
            sent = await self._publisher.send_or_refuse(
                game, challenge.opening(session), "challenge"
            )
        except Refusal:
            await self._step(game.id, actor, lambda session: call_off(session.game))
            raise
        session = await self.note_post(game.id, actor, sent.id)
        async with self._finishing(session, in_place=session.game.status is Status.CHALLENGE):
            yield

    @asynccontextmanager
    async def rematch(
        self, game_id: int, actor: Actor, before_posting: Callable[[], None]
    ) -> AsyncIterator[bool]:
        """Offer a rematch, or accept the one that the opponent has offered and yield True."""
        session = await self._sessions.load(game_id)
        game, seats = session.game, new_games.rematch_seats(session, actor)
        async with self._sessions.database.transaction() as tx:
            latest = await games.latest_in(tx, game.channel_id)
        if not latest or latest.status is not Status.CHALLENGE:
            before_posting()
            async with self.issue(
                game.guild_id, game.channel_id, actor, game.terms, seats, game_id
            ):
                yield False
        elif latest.rematch_of == game_id:
            async with self.accept(latest.id, actor):
                yield True
        else:
            raise Refusal(
                "Another challenge is open in this channel, and it is not this battle's rematch. "
                "Answer it on its own post, or call it off."
            )

    async def create(
        self,
        guild_id: int,
        channel_id: int,
        terms: Terms,
        seats: Seats,
        rematch_of: int | None = None,
    ) -> Session:
        """Save a challenge that has no post yet."""
        session = new_games.unsaved(guild_id, channel_id, terms, seats, self._lifetime)
        session.game.rematch_of = rematch_of
        await self._insert(session)
        return session

    async def post_pairing(self, game_id: int) -> None:
        """Post a saved pairing, unless it has its post. With both armies in place, it begins."""
        session = await self._sessions.load(game_id)
        if session.game.challenge_id or session.game.status is not Status.CHALLENGE:
            return
        game, posted = session.game, None
        with suppress(*SEND_FAILURES):  # A kill may have come between the post and the note of it.
            posted = await self._publisher.channels.find(game, ListOwnArmies(game_id))
        if not posted:
            post, nonce = challenge.opening(session), f"{game_id}@{game.channel_id % 10**6}"
            posted = (await self._publisher.send_or_refuse(game, post, "pairing", nonce)).id
        session = await self.note_post(game_id, Actor(0, "", cause=str(posted)), posted)
        async with self._finishing(session, in_place=session.game.status is Status.CHALLENGE):
            pass

    async def pair(
        self, guild_id: int, channel_id: int, moderator: Actor, terms: Terms, seats: Seats
    ) -> None:
        """Save and post a moderator's pairing."""
        session = new_games.pairing(guild_id, channel_id, terms, seats, Pairer.MODERATOR)
        await self._insert(session)
        try:
            await self.post_pairing(session.game.id)
        except Refusal:
            await self._step(session.game.id, moderator, lambda session: call_off(session.game))
            raise

    async def _insert(self, session: Session) -> None:
        try:
            async with self._sessions.database.transaction() as tx:
                await games.create(tx, session.game, session.seats)
        except ChannelTaken:
            raise Refusal(
                "This channel already has a battle or a challenge. Finish it, `/battle end` it, "
                "or start yours with `thread: True`."
            ) from None

    async def note_post(self, game_id: int, actor: Actor, message_id: int) -> Session:
        """Record which message carries a challenge. One that needs no answer then begins."""

        def remember(session: Session) -> None:
            session.game.challenge_id = message_id
            if session.game.paired_by:  # The scheduler tells of holidays, and sends any DMs.
                session.game.due_at = clock.now()

        return await self._step(game_id, actor, remember)

    @asynccontextmanager
    async def accept(
        self, game_id: int, actor: Actor, amendments: int = 0, in_place: bool = False
    ) -> AsyncIterator[Session]:
        """Take the open seat. `amendments` counts the changes to the terms that the actor saw."""

        def sit(session: Session) -> None:
            seat = next((seat for seat in session.seats.values() if not seat.accepted), None)
            if not seat:
                raise Refusal(f"This challenge has been accepted: it is {session.versus}.")
            if session.seats[seat.side.enemy].user_id == actor.id:
                raise Refusal("This is your own challenge. Your opponent has to accept it.")
            if seat.user_id not in (None, actor.id):
                raise Refusal(f"This challenge is for {seat.name}.")
            if amendments != session.game.amendments:
                what = "An army has" if session.game.rematch_of else "The terms have"
                raise TermsChanged(
                    f"{what} been changed since. Read the challenge, and press its Accept."
                )
            seat.user_id, seat.name, seat.accepted = actor.id, actor.name, True
            session.game.expires_at = session.game.due_at = clock.now() + self._lifetime

        try:
            session = await self._step(game_id, actor, sit)
        except TermsChanged:
            # The post may be out of date, if its last edit failed.
            await self._publisher.update_challenge(await self._sessions.load(game_id))
            raise
        async with self._finishing(session, in_place):
            yield session
        for seat in session.seats.values():
            if seat.user_id and seat.user_id != actor.id and not seat.army:
                # It may be hours since the challenge, and the turn has now passed to its maker.
                await self._ping(session, challenge.army_wanted(seat.user_id))

    def choose_army(
        self, game_id: int, actor: Actor, name: str, own: OwnArmies, in_place: bool = False
    ) -> AbstractAsyncContextManager[Session]:
        def choose(session: Session) -> None:
            amending.set_army(session, actor, name, own)

        return self._amend(game_id, actor, choose, in_place)

    def change_term(
        self,
        game_id: int,
        actor: Actor,
        field: str,
        picked: str,
        own_maps: Sequence[OwnMap],
        in_place: bool = False,
    ) -> AbstractAsyncContextManager[Session]:
        def change(session: Session) -> None:
            amending.require_challenger(session, actor)
            terms = with_picked(session.game.terms, field, picked, own_maps)
            amending.set_terms(session, actor, terms)

        return self._amend(game_id, actor, change, in_place)

    def change_opponent(
        self, game_id: int, actor: Actor, seat: Seat, in_place: bool = False
    ) -> AbstractAsyncContextManager[Session]:
        def change(session: Session) -> None:
            amending.require_challenger(session, actor)
            amending.set_opponent(session, actor, seat)

        return self._amend(game_id, actor, change, in_place)

    @asynccontextmanager
    async def cancel(
        self, game_id: int, actor: Actor, in_place: bool = False, name_actor: bool = True
    ) -> AsyncIterator[Session]:
        def withdraw(session: Session) -> None:
            if not session.sides_of(actor.id) and not actor.moderator:
                raise Refusal("Only its players, or a moderator, can call off a challenge.")
            if session.game.paired_by is Pairer.EVENT and name_actor:
                raise Refusal("This battle is part of an event. `/event drop` leaves the event.")
            call_off(session.game)

        session = await self._step(game_id, actor, withdraw)
        why = challenge.called_off(actor.name if name_actor else None)
        async with self._finishing(session, in_place, why):
            yield session

    @asynccontextmanager
    async def _amend(
        self, game_id: int, actor: Actor, change: Callable[[Session], None], in_place: bool
    ) -> AsyncIterator[Session]:
        """Make a change, and ping anybody who must now answer and was not being asked before."""
        newly_asked: set[int] = set()

        def step(session: Session) -> None:
            before = challenge.asked(session)
            change(session)
            newly_asked.update(challenge.asked(session) - before)
            if newly_asked:
                session.game.expires_at = session.game.due_at = clock.now() + self._lifetime

        session = await self._step(game_id, actor, step)
        async with self._finishing(session, in_place):
            yield session
        for user_id in newly_asked:
            await self._ping(session, challenge.answer_wanted(session, user_id))

    @asynccontextmanager
    async def _finishing(
        self, session: Session, in_place: bool, closed_because: str = ""
    ) -> AsyncIterator[None]:
        async with AsyncExitStack() as afterwards:
            if session.game.status is Status.PLAYING:
                await afterwards.enter_async_context(self._play.playing_on_afterwards(session))
            yield
            if not in_place:
                await self._publisher.update_challenge(session, closed_because)

    async def _ping(self, session: Session, message: Message) -> None:
        with suppress(*SEND_FAILURES):
            await self._publisher.channels.send(session.game, message)

    async def _step(self, game_id: int, actor: Actor, step: Callable[[Session], None]) -> Session:
        async with self._sessions.open(game_id) as session:
            require_open(session.game)
            await asyncio.to_thread(step, session)
            ready = all(seat.accepted and seat.army for seat in session.seats.values())
            if ready and session.game.status is Status.CHALLENGE:
                await self._begin(session, actor)
            else:
                await self._sessions.save(session)
            return session

    async def _begin(self, session: Session, actor: Actor) -> None:
        """Open the battle. A player's first one has hints, if it is against the computer."""
        game, seats = session.game, session.seats.values()
        async with self._sessions.database.transaction() as tx:
            newcomer = not game.rematch_of and not await games.has_finished_a_battle(tx, actor.id)
        game.terms = replace(game.terms, hints=newcomer and any(seat.computer for seat in seats))
        session.note_cause(actor)
        for seat in seats:
            seat.starter_id, seat.seated_at, seat.holidays = seat.user_id, clock.now(), ()
        await self._sessions.commit(session, await asyncio.to_thread(opening, session))


def require_open(game: Game) -> None:
    if game.paired_by is Pairer.EVENT and game.status is not Status.CHALLENGE:
        raise Refusal("Armies can no longer be chosen here. `/event list` has your current battle.")
    # A holiday puts back a pairing's time limit, so that one is open until it has been closed.
    expired = not game.paired_by and (game.expires_at or 0) <= clock.now()
    if expired or game.status is not Status.CHALLENGE:
        raise Refusal("That challenge is closed. `/battle start` makes a new one.")


def call_off(game: Game) -> None:
    game.status, game.due_at = Status.CANCELLED, None
