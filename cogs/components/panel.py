"""The buttons and menus of the private panel, and those on a post that lead into it."""

import asyncio

from bot.games import boards, plan_changes
from bot.games.session import Stale
from bot.messages import presses
from bot.messages.panel import group, plan_sheet, preview, standing, turn
from bot.messages.panel.panel import Panel
from bot.messages.presses import PlanEdit
from bot.messages.text import code
from cogs.support import panel_actions
from cogs.support.replies import Reply
from rules.core.text.words import clip
from rules.play import plans

_EDITED = {PlanEdit.PLAY: "✓ Your plan is live.", PlanEdit.RESUME: "✓ Your plan carries on."}


async def handle(reply: Reply, press: presses.PanelPress) -> None:
    match press:
        case presses.OpenPanel():
            await _open(reply, press)
        case presses.GiveOrder():
            await _give(reply, press, press.order)
        case _:
            try:
                await _act(reply, press)
            except Stale as stale:
                await _open(reply, press, f"⚠ {stale.message} Here is a fresh panel.")


async def _open(reply: Reply, press: presses.PanelPress, notice: str = "") -> None:
    # Somebody who plays both sides gets the side to act, whichever the old panel was for.
    panel = Panel.for_user(await reply.session(press.game_id), reply.actor.id, press.planning)
    if panel.planning != press.planning:
        await reply.build(turn.out_of_turn, panel, notice)
    elif isinstance(press, presses.PickUnit):
        await reply.build(turn.still_wanted, panel, press.unit, notice)
    else:
        await reply.build(turn.opening, panel, notice)


async def _act(reply: Reply, press: presses.PanelPress) -> None:
    game_id, seen = press.game_id, (press.side, press.revision)
    match press:
        case presses.ConfirmOrder(planning=False):
            await _give(reply, press, press.order)
        case presses.ConfirmOrder():
            await panel_actions.add_to_plan(reply, game_id, press.order, *seen)
        case presses.DraftOrder():
            change = plan_changes.drafting(press.order)
            notice = f"✓ Drafted {code(clip(press.order, 60))}"
            page = turn.after_drafting if plans.units_of(press.order) else plan_sheet.sheet
            await panel_actions.change_plan(reply, game_id, change, notice, *seen, page)
        case presses.EditPlan():
            # Only the plan has to be as it was shown, so that an enemy's move cannot spoil the tap.
            change = plan_changes.editing(press.edit, press.checksum)
            notice = _EDITED.get(press.edit, "✓ Saved.")
            page = turn.after_resuming if press.edit is PlanEdit.RESUME else plan_sheet.sheet
            await panel_actions.change_plan(reply, game_id, change, notice, press.side, page=page)
        case _:
            await _show(reply, await _fresh_panel(reply, press), press)


async def _show(reply: Reply, panel: Panel, press: presses.PanelPress) -> None:
    match press:
        case presses.ShowUnits():
            told = await boards.told(reply.bot.sessions, panel.session, panel.side)
            await reply.build(turn.army, panel, told=told)
        case presses.PickUnit():
            await reply.build(turn.unit, panel, press.unit, more=press.more)
        case presses.PickGroup():
            await reply.build(group.picker, panel, press.units.split(), press.by or None)
        case presses.PreviewOrder():
            await reply.build(preview.page, panel, press.order)
        case presses.PreviewEnding():
            await reply.build(preview.ending, panel, press.of_turn)
        case presses.NudgeOrder():
            await reply.build(preview.nudged, panel, press.order, press.nudge)
        case presses.OpenStandingOrders(topic=topic) if topic:
            await reply.build(standing.one_order, panel, topic)
        case presses.OpenStandingOrders():
            page = standing.answers_to_a_charge if press.planning else standing.orders
            await reply.build(page, panel)
        case presses.AcceptLine():
            side = panel.session.acting(reply.actor.id, panel.side)
            (line, *_) = await asyncio.to_thread(panel.session.battle.options, side)
            await _give(reply, press, line.text)


async def _fresh_panel(reply: Reply, press: presses.PanelPress) -> Panel:
    session = await reply.session(press.game_id)
    side = session.player(reply.actor.id, press.side)
    try:
        session.require_fresh(press.revision)
    except Stale:  # A typed order leaves the panel behind, but showing a page changes nothing.
        since = await reply.bot.lookup.entries(session.game, after=press.revision)
        if not panel_actions.only_own_orders(since, side):
            raise
    return Panel.for_user(session, reply.actor.id, press.planning, side)


async def _give(reply: Reply, press: presses.PanelPress, order: str) -> None:
    await panel_actions.give_order(reply, press.game_id, order, press.side, press.revision)
