"""What the player who is left at the table is told."""

from bot.games import ratings
from bot.games.sessions import Session
from bot.messages.message import Message
from bot.messages.text import escape
from rules.core.sides import Side


def has_left(session: Session, side: Side) -> Message:
    other = session.seats[side.enemy]
    pings = (other.user_id,) if other.user_id and not other.computer else ()
    ends = "ends the battle with no result"
    if ratings.counts(session.game, session.seats):
        ends = "ends the battle: as your win or, if you are a moderator, with no result"
    lines = [
        f"{escape(session.who(side))} has left the server, and it is their move.",
        *(f"<@{user_id}>, `/battle end` now {ends}." for user_id in pings),
        "-# A moderator can fill the seat with `/battle substitute`, or use `/battle act`.",
    ]
    return Message("\n".join(lines), pings=pings)
