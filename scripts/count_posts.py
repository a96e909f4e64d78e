"""Counts the public posts of whole battles, played through the cogs. See docs/posts.md."""

import asyncio
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

import simcord
import typer

sys.path.insert(0, str(Path(__file__).parents[1]))  # The simulated club is with the tests.

from bot.client import create_bot
from bot.messages import message
from bot.settings import Settings
from rules.play.self_play import PLAYERS
from rules.registry import RULESETS
from tests.support.club import Club, labels, text_of
from tests.support.post_counts import count_posts


async def play(key: str, seed: int, level: str | None, show: bool) -> list[tuple[int, bool]]:
    random.seed(seed)
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings.model_construct(db=Path(folder) / "warherald.db"))
        async with simcord.run(bot, settle_timeout=120) as env:
            club = Club(env, None)
            try:
                counts = await count_posts(club, RULESETS[key], PLAYERS["ai"], seed, level)
            finally:
                await bot.database.close()
            for post in club.posts if show else ():
                print("═" * 40, text_of(post), labels(post), sep="\n")
    return counts


def main(ruleset: str = "", seeds: int = 5, two_players: bool = False, show: bool = False) -> None:
    """Each person gives the orders that the computer would. --show prints every post."""
    message.draw_board = lambda scene: b"Drawing takes time, and changes no count."
    for key in [ruleset] if ruleset else RULESETS:
        level = None if two_players else "normal"
        battles = [asyncio.run(play(key, seed, level, show)) for seed in range(seeds)]
        totals = [sum(posts for posts, _ in counts) for counts in battles]
        orders = [each for counts in battles for each in counts[1:]]
        line = f"{key}: {median(totals):g} posts at the median, and {max(totals)} at most; "
        line += f"at most {max(posts for posts, _ in orders)} for an order"
        if two_players:
            line += f", and {max(posts for posts, handed in orders if handed)} for a hand-off"
        print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
