"""Private accounts of a battle: how it stands, and its log."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

import discord

from bot.games import secrecy
from bot.games.session import Session
from bot.messages import posts, time_off
from bot.messages.message import Message, Upload
from bot.messages.panel.post_buttons import controls
from bot.messages.presses import OpenPanel
from bot.messages.text import BADGES, MARKDOWN, MAX_CONTENT, code, escape, pages
from bot.records import record_file
from db.games import Status
from db.log import LogEntry, Source
from rules.core.chance.dice import seal
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.core.text.words import clip, number
from rules.play.report import PLAIN, Markup, report, titled

_RECENT = 12
_ROOM_FOR_NEWS = 600
_MAX_DESCRIPTION = 4096


def board(session: Session, scene: Scene, lead: str = "") -> Message:
    """The board, with the same prompt and buttons as the last public post."""
    upload = Upload.board(scene)
    if not (decision := session.decision):
        return Message(_outcome(session), (upload,))
    lines = [lead, *posts.prompt(session, decision, decision.sides)]
    rows = controls(session, decision, OpenPanel(session.game.id, session.game.revision))
    return Message("\n".join(lines).strip(), (upload,), rows)


def status(session: Session, viewer: Side | None, news: Sequence[LogEntry]) -> Message:
    """All that a player needs to take a turn, in words."""
    ruleset, state = session.ruleset, session.state
    decision = session.decision
    opening = posts.prompt(session, decision, decision.sides) if decision else [_outcome(session)]
    opening += time_off.clock_lines(session, decision.sides) if decision else []
    roster = session.battle.roster(viewer)

    events = [event for each in news for event in each.events if not event.secret]

    def told(markup: Markup) -> list[str]:
        heading = markup.strong("Since you last acted" if viewer else "Latest")
        return ["", heading, *report(titled(events, session.state.units), markup)] if events else []

    def armies(markup: Markup) -> list[str]:
        found = []
        for standing in ruleset.scene(state, viewer).scores:
            score = f"{number(standing.score)} {'point' if standing.score == 1 else 'points'}"
            heading = f"{session.who(standing.side)}, {standing.army}: {score}"
            found += ["", f"{BADGES[standing.side]} {markup.strong(heading)}"]
            units = (unit for unit in roster if unit.side is standing.side)
            found += [markup.text(f"{u.id} {u.name}: {u.condition}") for u in units]
        return found

    whole = "\n".join([*told(PLAIN), *armies(PLAIN)][1:])
    message = _fitted(opening, told(MARKDOWN), armies(MARKDOWN), whole)
    panel = OpenPanel(session.game.id, session.game.revision)
    return replace(message, rows=controls(session, decision, panel) if decision else ())


def _fitted(opening: list[str], told: list[str], armies: list[str], whole: str) -> Message:
    """Fit a status into one message. Only the oldest events are left to the attached file."""
    if len(content := "\n".join([*opening, *told, *armies])) <= MAX_CONTENT:
        return Message(content)
    embed = None
    if len("\n".join([*opening, *armies])) > MAX_CONTENT - _ROOM_FOR_NEWS:
        description = clip("\n".join(armies).strip(), _MAX_DESCRIPTION)
        embed, armies = discord.Embed(description=description), []
    heading, note = told[:2], "-# Earlier events are in status.txt."
    room = MAX_CONTENT - len("\n".join([*opening, *heading, note, *armies])) - 1
    *earlier, newest = pages(told[2:], room) or [""]
    lines = [*opening, *heading, *([note] if earlier else []), newest, *armies]
    upload = Upload.text("status.txt", whole, "The whole text")
    return Message("\n".join(lines).strip(), (upload,), embed=embed)


def log(session: Session, viewer: Side | None, entries: Sequence[LogEntry]) -> Message:
    game = session.game
    under_way = game.status is Status.PLAYING
    shown = secrecy.seen_by(session, viewer, entries)

    text = [f"{session.ruleset.title}: {session.versus}", f"Dice seal: {seal(game.seed)}"]
    text += [] if under_way else [f"Dice seed: {game.seed.hex()}"]
    text += [f"Record fingerprint: {game.fingerprint}"] if game.fingerprint else []
    for entry in shown:
        text += ["", _heading(entry), *(f"  {line}" for line in report(entry.events))]
    recent = [_summary(entry) for entry in shown[-_RECENT:]]
    upload = Upload.text("battle-log.txt", "\n".join(text), "Every order and roll of the battle")
    return Message(pages(["**The log** (all of it is in the file)", *recent])[-1], (upload,))


def record(session: Session, entries: Sequence[LogEntry]) -> Message:
    name = f"battle-{session.game.id}.json"
    written = record_file.write(record_file.record_of(session, entries))
    upload = Upload(name, written, "The battle's record")
    if session.game.status is Status.PLAYING:
        return Message("The battle so far. Its seed and its secrets come when it ends.", (upload,))
    check = f"`warherald verify {name}` checks every die"
    if session.game.fingerprint:
        check += ". Add `--fingerprint` and the one in the last post, to check all that was played"
    return Message(f"The whole battle. {check}.", (upload,))


def _outcome(session: Session) -> str:
    result = session.state.result
    return (
        f"**{result.verdict}**: {escape(result.reason)}." if result else "It ended with no result."
    )


def _heading(entry: LogEntry) -> str:
    time = f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M} UTC"
    who = f"{entry.actor} ({entry.side.label}, {entry.source})" if entry.side else entry.actor
    dice = (
        f"dice {entry.first_die}+{entry.dice_rolled}, cause {entry.cause}"
        if entry.dice_rolled
        else ""
    )
    undone = "UNDONE" if entry.undone else ""
    parts = f"#{entry.revision}", time, who, entry.order_text, dice, undone
    return " · ".join(part for part in parts if part)


def _summary(entry: LogEntry) -> str:
    if not (entry.side and entry.order_text):
        return f"`#{entry.revision}` {escape(entry.events[0].text)}"
    order = code(clip(entry.order_text, 100))
    order = f"~~{order}~~ (undone)" if entry.undone else order
    by = f" (by {escape(entry.actor)}, a moderator)" if entry.source is Source.MODERATOR else ""
    by = " (an adjustment)" if entry.source is Source.ADJUSTMENT else by
    return f"`#{entry.revision}` {BADGES[entry.side]} {order}{by}"
