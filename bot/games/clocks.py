"""A player's time, which stands still in their holidays and in their battle's pauses.

A stopped clock goes on from where it stood, so a holiday gives no more time than it lasts.
"""

from collections.abc import Sequence

from db import spans
from db.games import Seat
from db.spans import Span


def after(seat: Seat, start: float, seconds: float, also_stopped: Sequence[Span] = ()) -> float:
    """Say when a player's clock will have run for so many seconds."""
    time, left = start, seconds
    for stop in sorted((*seat.holidays, *seat.pauses, *also_stopped)):
        if stop.end <= time:
            continue
        if stop.start - time >= left:
            break
        left -= max(stop.start - time, 0)
        time = stop.end
    return time + left


def next_running(seat: Seat, now: float) -> float:
    """Say when a player's clock goes on, which is now unless it is stopped."""
    stop = spans.current((*seat.holidays, *seat.pauses), now)
    return stop.end if stop else now
