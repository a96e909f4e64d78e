"""A salted hash for each person who has used `/forget`, by which a restore forgets them again."""

import hashlib
import secrets
from collections.abc import Collection
from typing import NamedTuple

from db.transaction import Transaction

SELECT_ALL = "SELECT salt, digest FROM forgotten"


class Mark(NamedTuple):
    salt: bytes
    digest: bytes

    def is_of(self, user_id: int) -> bool:
        return self.digest == _digest(self.salt, user_id)


async def mark(tx: Transaction, user_id: int) -> None:
    """Replace any earlier mark of the user's, so that no backup made until now has theirs."""
    earlier = [(each.salt,) for each in await _marks(tx) if each.is_of(user_id)]
    await tx.write_each("DELETE FROM forgotten WHERE salt = ?", earlier)
    salt = secrets.token_bytes(16)
    await tx.write("INSERT INTO forgotten VALUES (?, ?)", (salt, _digest(salt, user_id)))


async def add_marks(tx: Transaction, later: Collection[Mark]) -> list[int]:
    """Add a later database's marks, and list the users with data here whose marks are new."""
    new = set(later) - await _marks(tx)
    await tx.write_each("INSERT INTO forgotten VALUES (?, ?)", new)
    sql = """
        SELECT user_id FROM seats UNION SELECT starter_id FROM seats
        UNION SELECT json_extract(offer, '$.to_id') FROM seats UNION SELECT last_actor_id FROM games
        UNION SELECT user_id FROM people UNION SELECT user_id FROM armies
        UNION SELECT user_id FROM preferences UNION SELECT user_id FROM records
        UNION SELECT user_id FROM entrants UNION SELECT moderator_id FROM event_notices
    """
    users = [user_id for (user_id,) in await tx.fetch(sql) if user_id]
    return [user_id for user_id in users if any(each.is_of(user_id) for each in new)]


async def _marks(tx: Transaction) -> set[Mark]:
    return {Mark(*row) for row in await tx.fetch(SELECT_ALL)}


def _digest(salt: bytes, user_id: int) -> bytes:
    return hashlib.sha256(salt + str(user_id).encode()).digest()
