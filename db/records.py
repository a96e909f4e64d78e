"""Each player's wins, losses and rating on a server: in each game, and in all together."""

from dataclasses import dataclass

from db.rows import SqlTable
from db.transaction import Transaction
from rules.core.game.answers import Level


@dataclass
class Record:
    guild_id: int
    user_id: int
    wins: int = 0
    losses: int = 0
    draws: int = 0
    rating: float = 1000

    @property
    def battles(self) -> int:
        return self.wins + self.losses + self.draws


@dataclass(kw_only=True)
class GameRecord(Record):
    ruleset: str


_OVERALL = SqlTable("records", Record, key=["guild_id", "user_id"])
_BY_GAME = SqlTable("game_records", GameRecord, key=["guild_id", "user_id", "ruleset"])
_OWN = "WHERE guild_id = ? AND user_id = ?"
_BEST_FIRST = "ORDER BY rating DESC, wins DESC, user_id"


async def overall(tx: Transaction, guild_id: int, user_id: int) -> Record:
    return await _OVERALL.first(tx, _OWN, guild_id, user_id) or Record(guild_id, user_id)


async def in_game(tx: Transaction, guild_id: int, user_id: int, ruleset: str) -> GameRecord:
    found = await _BY_GAME.first(tx, f"{_OWN} AND ruleset = ?", guild_id, user_id, ruleset)
    return found or GameRecord(guild_id, user_id, ruleset=ruleset)


async def in_each_game(tx: Transaction, guild_id: int, user_id: int) -> list[GameRecord]:
    return await _BY_GAME.select(tx, f"{_OWN} {_BEST_FIRST}", guild_id, user_id)


async def save(tx: Transaction, record: Record) -> None:
    if isinstance(record, GameRecord):
        await _BY_GAME.save(tx, record)
    else:
        await _OVERALL.save(tx, record)


async def leaders(tx: Transaction, guild_id: int, most: int) -> list[Record]:
    return await _OVERALL.select(tx, f"WHERE guild_id = ? {_BEST_FIRST} LIMIT ?", guild_id, most)


async def ranked(tx: Transaction, guild_id: int, ruleset: str) -> list[GameRecord]:
    clause = f"WHERE guild_id = ? AND ruleset = ? {_BEST_FIRST}"
    return await _BY_GAME.select(tx, clause, guild_id, ruleset)


async def against_computer(tx: Transaction, guild_id: int, user_id: int) -> dict[Level, Record]:
    """Count the battles that a player has fought alone against each level of the computer."""
    sql = """
        SELECT other.computer, sum(winner IS own.side), sum(winner IS other.side),
            sum(winner IS NULL)
        FROM seats AS own
        JOIN seats AS other ON other.game_id = own.game_id AND other.side != own.side
        JOIN games ON id = own.game_id
        WHERE own.user_id = ? AND guild_id = ? AND status = 'finished'
            AND other.computer IS NOT NULL AND own.starter_id = own.user_id AND NOT own.helped
        GROUP BY 1 ORDER BY 1
    """
    rows = await tx.fetch(sql, (user_id, guild_id))
    return {Level(level): Record(guild_id, user_id, *results) for level, *results in rows}


async def names(tx: Transaction, guild_id: int) -> dict[int, str]:
    """Give the name under which each player has most lately played on a server."""
    sql = """
        SELECT people.user_id, people.name FROM people
        JOIN games ON id = people.game_id
        JOIN seats ON seats.game_id = id AND seats.side = people.side
        WHERE guild_id = ? ORDER BY id, people.name = seats.name
    """
    return {row["user_id"]: row["name"] for row in await tx.fetch(sql, (guild_id,))}
