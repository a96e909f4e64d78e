"""The buttons of a club's events."""

from bot.messages import presses
from bot.messages.events import replies, standings
from bot.messages.text import escape
from cogs.support import event_actions
from cogs.support.replies import Reply
from rules.core.refusals import Refusal


async def handle(reply: Reply, press: presses.EventPress) -> None:
    services = reply.bot.events
    loaded = await services.store.load(press.event_id)
    event = loaded.event
    # `/event standings` may have put the buttons in a channel that more people can see.
    if all(each.id != event.id for each in await event_actions.visible(reply.interaction)):
        raise Refusal("That event is in a channel that you cannot see.")
    match press:
        case presses.JoinEvent():
            joined = await services.entries.join(event.id, reply.actor, reply.member.name)
            await reply.send(replies.joined(joined))
        case presses.LeaveEvent():
            await event_actions.drop(reply, event, reply.actor.id, confirmed=False)
        case presses.ConfirmDrop():
            await event_actions.drop(reply, event, press.user_id, confirmed=True)
        case presses.ConfirmCancel():
            await services.organising.cancel(event.id, event_actions.actor(reply, event))
            await reply.send(f"✓ {escape(event.name)} is cancelled.")
        case presses.ConfirmCorrection():
            await event_actions.correct(
                reply, event, press.pairing_id, press.verdict, press.agreed_up_to
            )
        case presses.ShowRound() if loaded.pairings:
            await reply.build(standings.battles, loaded, press.round)
        case _:
            await reply.build(standings.post, loaded)
