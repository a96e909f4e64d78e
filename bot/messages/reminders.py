"""The posts that go out when a battle has waited for a player."""

from bot.games import absence, ratings
from bot.games.session import Session
from bot.messages import settings
from bot.messages.message import Button, Message, Style
from bot.messages.presses import OpenPanel
from bot.messages.text import escape, when
from db.games import Pairer, Seat
from db.players import Preferences
from rules.core.sides import Side


def your_move(seat: Seat, preferences: Preferences, deadline: float | None) -> Message:
    """Remind a player, whose seat already counts this reminder."""
    lines = [f"⏳ <@{seat.user_id}>, your move. It came to you {when(seat.waiting_since or 0)}."]
    if deadline:
        lines.append(f"Your deadline is {when(deadline)}.")
    if deadline and absence.on_last_chance(seat):
        lines.append(
            f"⚠ **You have missed {len(seat.missed)} deadlines running. If you miss this one, you "
            "forfeit.** A `/holiday` stops your time."
        )
    if deadline and absence.claim_falls(seat):
        lines.append(
            "⚠ **Your opponent has claimed the win. If you miss that deadline, you forfeit.**"
        )
    elif deadline and seat.reminders == 1:
        lines.append("-# Every deadline has this warning. `/settings` sets your quiet hours.")
    else:
        last = "This is the last reminder. " if seat.reminders >= preferences.most_reminders else ""
        lines.append(f"-# {last}`/settings` changes or stops these.")
    if notice := settings.zone_notice(preferences):
        lines.append(notice)
    button = Button("Orders", OpenPanel(seat.game_id), Style.primary)
    return Message("\n".join(lines), rows=[[button]], pings=(seat.user_id or 0,))


def opponent_has_left(session: Session, side: Side) -> Message:
    other = session.seats[side.enemy]
    pings = (other.user_id,) if other.user_id and not other.computer else ()
    ends = "ends the battle with no result"
    if ratings.counts(session.game, session.seats):
        ends = "ends the battle: as your win or, if you are a moderator, with no result"
    remedy = "fill the seat with `/battle substitute`, or use `/battle act`"
    if session.game.paired_by is Pairer.EVENT:
        ends, remedy = "ends the battle as your win", "use `/event drop`"
    lines = [
        f"{escape(session.who(side))} has left the server, and it is their move.",
        *(f"<@{user_id}>, `/battle end` now {ends}." for user_id in pings),
        f"-# A moderator can {remedy}.",
    ]
    return Message("\n".join(lines), pings=pings)
