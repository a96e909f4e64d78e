"""A player's preferences and record, in words."""

from collections.abc import Sequence

from bot import clock
from bot.messages.text import escape, when
from db.players import Preferences, Record
from rules.core.words import count


def preferences(chosen: Preferences) -> str:
    if not chosen.remind_hours:
        return "Reminders are off. You are still pinged once when your turn comes."
    lines = [
        f"While a battle waits for you, I remind you every {count(chosen.remind_hours, 'hour')}, "
        f"and stop after {count(chosen.most_reminders, 'reminder')}."
    ]
    if chosen.quiet_from != chosen.quiet_until:
        hours = f"{chosen.quiet_from:02}:00 to {chosen.quiet_until:02}:00"
        lines.append(f"Your quiet hours are {hours}, {escape(chosen.time_zone)} time.")
    if chosen.paused_until > clock.now():
        lines.append(
            f"Reminders are paused, and resume {when(chosen.paused_until)}. Deadlines still run."
        )
    return "\n".join(lines)


def record(own: Record, leaders: Sequence[Record]) -> str:
    lines = [_line(own)]
    if leaders:
        lines += ["", "**On this server**"]
        lines += [f"{place}. {_line(each)}" for place, each in enumerate(leaders, 1)]
    return "\n".join([*lines, "-# Battles between two people count, unless a seat changed hands."])


def _line(each: Record) -> str:
    results = (
        count(each.wins, "win"),
        count(each.losses, "loss", "losses"),
        count(each.draws, "draw"),
    )
    return f"<@{each.user_id}>: rated **{each.rating:.0f}**, {', '.join(results)}"
