"""The long stretches of time in which the bot was not running."""

from db.rows import SqlTable
from db.spans import Span
from db.transaction import Transaction

_DOWNTIME = SqlTable("downtime", Span, key=["start"])


async def note_running(tx: Transaction, now: float, longest_silence: float) -> list[Span]:
    """Note that the bot is running, and list its downtime. A longer silence is added to that."""
    ((last,),) = await tx.fetch("SELECT running_at FROM installation")
    if last and now - last > longest_silence:
        await _DOWNTIME.save(tx, Span(last, now))
    await tx.write("UPDATE installation SET running_at = ?", (now,))
    return await _DOWNTIME.select(tx, "ORDER BY start")
