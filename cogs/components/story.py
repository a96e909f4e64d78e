"""The buttons that look back over a battle: its step-through and its replay."""

from bisect import bisect_left

from bot.games import boards
from bot.games.session import Session
from bot.messages import presses, steps
from bot.records import replay
from cogs.support.replies import Reply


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
    bot = reply.bot
    async with bot.animating:
        message = await replay.message(bot.database, session, reply.interaction.filesize_limit)
    await reply.send(message)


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
