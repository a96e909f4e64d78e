"""Gives an order or changes a plan, and keeps the player's panel open on what comes next."""

from collections.abc import Callable, Sequence

from bot.games.plan_changes import PlanChange, adding
from bot.games.session import Session
from bot.messages.message import Message
from bot.messages.panel import news, plan_sheet, standing, turn
from bot.messages.panel.panel import Panel
from cogs.support.replies import Reply
from db.log import LogEntry
from rules.core.sides import Side
from rules.play import plans


async def give_order(
    reply: Reply, game_id: int, order: str, side: Side | None, revision: int
) -> None:
    """Answer at once, and again when a plan or the computer has played on."""
    async with reply.bot.play.order(game_id, reply.actor, order, side, revision) as (saved, entry):
        assert entry.side
        side = entry.side
        if entry.is_standing_order:
            notice = news.lines([entry], side)
            await reply.build(standing.orders, Panel(saved, side, planning=False), notice)
            return
        await _show_next(reply, saved, side, [entry], side in entry.asked)
    if side not in entry.asked:
        await _catch_up(reply, saved, side, [entry])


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
    await _catch_up(reply, saved, side, [])


async def _catch_up(reply: Reply, shown: Session, side: Side, told: Sequence[LogEntry]) -> None:
    session = await reply.bot.sessions.load(shown.game.id)
    entries = await reply.bot.lookup.entries(session.game, after=shown.game.revision)
    if entries or session.seats[side].plan.stopped != shown.seats[side].plan.stopped:
        asked = session.seats[side].waiting_since is not None
        await _show_next(reply, session, side, [*told, *entries], asked)


async def _show_next(
    reply: Reply, session: Session, side: Side, entries: Sequence[LogEntry], asked: bool
) -> None:
    notice = news.lines(entries, side)
    if not (decision := session.decision):
        await reply.send(f"{notice}\nThe battle is over.")
        return
    if not asked and len(session.sides_of(reply.actor.id)) > 1:
        # Somebody who plays both sides goes on with the other one.
        side, asked = side.enemy, session.seats[side.enemy].waiting_since is not None
    panel = Panel(session, side, planning=False)
    if asked and side in decision.sides:
        await reply.build(turn.opening, panel, notice, _last_unit(entries, side))
    else:
        await reply.build(turn.waiting, panel, notice)


def _last_unit(entries: Sequence[LogEntry], side: Side) -> str | None:
    """Name the unit that a side last gave an order to, unless a new phase has begun since."""
    unit = None
    for entry in entries:
        if entry.side is side:
            unit = next(iter(plans.units_of(entry.order_text)), unit)
        if any(event.event == "phase" for event in entry.events):
            unit = None
    return unit
