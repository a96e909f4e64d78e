"""Wins, losses and an Elo rating for each server: in each game, and in all together."""

from db import records
from db.games import Game, Seats
from db.records import Record
from db.transaction import Transaction
from rules.core.sides import Side

_MOST_CHANGE = 32
_SCALE = 400


def counts(game: Game, seats: Seats) -> bool:
    return game.rated and all(seat.played for seat in seats.values())


async def count(tx: Transaction, game: Game, seats: Seats) -> None:
    """The result goes to the two who began the battle. Neither gains by a substitute's play."""
    if not counts(game, seats):
        return
    overall, in_game = dict[Side, Record](), dict[Side, Record]()
    for side, seat in seats.items():
        player = game.guild_id, seat.starter_id or 0
        overall[side] = await records.overall(tx, *player)
        in_game[side] = await records.in_game(tx, *player, game.terms.ruleset)
    for pair in (overall, in_game):
        await _add_result(tx, pair, seats, game.winner)


async def _add_result(
    tx: Transaction, pair: dict[Side, Record], seats: Seats, winner: Side | None
) -> None:
    before = {side: record.rating for side, record in pair.items()}
    for side, record in pair.items():
        seat, won, drew = seats[side], winner is side, winner is None
        helped = seat.helped or seat.user_id != seat.starter_id
        if not seat.starter_id or (won and helped):
            continue
        expected = 1 / (1 + 10 ** ((before[side.enemy] - before[side]) / _SCALE))
        change = _MOST_CHANGE * (won + drew / 2 - expected)
        record.rating += min(change, 0) if helped else change
        record.wins += won
        record.draws += drew
        record.losses += not (won or drew)
        await records.save(tx, record)
