"""Gives an order that was typed, and answers the player."""

from bot.games import boards
from bot.messages import battle_views
from bot.messages.panel import standing
from bot.messages.panel.panel import Panel
from bot.messages.text import MARKDOWN, code
from cogs.support.replies import Reply
from rules.core.text.words import clip
from rules.play.report import report


async def give_order(reply: Reply, game_id: int, text: str) -> None:
    async with reply.bot.play.order(game_id, reply.actor, text) as (session, entry):
        if entry.side and entry.is_standing_order:
            told = clip("\n".join(report(entry.events, MARKDOWN)), 600)
            panel = Panel(session, entry.side, planning=False)
            await reply.build(standing.orders, panel, f"✓ {told}")
        elif not (entry.side and entry.secret and entry.side in entry.asked):
            await reply.send(f"✓ {code(clip(entry.order_text, 200))}")
            await reply.bot.receipts.replace(reply.interaction)
        else:
            lead = clip("\n".join(report(entry.events, MARKDOWN)), 1200)
            scene = await boards.told(reply.bot.sessions, session, entry.side)
            await reply.build(battle_views.board, session, scene, lead)
