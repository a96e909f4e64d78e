"""Units: a tray of models, with its front and its commander marked."""

from dataclasses import replace
from random import Random

from shapely import Polygon

from rendering.colours import FRONT, GOLD, LIVERIES, SHADOW, Livery, lit
from rendering.figures import draw_model
from rendering.pen import Pen, mirrored, star
from rendering.sprites import Sprite, kept
from rendering.view import View
from rules.core.geometry import Point
from rules.core.scene import Piece, Sign

POINTER = 18
"""How many pixels the facing pointer stands out from the front edge."""
DART_LENGTH = 29
_FRONT_BAR = 4.5


def silhouette(view: View, piece: Piece) -> Polygon:
    """The pixels that a unit takes up, with its pointer."""
    block = piece.block
    beyond = 0 if Sign.ENGAGED in piece.signs else POINTER / view.scale
    front_left, *others = block.corners
    return Polygon(map(view.pixel, [front_left, block.point(0, block.depth / 2 + beyond), *others]))


def piece_sprite(piece: Piece, scale: float) -> Sprite:
    """A unit about its centre. One sprite serves it until it turns or loses a model."""
    return _sprite(anonymous(piece), scale)


def dart_place(piece: Piece, scale: float) -> tuple[float, float]:
    """How many pixels behind its front an engaged unit's pointer has its tail, and its size.

    An enemy may stand where the pointer would, so it moves back onto the unit: between any
    clashes to front and rear if there is room, and mostly behind a lone model.
    """
    rx, ry = piece.block.width * scale / 2, piece.block.depth * scale / 2
    if len(piece.bases) > 1:
        size = min(max(min(rx, 2 * ry) / 36, 0.55), 1)
        return max(min(max(ry + 12, 43), 2 * ry), 34 * size), size
    size = min(max(min(rx, ry) / 42, 0.5), 1)
    return max(2 * ry + 4, 1.7 * ry + 26 * size), size


def anonymous(piece: Piece) -> Piece:
    """Only what shows in a unit's sprite, so that like units share one."""
    block = piece.block.at(Point(0, 0), round(piece.block.facing, 1))
    return replace(piece, id="", block=block, signs=piece.signs - {Sign.ACTIVATED})


@kept
def _sprite(piece: Piece, scale: float) -> Sprite:
    livery, block = LIVERIES[piece.side], piece.block
    rx, ry = block.width * scale / 2, block.depth * scale / 2
    sheet = Pen()
    sheet.at(3, 4, block.facing).box(0, 0, rx + 1, ry + 1, SHADOW)
    pen = sheet.at(0, 0, block.facing)
    pen.box(0, 0, rx, ry, livery.bright, edge=1.3)
    pen.box(0, 0, rx - 1.5, ry - 1.5, livery.tray)
    draw_ranks(pen, piece, scale)
    front, bar = pen.at(0, -ry), min(_FRONT_BAR, ry / 4)
    wing = min(POINTER + 2, max(rx * 0.75, 10))
    if Sign.ENGAGED in piece.signs:
        front.box(0, bar / 2, rx, bar / 2, FRONT, edge=1.7)
        setback, size = dart_place(piece, scale)
        _draw_dart(front.at(0, setback, scale=size), livery)
    else:
        outline = [(0, -POINTER), (wing, 0), (max(rx, wing), 0), (rx, bar)]
        front.polygon(mirrored(outline), FRONT, edge=1.7)
    if piece.commander:
        # Off the middle, where the pointer and any clash would hide it, and beside a lone model.
        size = min(max((rx * ry) ** 0.5 / 30, 0.62), 1)
        x = -rx * 0.6 if len(piece.bases) > 1 else -rx - max(15 * size - rx / 3, 0)
        badge = pen.at(x, -ry + 11 * size, -block.facing, size)
        badge.polygon(star(5, 15, 7), GOLD, edge=1.8 * size**0.5)
        badge.polygon(star(5, 7, 3.2), lit(GOLD, 0.5))
    return sheet.sprite()


def draw_ranks(pen: Pen, piece: Piece, scale: float) -> None:
    # The models stand back a little, so that the front bar does not hide the first rank.
    depth = piece.block.depth * scale
    squeeze = max(1 - _FRONT_BAR / depth, 0.85) if depth else 1
    random = Random(0)
    disorder = 38 if Sign.FLEEING in piece.signs else 4
    for base in sorted(piece.bases, key=lambda base: -base.ahead):
        x, y = base.right * scale, -base.ahead * scale * squeeze + depth * (1 - squeeze) / 2
        turn = random.uniform(-disorder, disorder) * (base.width / base.depth) ** 2
        model = pen.at(x, y, turn if len(piece.bases) > 1 else 0)
        size = base.width * scale, base.depth * scale * squeeze
        draw_model(model, piece.emblem, LIVERIES[piece.side], *size)


def _draw_dart(pen: Pen, livery: Livery) -> None:
    pen.polygon(mirrored([(0, -DART_LENGTH), (20, 3), (0, -1)]), livery.tray)
    pen.polygon(mirrored([(0, -24), (15, 0), (0, -5)]), livery.lettering)
