"""Gives an order or changes a plan, for a command or a button, and answers the player."""

from bot.games import boards
from bot.games.plan_changes import PlanChange
from bot.messages import battle_views
from bot.messages.panel import Panel
from bot.messages.text import MARKDOWN, code
from cogs.support.replies import Reply
from rules.core.sides import Side
from rules.core.text.words import clip
from rules.play.report import report


async def give_order(
    reply: Reply, game_id: int, text: str, side: Side | None = None, revision: int | None = None
) -> None:
    async with reply.bot.play.order(game_id, reply.actor, text, side, revision) as (session, entry):
        if entry.side and entry.is_standing_order:
            told = clip("\n".join(report(entry.events, MARKDOWN)), 600)
            await reply.build(Panel(session, entry.side, planning=False).standing, f"✓ {told}")
        elif not (entry.side and entry.secret and entry.side in entry.asked):
            await reply.send(f"✓ {code(clip(entry.order_text, 200))}")
        elif revision:  # The player is still deploying, by the panel.
            await reply.build(Panel(session, entry.side, planning=False).home, "✓ Placed.")
        else:
            lead = clip("\n".join(report(entry.events, MARKDOWN)), 1200)
            scene = await boards.told(reply.bot.sessions, session, entry.side)
            await reply.build(battle_views.board, session, scene, lead)


async def change_plan(
    reply: Reply,
    game_id: int,
    change: PlanChange,
    side: Side | None = None,
    revision: int | None = None,
) -> None:
    async with reply.bot.play.change_plan(game_id, reply.actor, change, side, revision) as changed:
        if changed.session.decision:
            played = ", and what was due has been played" if changed.played else ""
            sheet = Panel(changed.session, changed.side, planning=True)
            await reply.build(sheet.home, f"✓ Saved{played}.")
        else:
            await reply.send("✓ The battle is over.")
