"""The buttons and menus of the private panel."""

from bot.games import plan_changes
from bot.games.session import Stale
from bot.messages import presses
from bot.messages.panel import Panel
from cogs.support import giving_orders
from cogs.support.replies import Reply


async def handle(reply: Reply, press: presses.PanelPress) -> None:
    match press:
        case presses.OpenPanel():
            await _open(reply, press)
        case presses.GiveOrder():
            await _give(reply, press)
        case _:
            try:
                await _handle_if_fresh(reply, press)
            except Stale as stale:
                await _open(reply, press, f"⚠ {stale.message} Here is a fresh panel.")


async def _open(reply: Reply, press: presses.PanelPress, notice: str = "") -> None:
    # Somebody who plays both sides gets the side to act, whichever the old panel was for.
    panel = Panel.for_user(await reply.session(press.game_id), reply.actor.id, press.planning)
    await reply.build(panel.home if panel.planning == press.planning else panel.out_of_turn, notice)


async def _handle_if_fresh(reply: Reply, press: presses.PanelPress) -> None:
    match press:
        case presses.PickUnit():
            await reply.build((await _fresh_panel(reply, press)).unit, press.unit)
        case presses.PreviewOrder():
            await reply.build((await _fresh_panel(reply, press)).preview, press.order)
        case presses.NudgeOrder():
            await reply.build((await _fresh_panel(reply, press)).nudged, press.order, press.nudge)
        case presses.OpenStandingOrders():
            panel = await _fresh_panel(reply, press)
            await reply.build(panel.home if panel.planning else panel.standing)
        case presses.ConfirmOrder(planning=False):
            await _give(reply, press)
        case presses.ConfirmOrder():
            change = plan_changes.adding(press.order)
            await giving_orders.change_plan(
                reply, press.game_id, change, press.side, press.revision
            )
        case presses.EditPlan():
            await _edit_plan(reply, press)


async def _fresh_panel(reply: Reply, press: presses.PanelPress) -> Panel:
    session = await reply.session(press.game_id)
    side = session.player(reply.actor.id, press.side)
    session.require_fresh(press.revision)
    return Panel.for_user(session, reply.actor.id, press.planning, side)


async def _give(reply: Reply, press: presses.OrderPress) -> None:
    await giving_orders.give_order(reply, press.game_id, press.order, press.side, press.revision)


async def _edit_plan(reply: Reply, press: presses.EditPlan) -> None:
    edit = plan_changes.editing(press.edit, press.checksum), press.side, press.revision
    if press.edit is not presses.PlanEdit.RESUME:
        await giving_orders.change_plan(reply, press.game_id, *edit)
        return
    async with reply.bot.play.change_plan(press.game_id, reply.actor, *edit) as changed:
        session, side = changed.session, changed.side
        if not session.decision:
            await reply.send("✓ The battle is over.")
        elif side in session.decision.sides:
            notice = "Your plan has nothing more to play now, so the battle waits for you."
            await reply.build(Panel(session, side, planning=False).home, notice)
        else:
            await reply.build(Panel(session, side, planning=True).home, "✓ Your plan carries on.")
