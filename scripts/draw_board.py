"""Draws a picture of each ruleset for the docs: the busiest moment of a computer battle.

The flagship's is docs/board.png, and the others' are docs/board-NAME.png.
Name some rulesets to draw only theirs.
"""

import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from rendering.board import draw_board
from rules.core.game.answers import Setup
from rules.core.game.ruleset import Ruleset
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.play import trail
from rules.play.self_play import ComputerPlayer, Played, self_play
from rules.registry import FLAGSHIP, RULESETS, find_ruleset

DOCS = Path(__file__).parents[1] / "docs"
SEED = 3
ORDERS_TOLD = 4


def activity(scene: Scene) -> int:
    fights, strokes = min(len(scene.clashes), 6), {arrow.stroke for arrow in scene.arrows}
    losses = min(sum(bool(piece.lost) for piece in scene.pieces), 3) + bool(scene.fallen)
    return len(scene.pieces) + 2 * (fights + losses) + 3 * len(strokes)


def busiest(ruleset: Ruleset[Any]) -> Scene:
    points = max(ruleset.armoury().sizes)
    armies = ruleset.armoury().armies_of(points)
    table = max(
        ruleset.armoury().maps(points), key=lambda table: len({t.kind for t in table.terrain})
    )
    scenario = "objectives" if "objectives" in ruleset.scenarios else next(iter(ruleset.scenarios))
    setup = Setup({Side.RED: armies[0], Side.BLUE: armies[-1]}, table, scenario)
    battle = list(self_play(ruleset, setup, dict.fromkeys(Side, ComputerPlayer()), SEED))
    ends = range(ORDERS_TOLD, len(battle))
    return max((told(ruleset, battle[end - ORDERS_TOLD : end + 1]) for end in ends), key=activity)


def told(ruleset: Ruleset[Any], run: Sequence[Played[Any]]) -> Scene:
    """Give the board after a run of orders, with the trail of all but the first."""
    steps = pairwise(played.outcome for played in run)
    orders = [trail.Order.given_in(ruleset, before.state, now.events) for before, now in steps]
    return trail.told(ruleset.scene(run[-1].outcome.state, None), orders)


def main() -> None:
    for ruleset in map(find_ruleset, sys.argv[1:] or RULESETS):
        name = "board.png" if ruleset is FLAGSHIP else f"board-{ruleset.key}.png"
        (DOCS / name).write_bytes(draw_board(busiest(ruleset)))


if __name__ == "__main__":
    main()
