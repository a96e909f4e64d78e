"""Text that a button needs and that is too long for its id."""

import hashlib

from db.transaction import Transaction


async def keep(tx: Transaction, text: str, now: float) -> str:
    key = hashlib.sha256(text.encode()).hexdigest()[:24]
    await tx.write("INSERT OR REPLACE INTO stash VALUES (?, ?, ?)", (key, text, now))
    return key


async def fetch(tx: Transaction, key: str) -> str | None:
    rows = await tx.fetch("SELECT text FROM stash WHERE key = ?", (key,))
    return next((text for (text,) in rows), None)


async def forget(tx: Transaction, before: float) -> None:
    await tx.write("DELETE FROM stash WHERE at < ?", (before,))
