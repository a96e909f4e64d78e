"""When a player counts as gone: after missed deadlines, or after a long silence."""

from collections.abc import Sequence

from bot import clock
from bot.games import clocks
from db.games import Seat
from db.log import Source
from db.spans import Span

MISSES = 3
"""A player who misses this many deadlines running forfeits."""
SILENT_DAYS = 14
LAST_WARNING_DAYS = 2
CHANNEL_LOST_DAYS = 14
"""A battle whose channel is deleted waits this long to be moved to another."""


def note_miss(seat: Seat, deadline: float) -> None:
    """Count a deadline once, however many orders are given for the player when it falls."""
    if not seat.missed or seat.missed[-1] <= (seat.waiting_since or 0):
        seat.missed += (deadline,)


def note_order(seat: Seat, source: Source) -> None:
    """End a run of misses. A plan that was made before the last of them does not."""
    planned_since = source is Source.PLAN and seat.seen_at >= max(seat.missed, default=0)
    if source is Source.PLAYER or planned_since:
        seat.missed = ()


def on_last_chance(seat: Seat) -> bool:
    return len(seat.missed) >= MISSES - 1


def has_gone_too(seat: Seat, forfeiting: Seat) -> bool:
    """Say whether the opponent of a player who forfeits has also gone.

    They take turns, so one of two who left together is always a deadline or two behind.
    """
    unseen = bool(seat.missed) and seat.seen_at < forfeiting.missed[0]
    return unseen or on_last_chance(seat)


def silent_from(seat: Seat, downtime: Sequence[Span] = ()) -> float | None:
    """Say when a player who is being waited for will have been silent for too long."""
    if seat.waiting_since is None:
        return None
    return clocks.after(seat, seat.waiting_since, SILENT_DAYS * clock.DAY, downtime)


def claim_falls(seat: Seat, downtime: Sequence[Span] = ()) -> float | None:
    """Say when the player loses, if the win has been claimed during this wait."""
    if seat.waiting_since is None or not seat.claimed_at or seat.claimed_at <= seat.waiting_since:
        return None
    return clocks.after(seat, seat.claimed_at, LAST_WARNING_DAYS * clock.DAY, downtime)
