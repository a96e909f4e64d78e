"""Changes that the players make to a battle by agreement, in place of the rules."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.publisher import Publisher
from bot.games.play import Play
from bot.games.session import Actor, Session
from bot.games.sessions import Change, Sessions
from bot.messages import requests
from bot.messages.message import Message
from db.games import AskedAdjustment
from db.log import Source
from rules.core.chance.dice import SealedDice
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import adjusting


class Adjustments:
    def __init__(self, sessions: Sessions, play: Play, publisher: Publisher) -> None:
        self._sessions, self._play, self._publisher = sessions, play, publisher

    async def ask(self, game_id: int, actor: Actor, text: str) -> Message | None:
        """Post a request. A player with no opponent to ask gets it back, to confirm it."""
        async with self._sessions.open(game_id) as session:
            game, side = session.game, session.player(actor.id)
            text = session.with_ids(actor.id, text)
            made = await asyncio.to_thread(adjusting.adjust, session.ruleset, session.state, text)
            repeat = game.adjustment is not None and game.adjustment.side is side
            game.adjustment = asked = AskedAdjustment(side, made.text)
            await self._sessions.save(session)
        request = await asyncio.to_thread(requests.adjustment, session, made.outcome, repeat)
        if session.is_solo:
            return request
        try:
            await self._publisher.send_or_refuse(game, request, "request")
        except Refusal:
            await self.decline(game_id, actor, asked.checksum)
            raise
        return None

    @asynccontextmanager
    async def allow(
        self, game_id: int, actor: Actor, asker: Side, revision: int, checksum: str
    ) -> AsyncIterator[None]:
        async with self._sessions.open(game_id) as session:
            session.player(actor.id, asker if session.is_solo else asker.enemy)
            asked = session.game.adjustment
            if not asked or asked.checksum != checksum or revision < session.game.asked_revision:
                raise Refusal("That request has lapsed. `/battle adjust` makes another.")
            session.note_cause(actor)
            await self._sessions.commit(session, await asyncio.to_thread(_change, session, asked))
        async with self._play.playing_on_afterwards(session):
            yield

    async def decline(self, game_id: int, actor: Actor, checksum: str) -> None:
        """Refuse a request or, for the player who made it, withdraw it."""
        async with self._sessions.open(game_id) as session:
            session.player(actor.id)
            if (asked := session.game.adjustment) and asked.checksum == checksum:
                session.game.adjustment = None
                await self._sessions.save(session)


def _change(session: Session, asked: AskedAdjustment) -> Change:
    game, name = session.game, session.seats[asked.side].name
    dice = SealedDice(game.seed, game.dice_counter, game.cause)
    outcome = adjusting.play(session.ruleset, session.state, asked.text, dice)
    return Change(
        Source.ADJUSTMENT, name, outcome.events, outcome.state, asked.side, asked.text, dice.counter
    )
