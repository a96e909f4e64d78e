"""Kills a playing bot again and again, and checks that nothing is lost. See docs/faults.md."""

import asyncio
import sys
import tempfile
from pathlib import Path

import typer

sys.path.insert(0, str(Path(__file__).parents[1]))  # The stand-in for Discord is with the tests.

from tests.support.soak import soak


def main(kills: int = 200, seed: int = 1) -> None:
    folder = Path(tempfile.mkdtemp(prefix="warherald-soak-"))
    print(f"The database and the bot's log are in {folder}", flush=True)

    def progress(tally: dict[str, int]) -> None:
        print(f"{tally['kills']} of {kills}", end="\r", file=sys.stderr, flush=True)

    tally = asyncio.run(soak(folder, kills, seed, progress))
    print("\n".join(f"{name}: {number}" for name, number in tally.items()))


if __name__ == "__main__":
    typer.run(main)
