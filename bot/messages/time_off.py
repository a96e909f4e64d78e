"""What is said about stopped clocks and absent players: holidays, pauses and last warnings."""

from collections.abc import Sequence

from bot import clock
from bot.delivery import reminders
from bot.games import absence, holidays
from bot.games.session import Session
from bot.messages.message import Button, Message, Style
from bot.messages.presses import AllowPause, OpenPanel, RefusePause
from bot.messages.text import date, escape, when
from db import spans
from db.games import AskedPause, Seat
from db.players import Preferences
from rules.core.sides import Side
from rules.core.text.words import count


def clock_lines(session: Session, sides: Sequence[Side]) -> list[str]:
    """Say how the time of those who are waited for stands, in lines to go under a prompt."""
    seats, now, lines = [session.seats[side] for side in sides], clock.now(), []
    for seat in seats:
        label = seat.side.label
        if absence.on_last_chance(seat):
            lines.append(f"⚠ {label} forfeits by missing one more deadline.")
        if falls := absence.claim_falls(seat):
            lines.append(f"⚠ The win is claimed. {label} has to move by {date(falls)}.")
        if holiday := spans.current(seat.holidays, now):
            lines.append(f"-# {label} is on holiday until {date(holiday.end)}")
    if pause := spans.current(session.seats[Side.RED].pauses, now):
        lines.append(f"-# Paused until {date(pause.end)}")
    deadlines = (reminders.deadline(seat, session.game.terms) for seat in seats)
    if deadline := min(filter(None, deadlines), default=None):
        lines.append(f"-# Deadline {when(deadline)}")
    return lines


def own_holiday(preferences: Preferences) -> str:
    now = clock.now()
    left = count(holidays.days_left(preferences, now), "day")
    allowance = f"You have {left} of holiday left, out of {holidays.ALLOWANCE_DAYS} in any year."
    if holiday := preferences.holiday_at(now):
        lines = [
            f"🏖 **You are on holiday until {date(holiday.end)}.**",
            "Your deadlines and reminders have stopped on every server, and I tell your opponents. "
            "Each deadline then goes on from where it stopped: `/battle list` shows when it falls.",
            allowance,
            "-# You can still play. `/holiday days: 0` ends it, and unused days are given back.",
        ]
    else:
        lines = [
            f"You are not on holiday. {allowance}",
            "-# `/holiday days: 7` stops your deadlines in every battle for a week, from now.",
        ]
    return "\n".join(lines)


def holiday_news(session: Session, seat: Seat) -> Message:
    """Tell a battle that a player has gone on holiday, or has come back early."""
    other, who = session.seats[seat.side.enemy].user_id, escape(session.who(seat.side))
    if holiday := spans.current(seat.holidays, clock.now()):
        news = f"is on holiday until {date(holiday.end)}. Their time stands still, and yours runs."
    else:
        news = "is back from holiday."
    lines = [f"🏖 <@{other}>, {who} {news}"]
    if deadline := reminders.deadline(seat, session.game.terms):
        lines.append(f"-# Their deadline is now {when(deadline)}.")
    return Message("\n".join(lines), pings=(other,) if other and holiday else ())


def pause_request(session: Session, asked: AskedPause, repeat: bool) -> Message:
    other, who = session.seats[asked.side.enemy].user_id, escape(session.who(asked.side))
    wish = "end the pause now"
    if asked.days:
        wish = f"stop both players' time until {date(asked.at + asked.days * clock.DAY)}"
    answer = session.game.id, session.game.revision, asked.side, asked.at, asked.days
    buttons = [
        Button("Agree", AllowPause(*answer), Style.success),
        Button("No", RefusePause(*answer)),
    ]
    return Message(
        f"{who} asks to {wish}.\n<@{other}>, do you agree?",
        rows=[buttons],
        pings=(other,) if other and not repeat else (),
    )


def pause_agreed(session: Session, asked: AskedPause, agreed_by: int) -> Message:
    told = tuple(each for each in session.player_ids if each != agreed_by)
    mentions = "".join(f" <@{each}>" for each in told)
    if not asked.days:
        return Message(f"▶ The pause is over, and time runs again.{mentions}", pings=told)
    lines = [
        f"⏸ The battle is paused until {date(asked.at + asked.days * clock.DAY)}.{mentions}",
        "-# No time runs, and you can still play. `/battle pause days: 0` asks to end it sooner.",
    ]
    return Message("\n".join(lines), pings=told)


def last_warning(session: Session, silent: Side, falls: float) -> Message:
    seat = session.seats[silent]
    lines = [
        f"⚠ <@{seat.user_id}>, **this is your last warning.** The battle has waited for you since "
        f"{date(seat.waiting_since or 0)}, and {escape(session.who(silent.enemy))} claims the win.",
        f"Make your move by {date(falls)}, or you forfeit.",
        "-# If you need longer, take a `/holiday` or ask for a `/battle pause`.",
    ]
    button = Button("Orders", OpenPanel(session.game.id), Style.primary)
    return Message("\n".join(lines), rows=[[button]], pings=(seat.user_id or 0,))
