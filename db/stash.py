"""Text that a button needs and that is too long for its id."""

import hashlib

from db.database import Transaction


async def keep(tx: Transaction, text: str, now: float) -> str:
    key = hashlib.sha256(text.encode()).hexdigest()[:24]
    await tx.execute("INSERT OR REPLACE INTO stash VALUES (?, ?, ?)", (key, text, now))
    return key


async def fetch(tx: Transaction, key: str) -> str | None:
    rows = await tx.execute_fetchall("SELECT text FROM stash WHERE key = ?", (key,))
    return next((text for (text,) in rows), None)


async def forget(tx: Transaction, before: float) -> None:
    await tx.execute("DELETE FROM stash WHERE at < ?", (before,))
