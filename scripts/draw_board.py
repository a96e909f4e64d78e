"""Draws docs/board.png: the busiest moment of a battle that the computer plays against itself."""

from pathlib import Path

from rendering.board import draw_board
from rules.core.answers import Setup
from rules.core.scene import Scene
from rules.core.selfplay import Computer, self_play
from rules.core.sides import Side
from rules.registry import FLAGSHIP

POINTS = 1500
SEED = 3


def bustle(scene: Scene) -> int:
    return len(scene.pieces) + 2 * len(scene.clashes) + 2 * len({a.stroke for a in scene.arrows})


def main() -> None:
    armies = FLAGSHIP.armies_of(POINTS)
    setup = Setup(
        {Side.RED: armies[0], Side.BLUE: armies[-1]}, FLAGSHIP.maps(POINTS)[0], "objectives"
    )
    battle = self_play(FLAGSHIP, setup, dict.fromkeys(Side, Computer()), SEED)
    scene = max((FLAGSHIP.scene(played.outcome.state, None) for played in battle), key=bustle)
    (Path(__file__).parents[1] / "docs" / "board.png").write_bytes(draw_board(scene))


if __name__ == "__main__":
    main()
