"""Games, from the challenge to the result, and the seats at them."""

import hashlib
import sqlite3
from dataclasses import dataclass, field
from enum import StrEnum

from db.maps import OwnMap
from db.rows import SqlTable
from db.spans import Span
from db.transaction import Transaction
from rules.core.armies.lists import ArmyList
from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.play.plans import Plan


class ChannelTaken(Exception):
    """The channel already has a live game."""


class Status(StrEnum):
    CHALLENGE = "challenge"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    """The battle ended with no result."""
    CANCELLED = "cancelled"
    """The challenge never became a battle."""


class Ending(StrEnum):
    """How a battle ended. The last two leave it abandoned, and the others finished."""

    PLAYED = "played"
    CONCEDED = "conceded"
    FORFEITED = "forfeited"
    AWARDED = "awarded"
    DESERTED = "deserted"
    """Both players had gone."""
    NO_RESULT = "no result"


class Pairer(StrEnum):
    """Who made a battle between two other people."""

    MODERATOR = "moderator"
    EVENT = "event"


@dataclass(frozen=True)
class Terms:
    """The settings that the players agree to at the start."""

    ruleset: str
    points: int
    scenario: str
    map: str
    deadline_hours: int | None = None
    hints: bool = False
    post_each_activation: bool = False
    turns: int | None = None
    """With none agreed, the battle has its game's usual number."""
    own_map: OwnMap | None = None
    """This is a copy of the map, if it is one that the server has imported."""
    fixed_armies: bool = False
    """This is true in an event whose players keep the first army that they choose."""


@dataclass(frozen=True)
class AskedAdjustment:
    side: Side
    text: str

    @property
    def checksum(self) -> str:
        """A button holds this, so that nobody agrees to changes that they were not shown."""
        return hashlib.sha256(f"{self.side} {self.text}".encode()).hexdigest()[:24]


@dataclass(frozen=True)
class AskedPause:
    side: Side
    at: int
    days: int
    """A request for 0 days asks to end the pause that is running."""


@dataclass
class Game:
    guild_id: int
    channel_id: int
    terms: Terms
    seed: bytes = field(repr=False)
    id: int = 0
    status: Status = Status.CHALLENGE
    dice_counter: int = 0
    revision: int = 0
    """The revision rises with every change to the battle, an undo included."""
    asked_revision: int = 0
    """A button from before this revision is stale. An enemy's secret order does not move it."""
    cause: str = ""
    """This names the interaction or deadline that led to the last change. The dice use it."""
    last_actor_id: int | None = None
    end_offered_by: Side | None = None
    undo_asked_by: Side | None = None
    adjustment: AskedAdjustment | None = None
    """This is the latest adjustment to be asked for, until it is answered or lapses."""
    rated: bool = True
    """A rated battle counts towards the ratings, but only once both players have played."""
    rematch_of: int | None = None
    amendments: int = 0
    """This counts the changes to a challenge that its other player has to accept."""
    challenge_id: int | None = None
    """This is the id of the message that carries the challenge."""
    expires_at: float | None = None
    due_at: float | None = None
    """The scheduler must look at the game again at this time."""
    earlier_seeds: dict[int, str] = field(default_factory=dict, repr=False)
    """This holds each seed that a restore replaced, in hex, by the last revision that it served."""
    fingerprint: str | None = None
    """The fingerprint of the battle's record is taken when the battle ends."""
    paired_by: Pairer | None = None
    """The players of a pairing choose their armies, and nothing else."""
    ending: Ending | None = None
    winner: Side | None = None
    """A finished battle with no winner was drawn."""
    ended_at: float | None = None
    pause_asked: AskedPause | None = None
    channel_lost_at: float | None = None
    """The battle's channel was found deleted or locked at this time, and it has no other yet."""

    def seed_at(self, revision: int) -> bytes:
        served = [last for last in self.earlier_seeds if revision <= last]
        return bytes.fromhex(self.earlier_seeds[min(served)]) if served else self.seed


class OfferedBy(StrEnum):
    HOLDER = "holder"
    MODERATOR = "moderator"
    UNKNOWN = "unknown"
    """Version 0.1.0 did not keep who had offered a seat."""


@dataclass(frozen=True)
class SeatOffer:
    to_id: int
    at: float
    by: OfferedBy


@dataclass
class Seat:
    side: Side
    user_id: int | None
    """The seat has no user while a challenge is open to anyone."""
    name: str
    accepted: bool
    game_id: int = 0
    computer: Level | None = None
    army: ArmyList | None = None
    army_sha256: str | None = None
    """The army's hash is taken at the end, so that the battle's fingerprint outlasts `/forget`."""
    plan: Plan = field(default_factory=Plan)
    waiting_since: float | None = None
    """This is set only while the game has stopped for this player."""
    reminders: int = 0
    reminded_at: float | None = None
    starter_id: int | None = None
    """This user began the battle in the seat, and gets the result whoever finishes it."""
    played: bool = False
    """This is true once a person in the seat has given an order, by hand or by a plan."""
    helped: bool = False
    """This is true once a substitute has given an order."""
    secrets_from: int = 0
    """The side's secrets before this revision belong to a player whom a moderator replaced."""
    offer: SeatOffer | None = None
    seated_at: float = 0
    seen_at: float = 0
    """The player last gave an order by hand, or changed their plan, at this time."""
    missed: tuple[float, ...] = ()
    """These are the deadlines that the player has missed running."""
    claimed_at: float | None = None
    """The opponent claimed the win at this time. It counts only for the wait that was running."""
    pauses: tuple[Span, ...] = ()
    holidays: tuple[Span, ...] = ()
    """These are copied from each holder of the seat, for the time that they held it."""
    holiday_told: float = 0
    """The channel was last told that the player's holiday ends at this time."""
    notice_due: bool = False
    """This is true from when the turn comes to the player until a direct message says so."""


Seats = dict[Side, Seat]

_GAMES = SqlTable(
    "games", Game, key=["id"], as_json=["terms", "earlier_seeds", "adjustment", "pause_asked"]
)
_SEATS = SqlTable(
    "seats",
    Seat,
    key=["game_id", "side"],
    as_json=["army", "plan", "offer", "missed", "pauses", "holidays"],
)
_LIVE = "status IN ('challenge', 'playing')"
_LATEST_FIRST = f"ORDER BY {_LIVE} DESC, ended_at DESC, id DESC"
"""A battle that has moved from a deleted channel may be older than those before it here."""


async def create(tx: Transaction, game: Game, seats: Seats) -> None:
    try:
        game.id = await _GAMES.create(tx, game)
    except sqlite3.IntegrityError as error:
        raise ChannelTaken from error
    for seat in seats.values():
        seat.game_id = game.id
        await _SEATS.insert(tx, seat)


async def save(tx: Transaction, game: Game, seats: Seats) -> None:
    await _GAMES.save(tx, game)
    for seat in seats.values():
        await _SEATS.save(tx, seat)


async def move(tx: Transaction, game: Game, channel_id: int) -> None:
    try:  # A write would raise its error only at the commit.
        await tx.fetch("UPDATE games SET channel_id = ? WHERE id = ?", (channel_id, game.id))
    except sqlite3.IntegrityError as error:
        raise ChannelTaken from error
    game.channel_id = channel_id


async def get(tx: Transaction, game_id: int) -> Game | None:
    return await _GAMES.first(tx, "WHERE id = ?", game_id)


async def seats_at(tx: Transaction, game_id: int) -> Seats:
    seats = await _SEATS.select(tx, "WHERE game_id = ? ORDER BY side DESC", game_id)
    return {seat.side: seat for seat in seats}


async def latest_in(tx: Transaction, channel_id: int) -> Game | None:
    """Get a channel's live game if it has one, and otherwise its last battle."""
    clause = f"WHERE channel_id = ? AND status != 'cancelled' {_LATEST_FIRST}"
    return await _GAMES.first(tx, clause, channel_id)


async def ever_in(tx: Transaction, channel_id: int) -> Game | None:
    """Get the last game of any kind that a channel has had, even one that was called off."""
    return await _GAMES.first(tx, "WHERE channel_id = ? ORDER BY id DESC", channel_id)


async def battle_in(tx: Transaction, channel_id: int, back: int) -> Game | None:
    """Get the latest battle that began in a channel, or the one `back` before it."""
    clause = f"WHERE channel_id = ? AND revision {_LATEST_FIRST} LIMIT 1 OFFSET ?"
    return next(iter(await _GAMES.select(tx, clause, channel_id, back)), None)


async def live_for(tx: Transaction, user_id: int) -> list[Game]:
    clause = f"WHERE {_LIVE} AND id IN (SELECT game_id FROM seats WHERE user_id = ?) ORDER BY id"
    return await _GAMES.select(tx, clause, user_id)


async def live_on(tx: Transaction, guild_id: int) -> list[Game]:
    return await _GAMES.select(tx, f"WHERE {_LIVE} AND guild_id = ? ORDER BY id", guild_id)


async def has_finished_a_battle(tx: Transaction, user_id: int) -> bool:
    clause = "JOIN seats ON game_id = id WHERE user_id = ? AND status = 'finished'"
    return await _GAMES.first(tx, clause, user_id) is not None


async def due(tx: Transaction, by: float) -> list[int]:
    sql = "SELECT id FROM games WHERE due_at <= ? ORDER BY due_at"
    return [game_id for (game_id,) in await tx.fetch(sql, (by,))]


async def next_due(tx: Transaction) -> float | None:
    sql = "SELECT min(due_at) FROM games WHERE due_at IS NOT NULL"
    ((when,),) = await tx.fetch(sql)
    return None if when is None else float(when)


async def set_due(tx: Transaction, game_id: int, when: float) -> None:
    await tx.write("UPDATE games SET due_at = ? WHERE id = ?", (when, game_id))
