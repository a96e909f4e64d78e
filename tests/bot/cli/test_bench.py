"""That the benchmark measures what it says. No time is judged here."""

import json
from pathlib import Path

import pytest

from bot.cli.bench import load, report, timing
from bot.cli.bench.battles import Recipe, play_out
from bot.cli.bench.offline import OfflineBot
from rules.registry import FLAGSHIP


def test_the_bench_gives_every_figure_and_leaves_nothing_behind(warherald, monkeypatch):
    monkeypatch.setattr(FLAGSHIP.armoury_type, "sizes", [min(FLAGSHIP.armoury().sizes)])
    figures = json.loads(warherald("bench", "--json", "--quick", "--ruleset", FLAGSHIP.key))
    ratio = figures["activation_ms"] / figures["png_save_ms"]
    assert figures["activation_ratio"] == pytest.approx(ratio, rel=0.02)
    assert 0 < figures["computer_turn_ms"] <= figures["computer_turn_worst_ms"]
    assert figures["board_width"] >= 1400
    assert 10_000 < figures["finished_game_bytes"] < 1_000_000
    assert list(Path().iterdir()) == []

    figures["rulesets"][FLAGSHIP.key] |= {"activation_ratio": 0.46, "panel_ms": 150}
    table = report.table(figures)
    assert "0.46 (missed)" in table
    assert "| 150 ms  " in table


async def test_the_load_test_counts_an_order_that_goes_missing(tmp_path, monkeypatch):
    order, seen = OfflineBot.order, []

    async def drop_the_third(offline, game_id, move):
        seen.append(await offline.bot.sessions.load(30))  # The last of those that are stored.
        if len(seen) != 3:
            await order(offline, game_id, move)

    monkeypatch.setattr(OfflineBot, "order", drop_the_third)
    monkeypatch.setattr(load, "RATE", 5)
    battle = play_out(Recipe(FLAGSHIP.key, min(FLAGSHIP.armoury().sizes), "random"))
    figures = await load.measure([battle], tmp_path, stored=30, seconds=1)
    assert (figures["activations"], figures["lost"]) == (5, 1)
    assert seen[0].decision
    assert "1 (missed)" in report.table({"load": figures})


def test_the_99th_percentile_is_by_nearest_rank():
    assert timing.p99(range(1, 201)) == 198
    assert timing.p99([3, 9, 1]) == 9
