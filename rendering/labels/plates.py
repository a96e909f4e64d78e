"""The plates that name units. Red's have pointed corners and Blue's are round."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from rendering.canvas.colours import GOLD, SHADOW, SIDE_COLOURS
from rendering.canvas.lettering import Face, font, lettering
from rendering.canvas.pen import Pen, arc, mirrored
from rendering.canvas.sprites import Layer, Pixel, Sprite, cached_sprite, flattened
from rendering.canvas.view import WIDTH, View
from rendering.labels.emblems import draw_emblem
from rendering.labels.signs import draw_drop, draw_sign
from rules.core.sides import Side
from rules.core.table.scene import Emblem, Footing, Piece, Sign

ID_SIZE = math.ceil(0.027 * WIDTH)
"""This is the smallest type that can be read when a phone shows the picture 400 pixels wide."""
_HALF_HEIGHT = 18
_EMBLEM = 26
_SIGN = 28
_INITIAL_SIZE = 29
_CROWD = 36


def draw_plate(pen: Pen, side: Side, rx: float, ry: float) -> None:
    side_colours = SIDE_COLOURS[side]
    if side is Side.RED:
        half = [(rx, -ry), (rx, ry)]
    else:
        half = [(rx - ry + x, y) for x, y in arc(ry, 0, 180)]
    pen.at(3, 4).polygon(mirrored(half), SHADOW)
    replace(pen, ink=side_colours.rim).polygon(mirrored(half), side_colours.plate, edge=1.5)


class Style(NamedTuple):
    size: float = 1
    """A label of full size has 1."""
    brief: bool = False
    """A brief label has no troop type and no swords, and its initial is small."""


_FULL = Style()


def style_for(view: View, pieces: Sequence[Piece]) -> Style:
    """Choose the fullest labels that there is room for. An id is never too small for a phone."""
    tiny = any(piece.footing is Footing.STANDS for piece in pieces)
    return Style(view.width / WIDTH, view.zoom < 2) if tiny or len(pieces) > _CROWD else _FULL


def label_sprite(piece: Piece, style: Style = _FULL, way: int = 1) -> Sprite:
    """Draw a unit's label about its plate's centre. Tokens go right, or left if `way` is −1."""
    signs = piece.signs - {Sign.ENGAGED} if style.brief else piece.signs
    return _label(_Name(piece.id, piece.side, piece.emblem, style), signs, piece.wounds, way)


def draw_labels(
    canvas: Image.Image, pieces: Sequence[Piece], spots: Sequence[tuple[Pixel, Pixel]], style: Style
) -> None:
    """Draw each label in its spot, with its plate towards its pin and its tokens away from it."""
    labels = []
    for piece, ((x, y), pin) in zip(pieces, spots, strict=True):
        label = label_sprite(piece, style, -1 if pin[0] > x + _HALF_HEIGHT else 1)
        at = x - label.image.width / 2 - label.left, y - label.image.height / 2 - label.top
        dx, dy = round(at[0] - pin[0]), round(at[1] - pin[1])
        _leader(piece.side, dx, dy, style.brief).stamp(canvas, pin)
        labels.append((label, at))
    for label, at in labels:
        label.stamp(canvas, at)


class _Name(NamedTuple):
    id: str
    side: Side
    emblem: Emblem
    style: Style


@cached_sprite
def _label(name: _Name, signs: frozenset[Sign], wounds: int, way: int) -> Sprite:
    plate, style = _plate(*name), name.style
    x = -plate.left - 5 * style.size
    layers: list[Layer] = [(plate, (0, 0))]
    if wounds:
        size = style.size * (0.86 if style.brief else 1)
        layers.append((_wounds(wounds, size), (way * (x + 19 * size), 0)))
        x += 33 * size
    size = style.size * (_SIGN - (3 if len(signs) > 1 else 0) - (4 if style.brief else 0))
    ordered = sorted(signs)
    # In columns of two.
    for column in (ordered[start : start + 2] for start in range(0, len(ordered), 2)):
        for row, sign in enumerate(column):
            at = way * (x + size / 2), (row - (len(column) - 1) / 2) * (size - 1)
            layers.append((_sign(sign, size), at))
        x += size
    return flattened(layers)


@cached_sprite
def _plate(name: str, side: Side, emblem: Emblem, style: Style) -> Sprite:
    colour, size = SIDE_COLOURS[side].lettering, style.size
    initial, rest = (name[:1], name[1:]) if style.brief else ("", name)
    lead = font(Face.BOLD, _INITIAL_SIZE).getlength(initial) if style.brief else _EMBLEM
    padding = (5 if side is Side.RED else 7) - (1 if style.brief else 0)
    rx = (lead + font(Face.BOLD, ID_SIZE).getlength(rest)) / 2 + padding
    pen = Pen(scale=size)
    draw_plate(pen, side, rx, _HALF_HEIGHT - 1.5 if style.brief else _HALF_HEIGHT)
    if not style.brief:
        draw_emblem(pen.at(-rx + padding + _EMBLEM / 2 - 1, 0, scale=1.08), emblem, colour)
    end, baseline = (rx - padding) * size, 14 * size
    small = lettering(initial, Face.BOLD, round(_INITIAL_SIZE * size), colour, "ls")
    large = lettering(rest, Face.BOLD, math.ceil(ID_SIZE * size), colour, "rs")
    return flattened([(pen.sprite(), (0, 0)), (small, (-end, baseline)), (large, (end, baseline))])


@cached_sprite
def _sign(sign: Sign, size: float) -> Sprite:
    pen = Pen(scale=size / 20)
    draw_sign(pen, sign)
    return pen.sprite()


@cached_sprite
def _wounds(count: int, size: float) -> Sprite:
    pen = Pen(scale=1.5 * size)
    draw_drop(pen)
    figure = lettering(str(count), Face.BOLD, round(size * (29 if count < 10 else 23)), GOLD, "mm")
    return flattened([(pen.sprite(), (0, 0)), (figure, (0, 0))])


@cached_sprite
def _leader(side: Side, dx: int, dy: int, fine: bool) -> Sprite:
    side_colours = SIDE_COLOURS[side]
    pen, (dot, width, edge) = Pen(ink=side_colours.rim), (2.8, 2.6, 1.1) if fine else (3.5, 4, 1.4)
    pen.disc(0, 0, dot, side_colours.plate, edge)
    pen.line([(0, 0), (dx, dy)], side_colours.plate, width, edge)
    pen.disc(0, 0, dot, side_colours.plate)
    return pen.sprite()
