"""Objective markers, and the flash where enemies meet."""

from collections.abc import Sequence
from dataclasses import replace

from rendering.colours import FLAME, GOLD, LIVERIES, PARCHMENT, SHADOW, STEEL, TIMBER, WHITE
from rendering.lettering import Face, lettering
from rendering.pen import Pen, arc, star
from rendering.sprites import Sprite, kept
from rules.core.geometry import Point
from rules.core.scene import Piece
from rules.core.sides import Side

_CLASH_RADIUS = 17
FLAG_RADIUS = 26


def clash_radius(at: Point, pieces: Sequence[Piece], scale: float) -> float:
    """Small enough to leave the least of the units that meet at a point in sight."""
    sizes = [_CLASH_RADIUS]
    for block in (piece.block for piece in pieces):
        right, ahead = block.locate(at)
        if max(abs(right) - block.width / 2, abs(ahead) - block.depth / 2) * scale < 4:
            sizes.append(round(0.26 * scale * (block.width * block.depth) ** 0.5))
    return max(min(sizes), 7)


@kept
def clash_sprite(radius: float) -> Sprite:
    pen = Pen(scale=radius / _CLASH_RADIUS)
    pen.polygon(star(8, _CLASH_RADIUS, 9), FLAME, edge=1.4 * pen.scale**0.5)
    pen.polygon(star(8, 12, 6), GOLD)
    pen.disc(0, 0, 4, WHITE)
    return pen.sprite()


@kept
def marker_sprite(radius: float, holder: Side | None) -> Sprite:
    """A flag in a ring. The ring is broken until somebody holds it."""
    pen = Pen()
    if holder:
        livery = LIVERIES[holder]
        replace(pen, ink=livery.rim).line(arc(radius), livery.line, 4, edge=1.1)
    else:
        for start in range(0, 360, 20):
            pen.line(arc(radius, start, start + 10), PARCHMENT, 3.5, edge=1)
    pen.oval(0, 20, 17, 8, SHADOW)
    for x, y, size in ((-13, 17, 6), (-1, 17, 6), (-7, 20, 7)):
        pen.dome(x, y, size, size * 0.75, STEEL, edge=1)
    flag = pen.at(-7, -26)
    if holder is Side.RED:
        flag.polygon([(0, 0), (34, 0), (34, 24), (0, 24)], LIVERIES[holder].plate, edge=1.4)
    elif holder is Side.BLUE:
        fly = [(22 + x, 12 + y) for x, y in arc(12, 0, 180)]
        flag.polygon([(0, 0), *fly, (0, 24)], LIVERIES[holder].plate, edge=1.4)
    else:
        flag.polygon([(0, 0), (32, 11), (0, 22)], GOLD, edge=1.4)
    flag.line([(0, -2), (0, 43)], TIMBER, 3, edge=1.2)
    flag.disc(0, -3, 3, GOLD, edge=1.2)
    sprite = pen.sprite()
    if holder:
        initial = lettering(holder.label[0], Face.BOLD, 26, LIVERIES[holder].lettering)
        initial.stamp(sprite.image, (10 - sprite.left, -5 - sprite.top))
    return sprite
