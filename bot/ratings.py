"""Wins, losses and an Elo rating for each server."""

from db import players
from db.database import Transaction
from db.games import Game, Seats
from rules.core.events import Result
from rules.core.sides import Side

_MOST_CHANGE = 32
_SCALE = 400


async def count(tx: Transaction, game: Game, seats: Seats, result: Result) -> None:
    if not game.rated:
        return
    records = {s: await players.record(tx, game.guild_id, seats[s].user_id or 0) for s in Side}
    before = {side: record.rating for side, record in records.items()}
    for side, record in records.items():
        won, drew = result.winner is side, result.winner is None
        expected = 1 / (1 + 10 ** ((before[side.enemy] - before[side]) / _SCALE))
        record.rating += _MOST_CHANGE * (won + drew / 2 - expected)
        record.wins += won
        record.draws += drew
        record.losses += not (won or drew)
        await players.save_record(tx, record)
