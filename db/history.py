"""A channel's earlier battles."""

from db.database import Transaction


async def battle_in(tx: Transaction, channel_id: int, back: int) -> int | None:
    """Find the id of the latest battle that began in a channel, or of the one `back` before it."""
    sql = "SELECT id FROM games WHERE channel_id = ? AND revision ORDER BY id DESC LIMIT 1 OFFSET ?"
    return next((id for (id,) in await tx.execute_fetchall(sql, (channel_id, back))), None)
