"""A battle told again from its snapshots, as the public saw it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from bot.games import boards
from bot.games.session import Session
from bot.messages.message import MAX_LAYOUT_TEXT, Layout, Message, Upload
from bot.messages.text import BADGES, escape
from db import log, snapshots
from db.database import Database
from db.games import Status
from db.log import LogEntry
from rendering.animation import draw_animation
from rules.core.chance.events import Result
from rules.core.game.battle import BaseBattle
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.core.text.words import clip
from rules.play import chronicle, trail, turning_point
from rules.play.chronicle import Episode

_HEADROOM = 0.95
"""The rest of the request counts toward Discord's limit too."""
_LONGEST_TEXT = MAX_LAYOUT_TEXT - 300
"""This leaves room to say who has shared the replay."""
_LONGEST_SUMMARY = 1600

Seen = TypeVar("Seen")


async def message(database: Database, session: Session, max_bytes: int) -> Message:
    def look(entry: LogEntry, state: BaseBattle[Any]) -> tuple[Episode, Scene]:
        scene = boards.named(session, session.ruleset.scene(state, None))
        return _episode(session, entry, state), scene

    if not (seen := await _each_position(database, session, look)):
        raise Refusal("None of this battle's positions can be read, so there is nothing to show.")
    return await asyncio.to_thread(_account, session, seen, int(max_bytes * _HEADROOM))


async def episodes(database: Database, session: Session) -> list[Episode]:
    return await _each_position(database, session, partial(_episode, session))


async def _each_position(
    database: Database, session: Session, look: Callable[[LogEntry, BaseBattle[Any]], Seen]
) -> list[Seen]:
    """Look at the battle after each public entry that stands."""

    def load(entry: LogEntry, saved: bytes) -> Seen:
        return look(entry, session.ruleset.load(saved))

    async with database.transaction() as tx:
        entries = await log.entries(tx, session.game.id, until=session.game.revision)
    seen = []
    for entry in entries:
        if not (entry.undone or entry.unseen):
            with suppress(ValueError):  # A damaged snapshot costs only its own frame.
                async with database.transaction() as tx:
                    saved = await snapshots.load(tx, entry.game_id, entry.revision)
                seen.append(await asyncio.to_thread(load, entry, saved))
    return seen


def _episode(session: Session, entry: LogEntry, state: BaseBattle[Any]) -> Episode:
    ruleset = session.ruleset
    public = tuple(event for event in entry.events if not event.secret)
    turn = f"{ruleset.turns.noun.capitalize()} {max(state.turn, 1)}"
    return Episode(public, turn, {side: ruleset.views.score(state, side) for side in Side})


def _account(session: Session, seen: Sequence[tuple[Episode, Scene]], max_bytes: int) -> Message:
    episodes, scenes = [episode for episode, _ in seen], list[Scene]()
    for episode, scene in seen:
        start = {piece.id: piece.block.centre for last in scenes[-1:] for piece in last.pieces}
        scenes.append(trail.told(scene, [trail.Order(episode.events, start)]))
    result, roster = session.state.result, session.battle.roster(None)
    lines = [
        f"**{escape(f'{session.ruleset.title}: {session.versus}')}**",
        escape(_outcome(session, result)),
    ]
    turns = [
        f"**{turn}.** {escape(told)}" for turn, told in chronicle.turn_by_turn(episodes, roster)
    ]
    summary = [
        "**Losses**",
        *(f"{BADGES[side]} {escape(chronicle.losses(episodes, roster, side))}" for side in Side),
        "**The turning point**",
        escape(turning_point.tell(episodes, session.ruleset.views, session.state)),
        "**Luck**",
        *(f"{BADGES[side]} {escape(chronicle.luck(episodes, roster, side))}" for side in Side),
    ]
    uploads: tuple[Upload, ...] = ()
    if film := draw_animation(scenes, max_bytes):
        description = f"The battle, move by move. At the end: {scenes[-1].alt_text}"
        uploads = (Upload("replay.gif", film, description),)
    else:
        lines.append("-# The animation is over this server's upload limit.")
    heading, closing = "\n".join(lines), clip("\n".join(summary), _LONGEST_SUMMARY)
    story = clip("\n".join(turns), _LONGEST_TEXT - len(heading) - len(closing))
    return Layout(heading, uploads, prompt=f"{story}\n\n{closing}".strip())


def _outcome(session: Session, result: Result | None) -> str:
    if result:
        return f"{result.verdict}: {result.reason}."
    live = session.game.status is Status.PLAYING
    return "It is still being fought." if live else "It ended with no result."
