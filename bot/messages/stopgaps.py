"""What is posted in place of a report that cannot be drawn, or that Discord will not take."""

from bot.messages.message import Button, Message, Style
from bot.messages.taps import Does, Tap
from bot.messages.text import MARKDOWN, pages
from bot.sessions import Session
from db.games import Status
from db.log import Entry
from rules.core.report import report


def words_only(session: Session, entry: Entry) -> list[Message]:
    """The report, without its board."""
    lines = report([event for event in entry.events if not event.secret], MARKDOWN)
    return _asking(session, entry, [*lines, "-# I could not post the board. Try `/board`."])


def bare_notice(session: Session, entry: Entry) -> list[Message]:
    """Nothing in it is a player's own words, so a server's word filter lets it through."""
    what = f"{entry.side.label} has acted" if entry.side else "The battle has moved on"
    return _asking(session, entry, [f"{what}, but I could not post the report: see `/battle log`."])


def _asking(session: Session, entry: Entry, lines: list[str]) -> list[Message]:
    game = session.game
    lines += [f"<@{session.seats[side].user_id}>, your move." for side in entry.asked]
    if game.status is not Status.PLAYING and entry.revision == game.revision:
        lines.append(f"The battle is over.\n-# The dice seed was {game.seed.hex()}")
    *earlier, last = pages(lines)
    orders = Button("Orders", Tap(Does.PANEL, game.id, entry.revision), Style.primary)
    rows = [[orders]] if entry.asked else []
    return [*map(Message, earlier), Message(last, rows=rows, pings=entry.pinged)]
