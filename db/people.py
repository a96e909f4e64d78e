"""Who has had a part in each battle: its players past and present, and its moderators."""

from collections.abc import Iterable
from dataclasses import dataclass

from db.transaction import Transaction
from rules.core.sides import Side


@dataclass(frozen=True)
class Person:
    user_id: int
    name: str
    side: Side | None
    """They held this seat under that name. It is None for somebody who made a ruling."""


async def note(tx: Transaction, game_id: int, people: Iterable[Person]) -> None:
    rows = [(game_id, each.user_id, each.name, each.side or "") for each in people]
    await tx.write_each("INSERT OR IGNORE INTO people VALUES (?, ?, ?, ?)", rows)


async def of_game(tx: Transaction, game_id: int) -> list[Person]:
    sql = "SELECT user_id, name, side FROM people WHERE game_id = ?"
    return [
        Person(user_id, name, Side(side) if side else None)
        for user_id, name, side in await tx.fetch(sql, (game_id,))
    ]


async def sides_held(tx: Transaction, game_id: int, user_id: int) -> set[Side]:
    everybody = await of_game(tx, game_id)
    return {each.side for each in everybody if each.user_id == user_id and each.side}


async def names_of(tx: Transaction, user_id: int) -> set[str]:
    """List every name that a user is known to have had, in any battle."""
    rows = await tx.fetch("SELECT name FROM people WHERE user_id = ?", (user_id,))
    return {name for (name,) in rows}
