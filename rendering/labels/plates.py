"""The plates that name units. Red's have pointed corners and Blue's are round."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from rendering.canvas.colours import INK, SHADOW, SIDE_COLOURS, Colour
from rendering.canvas.drawing import Drawing
from rendering.canvas.lettering import Face, font, lettering
from rendering.canvas.pen import Pen, arc, mirrored
from rendering.canvas.sprites import (
    ON_A_BOARD,
    Layer,
    Pixel,
    Sprite,
    briefly_cached_sprite,
    cached_sprite,
    flattened,
)
from rendering.canvas.view import WIDTH, View
from rendering.labels.signs import draw_skull
from rendering.labels.tokens import gauge, in_a_row, sign_columns, strength_tab, tokens
from rendering.units.emblems import draw_emblem
from rendering.units.footprints import KEPT
from rendering.units.groups import Group
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point, turn_between
from rules.core.table.scene import Emblem, Fallen, Footing, Piece, Sign

ID_SIZE = math.ceil(0.027 * WIDTH)
"""This is the smallest type that can be read when a phone shows the picture 400 pixels wide."""
_HALF_HEIGHT = 18
_EMBLEM = 26
_INITIAL_SIZE = 29
_ROW = 42
_CROWD = 36
_NOWHERE = Block(Point(0, 0), 0, 0, 0)


class Style(NamedTuple):
    size: float = 1
    """A label of full size has 1."""
    brief: bool = False
    """A brief label has no swords and no figure for its strength, and its initial is small."""


_FULL = Style()


def style_for(view: View, pieces: Sequence[Piece]) -> Style:
    """Choose the fullest labels that there is room for. An id is never too small for a phone."""
    tiny = any(piece.footing is Footing.STANDS for piece in pieces)
    if not tiny and len(pieces) <= _CROWD:
        return _FULL
    return Style(1 if view.width == WIDTH else 0.85, view.width == WIDTH or view.zoom < 2)


def draw_plate(pen: Pen, side: Side, rx: float, ry: float, rows: int = 1) -> None:
    side_colours = SIDE_COLOURS[side]
    if side is Side.RED:
        half = [(rx, -ry), (rx, ry)]
    else:
        bend = ry / rows
        top, bottom = arc(bend, 0, 90), arc(bend, 90, 180)
        half = [(rx - bend + x, y - ry + bend) for x, y in top]
        half += [(rx - bend + x, y + ry - bend) for x, y in bottom]
    pen.at(3, 4).polygon(mirrored(half), SHADOW)
    replace(pen, ink=side_colours.rim).polygon(mirrored(half), side_colours.plate, edge=1.5)


class _Grave(Piece):
    """The mark where a unit fell."""


def grave(unit: Fallen, radius: float) -> Piece:
    """Make a piece of the mark where a unit fell, so that it gets a label like any other."""
    block = Block(unit.at, 0, 2 * radius, 2 * radius)
    return _Grave(unit.id, unit.side, block, (), Emblem.FOOT, faces=False)


@lru_cache(maxsize=ON_A_BOARD)
def label_sprite(piece: Piece, style: Style = _FULL, way: int = 1) -> Sprite:
    """Draw a unit's label about its plate's centre. Tokens go right, or left if `way` is −1."""
    if isinstance(piece, Group):
        return _group_label(_plan_of(piece), style.size, way)
    if isinstance(piece, _Grave):
        return _epitaph(piece.id, piece.side, style.size)
    return _label(_wording(piece, style.brief), style, way)


def draw_labels(
    drawing: Drawing, pieces: Sequence[Piece], spots: Sequence[tuple[Pixel, Pixel]], style: Style
) -> None:
    """Draw each label in its spot, with its plate towards its pin and its tokens away from it."""
    labels = []
    for piece, ((x, y), pin) in zip(pieces, spots, strict=True):
        label = label_sprite(piece, style, -1 if pin[0] > x + _HALF_HEIGHT else 1)
        at = x - label.image.width / 2 - label.left, y - label.image.height / 2 - label.top
        side_colours = SIDE_COLOURS[piece.side]
        drawing.line([pin, at], side_colours.plate, 3 if style.brief else 4, side_colours.rim)
        drawing.stamp(_pin(piece.side, style.brief), pin)
        labels.append((label, at))
    for label, at in labels:
        drawing.stamp(label, at)


@lru_cache(maxsize=KEPT)
def _wording(piece: Piece, brief: bool) -> Piece:
    """Strip a piece down to what its label shows, so that the label outlasts a move."""
    signs = piece.signs - {Sign.ENGAGED} if brief else piece.signs
    return replace(piece, block=_NOWHERE, bases=(), signs=signs)


@briefly_cached_sprite
def _label(piece: Piece, style: Style, way: int) -> Sprite:
    plate, size = _plate(piece.id, piece.side, piece.emblem, style), style.size
    left = plate.left + 3.0
    right = -left
    layers: list[Layer] = [(plate, (0, 0))]
    if (strength := piece.strength) and strength.full > 1:
        if not style.brief:
            tab = strength_tab(strength, size)
            layers.insert(0, (tab, (right, 0)))
            right += tab.left + tab.image.width - 1
        if style.brief or strength.left < strength.full:
            bar = gauge(strength, round(right - left - 16 * size), size)
            layers.append((bar, ((left + right) / 2, (_HALF_HEIGHT + 2) * size)))
    beside = tokens(piece, piece.signs, size * (0.88 if style.brief else 1))
    return flattened(layers + in_a_row(beside, right if way > 0 else left, way))


@cached_sprite
def _plate(name: str, side: Side, emblem: Emblem, style: Style) -> Sprite:
    colour, size = SIDE_COLOURS[side].lettering, style.size
    initial, rest = (name[:1], name[1:]) if style.brief else ("", name)
    lead = _EMBLEM + font(Face.BOLD, _INITIAL_SIZE).getlength(initial)
    padding = (5 if side is Side.RED else 7) - (1 if style.brief else 0)
    rx = (lead + font(Face.BOLD, ID_SIZE).getlength(rest)) / 2 + padding
    pen = Pen(scale=size)
    draw_plate(pen, side, rx, _HALF_HEIGHT - 1 if style.brief else _HALF_HEIGHT)
    draw_emblem(pen.at(-rx + padding + _EMBLEM / 2 - 1, 0, scale=1.08), emblem, colour)
    end, baseline = (rx - padding) * size, 14 * size
    small = lettering(initial, Face.BOLD, round(_INITIAL_SIZE * size), colour, "ls")
    large = lettering(rest, Face.BOLD, math.ceil(ID_SIZE * size), colour, "rs")
    words = [(small, (_EMBLEM * size - end, baseline)), (large, (end, baseline))]
    return flattened([(pen.sprite(), (0, 0)), *words])


@cached_sprite
def _epitaph(name: str, side: Side, size: float) -> Sprite:
    """Draw a skull and the id of a unit that has fallen, on black."""
    words = lettering(name, Face.BOLD, round(34 * size), SIDE_COLOURS[side].bright, "rs")
    pen, rx = Pen(ink=SIDE_COLOURS[side].bright), words.image.width / 2 + 18 * size
    pen.box(0, 0, rx, 15 * size, INK, edge=1.2)
    draw_skull(pen.at(15 * size - rx, 0, scale=1.5 * size))
    return flattened([(pen.sprite(), (0, 0)), (words, (rx - 4 * size, 11 * size))])


@cache
def _pin(side: Side, fine: bool) -> Sprite:
    pen = Pen(ink=SIDE_COLOURS[side].rim)
    pen.disc(0, 0, 2.8 if fine else 3.5, SIDE_COLOURS[side].plate, 1.2)
    return pen.sprite()


_Plan = tuple[tuple[Piece, ...], ...]


@lru_cache(maxsize=512)
def _plan_of(group: Group) -> _Plan:
    """Set out a group's units in rows, as they stand in the picture."""
    square = group.block.at(group.block.centre, (group.block.facing + 45) % 90 - 45)
    places = {unit: square.locate(unit.block.centre) for unit in group.members}
    sideways = 45 < abs(turn_between(square.facing, group.block.facing)) < 135
    rows = list[list[Piece]]()
    for unit in sorted(places, key=lambda unit: -places[unit][1]):
        height = unit.block.width if sideways else unit.block.depth
        if rows and places[rows[-1][0]][1] - places[unit][1] < 0.6 * height:
            rows[-1].append(unit)
        else:
            rows.append([unit])
    return tuple(
        tuple(_wording(unit, True) for unit in sorted(row, key=places.__getitem__)) for row in rows
    )


@briefly_cached_sprite
def _group_label(plan: _Plan, size: float, way: int) -> Sprite:
    """Draw one plate with each unit's type and number. Signs that all share go beside it."""
    first = plan[0][0]
    shared = first.signs.intersection(*(unit.signs for row in plan for unit in row))
    colour = SIDE_COLOURS[first.side].lettering
    initial = lettering(first.id[0], Face.BOLD, round(_INITIAL_SIZE * size), colour, "lm")
    rows = [[_cell(unit, unit.signs - shared, colour, size) for unit in row] for row in plan]
    widths = [sum(cell.image.width - 3 for cell in row) for row in rows]
    rx = (max(widths) + initial.image.width) / 2 + 4 * size
    pen = Pen()
    draw_plate(pen, first.side, rx, (_ROW * len(rows) / 2 + 1) * size, len(rows))
    layers: list[Layer] = [(pen.sprite(), (0, 0)), (initial, (5 * size - rx, 0))]
    for number, (row, width) in enumerate(zip(rows, widths, strict=True)):
        y = (_ROW * (number - (len(rows) - 1) / 2) - 3) * size
        start = (initial.image.width - width) / 2 - size
        layers += [(cell, (x, y)) for cell, (x, _) in in_a_row(row, start)]
    return flattened(layers + in_a_row(sign_columns(shared, 0.88 * size), way * rx, way))


@cached_sprite
def _cell(unit: Piece, signs: frozenset[Sign], colour: Colour, size: float) -> Sprite:
    pen = Pen(scale=size)
    pen.box(0, 0, 19, 1, (0, 0, 0, 0))  # This blank keeps the cell apart from the one before it.
    draw_emblem(pen.at(0, 0, scale=1.08), unit.emblem, colour)
    number = lettering(unit.id[1:], Face.BOLD, math.ceil(ID_SIZE * size), colour, "ls")
    left, right = -11 * size, 13 * size + number.left + number.image.width
    layers: list[Layer] = [(pen.sprite(), (0, 0)), (number, (13 * size, 14 * size))]
    if unit.strength and unit.strength.full > 1:
        bar = gauge(unit.strength, round(right - left - 2), 0.8 * size)
        layers.append((bar, ((left + right) / 2, 20 * size)))
    return flattened(layers + in_a_row(tokens(unit, signs, 0.85 * size), right + 1))
