"""Whether ten times the games, or ten times the log, slows an activation or the start-up."""

import asyncio
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from bot import clock
from bot.cli.bench.battles import Battle
from bot.cli.bench.offline import offline_bot
from bot.cli.bench.timing import Laps
from db import erasure, games

STORED_LOG = 3
"""Each game that is only stored has this many entries in its log."""
_STARTS = 9


async def measure(
    battle: Battle, folder: Path, stored: int, log_length: int, activations: int
) -> dict[str, Any]:
    """Time the three databases by turns, so that a busy moment falls on all of them alike."""
    sizes = {
        "base": (stored, log_length),
        "games": (10 * stored, log_length),
        "log": (stored, 10 * log_length),
    }
    files = {name: folder / f"growth-{name}.db" for name in sizes}
    moving, starting = {name: Laps() for name in sizes}, {name: Laps() for name in sizes}
    timed = battle.middle(activations)
    async with AsyncExitStack() as stack:
        bots = {}
        for name, (how_many, length) in {"warm-up": (2, 1), **sizes}.items():
            offline = await stack.enter_async_context(offline_bot(folder / f"growth-{name}.db"))
            game_id = await offline.start_at(battle, timed.start, length)
            await offline.copy(
                await offline.start_at(battle, timed.start, STORED_LOG), how_many - 2
            )
            bots[name] = offline, game_id
        for at in timed:
            # The first to draw a board fills the caches for the rest, so it is not compared.
            for name in ("warm-up", *_in_turn(list(sizes), at)):
                bots[name][0].bot.sessions.cache.clear()
                with moving.get(name, Laps()).lap():
                    await bots[name][0].activate(bots[name][1], battle.moves[at])
    for turn in range(_STARTS):
        for name in _in_turn(list(sizes), turn):
            await _start_up(files[name], starting[name])

    figures: dict[str, Any] = {"stored_games": stored, "log_entries": log_length}
    for measured, laps in (("activation", moving), ("opening", starting)):
        figures |= laps["base"].medians(measured)
        for name in ("games", "log"):
            figures |= laps[name].medians(f"{measured}_10x_{name}")
            figures[f"{measured}_10x_{name}_ratio"] = laps[name].over(laps["base"])
    loading = figures["loading_code_ms"] = await _load_code()
    for name in ("games", "log"):
        grown, base = figures[f"opening_10x_{name}_ms"], figures["opening_ms"]
        figures[f"start_up_10x_{name}_ratio"] = round((loading + grown) / (loading + base), 3)
    return figures


async def _load_code() -> float:
    """Time the loading of the code. No database can change it, so it is timed only once."""
    laps = Laps()
    with laps.lap():
        python = await asyncio.create_subprocess_exec(
            sys.executable, "-c", "import bot.serve, cogs"
        )
        await python.wait()
    return round(laps.wall[0], 1)


def _in_turn(names: list[str], turn: int) -> list[str]:
    return names[turn % len(names) :] + names[: turn % len(names)]


async def _start_up(database: Path, laps: Laps) -> None:
    """Time from when Python has loaded the code until the bot could log in and see what is due."""
    async with AsyncExitStack() as stack:
        with laps.lap():
            bot = (await stack.enter_async_context(offline_bot(database))).bot
            await bot.load_extension("cogs")
            async with bot.database.transaction() as tx:
                await games.due(tx, clock.now())
                await games.next_due(tx)
                await erasure.servers(tx)
