"""The direct messages that a player gets about a battle."""

from bot.games.absence import CHANNEL_LOST_DAYS
from bot.games.session import Session
from bot.messages import time_off
from bot.messages.message import Message
from bot.messages.text import channel_link, escape
from db.games import Seat

_HOW_TO_STOP = "-# `/settings turn_dms: False` stops these."
FIRST = Message(f"I will tell you here when a battle is waiting for you.\n{_HOW_TO_STOP}")


def your_turn(session: Session, seat: Seat) -> Message:
    moment = f" {session.decision.moment.label}." if session.decision else ""
    lines = [
        f"**Your move.**{moment}" if seat.army else "**You have a new battle.** Choose your army.",
        _where(session),
        *time_off.clock_lines(session, [seat.side]),
    ]
    return Message("\n".join([*lines, _HOW_TO_STOP]))


def copy(session: Session, posted: Message) -> Message:
    """Repeat a post's words, with a link in place of its buttons."""
    return Message(f"{_where(session)}\n{posted.content}")


def channel_lost(session: Session) -> Message:
    return Message(
        f"**The channel of your battle has been deleted or locked:** {_title(session)}.\n"
        "Nothing is lost, and no time runs. To play on, use `/battle move` in another channel of "
        f"that server. If neither player does within {CHANNEL_LOST_DAYS} days, it has no result."
    )


def _title(session: Session) -> str:
    return f"{session.ruleset.title}, {escape(session.versus)}"


def _where(session: Session) -> str:
    return f"{_title(session)}: {channel_link(session.game.guild_id, session.game.channel_id)}"
