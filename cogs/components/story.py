"""The buttons that look back over a battle: its step-through and its replay."""

from bisect import bisect_left
from dataclasses import replace

from bot.games import boards
from bot.games.session import Session
from bot.messages import presses, steps
from bot.messages.message import Message
from bot.records import replay
from cogs.support import access
from cogs.support.replies import Reply
from db.games import Status
from rules.core.refusals import Refusal


async def handle(reply: Reply, press: presses.StoryPress) -> None:
    session = await reply.session(press.game_id)
    match press:
        case presses.StepThrough():
            await _show_step(reply, session, press.first)
        case presses.ShowStep():
            await _show_step(reply, session, press.step, press.page)
        case presses.Replay():
            reply.bot.throttle.spend(reply.actor.id, "battle replay")
            await send_replay(reply, session)


async def send_replay(reply: Reply, session: Session) -> None:
    await reply.send(await _replay(reply, session))


async def share_replay(reply: Reply, session: Session, channel: access.Channel) -> None:
    """Post a replay in another channel, for somebody who could see the battle."""
    if session.game.status is Status.PLAYING:
        raise Refusal("A replay can go to another channel only once its battle is over.")
    require_may_post(await access.can_post(reply.member, channel, attach_files=True))
    message = await _replay(reply, session)
    shared = replace(message, content=f"{message.content}\n-# Shared by <@{reply.actor.id}>")
    there = replace(session.game, channel_id=channel.id)
    sent = await reply.bot.publisher.send_or_refuse(there, shared, "replay")
    await reply.send(f"✓ The replay is posted: {sent.jump_url}")


def require_may_post(allowed: bool) -> None:
    if not allowed:
        raise Refusal("You cannot post files in that channel, so I will not do it for you.")


async def _replay(reply: Reply, session: Session) -> Message:
    async with reply.bot.animating:
        return await replay.message(reply.bot.database, session, reply.interaction.filesize_limit)


async def _show_step(reply: Reply, session: Session, revision: int, page: int = 0) -> None:
    sessions, found = (
        reply.bot.sessions,
        steps.steps_of(await reply.bot.lookup.entries(session.game)),
    )
    at = min(bisect_left(found, revision, key=lambda each: each.entry.revision), len(found) - 1)
    revision = found[at].entry.revision
    then = await sessions.load(session.game.id, revision)
    scene = await boards.told(sessions, then, None, revision - 1, revision) if then.cached else None
    await reply.build(steps.step, session, found, at, page, scene)
