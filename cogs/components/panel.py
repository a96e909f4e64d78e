"""The buttons of the private panel."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.games.sessions import Session, Stale
from bot.messages import plan_sheet
from bot.messages.panel import Panel
from bot.messages.presses import Does, Tap
from cogs.support import giving_orders
from cogs.support.replies import Handler, Reply
from rules.core.sides import Side
from rules.play import plans
from rules.play.plans import Plan


async def _open(reply: Reply, tap: Tap, notice: str = "") -> None:
    session = await reply.session(tap.game)
    # Somebody who plays both sides gets the side to act, whichever the old panel was for.
    panel = giving_orders.panel_for(session, reply.actor.id, tap.planning)
    if panel.planning and not tap.planning:
        can_plan = plans.open_moments(session.ruleset, session.state, panel.side)
        waiting = "It is not your turn" + (", but you can plan ahead." if can_plan else ".")
        notice = f"{notice}\n{waiting}".strip()
    await reply.build(panel.home, notice)


def _while_fresh(
    step: Callable[[Reply, Tap, Panel], Awaitable[None]],
) -> Handler:
    async def handle(reply: Reply, tap: Tap) -> None:
        session = await reply.session(tap.game)
        side = session.player(reply.actor.id, tap.side)
        try:
            session.require_fresh(tap.revision)
            await step(
                reply, tap, giving_orders.panel_for(session, reply.actor.id, tap.planning, side)
            )
        except Stale as stale:
            await _open(reply, tap, f"⚠ {stale.message} Here is a fresh panel.")

    return handle


async def _unit(reply: Reply, tap: Tap, panel: Panel) -> None:
    await reply.build(panel.unit, tap.text)


async def _standing(reply: Reply, tap: Tap, panel: Panel) -> None:
    await reply.build(panel.home if panel.planning else panel.standing)


async def _try(reply: Reply, tap: Tap, panel: Panel) -> None:
    await reply.build(panel.preview, tap.text)


async def _nudge(reply: Reply, tap: Tap, panel: Panel) -> None:
    await reply.build(panel.nudged, tap.text)


async def _confirm(reply: Reply, tap: Tap, panel: Panel) -> None:
    if tap.planning:
        await giving_orders.change_plan(
            reply, tap.game, giving_orders.adding(tap.text), tap.side, tap.revision
        )
    else:
        await giving_orders.give_order(reply, tap.game, tap.text, tap.side, tap.revision)


async def _edit_plan(reply: Reply, tap: Tap, panel: Panel) -> None:
    def edit(session: Session, side: Side, plan: Plan) -> Plan:
        how, stamp = tap.parts[0], tap.parts[-1]
        if stamp != plan_sheet.stamp(plan):
            raise Stale("Your plan had changed since that sheet was drawn. Nothing was changed.")
        kept = {plan_sheet.CLEAR: (), plan_sheet.DROP_LAST: plan.orders[:-1]}
        return replace(plan, orders=kept.get(how, plan.orders), stopped=None)

    if tap.parts[0] != plan_sheet.CARRY_ON:
        await giving_orders.change_plan(reply, tap.game, edit, tap.side, tap.revision)
        return
    side = await reply.bot.play.change_plan(tap.game, reply.actor, edit, tap.side, tap.revision)
    trouble = await reply.bot.play.carry_on(tap.game)
    session = await reply.session(tap.game)
    if not session.decision:
        await reply.send("✓ The battle is over.")
    elif side in session.decision.sides:
        notice = "Your plan has nothing more to play now, so the battle waits for you."
        await reply.build(Panel(session, side, planning=False).home, notice)
    else:
        await reply.build(Panel(session, side, planning=True).home, "✓ Your plan carries on.")
    await reply.warn(trouble)


async def _order(reply: Reply, tap: Tap) -> None:
    await reply.session(tap.game)
    await giving_orders.give_order(reply, tap.game, tap.text, tap.side, tap.revision)


HANDLERS: dict[Does, Handler] = {
    Does.PANEL: _open,
    Does.UNIT: _while_fresh(_unit),
    Does.STANDING: _while_fresh(_standing),
    Does.TRY: _while_fresh(_try),
    Does.NUDGE: _while_fresh(_nudge),
    Does.CONFIRM: _while_fresh(_confirm),
    Does.EDIT_PLAN: _while_fresh(_edit_plan),
    Does.ORDER: _order,
}
