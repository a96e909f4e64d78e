"""Loose units: a model to each round base, on a patch of their side's colour."""

from random import Random

from rendering.canvas.colours import FRONT, SHADOW, SIDE_COLOURS
from rendering.canvas.outlines import rings, solids
from rendering.canvas.pen import Pen, arc, mirrored
from rendering.canvas.sprites import Layer, Sprite, cached_sprite, flattened
from rendering.units.figures import disorder, draw_round_model
from rendering.units.footprints import POINTER, ground_under, leading, placed_bases
from rules.core.sides import Side
from rules.core.table.scene import Emblem, Piece

_TURN_STEP = 15
"""Models face in few enough ways to share sprites. The unit's pointer is exact."""


def under_rounds(piece: Piece, scale: float) -> Sprite:
    """Draw the patch and the pointer, which must not hide the models of a neighbour."""
    layers: list[Layer] = [(_patch(piece, scale), (0, 0))] if len(piece.bases) > 1 else []
    if piece.faces:
        lead = leading(piece, scale)
        layers.append((_pointer(round(lead.rx), round(piece.block.facing)), lead.at))
    return flattened(layers)


def base_layers(piece: Piece, scale: float) -> list[Layer]:
    random, layers = Random(0), []
    # Models with no front to keep look about them.
    most = 0 if piece.faces or len(piece.bases) == 1 else max(disorder(piece.signs), 20)
    for base in placed_bases(piece, scale):
        turn = round((base.turn + random.uniform(-most, most)) / _TURN_STEP) * _TURN_STEP % 360
        sprite = _base(base.emblem, piece.side, round(base.rx, 1), turn, piece.faces)
        layers.append((sprite, base.at))
    return layers


def _patch(piece: Piece, scale: float) -> Sprite:
    pen = Pen()
    for solid in solids(ground_under(piece, scale)):
        pen.polygon(solid, SIDE_COLOURS[piece.side].patch)
    return pen.sprite(smooth=False)


def loose_layers(piece: Piece, scale: float) -> list[Layer]:
    """Draw the models with the patch's edge, so that it shows where two units' patches overlap."""
    pen, layers = Pen(), base_layers(piece, scale)
    if len(piece.bases) > 1:
        for ring in rings(ground_under(piece, scale)):
            pen.line(ring, SIDE_COLOURS[piece.side].rim, 2)
        layers.insert(0, (pen.sprite(), (0, 0)))
    return layers


@cached_sprite
def _pointer(radius: int, facing: int) -> Sprite:
    pen, wing = Pen(turn=facing), min(0.85 * radius, POINTER)
    pen.polygon(mirrored([(0, -radius - POINTER), (wing, -0.75 * radius)]), FRONT, edge=1.7)
    return pen.sprite()


@cached_sprite
def _base(emblem: Emblem, side: Side, radius: float, turn: int, faces: bool) -> Sprite:
    sheet, side_colours = Pen(), SIDE_COLOURS[side]
    drop = 2.5 if emblem is Emblem.TOWER else 1
    sheet.disc(2 * drop, 3 * drop, radius, SHADOW)
    pen, lip = sheet.at(0, 0, turn), min(1.3 + radius / 22, 4)
    pen.disc(0, 0, radius - 1.1, side_colours.lip, edge=1.2)
    pen.disc(0, 0, radius - 1.1 - lip, side_colours.tray)
    if faces:
        pen.line(arc(radius - 1.4 - lip / 2, -60, 60), FRONT, lip + 0.8, edge=0.7)
    draw_round_model(pen, emblem, side_colours, radius - 1.1 - lip / 2)
    return sheet.sprite()
