"""The figures beside their targets, as Markdown that also reads well in a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.cli.bench.load import RATE

Figures = Mapping[str, Any]
Row = Sequence[str]

_EACH_RULESET = (
    # The measure, its target, how it is shown, and the figure that must not exceed a limit.
    ("Battle", "", "{points} points, {orders} orders", None),
    ("Activation over PNG save", "≤ 0.45", "{activation_ratio:.2f}", ("activation_ratio", 0.45)),
    ("… in ms", "", "{activation_ms} over {png_save_ms}", None),
    ("Largest board", "≤ 300 KB", "{board_kb} KB, {board_width} px", ("board_kb", 300)),
    ("Panel", "≤ 150 ms", "{panel_ms} ms", ("panel_ms", 150)),
    ("… suggestions, preview", "", "{suggestions_ms}, {preview_ms}", None),
    ("… with nothing prepared", "", "{unprepared_panel_ms} ms", None),
    ("Autocomplete, p99", "≤ 25 ms", "{autocomplete_p99_ms} ms", ("autocomplete_p99_ms", 25)),
    ("… with nothing prepared", "", "{unprepared_autocomplete_p99_ms} ms", None),
    ("Preparing, while idle", "", "{preparing_ms:.0f} ms", None),
    ("The computer's turn", "≤ 1500 ms", "{computer_turn_ms:.0f} ms", ("computer_turn_ms", 1500)),
    ("… at worst", "", "{computer_turn_worst_ms:.0f} ms", None),
    ("Finished game on disk", "≤ 1000 KB", "{finished_game_kb} KB", ("finished_game_kb", 1000)),
)
_MOST_GROWTH = 1.2
_KEPT_UP = 0.98
"""The last board is always posted a little after the last order."""


def table(figures: Figures) -> str:
    if "load" in figures:
        return _markdown(list(_load(figures["load"])))
    tables = _rulesets(figures["rulesets"]), _growth(figures["growth"])
    return "\n\n".join(_markdown(list(rows)) for rows in tables)


def _rulesets(rulesets: Mapping[str, Figures]) -> Iterator[Row]:
    yield "Measure", "Target", *rulesets
    columns = [
        {**each, **{f"{n}_kb": -(-each[f"{n}_bytes"] // 1000) for n in ("board", "finished_game")}}
        for each in rulesets.values()
    ]
    for measure, target, shown, limit in _EACH_RULESET:
        cells = (
            _judged(shown.format(**each), not limit or each[limit[0]] <= limit[1])
            for each in columns
        )
        yield measure, target, *cells


def _growth(grown: Figures) -> Iterator[Row]:
    base = f"{grown['stored_games']} games, {grown['log_entries']} entries"
    yield "Growth", "Target", base, "Ten times the games", "Ten times the log"
    measures = (
        ("Activation", "activation", "activation", 0),
        ("Start-up", "start_up", "opening", grown["loading_code_ms"]),
        ("… without loading the code", None, "opening", 0),
    )
    for label, judged, timed, fixed in measures:
        cells = [f"{fixed + grown[f'{timed}_ms']:.1f} ms"]
        for more in ("10x_games", "10x_log"):
            ratio = grown[f"{judged or timed}_{more}_ratio"]
            shown = f"{fixed + grown[f'{timed}_{more}_ms']:.1f} ms, {ratio - 1:+.0%}"
            cells.append(_judged(shown, not judged or ratio <= _MOST_GROWTH))
        yield label, "≤ +20%" if judged else "", *cells


def _load(load: Figures) -> Iterator[Row]:
    lag, memory = load["loop_lag_p99_ms"], load["rss_mb"]
    yield f"{load['stored_games']} live games", "Target", "Measured"
    pace = load["activations"] / load["seconds"]
    shown = f"{load['activations']} in {load['seconds']} s, {pace:.1f} a second"
    yield "Saved and posted", f"{RATE} a second", _judged(shown, pace >= _KEPT_UP * RATE)
    yield "Lost", "0", _judged(str(load["lost"]), not load["lost"])
    yield "Event-loop lag, p99", "≤ 100 ms", _judged(f"{lag} ms", lag <= 100)
    yield "Peak RSS", "≤ 400 MB", _judged(f"{memory} MB", memory <= 400) if memory else "unknown"
    for step in ("saved", "posted"):
        waits = load[f"{step}_median_ms"], load[f"{step}_p99_ms"]
        yield f"Until {step}: median, p99", "", "{:.0f}, {:.0f} ms".format(*waits)
    yield "CPU for each", "", f"{load['cpu_ms_each']} ms"


def _judged(shown: str, met: bool) -> str:
    return shown if met else f"{shown} (missed)"


def _markdown(rows: Sequence[Row]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in ruled)
