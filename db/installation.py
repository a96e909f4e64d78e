"""What the database knows about itself: whose it is, and whether it has been restored."""

from collections.abc import Collection

from db import erasure
from db.transaction import Transaction


async def application(tx: Transaction) -> int | None:
    ((application_id,),) = await tx.fetch("SELECT application_id FROM installation")
    return None if application_id is None else int(application_id)


async def set_application(tx: Transaction, application_id: int) -> None:
    await tx.write("UPDATE installation SET application_id = ?", (application_id,))


async def set_epoch(tx: Transaction, epoch: str) -> None:
    await tx.write("UPDATE installation SET epoch = ?", (epoch,))


async def held_servers(tx: Transaction) -> set[int]:
    return {id for (id,) in await tx.fetch("SELECT guild_id FROM held_servers")}


async def hold_every_server(tx: Transaction) -> None:
    servers = [(id,) for id in await erasure.servers(tx)]
    await tx.write_each("INSERT OR IGNORE INTO held_servers VALUES (?)", servers)
    await tx.write("DELETE FROM departures")


async def release_servers(tx: Transaction, guild_ids: Collection[int]) -> None:
    await tx.write_each("DELETE FROM held_servers WHERE guild_id = ?", [(id,) for id in guild_ids])


async def latest_challenges(tx: Transaction, most: int) -> list[tuple[int, int]]:
    """List the channel and the message of the last challenge on each server, newest first."""
    sql = (
        "SELECT channel_id, challenge_id, max(id) AS newest FROM games "
        "WHERE challenge_id IS NOT NULL GROUP BY guild_id ORDER BY newest DESC LIMIT ?"
    )
    return [(channel, message) for channel, message, _ in await tx.fetch(sql, (most,))]


async def untold_channels(tx: Transaction) -> dict[int, int]:
    """Map each channel that has yet to hear of a restore to its server."""
    rows = await tx.fetch("SELECT channel_id, guild_id FROM untold_channels")
    return {row["channel_id"]: row["guild_id"] for row in rows}


async def set_untold(tx: Transaction, channels: dict[int, int]) -> None:
    await tx.write("DELETE FROM untold_channels")
    await tx.write_each("INSERT INTO untold_channels VALUES (?, ?)", channels.items())


async def mark_told(tx: Transaction, channel_id: int) -> None:
    await tx.write("DELETE FROM untold_channels WHERE channel_id = ?", (channel_id,))
