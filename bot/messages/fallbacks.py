"""What is posted in place of a report that cannot be drawn, or that Discord will not take."""

from dataclasses import replace

from bot.games.session import Session
from bot.messages import ending, posts
from bot.messages.message import Button, Layout, Message, Style
from bot.messages.presses import OpenPanel
from bot.messages.stretch import Stretch
from bot.messages.text import MAX_CONTENT
from db.log import LogEntry

_NO_BOARD = "-# I could not post the board. Try `/board`."
_NO_UPLOADS = (
    "-# Discord has limited file uploads on this server, so I cannot attach pictures or files. "
    "In a battle, `/battle status` says where every unit is."
)


def without_uploads(message: Message) -> Message:
    """Keep a message's words and buttons, and add the cause if there is room."""
    content = f"{message.content}\n{_NO_UPLOADS}".lstrip()
    fits = isinstance(message, Layout) or len(content) <= MAX_CONTENT
    return replace(message, content=content if fits else message.content, uploads=())


def words_only(session: Session, stretch: Stretch) -> list[Layout]:
    last = stretch.entries[-1]
    if session.is_ended_early_by(last):
        return [ending.post(session, last)]
    *earlier, final = told = posts.story(session, stretch)
    if session.ends_with(last):
        return [*told, ending.post(session, last)]
    return [*earlier, _asking(session, last, f"{final.content}\n{_NO_BOARD}")]


def bare_notice(session: Session, entry: LogEntry) -> list[Layout]:
    """Nothing in it is a player's own words, so a server's word filter lets it through."""
    what = f"{entry.side.label} has acted" if entry.side else "The battle has moved on"
    notice = f"{what}, but I could not post the report: see `/battle log`."
    if session.ends_with(entry):
        return [Layout(f"{notice}\nThe battle is over.", prompt=ending.proofs(session.game))]
    return [_asking(session, entry, notice)]


def _asking(session: Session, entry: LogEntry, text: str) -> Layout:
    prompt = "\n".join(f"<@{session.seats[side].user_id}>, your move." for side in entry.asked)
    orders = Button("Orders", OpenPanel(entry.game_id, entry.revision), Style.primary)
    return Layout(text, rows=[[orders]] if entry.asked else [], pings=entry.pinged, prompt=prompt)
