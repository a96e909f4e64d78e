"""Ghosts, which show where units would stand: one pale outline for all that move together."""

from collections.abc import Sequence
from dataclasses import replace

from rendering.canvas.colours import GHOST_WASH, SIDE_COLOURS, WHITE, Colour, lit
from rendering.canvas.drawing import Drawing
from rendering.canvas.outlines import rim
from rendering.canvas.pen import Pen, mirrored
from rendering.canvas.sprites import Sprite, cached_sprite, flattened
from rendering.canvas.view import View
from rendering.units.footprints import anonymous, hull, in_one_block
from rendering.units.groups import grouped
from rendering.units.pieces import model_layers
from rules.core.table.scene import Piece

NOSE = 22
"""A ghost's pointer stands out this many pixels."""
_FADED = [round(0.55 * level) for level in range(256)] * 4


def draw_previews(drawing: Drawing, view: View, pieces: Sequence[Piece]) -> None:
    """Draw the ghosts of an order that is being previewed, with their models faint."""
    for piece in grouped(pieces):
        draw_outline(drawing, view, piece, WHITE)
    for piece in pieces:
        if piece.bases:
            drawing.stamp(_models(anonymous(piece), view.scale), view.pixel(piece.block.centre))


def draw_outline(drawing: Drawing, view: View, piece: Piece, colour: Colour) -> None:
    drawing.stamp(_outline(anonymous(piece), view.scale, colour), view.pixel(piece.block.centre))


@cached_sprite
def _outline(piece: Piece, scale: float, colour: Colour) -> Sprite:
    pen, edge = Pen(), rim(hull(piece, scale))
    pen.polygon(edge, GHOST_WASH)
    if piece.faces:
        rx, ry = piece.block.width * scale / 2, piece.block.depth * scale / 2
        pointer = mirrored([(0, -ry - NOSE), (min(max(0.6 * rx, 10), NOSE - 3), -ry)])
        pen.at(0, 0, piece.block.facing).polygon(pointer, colour, edge=1.6)
    pen.line(edge, colour, 4, edge=1.4)
    return pen.sprite()


@cached_sprite
def _models(piece: Piece, scale: float) -> Sprite:
    layers = model_layers(piece, scale)
    if in_one_block(piece):
        # A pale tray also fades any of the real unit that is beneath.
        pen, block = Pen(turn=piece.block.facing), piece.block
        tray = lit(SIDE_COLOURS[piece.side].bright, 0.75)
        pen.box(0, 0, block.width * scale / 2 - 2, block.depth * scale / 2 - 2, tray)
        layers.insert(0, (pen.sprite(), (0, 0)))
    sprite = flattened(layers)
    return replace(sprite, image=sprite.image.point(_FADED))
