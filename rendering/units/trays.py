"""Ranked units: a tray of models, with its front marked."""

from random import Random

from rendering.canvas.colours import FRONT, SHADOW, SIDE_COLOURS, SideColours
from rendering.canvas.pen import Pen, mirrored
from rendering.canvas.sprites import Layer
from rendering.units.figures import disorder, model_sprite
from rendering.units.footprints import POINTER
from rules.core.table.scene import Piece, Sign

DART_LENGTH = 29
_FRONT_BAR = 4.5


def tray_layers(piece: Piece, scale: float) -> list[Layer]:
    side_colours, block = SIDE_COLOURS[piece.side], piece.block
    rx, ry = block.width * scale / 2, block.depth * scale / 2
    sheet = Pen()
    sheet.at(3, 4, block.facing).box(0, 0, rx + 1, ry + 1, SHADOW)
    pen = sheet.at(0, 0, block.facing)
    pen.box(0, 0, rx, ry, side_colours.bright, edge=1.3)
    pen.box(0, 0, rx - 1.5, ry - 1.5, side_colours.tray)
    layers = [(sheet.sprite(), (0.0, 0.0)), *rank_layers(piece, scale)]
    if piece.faces:
        layers.append((_front(piece, scale).sprite(), (0, 0)))
    return layers


def rank_layers(piece: Piece, scale: float) -> list[Layer]:
    # The models stand back a little, so that the front bar does not hide the first rank.
    depth, facing = piece.block.depth * scale, piece.block.facing
    squeeze = max(1 - _FRONT_BAR / depth, 0.85) if depth else 1
    random, most = Random(0), disorder(piece.signs) if len(piece.bases) > 1 else 0
    bases, back = sorted(piece.bases, key=lambda base: -base.ahead), depth * (1 - squeeze) / 2
    places = ((base.right * scale, back - base.ahead * scale * squeeze) for base in bases)
    layers = []
    for base, at in zip(bases, Pen(turn=facing).place(places), strict=True):
        askew = random.choice((-most, most))  # Each other angle would need a sprite of its own.
        turn = facing + base.turn + askew * (base.width / base.depth) ** 2
        size = base.width * scale, base.depth * scale * squeeze
        layers.append((model_sprite(base.emblem or piece.emblem, piece.side, *size, turn), at))
    return layers


def dart_place(piece: Piece, scale: float) -> tuple[float, float]:
    """Give the pixels from an engaged unit's front to the tail of its pointer, and its size.

    An enemy may stand where the pointer would, so it moves back onto the unit: between any
    clashes to front and rear if there is room, and mostly behind a lone model.
    """
    rx, ry = piece.block.width * scale / 2, piece.block.depth * scale / 2
    if len(piece.bases) > 1:
        size = min(max(min(rx, 2 * ry) / 36, 0.55), 1)
        return max(min(max(ry + 12, 43), 2 * ry), 34 * size), size
    size = min(max(min(rx, ry) / 42, 0.5), 1)
    return max(2 * ry + 4, 1.7 * ry + 26 * size), size


def _front(piece: Piece, scale: float) -> Pen:
    rx, ry = piece.block.width * scale / 2, piece.block.depth * scale / 2
    front, bar = Pen(turn=piece.block.facing).at(0, -ry), min(_FRONT_BAR, ry / 4)
    wing = min(POINTER + 2, max(rx * 0.75, 10))
    if Sign.ENGAGED in piece.signs:
        front.box(0, bar / 2, rx, bar / 2, FRONT, edge=1.7)
        setback, size = dart_place(piece, scale)
        _draw_dart(front.at(0, setback, scale=size), SIDE_COLOURS[piece.side])
    else:
        outline = [(0, -POINTER), (wing, 0), (max(rx, wing), 0), (rx, bar)]
        front.polygon(mirrored(outline), FRONT, edge=1.7)
    return front


def _draw_dart(pen: Pen, side_colours: SideColours) -> None:
    pen.polygon(mirrored([(0, -DART_LENGTH), (20, 3), (0, -1)]), side_colours.tray)
    pen.polygon(mirrored([(0, -24), (15, 0), (0, -5)]), side_colours.lettering)
