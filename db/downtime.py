"""The long stretches of time in which the bot was not running."""

from db.database import Transaction
from db.rows import SqlTable
from db.spans import Span

_DOWNTIME = SqlTable("downtime", Span, key=["start"])


async def note_running(tx: Transaction, now: float, longest_silence: float) -> list[Span]:
    """Note that the bot is running, and list its downtime. A longer silence is added to that."""
    ((last,),) = await tx.execute_fetchall("SELECT running_at FROM installation")
    if last and now - last > longest_silence:
        await _DOWNTIME.save(tx, Span(last, now))
    await tx.execute("UPDATE installation SET running_at = ?", (now,))
    return await _DOWNTIME.select(tx, "ORDER BY start")
