"""Self-play on every core."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from rules.core import names
from rules.core.refusals import Malformed
from rules.core.ruleset import Ruleset
from rules.core.selfplay import PLAYERS, BattleRecord, Computer, Player, simulate_one
from rules.core.sides import Side


def choose_players(red: str, blue: str, plans: bool) -> dict[Side, Player]:
    known = {name: name for name in PLAYERS}
    players = [PLAYERS[names.find(name, known, "player")] for name in (red, blue)]
    if plans and not any(isinstance(player, Computer) for player in players):
        raise Malformed("--plan is for the computer: add --red ai or --blue ai.")
    players = [replace(p, plans=plans) if isinstance(p, Computer) else p for p in players]
    return dict(zip(Side, players, strict=True))


def simulate(
    ruleset: Ruleset[object], points: int, players: Mapping[Side, Player], games: int, seed: int
) -> Iterator[BattleRecord]:
    """Each battle has its own seed, so the results do not depend on the number of cores."""
    play = partial(simulate_one, ruleset, points, players)
    with ProcessPoolExecutor(min(games, os.cpu_count() or 1)) as pool:
        yield from pool.map(play, (f"{seed}-{number}" for number in range(games)))
