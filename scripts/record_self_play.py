"""Prints the orders and events of seeded self-play, to compare before and after a refactoring."""

import json
import random
from typing import Annotated

import typer

from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.play.self_play import ComputerPlayer, random_player, random_setup, self_play
from rules.registry import find_ruleset

PAIRINGS = (
    (random_player, random_player),
    (ComputerPlayer(Level.NORMAL), ComputerPlayer(Level.EASY)),
    (random_player, ComputerPlayer(Level.NORMAL, plans=True)),
)


def main(ruleset: str, games: Annotated[int, typer.Option(min=1)] = len(PAIRINGS)) -> None:
    rules = find_ruleset(ruleset)
    for seed in range(games):
        setup = random_setup(rules, rules.armoury().sizes[0], random.Random(seed))
        players = dict(zip(Side, PAIRINGS[seed % len(PAIRINGS)], strict=True))
        print(f"battle {seed}", *(event.text for event in rules.start(setup).events))
        for played in self_play(rules, setup, players, seed):
            print(f"{played.side}: {played.order}")
            for event in played.outcome.events:
                print("   ", json.dumps(event.model_dump(mode="json", exclude_defaults=True)))


if __name__ == "__main__":
    typer.run(main)
