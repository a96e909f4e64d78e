"""The parts of a close-up that can be worked out from scenes alone."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Ghost, Piece, Scene


def ghosts(before: Scene, after: Scene, side: Side, label: str = "") -> list[Ghost]:
    """A side's pieces that stand somewhere new. Only the first carries the label."""
    stood = {piece.id: (piece.block, piece.bases) for piece in before.pieces}
    moved = [p for p in after.pieces if p.side is side and stood.get(p.id) != (p.block, p.bases)]
    return [
        Ghost(replace(piece, signs=frozenset()), "" if index else label)
        for index, piece in enumerate(moved)
    ]


def focus(scene: Scene, pieces: Sequence[Piece], near: float) -> tuple[Point, ...]:
    """The corners of some pieces of one side, and of the enemies that are near them."""
    enemies = [
        other
        for other in scene.pieces
        if any(other.side is not p.side and other.block.within(near, p.block) for p in pieces)
    ]
    return tuple(corner for piece in (*pieces, *enemies) for corner in piece.block.corners)
