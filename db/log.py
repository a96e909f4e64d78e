"""Each game's log of changes, and the snapshot after each. The log is also the outbox."""

from dataclasses import dataclass
from enum import StrEnum

from db import snapshots
from db.database import Transaction
from db.rows import SqlTable
from rules.core.chance.events import Event
from rules.core.sides import Side
from rules.play.plans import Planned


class Source(StrEnum):
    PLAYER = "player"
    PLAN = "plan"
    COMPUTER = "computer"
    DEADLINE = "deadline"
    MODERATOR = "moderator"
    """Given for an absent player. Its first event says so."""
    REFEREE = "referee"
    """Not an order: the start, an undo, a change of player, or an early end."""


@dataclass(frozen=True)
class Wait:
    """How a player's time stood when they gave an order, so that an undo can put it back."""

    since: float
    reminders: int = 0
    reminded_at: float | None = None


@dataclass
class LogEntry:
    game_id: int
    revision: int
    at: float
    source: Source
    side: Side | None
    actor: str
    """The name of whoever did it."""
    cause: str
    order_text: str
    events: tuple[Event, ...]
    first_die: int
    """The dice counter before it."""
    dice_rolled: int
    secret: bool
    asked: tuple[Side, ...]
    """The players for whom the game then stopped."""
    pinged: tuple[int, ...]
    spent: dict[Side, tuple[Planned, ...]]
    """The planned orders that it played or dropped, which an undo gives back."""
    wait: Wait | None = None
    """None if the battle had not stopped for the order, and in the logs of version 0.1.0."""
    undone: bool = False
    posted: bool = False
    parts_posted: int = 0
    """How many messages of a long report have gone out."""

    @property
    def has_secrets(self) -> bool:
        """Whether the order is not for the enemy's eyes, as a deployment or a standing order."""
        return self.secret or any(event.secret for event in self.events)

    @property
    def is_standing_order(self) -> bool:
        return only_standing(self.events)

    @property
    def rules_events(self) -> tuple[Event, ...]:
        """What the ruleset made of the order."""
        return self.events[1:] if self.source is Source.MODERATOR else self.events


def only_standing(events: tuple[Event, ...]) -> bool:
    """Whether these events do no more than change a standing order."""
    return bool(events) and all(event.secret and event.event == "note" for event in events)


_LOG = SqlTable(
    "log",
    LogEntry,
    key=["game_id", "revision"],
    as_json=["events", "asked", "pinged", "spent", "wait"],
)


async def append(tx: Transaction, entry: LogEntry, snapshot: bytes | None) -> None:
    await _LOG.insert(tx, entry)
    if snapshot:
        await snapshots.save(tx, entry.game_id, entry.revision, snapshot)


async def snapshot(tx: Transaction, game_id: int, revision: int) -> bytes:
    """The state after that very entry. Raises ValueError if it is missing or damaged."""
    sql = "SELECT 1 FROM snapshots WHERE game_id = ? AND revision = ?"
    if not await tx.execute_fetchall(sql, (game_id, revision)):
        raise ValueError("the snapshot is missing")  # An older one would quietly lose a move.
    return await snapshots.load(tx, game_id, revision)


async def entries(tx: Transaction, game_id: int, after: int = 0) -> list[LogEntry]:
    return await _LOG.select(
        tx, "WHERE game_id = ? AND revision > ? ORDER BY revision", game_id, after
    )


async def last_order_by_hand(tx: Transaction, game_id: int, side: Side) -> LogEntry | None:
    clause = "WHERE game_id = ? AND side = ? AND source = 'player' AND NOT undone"
    return await _LOG.first(tx, f"{clause} ORDER BY revision DESC", game_id, side)


async def has_order_from(tx: Transaction, game_id: int, cause: str) -> bool:
    clause = "WHERE game_id = ? AND cause = ? AND source IN ('player', 'moderator')"
    return await _LOG.first(tx, clause, game_id, cause) is not None


async def mark_undone(tx: Transaction, game_id: int, since: int) -> None:
    sql = "UPDATE log SET undone = 1 WHERE game_id = ? AND revision >= ? AND source != 'referee'"
    await tx.execute(sql, (game_id, since))


async def first_unposted(tx: Transaction, game_id: int) -> LogEntry | None:
    return await _LOG.first(tx, "WHERE game_id = ? AND NOT posted ORDER BY revision", game_id)


async def drop_unposted(tx: Transaction, game_id: int) -> None:
    sql = "UPDATE log SET posted = 1, pinged = '[]' WHERE game_id = ? AND NOT posted"
    await tx.execute(sql, (game_id,))


async def mark_posted(tx: Transaction, entry: LogEntry, parts: int, done: bool) -> None:
    """Once an entry is posted, the log need not keep the ids of those whom it pinged."""
    changes = "parts_posted = ?, posted = 1, pinged = '[]'" if done else "parts_posted = ?"
    sql = f"UPDATE log SET {changes} WHERE game_id = ? AND revision = ?"
    await tx.execute(sql, (parts, entry.game_id, entry.revision))
