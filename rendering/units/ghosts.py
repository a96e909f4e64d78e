"""Ghosts, which show where a unit would stand: a pale footprint in a broken outline."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, product

from PIL import Image

from rendering.canvas.colours import CHOICES, GHOST_WASH, INK, SIDE_COLOURS, Colour, lit
from rendering.canvas.outlines import wash
from rendering.canvas.pen import Pen, arc, mirrored
from rendering.canvas.sprites import Pixel, Sprite, cached_sprite, flattened
from rendering.canvas.view import View
from rendering.units.footprints import anonymous, footprint, in_one_block, leading, placed_bases
from rendering.units.pieces import model_layers
from rules.core.table.geometry import Block
from rules.core.table.scene import Base, Footing, Ghost, Piece

_DASH = 28
NOSE = 24
"""A ghost's pointer stands out this many pixels: more than a unit's, since ghosts pile up."""
_FADED = [round(0.55 * level) for level in range(256)] * 4
_NESTING, _NESTING_BASES = 8, 5


def colours_of(ghosts: Sequence[Ghost]) -> list[Colour]:
    """Give each number a colour, for its badge, its ghost and any unnumbered ghosts after it."""
    numbered = accumulate(bool(ghost.label) for ghost in ghosts)
    return [CHOICES[max(count - 1, 0) % len(CHOICES)] for count in numbered]


def nested(view: View, ghosts: Sequence[Ghost]) -> tuple[Ghost, ...]:
    """Shrink any ghost whose outline an earlier one would hide, so that both can be seen."""
    apart = list[Ghost]()
    for ghost in ghosts:
        piece = ghost.piece
        inset = (_NESTING if in_one_block(piece) else _NESTING_BASES) / view.scale
        for earlier in apart:
            if piece.block.shape.hausdorff_distance(earlier.piece.block.shape) < 0.7 * inset:
                piece = _shrunk(piece, inset)
        apart.append(replace(ghost, piece=piece))
    return tuple(apart)


def _shrunk(piece: Piece, inset: float) -> Piece:
    parts: Sequence[Block | Base] = [piece.block] if in_one_block(piece) else piece.bases
    if min(min(part.width, part.depth) for part in parts) <= 4 * inset:
        return piece
    bases = (b._replace(width=b.width - 2 * inset, depth=b.depth - 2 * inset) for b in piece.bases)
    shrunk = replace(piece, block=piece.block.shrunk(inset))
    return shrunk if in_one_block(piece) else replace(shrunk, bases=tuple(bases))


def wash_footprints(canvas: Image.Image, view: View, ghosts: Sequence[Ghost]) -> None:
    """Lighten the ground under all the ghosts at once, since six washes would hide it."""
    wash(canvas, [footprint(view, ghost.piece) for ghost in ghosts], GHOST_WASH)


def draw_ghosts(canvas: Image.Image, view: View, ghosts: Sequence[Ghost]) -> None:
    """Draw the ghosts with the first on top, since it is the best choice."""
    preview = not any(ghost.label for ghost in ghosts)
    for ghost, colour in zip(ghosts[::-1], colours_of(ghosts)[::-1], strict=True):
        piece, at = anonymous(ghost.piece), view.pixel(ghost.piece.block.centre)
        piece = replace(piece, signs=frozenset())
        if preview and piece.bases:
            _models(piece, view.scale).stamp(canvas, at)
        if in_one_block(piece):
            _outline(piece.block, view.scale, colour, preview).stamp(canvas, at)
        elif piece.footing is Footing.STANDS:
            _draw_stands(canvas, piece, view.scale, at, colour)
        else:
            _draw_rounds(canvas, piece, view.scale, at, colour)


@cached_sprite
def _models(piece: Piece, scale: float) -> Sprite:
    layers = model_layers(piece, scale)
    if in_one_block(piece):
        # A pale tray also fades any of the real unit that is beneath.
        pen, block = Pen(turn=piece.block.facing), piece.block
        tray = lit(SIDE_COLOURS[piece.side].bright, 0.75)
        pen.box(0, 0, block.width * scale / 2, block.depth * scale / 2, tray)
        layers.insert(0, (pen.sprite(), (0, 0)))
    sprite = flattened(layers)
    return replace(sprite, image=sprite.image.point(_FADED))


def _draw_stands(
    canvas: Image.Image, piece: Piece, scale: float, at: Pixel, colour: Colour
) -> None:
    for stand in placed_bases(piece, scale, at):
        _frame(stand.rx, stand.ry, round(stand.turn), colour, piece.faces).stamp(canvas, stand.at)
    _draw_nose(canvas, piece, scale, at, colour)


def _draw_rounds(
    canvas: Image.Image, piece: Piece, scale: float, at: Pixel, colour: Colour
) -> None:
    for base in placed_bases(piece, scale, at):
        _ring(round(base.rx, 1), colour).stamp(canvas, base.at)
    _draw_nose(canvas, piece, scale, at, colour)


def _draw_nose(canvas: Image.Image, piece: Piece, scale: float, at: Pixel, colour: Colour) -> None:
    if piece.faces:
        lead = leading(piece, scale)
        (tip,) = Pen((at[0] + lead.x, at[1] + lead.y), lead.turn).place([(0, -lead.ry)])
        _nose(round(lead.turn), colour, min(max(lead.rx / 24, 0.6), 1)).stamp(canvas, tip)


@cached_sprite
def _nose(turn: int, colour: Colour, size: float) -> Sprite:
    pen = Pen(turn=turn, scale=size)
    pen.polygon(mirrored([(0, -NOSE), (17, 0)]), colour, edge=1.8)
    return pen.sprite()


@cached_sprite
def _ring(radius: float, colour: Colour) -> Sprite:
    pen, count = Pen(), max(round(radius / 4), 4)
    width = min(2.2 + radius / 16, 4.8)
    for start in (360 * n / count for n in range(count)):
        pen.line(arc(radius - width / 2, start, start + 215 / count), colour, width, edge=1.3)
    return pen.sprite()


@cached_sprite
def _frame(rx: float, ry: float, turn: int, colour: Colour, faces: bool) -> Sprite:
    """Draw a stand's corners and its front."""
    pen, width = Pen(turn=turn), min(1.6 + min(rx, ry) / 12, 3.6)
    rx, ry = rx - width / 2, ry - width / 2
    arm = 0.55 * min(rx, ry)
    lines = [
        ([(x * (rx - arm), y * ry), (x * rx, y * ry), (x * rx, y * (ry - arm))], width)
        for x, y in product((-1, 1), repeat=2)
    ]
    pen.line([(-rx, -ry), (rx, -ry), (rx, ry), (-rx, ry), (-rx, -ry)], colour, 1.2, edge=0.6)
    if faces:
        lines.append(([(-rx, -ry), (rx, -ry)], 1.5 * width))
    for paint, swell in ((INK, 2.6), (colour, 0)):
        for line, breadth in lines:
            pen.line(line, paint, breadth + swell)
    return pen.sprite()


@cached_sprite
def _outline(block: Block, scale: float, colour: Colour, bold: bool) -> Sprite:
    pen = Pen(turn=block.facing)
    rx, ry = block.width * scale / 2, block.depth * scale / 2
    width = min(1.8 + min(rx, ry) / 13, 4.8) * (1.4 if bold else 1)
    dashes = [
        dash
        for side in pairwise([(rx, -ry), (rx, ry), (-rx, ry), (-rx, -ry)])
        for dash in _dashes(*side, gap=width + 8)
    ]
    wing = min(NOSE - 3, max(rx * 0.6, 9))
    for paint, swell in ((INK, 3.6), (colour, 0)):
        for dash in dashes:
            pen.line(dash, paint, width + swell)
        pen.line([(-rx, -ry), (rx, -ry)], paint, 1.5 * width + swell)
        pointer = mirrored([(0, -ry - NOSE), (wing, -ry)])
        pen.line(pointer, paint, 1 + swell)
    pen.polygon(pointer, colour)
    return pen.sprite()


def _dashes(start: Pixel, end: Pixel, gap: float) -> list[list[Pixel]]:
    """Lay out dashes that reach both ends, so that corners are drawn."""
    (ax, ay), (bx, by), length = start, end, math.dist(start, end) or 1
    count = max(round(length / _DASH), 2)
    pitch = (length + gap) / count
    spans = [(n * pitch, n * pitch + max(pitch - gap, 0)) for n in range(count)]
    return [
        [(ax + (bx - ax) * along / length, ay + (by - ay) * along / length) for along in span]
        for span in spans
    ]
