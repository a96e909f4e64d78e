"""Units of stands. Each stand shows its front, and a fine gap parts units that touch."""

from itertools import product
from random import Random

from rendering.canvas.colours import FRONT, INK, SHADOW, SIDE_COLOURS, lit
from rendering.canvas.outlines import rings
from rendering.canvas.pen import Pen, mirrored
from rendering.canvas.sprites import Layer, Sprite, cached_sprite, flattened
from rendering.units.emblems import draw_emblem
from rendering.units.figures import crowd, disorder, model_sprite
from rendering.units.footprints import POINTER, ground_under, leading, placed_bases
from rules.core.sides import Side
from rules.core.table.scene import Emblem, Piece, Sign

_GAP = 2.6
"""A unit of counters is drawn this many pixels short at each end."""
_SMALLEST_FOR_FIGURES = 15
"""With fewer pixels to a unit of length, figures would be a blur, and a stand is a counter."""


def under_stands(piece: Piece, scale: float) -> Sprite:
    """Draw the shadows and the pointer, which must not hide the stands of a neighbour."""
    pen, scale = Pen(), _trimmed(piece, scale)
    for stand in placed_bases(piece, scale):
        pen.at(2.5, 3.5).polygon(stand.corners, SHADOW)
    if piece.faces and Sign.ENGAGED not in piece.signs:
        lead = leading(piece, scale)
        length, wing = POINTER, min(max(lead.rx, 11), POINTER)
        front = pen.at(*lead.at, lead.turn).at(0, -lead.ry)
        front.polygon(mirrored([(0, -length), (wing, 0)]), FRONT, edge=1.5)
    return pen.sprite()


def stand_layers(piece: Piece, scale: float) -> list[Layer]:
    """Draw the stands, with a fine line between them and a heavy one round them all."""
    most, small = disorder(piece.signs, steady=0), scale < _SMALLEST_FOR_FIGURES
    scale, layers = _trimmed(piece, scale), list[Layer]()
    for stand in placed_bases(piece, scale):
        # Sizes are rounded, so that a few sprites serve every unit.
        look = piece.side, round(2 * stand.rx) / 2, round(2 * stand.ry) / 2, round(stand.turn) % 360
        if small:
            # An engaged unit has no pointer, so its stands point instead.
            mark = None if piece.faces and Sign.ENGAGED in piece.signs else stand.emblem
            layers.append((_counter(mark, *look, piece.faces), stand.at))
        else:
            layers.append((_stand(stand.emblem, *look, piece.faces, most), stand.at))
    pen = Pen()
    for ring in rings(ground_under(piece, scale)):
        pen.line(ring, INK, min(1.6 + scale / 11, 3.6))
    return [*layers, (pen.sprite(), (0, 0))]


def _trimmed(piece: Piece, scale: float) -> float:
    """Give the scale to draw a unit at. In a close-up, every edge is where the rules have it."""
    if scale >= _SMALLEST_FOR_FIGURES:
        return scale
    reach = max(piece.block.width, piece.block.depth) * scale / 2
    return scale * max(1 - _GAP / (reach or 1), 0.9)


@cached_sprite
def _counter(
    emblem: Emblem | None, side: Side, rx: float, ry: float, turn: int, faces: bool
) -> Sprite:
    """Draw a stand as a plain counter that bears its troop type, or else a dart."""
    pen, side_colours = Pen(turn=turn), SIDE_COLOURS[side]
    pen.box(0, 0, rx + 0.3, ry + 0.3, lit(side_colours.counter, -0.45))
    pen.box(0, 0, rx - 0.6, ry - 0.6, side_colours.counter)
    bar = 4.5 if faces else 0
    if faces:
        pen.box(0, bar - ry, rx, 0.6, INK)
        pen.box(0, bar / 2 - ry, rx, bar / 2 - 0.3, FRONT)
    middle, room = pen.at(0, bar / 2), min(rx, ry - bar / 2) - 0.8
    if emblem:
        draw_emblem(middle.at(0, 0, -turn, room / 10.5), emblem, side_colours.lettering)
    else:
        dart = [(0, -room), (min(1.8 * room, rx - 1), room)]
        middle.polygon(mirrored(dart), side_colours.lettering)
    return pen.sprite()


@cached_sprite
def _stand(
    emblem: Emblem, side: Side, rx: float, ry: float, turn: int, faces: bool, most: float
) -> Sprite:
    pen, side_colours, random = Pen(turn=turn), SIDE_COLOURS[side], Random(0)
    seam = side_colours.bright if side is Side.RED else lit(side_colours.coat, -0.55)
    pen.box(0, 0, rx + 0.3, ry + 0.3, seam)
    lip = min(0.5 + min(rx, ry) / 22, 1.6)
    pen.box(0, 0, rx - lip, ry - lip, side_colours.tray)
    bar = min(3.2 + min(rx, ry) / 8, 7) if faces else 0
    if faces:
        pen.box(0, bar - ry, rx, 0.6, INK)
        pen.box(0, bar / 2 - ry, rx - lip, bar / 2 - 0.3, FRONT)
    layers: list[Layer] = [(pen.sprite(), (0, 0))]
    width, depth = 2 * rx - 4 * lip, 2 * ry - bar - 2.5 * lip
    files, ranks = crowd(emblem, width, depth)
    for rank, file in product(range(ranks), range(files)):
        x, y = width * ((file + 0.5) / files - 0.5), bar / 2 + depth * ((rank + 0.5) / ranks - 0.5)
        askew = random.choice((-most, most)) if files * ranks > 1 else 0
        model = model_sprite(emblem, side, width / files, depth / ranks, turn + askew)
        layers.append((model, pen.place([(x, y)])[0]))
    return flattened(layers)
