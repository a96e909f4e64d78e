"""A busy host: many games stored, and orders that arrive whether or not it has kept up."""

import asyncio
import random
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from bot.cli.bench.battles import Battle, Move
from bot.cli.bench.offline import OfflineBot, offline_bot
from bot.cli.bench.timing import cpu_seconds, p99, peak_megabytes
from db import log

RATE = 20
"""This many activations arrive each second."""
_TICK = 0.01


async def measure(
    battles: Sequence[Battle], folder: Path, stored: int, seconds: int
) -> dict[str, Any]:
    database = folder / "load.db"
    async with offline_bot(database) as offline:
        orders = await _prepare(offline, battles, stored, RATE * seconds)
        lags: list[float] = []
        ticking = asyncio.create_task(_measure_lag(lags))
        start, cpu = time.perf_counter(), cpu_seconds()
        tasks = []
        for number, (game_id, move) in enumerate(orders):
            due = start + number / RATE
            await asyncio.sleep(due - time.perf_counter())
            tasks.append(asyncio.create_task(_activate(offline, game_id, move, due)))
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        took, cpu = time.perf_counter() - start, cpu_seconds() - cpu
        ticking.cancel()
    waits = [each for each in outcomes if not isinstance(each, BaseException)]
    if not waits:
        tasks[0].result()  # All failed, so say why.
    saved, posted = zip(*waits, strict=True)
    return {
        "stored_games": stored,
        "activations": len(orders),
        "seconds": round(took, 1),
        "lost": max(
            await _count_lost(database, orders), len(orders) - offline.channels.boards_posted
        ),
        "loop_lag_p99_ms": p99(lags),
        "saved_median_ms": round(median(saved), 1),
        "saved_p99_ms": p99(saved),
        "posted_median_ms": round(median(posted), 1),
        "posted_p99_ms": p99(posted),
        "cpu_ms_each": round(1000 * cpu / len(orders), 1),
        "rss_mb": peak_megabytes(),
    }


async def _prepare(
    offline: OfflineBot, battles: Sequence[Battle], stored: int, wanted: int
) -> list[tuple[int, Move]]:
    """Give each order a game of its own, with as few as possible in the same position."""
    places = [
        (battle, at)
        for battle in battles
        for at, move in enumerate(battle.moves)
        if move.public and not move.deploying
    ]
    random.Random(0).shuffle(places)
    orders = [
        (await offline.start_at(battle, at), battle.moves[at])
        for battle, at in islice(cycle(places), wanted)
    ]
    await offline.copy(orders[0][0], stored - wanted)
    return orders


async def _activate(
    offline: OfflineBot, game_id: int, move: Move, due: float
) -> tuple[float, float]:
    """Return how many milliseconds after it was due the order was saved, and its board posted."""
    session = await offline.order(game_id, move)
    saved = time.perf_counter()
    await offline.bot.play.post_and_play_on(game_id, session)
    return (saved - due) * 1000, (time.perf_counter() - due) * 1000


async def _measure_lag(lags: list[float]) -> None:
    while True:
        before = time.perf_counter()
        await asyncio.sleep(_TICK)
        lags.append((time.perf_counter() - before - _TICK) * 1000)


async def _count_lost(database: Path, orders: Sequence[tuple[int, Move]]) -> int:
    """Count the orders that a fresh start does not find exactly once, and posted."""
    lost = 0
    async with offline_bot(database) as offline, offline.bot.database.transaction() as tx:
        for game_id, move in orders:
            entries = await log.entries(tx, game_id)
            lost += [e.posted for e in entries if e.cause == move.cause and e.side] != [True]
    return lost
