"""Self-play on every core."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.text import names
from rules.play.self_play import PLAYERS, BattleSummary, ComputerPlayer, Player, simulate_one


def choose_players(red: str, blue: str, plans: bool) -> dict[Side, Player]:
    known = {name: name for name in PLAYERS}
    players = [PLAYERS[names.find(name, known, "player")] for name in (red, blue)]
    if plans and not any(isinstance(player, ComputerPlayer) for player in players):
        raise Malformed("--plan is for the computer: add --red ai or --blue ai.")
    players = [replace(p, plans=plans) if isinstance(p, ComputerPlayer) else p for p in players]
    return dict(zip(Side, players, strict=True))


def simulate(
    ruleset: Ruleset[Any], points: int, players: Mapping[Side, Player], games: int, seed: int
) -> Iterator[BattleSummary]:
    """Play the battles. Each has its own seed, so the number of cores changes no result."""
    play = partial(simulate_one, ruleset, points, players)
    with ProcessPoolExecutor(min(games, os.cpu_count() or 1)) as pool:
        yield from pool.map(play, (f"{seed}-{number}" for number in range(games)))
