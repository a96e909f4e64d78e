"""Objective markers, chests, the flash where enemies meet, and the cross where a unit fell."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rendering.canvas.colours import (
    FLAME,
    GLOW,
    GOLD,
    INK,
    PARCHMENT,
    SHADOW,
    SIDE_COLOURS,
    STEEL,
    TIMBER,
    WHITE,
    lit,
)
from rendering.canvas.lettering import Face, lettering
from rendering.canvas.pen import Pen, arc, polar, star
from rendering.canvas.sprites import Sprite, cached_sprite, flattened
from rendering.labels.signs import draw_chest
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Footing, Piece
from rules.core.table.terrain import Theme

_CLASH_RADIUS = 17
FLAG_RADIUS = 26
CHEST_RADIUS = 22
CROSS_RADIUS = 17


def clash_radius(at: Point, pieces: Sequence[Piece], scale: float) -> float:
    """Size the flash at a point so that the smallest unit that is there stays in sight."""
    sizes = [_CLASH_RADIUS]
    for piece in pieces:
        block = piece.block
        near = math.dist(block.centre, at) < block.width + block.depth
        if near and block.distance_to(at) * scale < 4:
            sizes.append(round(scale * _room_for_a_clash(piece)))
    return max(min(sizes), 8)


def _room_for_a_clash(piece: Piece) -> float:
    if piece.footing is Footing.RANKED or not piece.bases:
        return 0.26 * math.sqrt(piece.block.width * piece.block.depth)
    slimmest = min(min(base.width, base.depth) for base in piece.bases)
    return slimmest * (0.25 if piece.footing is Footing.STANDS else 0.3)


@cached_sprite
def chest_sprite() -> Sprite:
    pen = Pen(scale=CHEST_RADIUS / 11)
    pen.oval(1.5, 6.5, 12, 4.5, SHADOW)
    draw_chest(pen)
    pen.at(8, -7).polygon(star(4, 5, 1.3), WHITE)
    return pen.sprite()


@cached_sprite
def cross_sprite(side: Side) -> Sprite:
    pen = Pen()
    for colour, width in ((INK, 10), (SIDE_COLOURS[side].bright, 5)):
        for heading in (45, 135):
            pen.line([polar(heading, CROSS_RADIUS), polar(heading, -CROSS_RADIUS)], colour, width)
    return pen.sprite()


@cached_sprite
def clash_sprite(radius: float) -> Sprite:
    pen = Pen(scale=radius / _CLASH_RADIUS)
    pen.polygon(star(8, _CLASH_RADIUS, 9), FLAME, edge=1.4 * pen.scale**0.5)
    pen.polygon(star(8, 12, 6), GOLD)
    pen.disc(0, 0, 4, WHITE)
    return pen.sprite()


@cached_sprite
def marker_sprite(radius: float, holder: Side | None, theme: Theme) -> Sprite:
    """Draw a flag or a beacon in a ring. The ring is broken until somebody holds it."""
    pen = Pen()
    if holder:
        side_colours = SIDE_COLOURS[holder]
        replace(pen, ink=side_colours.rim).line(arc(radius), side_colours.line, 4, edge=1.1)
    else:
        for start in range(0, 360, 20):
            pen.line(arc(radius, start, start + 10), PARCHMENT, 3.5, edge=1)
    return (_beacon if theme is Theme.SCIENCE_FICTION else _flag)(pen, holder)


def _beacon(pen: Pen, holder: Side | None) -> Sprite:
    pen.disc(3, 4, 22, SHADOW)
    for heading in (60, 180, 300):
        pen.at(0, 0, heading).box(0, -21, 4.5, 6, lit(STEEL, -0.3), edge=1.2)
    pen.polygon([polar(heading, 22) for heading in range(30, 390, 60)], STEEL, edge=1.4)
    light = SIDE_COLOURS[holder].line if holder else GLOW
    for heading in (0, 120, 240):
        for reach, sweep in ((29, 26), (36, 20)):
            pen.line(arc(reach, heading - sweep, heading + sweep), light, 2.6, edge=0.8)
    if holder is None:
        pen.disc(0, 0, 13, lit(STEEL, -0.6))
        pen.dome(0, 0, 10, 10, GLOW)
        return pen.sprite()
    if holder is Side.RED:
        pen.box(0, 0, 13, 13, SIDE_COLOURS[holder].plate, edge=1.2)
    else:
        pen.disc(0, 0, 15, SIDE_COLOURS[holder].plate, edge=1.2)
    initial = lettering(holder.label[0], Face.BOLD, 28, SIDE_COLOURS[holder].lettering)
    return flattened([(pen.sprite(), (0, 0)), (initial, (0, 9))])


def _flag(pen: Pen, holder: Side | None) -> Sprite:
    pen.oval(0, 20, 17, 8, SHADOW)
    for x, y, size in ((-13, 17, 6), (-1, 17, 6), (-7, 20, 7)):
        pen.dome(x, y, size, size * 0.75, STEEL, edge=1)
    flag = pen.at(-7, -26)
    if holder is Side.RED:
        flag.polygon([(0, 0), (34, 0), (34, 24), (0, 24)], SIDE_COLOURS[holder].plate, edge=1.4)
    elif holder is Side.BLUE:
        fly = [(22 + x, 12 + y) for x, y in arc(12, 0, 180)]
        flag.polygon([(0, 0), *fly, (0, 24)], SIDE_COLOURS[holder].plate, edge=1.4)
    else:
        flag.polygon([(0, 0), (32, 11), (0, 22)], GOLD, edge=1.4)
    flag.line([(0, -2), (0, 43)], TIMBER, 3, edge=1.2)
    flag.disc(0, -3, 3, GOLD, edge=1.2)
    sprite = pen.sprite()
    if holder:
        initial = lettering(holder.label[0], Face.BOLD, 26, SIDE_COLOURS[holder].lettering)
        initial.stamp(sprite.image, (10 - sprite.left, -5 - sprite.top))
    return sprite
