"""The buttons that answer a question: a request, a concession, or the offer of a seat."""

from bot.messages import presses
from bot.messages.message import Message
from bot.messages.text import escape
from cogs.support import giving_orders
from cogs.support.replies import Reply
from db.games import AskedPause, SeatOffer


async def handle(reply: Reply, press: presses.RulingPress) -> None:
    rulings, asked = reply.bot.rulings, (press.game_id, reply.actor, press.side, press.revision)
    match press:
        case presses.Concede():
            async with rulings.concede(*asked):
                await reply.send("✓ You have conceded.")
        case presses.ActFor():
            await giving_orders.act_for(
                reply, press.game_id, press.order, press.side, press.revision
            )
        case presses.AllowEnd():
            async with rulings.allow_end(*asked):
                await _show_answer(reply, "agreed")
        case presses.AllowUndo():
            async with rulings.allow_undo(*asked):
                await _show_answer(reply, "agreed")
        case presses.AllowAdjustment():
            async with reply.bot.adjustments.allow(*asked, press.checksum):
                await _show_answer(reply, "agreed")
        case presses.RefuseAdjustment():
            await reply.bot.adjustments.decline(press.game_id, reply.actor, press.checksum)
            await _show_answer(reply, "said no")
        case presses.AllowPause():
            pause = AskedPause(press.side, press.at, press.days)
            async with reply.bot.pauses.allow(press.game_id, reply.actor, pause):
                await _show_answer(reply, "agreed")
        case presses.RefusePause():
            pause = AskedPause(press.side, press.at, press.days)
            await reply.bot.pauses.decline(press.game_id, reply.actor, pause)
            await _show_answer(reply, "said no")
        case presses.RefuseRequest():
            await rulings.decline(*asked, press.request)
            await _show_answer(reply, "said no")


async def award(reply: Reply, press: presses.Award) -> None:
    async with reply.bot.forfeits.award(press.game_id, reply.actor, press.side):
        await reply.send("✓ The result is awarded.")


async def answer_seat_offer(reply: Reply, press: presses.SeatPress) -> None:
    assert reply.interaction.message
    at = press.at or reply.interaction.message.created_at.timestamp()
    offer = SeatOffer(press.invited_id, at, press.by)
    answered = press.game_id, reply.actor, press.side, press.leaving_id, offer
    if isinstance(press, presses.TakeSeat):
        async with reply.bot.substitution.take(*answered):
            await _show_answer(reply, "agreed")
    else:
        await reply.bot.substitution.withdraw(*answered)
        await _show_answer(reply, "said no")


async def _show_answer(reply: Reply, answer: str) -> None:
    """Leave the question in the channel, with its answer in place of its buttons."""
    question = reply.interaction.message.content if reply.interaction.message else ""
    await reply.send(Message(f"{question}\n-# {escape(reply.actor.name)} {answer}."))
