"""Measures a game's computer and its ready-made armies by self-play.

    python scripts/balance.py --ruleset squads --seed 7 random armies

Battle `7-12` has the setup and the dice of battle 12 in `warherald simulate --seed 7`, counting
from 0. Each battle is printed as it ends. The sides and the pairings take turns, so a run that is
stopped early is still balanced, and it prints its totals so far.
"""

import signal
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import combinations, count, permutations
from statistics import median
from typing import Annotated, Any

import typer

from rules.core.game.answers import Setup
from rules.core.game.ruleset import Ruleset
from rules.core.sides import Side
from rules.play.self_play import PLAYERS, ComputerPlayer, record_battle, seeded_setup
from rules.registry import find_ruleset

_PLAYERS = {**PLAYERS, "planner": ComputerPlayer(plans=True)}


class Experiment(StrEnum):
    RANDOM = "random"
    ARMIES = "armies"
    EASY = "easy"
    PLANS = "plans"
    HANDOFFS = "handoffs"


@dataclass(frozen=True)
class Game:
    seed: str
    players: dict[Side, str]
    armies: dict[Side, str]
    winner: Side | None
    finished: bool
    handoffs: int
    seconds: float

    def verdict(self, side: Side) -> str:
        if not self.winner:
            return "drawn" if self.finished else "unfinished"
        return "won" if self.winner is side else "lost"


@dataclass
class Run:
    ruleset: Ruleset[Any]
    points: int
    seed: int
    games: list[Game] = field(default_factory=list)

    def match(self, player: str, rival: str, battles: int) -> None:
        """The first player is Red in the even battles, and Blue in the odd ones."""
        for number in range(battles):
            players = (rival, player) if number % 2 else (player, rival)
            self._play(players, *self._setup(number))

    def league(self, decided: int) -> None:
        """Play every pairing from both sides, in rounds, until each army has enough results."""
        armies = self.ruleset.require_armies(self.points)
        numbers = count()
        while any(_decided(_verdicts(self.games, army.name)) < decided for army in armies):
            for pair in combinations(armies, 2):
                setup, seed = self._setup(next(numbers))
                for sides in permutations(pair):
                    swapped = replace(setup, armies=dict(zip(Side, sides, strict=True)))
                    self._play(("ai", "ai"), swapped, seed)

    def _setup(self, number: int) -> tuple[Setup, str]:
        seed = f"{self.seed}-{number}"
        return seeded_setup(self.ruleset, self.points, seed), seed

    def _play(self, names: Sequence[str], setup: Setup, seed: str) -> None:
        players = dict(zip(Side, names, strict=True))
        armies = {side: setup.armies[side].name for side in Side}
        start = time.process_time()
        record = record_battle(self.ruleset, setup, {s: _PLAYERS[players[s]] for s in Side}, seed)
        seconds, result = time.process_time() - start, record.result
        winner = result.winner if result else None
        self.games.append(
            Game(seed, players, armies, winner, bool(result), record.handoffs, seconds)
        )
        sides = " v ".join(f"{armies[side]} ({players[side]})" for side in Side)
        ending = f"{result.verdict}, {result.reason}" if result else "Unfinished"
        field = f"{setup.table.name}, {setup.scenario}"
        print(f"{seed} | {sides} | {field} | {ending} | {seconds:.1f} s", flush=True)


def _verdicts(games: Sequence[Game], army: str) -> list[str]:
    return [game.verdict(side) for game in games for side in Side if game.armies[side] == army]


def _decided(verdicts: Sequence[str]) -> int:
    return verdicts.count("won") + verdicts.count("lost")


def _tally(verdicts: Sequence[str]) -> str:
    counts = Counter(won=0, lost=0, drawn=0)
    counts.update(verdicts)
    return ", ".join(f"{verdict} {number}" for verdict, number in counts.items())


def _match_report(games: Sequence[Game], player: str, rival: str) -> Iterator[str]:
    own = [(game, side) for game in games for side in Side if game.players[side] == player]
    verdicts = [game.verdict(side) for game, side in own]
    share = verdicts.count("won") / len(verdicts)
    yield f"{player} against {rival}: {_tally(verdicts)} ({share:.1%} of all battles won)"
    for each in Side:
        yield f"  As {each.label}: {_tally([g.verdict(side) for g, side in own if side is each])}"
    if missed := [game.seed for game, side in own if game.winner is not side]:
        yield f"  Not won: {', '.join(missed)}"


def _league_report(games: Sequence[Game]) -> Iterator[str]:
    against: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for game in games:
        for side in Side:
            against[game.armies[side]][game.armies[side.enemy]].append(game.verdict(side))
    for army, rivals in against.items():
        verdicts = _verdicts(games, army)
        share = verdicts.count("won") / max(_decided(verdicts), 1)
        yield f"{army}: {_tally(verdicts)} ({share:.0%} of {_decided(verdicts)} decided)"
        yield from (f"  Against {rival}: {_tally(each)}" for rival, each in rivals.items())
    yield f"Red: {_tally([game.verdict(Side.RED) for game in games])}"


def _pace_report(games: Sequence[Game]) -> str:
    handoffs = median(game.handoffs for game in games)
    seconds = sum(game.seconds for game in games) / len(games)
    return f"{len(games)} battles: median {handoffs:g} hand-offs, mean {seconds:.2f} s of CPU"


_MATCHES = {
    Experiment.RANDOM: ("ai", "random", 200),
    Experiment.EASY: ("ai", "easy", 60),
    Experiment.PLANS: ("planner", "ai", 150),
    Experiment.HANDOFFS: ("planner", "planner", 30),
}


def main(
    experiments: Annotated[
        list[Experiment] | None, typer.Argument(help="The default is random, then armies.")
    ] = None,
    ruleset: str | None = None,
    points: Annotated[int | None, typer.Option(help="The default is the usual size.")] = None,
    seed: int = 1,
    battles: Annotated[int | None, typer.Option(min=1, help="For all but armies.")] = None,
    decided: Annotated[int, typer.Option(min=1, help="The fewest results for an army.")] = 60,
) -> None:
    """Play the computer against `random`, `easy` or its own `plans`, or the `armies` in a league.

    Each reports hand-offs. With `handoffs`, they are those of two computers that leave plans.
    """
    rules = find_ruleset(ruleset)
    points = points or rules.armoury().default_points
    rules.require_armies(points)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for experiment in experiments or (Experiment.RANDOM, Experiment.ARMIES):
        run, stopped = Run(rules, points, seed), True
        with suppress(KeyboardInterrupt):
            if experiment is Experiment.ARMIES:
                run.league(decided)
            else:
                player, rival, usual = _MATCHES[experiment]
                run.match(player, rival, battles or usual)
            stopped = False
        if run.games:
            print(f"\n{rules.title} at {points}, seed {seed}: {experiment}")
            print(*_report(experiment, run.games), sep="\n", end="\n\n", flush=True)
        if stopped:
            raise typer.Abort


def _report(experiment: Experiment, games: Sequence[Game]) -> Iterator[str]:
    if experiment is Experiment.ARMIES:
        yield from _league_report(games)
    elif experiment is not Experiment.HANDOFFS:
        yield from _match_report(games, *_MATCHES[experiment][:2])
    yield _pace_report(games)


if __name__ == "__main__":
    typer.run(main)
