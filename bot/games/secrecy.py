"""What of a battle's log each viewer may read. Nothing is kept back once the battle is over."""

from collections.abc import Iterable
from dataclasses import replace

from bot.games.session import Session
from db.games import Status
from db.log import LogEntry
from rules.core.sides import Side


def seen_by(session: Session, viewer: Side | None, entries: Iterable[LogEntry]) -> list[LogEntry]:
    """Leave out the enemy's standing orders, and a deployment that is not yet shown."""
    if session.game.status is not Status.PLAYING:
        return list(entries)
    unrevealed = not session.cached or bool(session.decision and session.decision.secret)
    seen = []
    for entry in entries:
        if viewer and entry.side is viewer and entry.revision > session.seats[viewer].secrets_from:
            seen.append(entry)
            continue
        # A standing order is a secret note, and may be given in the course of a deployment.
        revealed = entry.secret and not unrevealed
        events = tuple(e for e in entry.events if not e.secret or (revealed and e.event != "note"))
        if events == entry.events and (revealed or not entry.secret):
            seen.append(entry)
        elif events:
            seen.append(replace(entry, order_text="", events=events))
    return seen
