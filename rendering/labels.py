"""The plates that name units. Red's have pointed corners and Blue's are round."""

import math
from dataclasses import replace

from PIL import Image

from rendering.colours import LIVERIES, SHADOW
from rendering.emblems import draw_emblem, draw_sign
from rendering.lettering import Face, font, lettering
from rendering.pen import Pen, arc, mirrored
from rendering.sprites import Pixel, Sprite, kept
from rendering.view import WIDTH
from rules.core.scene import Emblem, Piece, Sign
from rules.core.sides import Side

ID_SIZE = math.ceil(0.027 * WIDTH)
"""The smallest type that can be read when a phone shows the picture 400 pixels wide."""
_HALF_HEIGHT = 18
_EMBLEM = 26
_SIGN = 28


def draw_plate(pen: Pen, side: Side, rx: float, ry: float) -> None:
    livery = LIVERIES[side]
    if side is Side.RED:
        half = [(rx, -ry), (rx, ry)]
    else:
        half = [(rx - ry + x, y) for x, y in arc(ry, 0, 180)]
    pen.at(3, 4).polygon(mirrored(half), SHADOW)
    replace(pen, ink=livery.rim).polygon(mirrored(half), livery.plate, edge=1.5)


def label_sprite(piece: Piece) -> Sprite:
    """A unit's troop type, id and signs, about their centre."""
    return _label(piece.id, piece.side, piece.emblem, piece.signs)


@kept
def _label(name: str, side: Side, emblem: Emblem, signs: frozenset[Sign]) -> Sprite:
    colour = LIVERIES[side].lettering
    padding = 5 if side is Side.RED else 7
    rx = (_EMBLEM + font(Face.BOLD, ID_SIZE).getlength(name)) / 2 + padding
    pen = Pen().at(-_SIGN / 2 + 1 if signs else 0, 0)
    draw_plate(pen, side, rx, _HALF_HEIGHT)
    draw_emblem(pen.at(-rx + padding + _EMBLEM / 2 - 1, 0, scale=1.08), emblem, colour)
    for count, sign in enumerate(sorted(signs)):
        size = _SIGN if len(signs) == 1 else _SIGN - 3
        y = (count - (len(signs) - 1) / 2) * (size - 1)
        draw_sign(pen.at(rx + 0.35 * _SIGN, y, scale=size / 20), sign)
    sprite = pen.sprite()
    ((x, y),) = pen.place([(rx - padding, 14)])
    lettering(name, Face.BOLD, ID_SIZE, colour, "rs").stamp(
        sprite.image, (x - sprite.left, y - sprite.top)
    )
    return sprite


def draw_leader(canvas: Image.Image, side: Side, label: Pixel, pin: Pixel) -> None:
    """The line from a label's centre to its unit."""
    _leader(side, round(label[0] - pin[0]), round(label[1] - pin[1])).stamp(canvas, pin)


@kept
def _leader(side: Side, dx: int, dy: int) -> Sprite:
    livery = LIVERIES[side]
    pen = Pen(ink=livery.rim)
    pen.disc(0, 0, 3.5, livery.plate, edge=1.4)
    pen.line([(0, 0), (dx, dy)], livery.plate, 4, edge=1.4)
    pen.disc(0, 0, 3.5, livery.plate)
    return pen.sprite()
