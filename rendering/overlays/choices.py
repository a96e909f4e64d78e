"""The numbered moves on offer. Each has a colour, an arrow, and an outline of where it ends."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby
from typing import NamedTuple

from PIL import Image
from shapely import Polygon

from rendering.canvas.colours import CHOICES, INK, Colour
from rendering.canvas.lines import draw_line
from rendering.canvas.pen import polar
from rendering.canvas.sprites import Pixel
from rendering.canvas.view import View
from rendering.overlays.arrows import HEAD, head_sprite, heading_between
from rendering.units.footprints import POINTER, outline
from rendering.units.ghosts import draw_outline
from rendering.units.groups import grouped, members
from rules.core.table.scene import Piece, Scene, Stroke

_SHORTEST = 40
"""A move of fewer pixels is shown as a turn on the spot."""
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
    outlined: bool
    """An outline is left out where it would pile up on a better choice's, or on the unit."""


def choices(view: View, scene: Scene) -> list[Choice]:
    """Lay out the ghosts that have numbers. Only the first part of each order bears the number."""
    standing = {piece.id: view.pixel(piece.block.centre) for piece in scene.pieces}
    orders = groupby((ghost for ghost in scene.ghosts if ghost.label), lambda ghost: ghost.label)
    found, outlines = list[Choice](), list[Polygon]()
    for colour, (label, ghosts) in zip(cycle(CHOICES), orders):
        for index, piece in enumerate(grouped([ghost.piece for ghost in ghosts])):
            starts = [standing[unit.id] for unit in members(piece) if unit.id in standing]
            path, turns = _path(view, piece, starts)
            shape = outline(view, piece)
            outlined = not turns and not any(_overlaps(shape, outlines))
            outlines += [shape] if outlined else []
            found.append(Choice("" if index else label, colour, piece, path, outlined))
    return found


def draw_choices(canvas: Image.Image, view: View, offered: Sequence[Choice]) -> None:
    for choice in reversed(offered):
        if choice.outlined:
            draw_outline(canvas, view, choice.piece, choice.colour)
    # The longest go first, so that none hides a shorter one that runs the same way.
    arrows = (choice for choice in offered if len(choice.path) > 1)
    for choice in sorted(arrows, key=lambda choice: -math.dist(*choice.path)):
        start, (x, y) = choice.path
        heading = heading_between(start, (x, y))
        dx, dy = polar(heading, HEAD - 8)
        draw_line(canvas, [start, (x - dx, y - dy)], choice.colour, 7, INK)
        head_sprite(Stroke.MOVE, choice.colour, INK, round(heading)).stamp(canvas, (x, y))


def _path(view: View, piece: Piece, starts: Sequence[Pixel]) -> tuple[tuple[Pixel, ...], bool]:
    """Give a choice's arrow, and say whether it only shows the way that the unit would face."""
    end = view.pixel(piece.block.centre)
    if not starts:
        return (end,), False
    x, y = (sum(axis) / len(starts) for axis in zip(*starts, strict=True))
    block, far = piece.block, math.dist((x, y), end)
    if far >= _SHORTEST:
        # The arrow starts off the unit's middle, or several would hide a small unit.
        clear = min(min(block.width, block.depth) * view.scale / 2, far - _SHORTEST)
        dx, dy = polar(heading_between((x, y), end), clear)
        return ((x + dx, y + dy), end), False
    if not piece.faces:
        return (end,), False
    dx, dy = polar(block.facing, block.depth * view.scale / 2 + POINTER + _POINTING)
    return ((x, y), (x + dx, y + dy)), True


def _overlaps(shape: Polygon, others: Sequence[Polygon]) -> Iterator[bool]:
    return ((shape & other).area > _MOST_OVERLAP * shape.area for other in others)
