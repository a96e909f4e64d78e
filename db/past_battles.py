"""The battles of a server that are over, with just enough to tell them apart."""

from dataclasses import dataclass

from db.transaction import Transaction


@dataclass(frozen=True)
class PastBattle:
    game_id: int
    channel_id: int
    ruleset: str
    ended_at: float
    red: str
    blue: str
    played_in: bool
    """This is true if the user who asks has held a seat in it."""
    event: str | None
    event_parent_id: int | None
    """An event's battles are open to all who can see this channel."""


_SELECT = """
    SELECT games.id, games.channel_id, json_extract(games.terms, '$.ruleset'),
        coalesce(ended_at, 0), red.name, blue.name,
        EXISTS (SELECT 1 FROM people WHERE game_id = games.id AND user_id = ? AND side != ''),
        events.name, events.parent_id
    FROM games
    JOIN seats AS red ON red.game_id = games.id AND red.side = 'red'
    JOIN seats AS blue ON blue.game_id = games.id AND blue.side = 'blue'
    LEFT JOIN pairings ON pairings.game_id = games.id AND paired_by = 'event'
    LEFT JOIN events ON events.id = event_id
    WHERE games.guild_id = ? AND status IN ('finished', 'abandoned') AND json_valid(games.terms)
"""


async def latest(tx: Transaction, guild_id: int, user_id: int, most: int) -> list[PastBattle]:
    sql = f"{_SELECT} ORDER BY ended_at DESC, games.id DESC LIMIT ?"
    return [PastBattle(*row) for row in await tx.fetch(sql, (user_id, guild_id, most))]


async def get(tx: Transaction, guild_id: int, user_id: int, game_id: int) -> PastBattle | None:
    rows = await tx.fetch(f"{_SELECT} AND games.id = ?", (user_id, guild_id, game_id))
    return next((PastBattle(*row) for row in rows), None)
