"""Works out a waiting player's options while the bot is idle, so that their typing need not.

Each option is tried as a dry run, which in a crowded battle takes longer than a keystroke should.
Nothing depends on this: an answer that was not prepared is worked out when it is asked for.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from functools import partial

from bot.games.battle_cache import MOST_PREPARED
from bot.games.session import Session
from bot.games.sessions import Sessions
from db.games import Game
from rules.core.game.answers import Action
from rules.core.sides import Side

QUIET = 1.0
"""The bot counts as idle once no battle has changed for this many seconds."""
_ACTIONS = Action.HOLD, Action.MOVE, Action.CHARGE, Action.SHOOT, Action.ABILITY, Action.RALLY
"""A command asks of every unit whether it can do one of these."""

logger = logging.getLogger(__name__)


class Preparer:
    def __init__(self, sessions: Sessions, is_answering: Callable[[], bool]) -> None:
        self._sessions, self._is_answering = sessions, is_answering
        self._changed: list[int] = []
        """These games have yet to be prepared. The one that changed last is at the end."""
        self._change = asyncio.Event()

    async def run(self) -> None:
        """Prepare each game that changes from now on, until cancelled."""
        self._sessions.on_commit.append(self._note)
        while True:
            if not self._changed:
                await self._change.wait()
            await self._idle()
            game_id = self._changed.pop()
            try:
                await self.prepare(game_id)
            except Exception as error:  # Whoever asks the same will meet it, and be told.
                logger.info("Game %s is not prepared: %s", game_id, type(error).__name__)

    async def prepare(self, game_id: int) -> None:
        session = await self._sessions.load(game_id)
        if not (session.cached and session.decision):
            return
        self._sessions.cache.keep_answers(game_id, session.ruleset, session.cached)
        for side in session.decision.sides:
            for ask in () if session.seats[side].computer else _questions(session, side):
                await self._idle()
                if game_id in self._changed:
                    return
                await asyncio.to_thread(ask)

    def _note(self, game: Game) -> None:
        others = [each for each in self._changed if each != game.id]
        self._changed = [*others, game.id][-MOST_PREPARED:]
        self._change.set()

    async def _idle(self) -> None:
        while self._change.is_set() or self._is_answering():
            self._change.clear()
            await asyncio.sleep(QUIET)


def _questions(session: Session, side: Side) -> Iterator[Callable[[], object]]:
    """List what autocomplete and the panel ask, in pieces too small to hold anybody up."""
    battle = session.battle
    assert session.decision
    yield partial(battle.roster, side)
    yield partial(battle.options, side)
    for unit in (unit for unit in session.decision.units if Side.of(unit) is side):
        yield partial(battle.options, side, unit)
        yield from (partial(battle.can, side, unit, action) for action in _ACTIONS)
