"""Gathers what a post needs, and writes it in one of three forms."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.games import boards
from bot.games.session import Session
from bot.games.sessions import Sessions
from bot.messages import ending, fallbacks, posts
from bot.messages.message import Button, Layout, Upload
from bot.messages.presses import StepThrough
from bot.messages.stretch import Stretch
from bot.records import replay
from db import log
from db.games import Status
from db.log import LogEntry
from rules.core.table.scene import Scene

_MOST_NEWS = 100
"""The headlines look back over this many entries at most, which is more than any one turn."""

Form = Callable[[Sessions, Session, Stretch], Awaitable[list[Layout]]]
"""A form gives the messages that tell a stretch. The session holds the state just after it."""


async def in_full(sessions: Sessions, session: Session, stretch: Stretch) -> list[Layout]:
    last, board = stretch.entries[-1], session.early_board
    over = session.ends_with(last)
    if not board and session.cached and not (over and session.game.status is Status.ABANDONED):
        scene = await boards.told(sessions, session, None, until=last.revision)
        board = begin_drawing(session, scene)
    unread = await _unread(sessions, session, stretch) if last.pinged else []
    episodes = await replay.episodes(sessions.database, session) if over and board else []

    def write() -> list[Layout]:
        *earlier, final = told = posts.story(session, stretch, unread)
        if not over:
            return [*earlier, posts.asking(session, last, final)]
        end = ending.post(session, last, episodes)
        return [end] if session.is_ended_early_by(last) else [*told, end]

    parts = await asyncio.to_thread(write)
    return [*parts[:-1], replace(parts[-1], uploads=(await board,))] if board else parts


def begin_drawing(session: Session, scene: Scene) -> asyncio.Future[Upload]:
    """Another process draws a board, so what this one does meanwhile costs no time of its own."""
    in_series = replace(scene, series=session.game.id)
    board = asyncio.get_running_loop().run_in_executor(None, Upload.board, in_series)
    # A board whose post has failed is never awaited, and asyncio would log its error as lost.
    board.add_done_callback(lambda done: done.cancelled() or done.exception())
    return board


async def without_a_board(_: Sessions, session: Session, stretch: Stretch) -> list[Layout]:
    return await asyncio.to_thread(fallbacks.words_only, session, stretch)


async def as_a_notice(_: Sessions, session: Session, stretch: Stretch) -> list[Layout]:
    return fallbacks.bare_notice(session, stretch.entries[-1])


FORMS: tuple[Form, ...] = in_full, without_a_board, as_a_notice


def marked(part: Layout, tells: StepThrough) -> Layout:
    return replace(part, rows=[*part.rows, [Button("Step through", tells)]])


async def _unread(sessions: Sessions, session: Session, stretch: Stretch) -> list[LogEntry]:
    """List what earlier posts have told since the player who is now asked last gave an order."""
    game_id, first, asked = session.game.id, stretch.entries[0].revision, stretch.entries[-1].asked
    with suppress(ValueError):  # A damaged entry costs only its headline.
        async with sessions.database.reading() as tx:
            if asked and (own := await log.last_order_by_hand(tx, game_id, asked[0])):
                after = max(own.revision, first - _MOST_NEWS)
                return await log.entries(tx, game_id, after, until=first - 1)
    return []
