"""The board as a reader should see it: with the players' names, and all that is new to them."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.games.battle_cache import CachedBattle
from bot.games.session import Session
from bot.games.sessions import Change, Sessions
from db import recent_orders
from db.recent_orders import RecentOrder
from rules.core.game.answers import Lens
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.play import trail

_MOST_ENTRIES = 100
"""A trail goes back no further than this, which is more than a turn of the largest battle."""

logger = logging.getLogger(__name__)


def named(session: Session, scene: Scene) -> Scene:
    """Add the names that the seats have now, so that nobody who was forgotten is drawn."""
    scores = (replace(each, player=session.seats[each.side].name) for each in scene.scores)
    return replace(scene, scores=tuple(scores))


async def told(
    sessions: Sessions,
    session: Session,
    viewer: Side | None,
    since: int | None = None,
    until: int | None = None,
    lens: Lens | None = None,
) -> Scene:
    """Give the board with the trail of the orders after revision `since`.

    By default, the trail starts with the reader's own last order. `until` is the revision of the
    session's state, if that is not the latest.
    """
    span = _span(session, since or 0, until or session.game.revision)
    async with sessions.database.reading() as tx:
        reader = None
        if since is None:
            last = None if viewer else await recent_orders.last(tx, *span)
            reader = _public_reader(session, last) if last else viewer
        orders = await recent_orders.between(tx, *span, reader)
    return await asyncio.to_thread(_scene, session, viewer, lens, orders)


async def after(sessions: Sessions, session: Session, change: Change) -> Scene:
    """Give the public board that a public order leads to, before that order is saved."""
    assert change.state
    assert change.side
    ahead = replace(session, cached=CachedBattle(session.ruleset, change.state))
    read = partial(trail.Order.given_in, session.ruleset, session.state, change.events)
    order = RecentOrder(change.side, change.source, read)
    span = _span(session, 0, session.game.revision + 1)
    async with sessions.database.reading() as tx:
        earlier = await recent_orders.between(tx, *span, _public_reader(ahead, order))
    # With no lens there is no dry run, so this is too brief to be worth a thread.
    return _scene(ahead, None, None, [*earlier, order])


def _span(session: Session, since: int, until: int) -> tuple[int, int, int]:
    return session.game.id, max(since, until - _MOST_ENTRIES), until


def _scene(
    session: Session, viewer: Side | None, lens: Lens | None, orders: Sequence[RecentOrder]
) -> Scene:
    scene = named(session, session.ruleset.scene(session.state, viewer, lens))
    try:
        read = [order.read() for order in orders]
    except ValueError as error:  # Its message may quote an event, secrets and all.
        logger.warning("A board of game %s has no trail: %s", session.game.id, type(error).__name__)
        return scene
    return trail.told(scene, read)


def _public_reader(session: Session, last: RecentOrder) -> Side:
    """A post is read by whoever has just come to act, or else by the one who is waiting."""
    has_come = last.side in session.awaited and not last.was_seen
    return last.side if has_come else last.side.enemy
