"""Reads what a player has typed, and gives it, previews it or offers what they may have meant."""

import asyncio
from collections.abc import Callable, Sequence

from bot.games import boards
from bot.messages import battle_views
from bot.messages.message import Button, Row, Style
from bot.messages.panel import preview, standing
from bot.messages.panel.panel import Panel
from bot.messages.presses import ActFor, Press, PreviewOrder
from bot.messages.text import MARKDOWN, code, prose
from cogs.support import panel_actions
from cogs.support.replies import Reply
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.text.words import clip
from rules.play import plans
from rules.play.language import reading
from rules.play.language.reading import Reading
from rules.play.report import report, titled

_LONGEST_LABEL = 80


async def give_order(reply: Reply, text: str, previews: bool = False) -> None:
    """Play an exact order at once. One that was inferred waits for Confirm."""
    session = await reply.session()
    if previews:
        panel = Panel.for_user(session, reply.actor.id, planning=False)
    else:
        panel = Panel(session, session.acting(reply.actor.id), planning=False)
    if not (read := await _read(reply, panel, text)):
        return
    if previews or read.inferred:
        await reply.build(preview.page, panel, read.text, _notes(read))
    else:
        await _play(reply, session.game.id, read.text)


async def add_to_plan(reply: Reply, text: str) -> None:
    """Make exact orders live at once. Inferred ones are previewed, on their way to the draft."""
    panel = Panel.for_user(await reply.session(), reply.actor.id, planning=True)
    if not (read := await _read(reply, panel, text)):
        return
    if read.inferred:
        await reply.build(preview.page, panel, read.text, _notes(read))
    else:
        await panel_actions.add_to_plan(reply, panel.session.game.id, read.text)


async def act_for(
    reply: Reply, game_id: int, text: str | None, side: Side | None, revision: int | None = None
) -> None:
    """Give a moderator's order. One that was inferred comes back on a button, to be confirmed."""
    session = await reply.session(game_id)
    try:
        async with reply.bot.play.act_for(game_id, reply.actor, text, side, revision) as acted:
            await reply.send(f"✓ You have acted for {acted.label}, and the log says so.")
    except Refusal as refusal:
        if not refusal.offers or not session.decision:
            raise
        asked = game_id, session.game.revision, session.decision.sides[0]
        await reply.refuse(refusal, _buttons(refusal.offers, lambda each: ActFor(*asked, each)))


async def _read(reply: Reply, panel: Panel, text: str) -> Reading | None:
    session, plan = panel.session, plans.with_draft_live(panel.plan) if panel.planning else None
    try:
        return await asyncio.to_thread(
            reading.read, session.ruleset, session.state, panel.side, text, plan
        )
    except Refusal as refusal:
        await reply.refuse(refusal, _previews(panel, refusal.offers))
        return None


def _notes(read: Reading) -> str:
    return clip("\n".join(map(prose, read.notes)), 600)


def _previews(panel: Panel, orders: Sequence[str]) -> Row:
    return _buttons(orders, lambda each: panel.press.to(PreviewOrder, each))


def _buttons(orders: Sequence[str], press: Callable[[str], Press]) -> Row:
    return [Button(clip(each, _LONGEST_LABEL), press(each), Style.primary) for each in orders]


async def _play(reply: Reply, game_id: int, text: str) -> None:
    async with reply.bot.play.order(game_id, reply.actor, text) as (session, entry):
        if entry.side and entry.is_standing_order:
            told = clip("\n".join(report(entry.events, MARKDOWN)), 600)
            panel = Panel(session, entry.side, planning=False)
            await reply.build(standing.orders, panel, f"✓ {told}")
        elif not (entry.side and entry.secret and entry.side in entry.asked):
            await reply.send(f"✓ {code(clip(entry.order_text, 200))}")
            await reply.bot.receipts.replace(reply.interaction)
        else:
            events = titled(entry.events, session.state.units)
            lead = clip("\n".join(report(events, MARKDOWN)), 1200)
            scene = await boards.told(reply.bot.sessions, session, entry.side)
            await reply.build(battle_views.board, session, scene, lead)
