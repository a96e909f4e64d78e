"""A club's events, with their entrants, their pairings and what they have yet to post."""

from dataclasses import dataclass
from enum import StrEnum

from db import games
from db.games import Game, Terms
from db.rows import SqlTable
from db.transaction import Transaction
from rules.competitions.competition import Format, Match, Player
from rules.core.armies.lists import ArmyList


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass
class ClubEvent:
    """A league, a Swiss event or a knockout. A plain `Event` is something in a battle's log."""

    guild_id: int
    channel_id: int
    """The event's own posts go here."""
    parent_id: int
    """Threads are opened here. It is the event's channel or, if that is a thread, its parent."""
    name: str
    format: Format
    terms: Terms
    rounds: int | None
    """Until the start, this is only what the organiser has asked for."""
    created_at: float
    id: int = 0
    stage: Stage = Stage.SIGN_UP
    post_id: int | None = None
    """This is the id of the message that carries Join and Leave."""
    failing_since: float | None = None
    """Something that the event needs from Discord has failed ever since this time."""
    trouble: str = ""
    """This says what a moderator has to put right, if anything."""
    at_rest: bool = False
    """This is true once the event is over, and nothing is left to do or to post."""

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)


class Withdrawal(StrEnum):
    BY_CHOICE = "by choice"
    BY_MODERATOR = "by moderator"
    FOR_FORFEITS = "for forfeits"
    LEFT_SERVER = "left server"


@dataclass
class Entrant:
    event_id: int
    seed: Player
    """Until the start, this is only the order of joining."""
    user_id: int | None
    name: str
    army: ArmyList | None = None
    """This is kept only in an event with fixed armies."""
    withdrawn: Withdrawal | None = None
    username: str = ""
    """Unlike a display name, this is unique, and has only letters that a picture can show."""


@dataclass(kw_only=True)
class Pairing(Match):
    event_id: int
    paired_at: float
    id: int = 0
    game_id: int | None = None
    void: bool = False
    """A void pairing followed from a result that has since been corrected."""


class Topic(StrEnum):
    SIGN_UP = "sign-up"
    ROUND = "round"
    TABLE = "table"
    REPLAY = "replay"
    WITHDRAWAL = "withdrawal"
    AWARD = "award"
    TROUBLE = "trouble"
    RESTORE = "restore"
    END = "end"


@dataclass
class Notice:
    """A post that is due. It is written only when it is sent, so that it stores no names."""

    event_id: int
    topic: Topic
    about: int = 0
    """This is a round, a seed or a pairing's id, as the topic needs."""
    moderator_id: int | None = None
    id: int = 0


Row = Entrant | Pairing | Notice

_EVENTS = SqlTable("events", ClubEvent, key=["id"], as_json=["terms"])
_ENTRANTS = SqlTable("entrants", Entrant, key=["event_id", "seed"], as_json=["army"])
_PAIRINGS = SqlTable("pairings", Pairing, key=["id"])
_NOTICES = SqlTable("event_notices", Notice, key=["id"])


async def create(tx: Transaction, event: ClubEvent) -> None:
    event.id = await _EVENTS.create(tx, event)


async def save(tx: Transaction, event: ClubEvent, *rows: Row) -> None:
    """Save an event with some of its rows. A new pairing or notice is given its id."""
    await _EVENTS.save(tx, event)
    for row in rows:
        match row:
            case Entrant():
                await _ENTRANTS.save(tx, row)
            case Pairing(id=0):
                row.id = await _PAIRINGS.create(tx, row)
            case Pairing():
                await _PAIRINGS.save(tx, row)
            case Notice():
                row.id = await _NOTICES.create(tx, row)


async def get(tx: Transaction, event_id: int) -> ClubEvent | None:
    return await _EVENTS.first(tx, "WHERE id = ?", event_id)


async def of_server(tx: Transaction, guild_id: int) -> list[ClubEvent]:
    return await _EVENTS.select(tx, "WHERE guild_id = ? ORDER BY id DESC", guild_id)


async def of_player(tx: Transaction, user_id: int) -> list[ClubEvent]:
    return await _EVENTS.select(tx, "JOIN entrants ON event_id = id WHERE user_id = ?", user_id)


async def not_at_rest(tx: Transaction) -> list[ClubEvent]:
    return await _EVENTS.select(tx, "WHERE NOT at_rest")


async def entrants(tx: Transaction, event_id: int) -> list[Entrant]:
    return await _ENTRANTS.select(tx, "WHERE event_id = ? ORDER BY seed", event_id)


async def set_entrants(tx: Transaction, event_id: int, in_order: list[Entrant]) -> None:
    """Replace the entrants of an event that has no pairings yet, and number them afresh."""
    await tx.write("DELETE FROM entrants WHERE event_id = ?", (event_id,))
    for seed, entrant in enumerate(in_order):
        entrant.seed = seed
        await _ENTRANTS.insert(tx, entrant)


async def pairings(tx: Transaction, event_id: int) -> list[Pairing]:
    clause = "WHERE event_id = ? ORDER BY round, number, replay"
    return await _PAIRINGS.select(tx, clause, event_id)


async def pairing_of_game(tx: Transaction, game_id: int) -> Pairing | None:
    return await _PAIRINGS.first(tx, "WHERE game_id = ?", game_id)


async def channels_of_games(tx: Transaction, event_id: int) -> dict[int, int]:
    sql = "SELECT game_id, channel_id FROM pairings JOIN games ON games.id = game_id"
    rows = await tx.fetch(f"{sql} WHERE event_id = ?", (event_id,))
    return {row["game_id"]: row["channel_id"] for row in rows}


async def live_games(tx: Transaction, event_id: int) -> dict[int, Game]:
    """Find the challenges and battles that have not ended, and that the event still governs."""
    sql = """
        SELECT game_id FROM pairings JOIN games ON games.id = game_id
        WHERE event_id = ? AND paired_by = 'event' AND status IN ('challenge', 'playing')
    """
    rows = await tx.fetch(sql, (event_id,))
    return {id: game for (id,) in rows if (game := await games.get(tx, id))}


async def notices(tx: Transaction, event_id: int) -> list[Notice]:
    return await _NOTICES.select(tx, "WHERE event_id = ? ORDER BY id", event_id)


async def delete_notice(tx: Transaction, notice: Notice) -> None:
    await tx.write("DELETE FROM event_notices WHERE id = ?", (notice.id,))
