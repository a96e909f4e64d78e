"""What is posted in place of a report that cannot be drawn, or that Discord will not take."""

from dataclasses import replace

from bot.games.session import Session
from bot.messages import ending
from bot.messages.message import Button, Message, Style
from bot.messages.presses import OpenPanel
from bot.messages.text import MARKDOWN, MAX_CONTENT, pages
from db.games import Status
from db.log import LogEntry
from rules.play.report import report

_NO_UPLOADS = (
    "-# Discord has limited file uploads on this server, so I cannot attach pictures or files. "
    "In a battle, `/battle status` says where every unit is."
)


def without_uploads(message: Message) -> Message:
    """Its words and buttons, and the cause if there is room."""
    content = f"{message.content}\n{_NO_UPLOADS}".lstrip()
    fitting = content if len(content) <= MAX_CONTENT else message.content
    return replace(message, content=fitting, uploads=())


def words_only(session: Session, entry: LogEntry) -> list[Message]:
    """The report, without its board."""
    lines = report([event for event in entry.events if not event.secret], MARKDOWN)
    return _asking(session, entry, [*lines, "-# I could not post the board. Try `/board`."])


def bare_notice(session: Session, entry: LogEntry) -> list[Message]:
    """Nothing in it is a player's own words, so a server's word filter lets it through."""
    what = f"{entry.side.label} has acted" if entry.side else "The battle has moved on"
    return _asking(session, entry, [f"{what}, but I could not post the report: see `/battle log`."])


def _asking(session: Session, entry: LogEntry, lines: list[str]) -> list[Message]:
    game = session.game
    lines += [f"<@{session.seats[side].user_id}>, your move." for side in entry.asked]
    if game.status is not Status.PLAYING and entry.revision == game.revision:
        lines += ["The battle is over.", *ending.proofs(game)]
    *earlier, last = pages(lines)
    orders = Button("Orders", OpenPanel(game.id, entry.revision), Style.primary)
    rows = [[orders]] if entry.asked else []
    return [*map(Message, earlier), Message(last, rows=rows, pings=entry.pinged)]
