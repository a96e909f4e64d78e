"""Measures the computer opponent, plans and the ready-made armies by self-play.

    python scripts/balance.py --jobs 2

The same seed gives the same figures, whatever the number of jobs. Only the times vary.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import combinations, permutations
from statistics import median, quantiles

from rules.core.game.answers import Level, Setup, State
from rules.core.game.ruleset import Ruleset
from rules.core.sides import Side
from rules.play import self_play
from rules.registry import FLAGSHIP

POINTS = 1000


@dataclass(frozen=True)
class TimedComputer(self_play.ComputerPlayer):
    seconds: list[float] = field(default_factory=list)

    def __call__(
        self, ruleset: Ruleset[State], state: State, side: Side, luck: random.Random
    ) -> str:
        start = time.perf_counter()
        order = super().__call__(ruleset, state, side, luck)
        self.seconds.append(time.perf_counter() - start)
        return order


PLAYERS: Mapping[str, Callable[[], self_play.Player]] = {
    "normal": TimedComputer,
    "easy": lambda: self_play.ComputerPlayer(Level.EASY),
    "planner": lambda: self_play.ComputerPlayer(plans=True),
    "random": lambda: self_play.random_player,
}


@dataclass(frozen=True)
class Match:
    red: str
    blue: str
    setup: Setup
    seed: str


@dataclass(frozen=True)
class Game:
    match: Match
    winner: Side | None
    handoffs: int
    seconds: list[float]

    def verdict(self, side: Side) -> str:
        return "drawn" if not self.winner else "won" if self.winner is side else "lost"


def play(match: Match) -> Game:
    players = {Side.RED: PLAYERS[match.red](), Side.BLUE: PLAYERS[match.blue]()}
    record = self_play.record_battle(FLAGSHIP, match.setup, players, match.seed)
    if not record.result:
        raise RuntimeError(f"The battle with seed {match.seed!r} never ended.")
    timed = (player for player in players.values() if isinstance(player, TimedComputer))
    seconds = [each for player in timed for each in player.seconds]
    return Game(match, record.result.winner, record.handoffs, seconds)


@dataclass
class Experiments:
    pool: ProcessPoolExecutor
    seed: str
    scale: float
    seconds: list[float] = field(default_factory=list)

    def against_random(self) -> Iterator[str]:
        games = self._both_sides("normal", "random", 100)
        for side in Side:
            own = [game.verdict(side) for game, played in games if played is side]
            yield f"Normal as {side.label} against random: {tally(own)}"

    def levels(self) -> Iterator[str]:
        games = self._both_sides("normal", "easy", 30)
        yield f"Normal against easy: {tally([game.verdict(side) for game, side in games])}"
        games = self._both_sides("easy", "random", 20)
        yield f"Easy against random: {tally([game.verdict(side) for game, side in games])}"

    def plans(self) -> Iterator[str]:
        games = self._both_sides("planner", "normal", 75)
        yield f"With plans against without: {tally([game.verdict(side) for game, side in games])}"

    def handoffs(self) -> Iterator[str]:
        for player, how in (("normal", "without plans"), ("planner", "with plans")):
            games = self._play([Match(player, player, *each) for each in self._setups("pace", 30)])
            middle = median(game.handoffs for game in games)
            yield f"Median hand-offs {how}: {middle:g} in {len(games)} games"

    def armies(self) -> Iterator[str]:
        armies = FLAGSHIP.armoury().armies_of(POINTS)
        games = self._play(
            [
                Match(
                    "normal",
                    "normal",
                    replace(setup, armies=dict(zip(Side, pair, strict=True))),
                    seed,
                )
                for one, other in combinations(armies, 2)
                for setup, seed in self._setups(f"{one.name} {other.name}", 20)
                for pair in permutations((one, other))
            ]
        )
        for army in armies:
            own = [
                game.verdict(side)
                for game in games
                for side in Side
                if game.match.setup.armies[side].name == army.name
            ]
            yield f"{army.name}: {tally(own)}"

    def _both_sides(self, player: str, rival: str, pairs: int) -> list[tuple[Game, Side]]:
        """Play each setup twice, with the players changing places."""
        setups = self._setups(f"{player} {rival}", pairs)
        as_red = self._play([Match(player, rival, *each) for each in setups])
        as_blue = self._play([Match(rival, player, *each) for each in setups])
        return [(game, Side.RED) for game in as_red] + [(game, Side.BLUE) for game in as_blue]

    def _setups(self, experiment: str, count: int) -> list[tuple[Setup, str]]:
        seeds = (f"{self.seed} {experiment} {n}" for n in range(max(round(count * self.scale), 1)))
        return [(self_play.random_setup(FLAGSHIP, POINTS, random.Random(s)), s) for s in seeds]

    def _play(self, matches: Sequence[Match]) -> list[Game]:
        games = list(self.pool.map(play, matches))
        self.seconds += (each for game in games for each in game.seconds)
        return games


EXPERIMENTS: Mapping[str, Callable[[Experiments], Iterator[str]]] = {
    "random": Experiments.against_random,
    "armies": Experiments.armies,
    "plans": Experiments.plans,
    "handoffs": Experiments.handoffs,
    "levels": Experiments.levels,
}


def tally(verdicts: Sequence[str]) -> str:
    counts = Counter(verdicts)
    decided = counts["won"] + counts["lost"]
    share = f" ({counts['won'] / decided:.0%} of decided games)" if decided else ""
    return f"won {counts['won']}, lost {counts['lost']}, drawn {counts['drawn']}{share}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--jobs", type=int, default=1, help="processes to play in")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    parser.add_argument("--only", nargs="+", choices=EXPERIMENTS, default=list(EXPERIMENTS))
    arguments = parser.parse_args()
    if arguments.jobs < 1:
        parser.error("--jobs is at least 1")

    with ProcessPoolExecutor(arguments.jobs) as pool:
        experiments = Experiments(pool, arguments.seed, arguments.scale)
        for name in arguments.only:
            for line in EXPERIMENTS[name](experiments):
                print(line, flush=True)
    seconds = experiments.seconds
    print(
        f"Decision time at normal: median {median(seconds) * 1000:.0f} ms, 95th percentile "
        f"{quantiles(seconds, n=20)[-1] * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms, "
        f"of {len(seconds)}"
    )


if __name__ == "__main__":
    main()
