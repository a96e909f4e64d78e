"""Wins, losses and an Elo rating for each server."""

from db import players
from db.database import Transaction
from db.games import Game, Seats
from rules.core.chance.events import Result
from rules.core.sides import Side

_MOST_CHANGE = 32
_SCALE = 400


def counts(game: Game, seats: Seats) -> bool:
    return game.rated and all(seat.played for seat in seats.values())


async def count(tx: Transaction, game: Game, seats: Seats, result: Result) -> None:
    """The result goes to the two who began the battle. Neither gains by a substitute's play."""
    if not counts(game, seats):
        return
    records = {s: await players.record(tx, game.guild_id, seats[s].starter_id or 0) for s in Side}
    before = {side: record.rating for side, record in records.items()}
    for side, record in records.items():
        seat, won, drew = seats[side], result.winner is side, result.winner is None
        helped = seat.helped or seat.user_id != seat.starter_id
        if not seat.starter_id or (won and helped):
            continue
        expected = 1 / (1 + 10 ** ((before[side.enemy] - before[side]) / _SCALE))
        change = _MOST_CHANGE * (won + drew / 2 - expected)
        record.rating += min(change, 0) if helped else change
        record.wins += won
        record.draws += drew
        record.losses += not (won or drew)
        await players.save_record(tx, record)
