"""What a player is told when the battle has waited for them."""

from bot.messages import profiles
from bot.messages.message import Button, Message, Style
from bot.messages.presses import Does, Tap
from bot.messages.text import when
from db.games import Seat
from db.players import Preferences


def reminder(seat: Seat, preferences: Preferences, deadline: float | None) -> Message:
    """`seat` already counts this reminder."""
    lines = [f"⏳ <@{seat.user_id}>, your move. It came to you {when(seat.waiting_since or 0)}."]
    if deadline:
        lines.append(f"Your deadline is {when(deadline)}.")
    if deadline and seat.reminders == 1:
        lines.append("-# Every deadline has this warning. `/settings` sets your quiet hours.")
    else:
        last = "This is the last reminder. " if seat.reminders >= preferences.most_reminders else ""
        lines.append(f"-# {last}`/settings` changes or stops these.")
    if notice := profiles.zone_notice(preferences):
        lines.append(notice)
    button = Button("Orders", Tap(Does.PANEL, seat.game_id), Style.primary)
    return Message("\n".join(lines), rows=[[button]], pings=(seat.user_id or 0,))
