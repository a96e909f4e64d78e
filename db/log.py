"""Each game's log of changes, and the snapshot after each. The log is also the outbox."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

from db import snapshots
from db.rows import SqlTable
from db.transaction import Transaction
from rules.core.chance.events import Event, PhaseBegan
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.play.plans import Planned


class Source(StrEnum):
    PLAYER = "player"
    PLAN = "plan"
    COMPUTER = "computer"
    DEADLINE = "deadline"
    MODERATOR = "moderator"
    """A moderator gave the order for an absent player. The entry's first event says so."""
    ADJUSTMENT = "adjustment"
    """The players changed the battle by agreement. The entry's side is the one that asked."""
    REFEREE = "referee"
    """The entry is no order, but the start, an undo, a change of player or an early end."""


@dataclass(frozen=True)
class Wait:
    """The state of a player's clock when they gave an order, so that an undo can put it back."""

    since: float
    reminders: int = 0
    reminded_at: float | None = None
    missed: tuple[float, ...] = ()


@dataclass
class LogEntry:
    game_id: int
    revision: int
    at: float
    source: Source
    side: Side | None
    actor: str
    """This is the name of whoever made the change."""
    cause: str
    order_text: str
    events: tuple[Event, ...]
    first_die: int
    """The dice counter stood at this number before the change."""
    dice_rolled: int
    secret: bool
    asked: tuple[Side, ...]
    """The game then stopped for these players."""
    pinged: tuple[int, ...]
    spent: dict[Side, tuple[Planned, ...]]
    """The change played or dropped these planned orders, which an undo gives back."""
    wait: Wait | None = None
    """There is no wait if the battle had not stopped for the order, or in a log from 0.1.0."""
    places: dict[str, Point] = field(default_factory=dict)
    """This says where the units that moved, aimed or fell stood before, for the board's trail."""
    undone: bool = False
    posted: bool = False
    parts_posted: int = 0
    """This many messages of a long report have gone out."""

    @property
    def has_secrets(self) -> bool:
        """Say whether the order is hidden from the enemy, as a deployment is."""
        return self.secret or any(event.secret for event in self.events)

    @property
    def unseen(self) -> bool:
        return all_secret(self.events)

    @property
    def is_standing_order(self) -> bool:
        return only_standing(self.events)

    @property
    def rules_events(self) -> tuple[Event, ...]:
        """List the events that came from the ruleset, without a moderator's note."""
        return self.events[1:] if self.source is Source.MODERATOR else self.events


def all_secret(events: tuple[Event, ...]) -> bool:
    """Say whether there is nothing in these events for the enemy to see."""
    return bool(events) and all(event.secret for event in events)


def only_standing(events: tuple[Event, ...]) -> bool:
    """Say whether these events do no more than change a standing order."""
    return all_secret(events) and all(event.event == "note" for event in events)


_LOG = SqlTable(
    "log",
    LogEntry,
    key=["game_id", "revision"],
    as_json=["events", "asked", "pinged", "spent", "wait", "places"],
)


async def append(tx: Transaction, entry: LogEntry, snapshot: bytes | None) -> None:
    await _LOG.insert(tx, entry)
    if snapshot:
        await snapshots.save(tx, entry.game_id, entry.revision, snapshot)


async def entries(
    tx: Transaction, game_id: int, after: int = 0, until: float = math.inf
) -> list[LogEntry]:
    clause = "WHERE game_id = ? AND revision > ? AND revision <= ? ORDER BY revision"
    return await _LOG.select(tx, clause, game_id, after, until)


async def phase_of(tx: Transaction, game_id: int, revision: int) -> PhaseBegan | None:
    """Find the phase in which an entry was made. There is none before the first turn."""
    clause = """
        WHERE game_id = ? AND revision < ? AND NOT undone AND instr(events, '"event":"phase"')
        ORDER BY revision DESC
    """
    entry = await _LOG.first(tx, clause, game_id, revision)
    return [each for each in entry.events if isinstance(each, PhaseBegan)][-1] if entry else None


async def last_order_by_hand(tx: Transaction, game_id: int, side: Side) -> LogEntry | None:
    clause = "WHERE game_id = ? AND side = ? AND source = 'player' AND NOT undone"
    return await _LOG.first(tx, f"{clause} ORDER BY revision DESC", game_id, side)


async def has_order_from(tx: Transaction, game_id: int, cause: str) -> bool:
    clause = "WHERE game_id = ? AND cause = ? AND source IN ('player', 'moderator')"
    return await _LOG.first(tx, clause, game_id, cause) is not None


async def mark_undone(tx: Transaction, game_id: int, since: int) -> None:
    sql = "UPDATE log SET undone = 1 WHERE game_id = ? AND revision >= ? AND source != 'referee'"
    await tx.write(sql, (game_id, since))


async def unposted(tx: Transaction, game_id: int) -> list[LogEntry]:
    return await _LOG.select(tx, "WHERE game_id = ? AND NOT posted ORDER BY revision", game_id)


async def drop_unposted(tx: Transaction, game_id: int) -> None:
    sql = "UPDATE log SET posted = 1, pinged = '[]' WHERE game_id = ? AND NOT posted"
    await tx.write(sql, (game_id,))


async def mark_posted(tx: Transaction, game_id: int, revision: int, parts: int) -> None:
    """Note that all is posted up to a revision, or only so many `parts` of that last entry.

    Whom an entry pinged is forgotten once all of it is posted.
    """
    where = "WHERE game_id = ? AND NOT posted AND revision"
    whole = revision - 1 if parts else revision
    await tx.write(f"UPDATE log SET posted = 1, pinged = '[]' {where} <= ?", (game_id, whole))
    if parts:
        await tx.write(f"UPDATE log SET parts_posted = ? {where} = ?", (parts, game_id, revision))
