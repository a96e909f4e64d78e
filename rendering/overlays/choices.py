"""The numbered moves on offer. Each has a colour, an arrow, and an outline of where it ends."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby
from statistics import fmean
from typing import NamedTuple

from shapely import Polygon

from rendering.canvas.colours import CHOICES, INK, Colour
from rendering.canvas.drawing import Drawing
from rendering.canvas.pen import polar
from rendering.canvas.sprites import Pixel
from rendering.canvas.view import View
from rendering.overlays.arrows import HEAD, head_sprite, heading_between
from rendering.units.footprints import POINTER, outline
from rendering.units.ghosts import draw_outline
from rendering.units.groups import grouped, members
from rules.core.table.geometry import Block, turn_between
from rules.core.table.scene import Piece, Scene, Stroke

_SHORTEST = 40
"""An arrow is at least this many pixels long."""
_LEAST_TURN = 3
_POINTING = 62
"""The arrow of a turn stands out this many pixels beyond the unit's pointer."""
_MOST_OVERLAP = 0.4


class Choice(NamedTuple):
    """One unit's part, or one group's, in a numbered order."""

    label: str
    colour: Colour
    piece: Piece
    path: tuple[Pixel, ...]
    """For a unit that is not yet on the table, the path is only its end."""
    turns: bool
    """The unit would only turn, and the arrow shows its new facing."""
    outlined: bool
    """An outline is left out where it would pile up on a better choice's, or on the unit."""


def choices(view: View, scene: Scene) -> list[Choice]:
    """Lay out the ghosts that have numbers. Only the first part of each order bears the number."""
    standing = {piece.id: piece.block for piece in scene.pieces}
    orders = groupby((ghost for ghost in scene.ghosts if ghost.label), lambda ghost: ghost.label)
    found, outlines = list[Choice](), list[Polygon]()
    for colour, (label, ghosts) in zip(cycle(CHOICES), orders):
        for index, piece in enumerate(grouped([ghost.piece for ghost in ghosts])):
            starts = [standing[unit.id] for unit in members(piece) if unit.id in standing]
            turns = _only_turns(view, piece, starts)
            path = _pointing(view, piece.block) if turns else _path(view, piece.block, starts)
            shape = outline(view, piece)
            outlined = not turns and not any(_overlaps(shape, outlines))
            outlines += [shape] if outlined else []
            found.append(Choice("" if index else label, colour, piece, path, turns, outlined))
    return found


def draw_choices(drawing: Drawing, view: View, offered: Sequence[Choice]) -> None:
    for choice in reversed(offered):
        if choice.outlined:
            draw_outline(drawing, view, choice.piece, choice.colour)
    # The longest go first, so that none hides a shorter one that runs the same way.
    arrows = (choice for choice in offered if len(choice.path) > 1)
    for choice in sorted(arrows, key=lambda choice: -math.dist(*choice.path)):
        start, (x, y) = choice.path
        heading = heading_between(start, (x, y))
        dx, dy = polar(heading, HEAD - 8)
        drawing.line([start, (x - dx, y - dy)], choice.colour, 3 if choice.turns else 7, INK)
        drawing.stamp(head_sprite(Stroke.MOVE, choice.colour, INK, round(heading)), (x, y))


def _only_turns(view: View, piece: Piece, starts: Sequence[Block]) -> bool:
    if not (piece.faces and starts):
        return False
    turned = abs(turn_between(starts[0].facing, piece.block.facing)) >= _LEAST_TURN
    return turned and math.dist(_middle(view, starts), view.pixel(piece.block.centre)) < _SHORTEST


def _pointing(view: View, block: Block) -> tuple[Pixel, Pixel]:
    reach = block.depth / 2 + (POINTER + _POINTING) / view.scale
    return view.pixel(block.centre), view.pixel(block.point(0, reach))


def _path(view: View, block: Block, starts: Sequence[Block]) -> tuple[Pixel, ...]:
    x, y = end = view.pixel(block.centre)
    if not starts or (far := math.dist(start := _middle(view, starts), end)) < 1:
        return (end,)
    # The arrow starts off the unit's middle, or several would hide a small unit.
    length = max(far - min(block.width, block.depth) * view.scale / 2, _SHORTEST)
    dx, dy = polar(heading_between(start, end), length)
    return (x - dx, y - dy), end


def _middle(view: View, blocks: Sequence[Block]) -> Pixel:
    xs, ys = zip(*(view.pixel(block.centre) for block in blocks), strict=True)
    return fmean(xs), fmean(ys)


def _overlaps(shape: Polygon, others: Sequence[Polygon]) -> Iterator[bool]:
    return ((shape & other).area > _MOST_OVERLAP * shape.area for other in others)
