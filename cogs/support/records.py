"""What `/battle export` and `/battle replay` do."""

import asyncio

from bot.client import Warherald
from bot.games.sessions import Session
from bot.messages.message import Message, Upload
from bot.records import record_file
from bot.records.replay import replay as tell_again
from cogs.support.replies import Interaction, Reply, Shown
from db import log
from db.games import Status
from db.log import LogEntry

_one_film_at_a_time = asyncio.Lock()
"""Each takes seconds and many frames of memory, and must not crowd out the moves."""


async def export(bot: Warherald, interaction: Interaction, back: int = 0) -> None:
    async with Reply(interaction) as reply:
        await reply.build(_record, *await _battle(bot, reply, back))


async def replay(bot: Warherald, interaction: Interaction, back: int = 0) -> None:
    async with Reply(interaction, Shown.PUBLICLY) as reply:
        session, entries = await _battle(bot, reply, back)
        async with _one_film_at_a_time:
            message = await tell_again(bot.database, session, entries, interaction.filesize_limit)
        await reply.send(message)


async def _battle(bot: Warherald, reply: Reply, back: int) -> tuple[Session, list[LogEntry]]:
    session = await reply.past_battle(back)
    async with bot.database.transaction() as tx:
        entries = await log.entries(tx, session.game.id)
    return session, [entry for entry in entries if entry.revision <= session.game.revision]


def _record(session: Session, entries: list[LogEntry]) -> Message:
    name = f"battle-{session.game.id}.json"
    upload = Upload(
        name, record_file.write(record_file.record_of(session, entries)), "The battle's record"
    )
    if session.game.status is Status.PLAYING:
        return Message("The battle so far. Its seed and its secrets come when it ends.", (upload,))
    check = f"`warherald verify {name}` checks every die"
    if session.game.fingerprint:
        check += ". Add `--fingerprint` and the one in the last post, to check all that was played"
    return Message(f"The whole battle. {check}.", (upload,))
