"""Decides which log entries the next post tells, and whether it is an edit of the current one.

A stretch of play lasts until a different person must act, and has one post where it can.
"""

from bisect import bisect_right
from dataclasses import replace

from bot.games.session import Session
from bot.messages.stretch import LONG_STORY, Stretch, seals_dice
from db.log import LogEntry
from rules.core.chance.events import PhaseBegan


def ready(session: Session, unposted: list[LogEntry]) -> list[LogEntry]:
    """Give the entries that could share the next post."""
    if session.game.terms.post_each_activation or unposted[0].parts_posted:
        return unposted[:1]
    for at, entry in enumerate(unposted):
        if at and session.is_ended_early_by(entry):
            return unposted[:at]
        if entry.pinged:
            return unposted[: at + 1]
    return unposted


def next_stretch(session: Session, new: Stretch, current: Stretch | None) -> Stretch:
    """Add new entries to the current post, if there is one that they can join, or start another."""
    # Only the last new turn starts a post, so that no one order can lead to a flood of them.
    for at in _turn_ends(new.part(0, -1))[-1:]:
        if new.part(0, at + 1).fits and new.part(at + 1).fits:
            new = new.part(0, at + 1)
    if current and _may_join(session, current, new):
        joined = replace(new, entries=[*current.entries, *new.entries], phase=current.phase)
        if joined.length <= LONG_STORY:
            return joined
    if new.fits:
        return new
    counts = range(1, len(new.entries))
    return new.part(0, max(bisect_right(counts, False, key=lambda n: not new.part(0, n).fits), 1))


def _may_join(session: Session, current: Stretch, new: Stretch) -> bool:
    first, last = new.entries[0], new.entries[-1]
    return not (
        session.game.terms.post_each_activation
        or last.pinged  # An edit notifies nobody.
        or _turn_ends(current)
        or first.parts_posted
        or any(seals_dice(event.text) for entry in new.entries for event in entry.events)
        or session.is_ended_early_by(last)
    )


def _turn_ends(stretch: Stretch) -> list[int]:
    """Find which of a stretch's entries carried the battle into a new turn."""
    turn, found = stretch.phase.turn if stretch.phase else 0, []
    for at, entry in enumerate(stretch.entries):
        turns = [event.turn for event in entry.events if isinstance(event, PhaseBegan)]
        if turns and turns[-1] > turn and not entry.undone:
            turn = turns[-1]
            found.append(at)
    return found
