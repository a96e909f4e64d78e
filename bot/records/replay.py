"""A battle told again from its snapshots, as the public saw it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from bot.games import boards
from bot.games.session import Session
from bot.messages.message import Message, Upload
from bot.messages.text import BADGES, MAX_CONTENT, escape
from db import snapshots
from db.database import Database
from db.games import Status
from db.log import LogEntry
from rendering.animation import draw_animation
from rules.core.chance.events import Result
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.text.words import clip
from rules.play import chronicle, trail
from rules.play.chronicle import Episode

_HEADROOM = 0.95
"""The rest of the request counts toward Discord's limit too."""


async def message(
    database: Database, session: Session, entries: Sequence[LogEntry], max_bytes: int
) -> Message:
    episodes = list[Episode]()
    for entry in entries:
        if entry.undone or entry.unseen:
            continue
        with suppress(ValueError):  # A damaged snapshot costs only its own frame.
            async with database.transaction() as tx:
                saved = await snapshots.load(tx, entry.game_id, entry.revision)
            episodes.append(await asyncio.to_thread(_episode, session, entry, saved, episodes))
    if not episodes:
        raise Refusal("None of this battle's positions can be read, so there is nothing to show.")
    return await asyncio.to_thread(_account, session, episodes, int(max_bytes * _HEADROOM))


def _episode(
    session: Session, entry: LogEntry, saved: bytes, earlier: Sequence[Episode]
) -> Episode:
    public = tuple(event for event in entry.events if not event.secret)
    scene = boards.named(session, session.ruleset.scene(session.ruleset.load(saved), None))
    start = {piece.id: piece.block.centre for last in earlier[-1:] for piece in last.scene.pieces}
    return Episode(public, trail.told(scene, start, [public]))


def _account(session: Session, episodes: Sequence[Episode], max_bytes: int) -> Message:
    result, roster = session.state.result, session.battle.roster(None)
    lines = [
        f"**{escape(f'{session.ruleset.title}: {session.versus}')}**",
        escape(_outcome(session, result)),
        "**Losses**",
        *(f"{BADGES[side]} {escape(chronicle.losses(episodes, roster, side))}" for side in Side),
        "**The turning point**",
        escape(chronicle.turning_point(episodes, result)),
        "**Luck**",
        *(f"{BADGES[side]} {escape(chronicle.luck(episodes, roster, side))}" for side in Side),
    ]
    uploads: tuple[Upload, ...] = ()
    if film := draw_animation([episode.scene for episode in episodes], max_bytes):
        description = f"The battle, move by move. At the end: {episodes[-1].scene.alt_text}"
        uploads = (Upload("replay.gif", film, description),)
    else:
        lines.append("-# The animation is over this server's upload limit.")
    return Message(clip("\n".join(lines), MAX_CONTENT), uploads)


def _outcome(session: Session, result: Result | None) -> str:
    if result:
        return f"{result.verdict}: {result.reason}."
    live = session.game.status is Status.PLAYING
    return "It is still being fought." if live else "It ended with no result."
