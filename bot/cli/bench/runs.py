"""The two runs of the benchmark, and how big they are."""

import asyncio
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from bot import interpreter
from bot.cli.bench import computer_turns, growth, load, waits
from bot.cli.bench.battles import Recipe, work_out
from rendering.worker import WORKER
from rules.core.game.ruleset import Ruleset

_PREFIX = "warherald-bench-"


@dataclass(frozen=True)
class Scale:
    player: str
    activations: int
    panels: int
    computer_turns: int
    stored_games: int
    log_entries: int
    load_battles: int
    load_seconds: int


FULL = Scale(
    "ai", 30, 9, 8, stored_games=10_000, log_entries=1000, load_battles=10, load_seconds=60
)
QUICK = Scale("random", 5, 2, 1, stored_games=100, log_entries=40, load_battles=1, load_seconds=1)


def at_rest(rulesets: Sequence[Ruleset[Any]], scale: Scale, folder: Path) -> dict[str, Any]:
    """Time an idle bot. The first ruleset also gives the top-level figures and those of growth."""
    battles = work_out(
        Recipe(each.key, max(each.armoury().sizes), scale.player, largest=True) for each in rulesets
    )

    async def run(scratch: Path) -> dict[str, Any]:
        each = {
            b.terms.ruleset: await waits.measure(b, scratch, scale.activations, scale.panels)
            | await computer_turns.measure(b, scratch, scale.computer_turns)
            for b in battles
        }
        grown = await growth.measure(
            battles[0],
            scratch,
            scale.stored_games // 10,
            scale.log_entries // 10,
            scale.activations,
        )
        return {**each[rulesets[0].key], "rulesets": each, "growth": grown}

    with _as_served(folder) as scratch:
        return asyncio.run(run(scratch))


def under_load(rulesets: Sequence[Ruleset[Any]], scale: Scale, folder: Path) -> dict[str, Any]:
    """Time a busy bot. The rulesets share the load, with new armies and a map for each battle."""
    chosen = islice(cycle(rulesets), scale.load_battles)
    battles = work_out(
        Recipe(each.key, max(each.armoury().sizes), "random", number)
        for number, each in enumerate(chosen)
    )
    with _as_served(folder) as scratch:
        run = load.measure(battles, scratch, scale.stored_games, scale.load_seconds)
        return {"load": asyncio.run(run)}


@contextmanager
def _as_served(folder: Path) -> Iterator[Path]:
    """Set up as `serve` sets itself up, with a folder to work in."""
    interpreter.tune()
    with (
        WORKER.open(interpreter.tune),
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder) as scratch,
    ):
        yield Path(scratch)
