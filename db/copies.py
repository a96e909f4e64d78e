"""Fills a database quickly, for the benchmark."""

from db.transaction import Transaction

_FIRST_ID = 10**6
"""Copies' channels and users are numbered from here, clear of the originals'."""


async def copy_game(tx: Transaction, game_id: int, times: int) -> None:
    """Copy a game with its whole log, and give each copy its own channel and players."""
    ((last,),) = await tx.fetch("SELECT max(id) FROM games")
    numbers = (
        "WITH RECURSIVE copies (copy) AS "
        "(SELECT :first WHERE :first <= :last UNION ALL SELECT copy + 1 FROM copies "
        "WHERE copy < :last)"
    )
    changed = {
        "id": "copy",
        "game_id": "copy",
        "channel_id": f"{_FIRST_ID} + copy",
        "guild_id": f"{_FIRST_ID} + copy / 10",
        "user_id": f"{_FIRST_ID} * user_id + copy",
    }
    for table in ("games", "seats", "log", "snapshots"):
        names = await tx.fetch("SELECT name FROM pragma_table_info(?)", (table,))
        columns = ", ".join(changed.get(name, name) for (name,) in names)
        key = "id" if table == "games" else "game_id"
        await tx.write(
            f"{numbers} INSERT INTO {table} SELECT {columns} "
            f"FROM copies CROSS JOIN (SELECT * FROM {table} WHERE {key} = :original)",
            {"first": last + 1, "last": last + times, "original": game_id},
        )
