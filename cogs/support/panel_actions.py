"""Gives an order or changes a plan, and keeps the player's panel open on what comes next."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.delivery.channels import SEND_FAILURES
from bot.games.plan_changes import PlanChange, adding
from bot.games.session import Session
from bot.messages.message import Message
from bot.messages.panel import news, plan_sheet, standing, turn
from bot.messages.panel.panel import Panel
from cogs.support.replies import Reply
from db.log import LogEntry
from rules.core.chance.events import PhaseBegan
from rules.core.sides import Side
from rules.play import plans

_NEARBY_MESSAGES = 3


async def give_order(
    reply: Reply, game_id: int, order: str, side: Side | None, revision: int
) -> None:
    """Answer at once, and again when a plan or the computer has played on."""
    async with reply.bot.play.order(game_id, reply.actor, order, side, revision) as (saved, entry):
        assert entry.side
        side = entry.side
        if entry.is_standing_order:
            notice = news.lines([entry], side, saved.state.units)
            await reply.build(standing.orders, Panel(saved, side, planning=False), notice)
            return
        page = await _show_next(reply, saved, side, [entry], side in entry.asked)
    entries = [entry]
    if saved.decision and set(saved.decision.sides) != set(entry.asked):
        saved, later = await _since(reply, saved)
        entries += later
        page = await _show_next(reply, saved, side, entries, _asked(saved, side)) if later else page
    if _asked(saved, side) and not any(map(_begins_a_phase, entries)):
        await _keep_below_the_post(reply, saved, page)


async def add_to_plan(
    reply: Reply, game_id: int, orders: str, side: Side | None = None, revision: int | None = None
) -> None:
    await change_plan(reply, game_id, adding(orders), "✓ Saved, and live.", side, revision)


async def change_plan(
    reply: Reply,
    game_id: int,
    change: PlanChange,
    notice: str,
    side: Side | None = None,
    revision: int | None = None,
    page: Callable[[Panel, str], Message] = plan_sheet.sheet,
) -> None:
    """Answer with the plan before any of it is played, and again once some of it has been."""
    step = reply.bot.play.change_plan(game_id, reply.actor, change, side, revision)
    async with step as (saved, side):
        await reply.build(page, Panel(saved, side, planning=True), notice)
    session, entries = await _since(reply, saved)
    if entries or session.seats[side].plan.stopped != saved.seats[side].plan.stopped:
        await _show_next(reply, session, side, entries, _asked(session, side))


async def _since(reply: Reply, saved: Session) -> tuple[Session, list[LogEntry]]:
    session = await reply.bot.sessions.load(saved.game.id)
    return session, await reply.bot.lookup.entries(session.game, after=saved.game.revision)


async def _show_next(
    reply: Reply, session: Session, side: Side, entries: Sequence[LogEntry], asked: bool
) -> Message:
    def next_page() -> Message:
        notice = news.lines(entries, side, session.state.units)
        if not session.decision:
            return Message(f"{notice}\nThe battle is over.").as_layout()
        if asked:
            return turn.opening(Panel(session, side, False), notice, _last_unit(entries, side))
        if session.sides_of(reply.actor.id) == list(Side) and _asked(session, side.enemy):
            return turn.opening(Panel(session, side.enemy, False), notice)
        return turn.waiting(Panel(session, side, False), notice)

    async with reply.bot.building(reply.channel_id):
        page = await asyncio.to_thread(next_page)
    await reply.send(page)
    return page


async def _keep_below_the_post(reply: Reply, session: Session, page: Message) -> None:
    """Move the panel down if a new post has pushed it off the screen in the middle of a phase.

    The post that opens a phase is left in view, since it has news to read and its own buttons.
    """
    pressed = reply.interaction.message
    panel_id = pressed.id if pressed and pressed.flags.ephemeral else reply.interaction.id
    with suppress(*SEND_FAILURES):
        post = await reply.bot.publisher.channels.latest_post(session.game, _NEARBY_MESSAGES)
        if post and post.id > panel_id:
            await reply.aside(await reply.bot.press_stash.fit(page))
            await reply.interaction.delete_original_response()


def only_own_orders(entries: Sequence[LogEntry], side: Side) -> bool:
    """Say whether a side has given some orders, and nothing else has happened in the phase."""
    return bool(entries) and all(e.side is side and not _begins_a_phase(e) for e in entries)


def _asked(session: Session, side: Side) -> bool:
    return bool(session.decision) and session.seats[side].waiting_since is not None


def _begins_a_phase(entry: LogEntry) -> bool:
    return any(isinstance(event, PhaseBegan) for event in entry.events)


def _last_unit(entries: Sequence[LogEntry], side: Side) -> str | None:
    """Name the unit that a side last gave an order to, unless a new phase has begun since."""
    unit = None
    for entry in entries:
        if entry.side is side:
            unit = next(iter(plans.units_of(entry.order_text)), unit)
        if _begins_a_phase(entry):
            unit = None
    return unit
