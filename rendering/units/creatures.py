"""Soldiers and beasts from above, in the frame that `figures` uses."""

import math
from itertools import pairwise

from rendering.canvas.colours import (
    GOLD,
    HIDE,
    INK,
    MAGIC,
    PARCHMENT,
    SKIN,
    STEEL,
    TIMBER,
    Colour,
    SideColours,
    lit,
)
from rendering.canvas.pen import Pen, arc, mirrored, star

_EDGE = 0.7
_DETAILED = 1.6
"""Arms and armour can be made out beyond this scale."""


def _soldier(pen: Pen, coat: Colour, head: Colour = STEEL) -> None:
    close = pen.scale > _DETAILED
    for x, y in ((-4, -3.8), (5.9, -2.4)) if close else ():
        pen.line([(math.copysign(6.2, x), 2), (x, y)], lit(coat, -0.15), 3.2, _EDGE)
        pen.disc(x, y, 1.5, SKIN, _EDGE)
    pen.dome(0, 2.4, 8.4, 5.4, coat, _EDGE)
    for side in (-1, 1) if close else ():
        pen.dome(6 * side, 2.2, 2.5, 3, lit(STEEL, -0.3), _EDGE)
    pen.dome(0, 1, 3.7, 3.9, head, _EDGE)
    if close:
        pen.line([(0, -3), (0, 4.2)], lit(head, -0.3), 0.8)


def _shield(pen: Pen, reach: float, colour: Colour) -> None:
    if pen.scale > _DETAILED:
        pen.dome(0, -1.7, 1.5, 1.3, STEEL, _EDGE)
    pen.oval(0, 0, reach, 1.9, colour, _EDGE)


def swordsman(pen: Pen, side_colours: SideColours) -> None:
    pen.line([(6.5, 0), (5, -8.5)], lit(STEEL, 0.3), 1.7, _EDGE)
    _soldier(pen, side_colours.coat)
    _shield(pen.at(-3.4, -4.6, -20), 5, side_colours.bright)


def spearman(pen: Pen, side_colours: SideColours) -> None:
    _soldier(pen, side_colours.coat)
    _shield(pen.at(-3.6, -4.4, -15), 4.4, side_colours.bright)
    pen.line([(6.4, 7), (5.6, -8)], lit(TIMBER, 0.3), 1.5, _EDGE)
    pen.polygon([(5.4, -14), (7.2, -7.5), (4, -7.5)], lit(STEEL, 0.3), _EDGE)


def archer(pen: Pen, side_colours: SideColours) -> None:
    pen.at(0, 2).line(arc(9.5, -55, 55), lit(TIMBER, 0.3), 1.7, _EDGE)
    pen.line([(0, 0), (0, -9.5)], PARCHMENT, 1)
    _soldier(pen.at(0, 1.5, 18, 0.92), side_colours.coat, lit(TIMBER, 0.15))


def _horse(pen: Pen, hide: Colour) -> None:
    pen.line([(0, 13), (0.8, 18.5)], lit(HIDE, -0.5), 2.6)
    pen.dome(0, 3.5, 5.8, 11.5, hide, _EDGE)
    pen.polygon(mirrored([(1.5, -19), (2.8, -14), (2.4, -11), (3.8, -4)]), hide, _EDGE)
    pen.line([(0, -13), (0, -5)], lit(HIDE, -0.5), 1.6)
    pen.line([(0, -18), (0, -15.5)], PARCHMENT, 1.2)


def rider(pen: Pen, side_colours: SideColours) -> None:
    _horse(pen, TIMBER)
    pen.polygon(mirrored([(5.8, -3), (6.8, 4), (5.4, 10)]), side_colours.bright, _EDGE)
    _soldier(pen.at(0, 0, scale=0.88), side_colours.coat)
    pen.line([(6.8, 7), (5.6, -18)], PARCHMENT, 1.2, _EDGE)


def hound(pen: Pen, side_colours: SideColours) -> None:
    fur = lit(STEEL, -0.3)
    pen.line([(0, 9), (1.5, 14), (4, 17.5)], fur, 2.6, _EDGE)
    for paws in ([(-6, -9), (0, -2), (6, -7)], [(-6, 10), (0, 5), (6, 12)]):
        pen.line(paws, fur, 2.4, _EDGE)
    pen.dome(0, 1, 5, 10.5, fur, _EDGE)
    pen.box(0, -1, 4.8, 3.6, side_colours.coat, _EDGE)
    pen.polygon(mirrored([(1.2, -18), (3.6, -12), (5, -7), (1.5, -8)]), lit(fur, 0.3), _EDGE)


def brute(pen: Pen, side_colours: SideColours) -> None:
    pen.line([(-6.4, 2), (-7, -2), (-4.6, -5)], SKIN, 3, _EDGE)
    pen.line([(6.4, 2), (7, -2.5)], SKIN, 3, _EDGE)
    pen.polygon([(6.4, -1), (7.8, -1.6), (5.6, -9), (2.4, -7.6)], TIMBER, _EDGE)
    pen.dome(0, 3, 7.2, 5, side_colours.coat, _EDGE)
    pen.dome(-5.6, 2, 2.6, 2.8, STEEL, _EDGE)
    pen.dome(0, 0, 3, 3.3, SKIN, _EDGE)


def swarm(pen: Pen, side_colours: SideColours) -> None:
    places = ((-6, -5), (0, -6), (6, -4.5), (-3, 0), (3, 0.5), (-6.5, 5), (0, 5.5), (6.5, 5.5))
    for count, (x, y) in enumerate(places):
        vermin = pen.at(x, y, count * 37 % 70 - 35)
        vermin.line([(0, 2), (0.8, 4)], SKIN, 0.5)
        vermin.dome(0, 0.3, 1.7, 2.4, side_colours.coat, _EDGE)
        vermin.disc(0, -2.2, 1, side_colours.bright, _EDGE)


def chariot(pen: Pen, side_colours: SideColours) -> None:
    pen.line([(0, -10), (0, 8)], TIMBER, 1, _EDGE)
    for side in (-1, 1):
        _horse(pen.at(4 * side, -8, scale=0.56), lit(STEEL, 0.3) if side < 0 else TIMBER)
        pen.line([(0, 12), (9.4 * side, 12)], STEEL, 0.9, _EDGE)
        pen.box(7.6 * side, 12, 0.8, 5.2, lit(TIMBER, 0.3), _EDGE)
    pen.line([(-6.5, -9), (6.5, -9)], side_colours.coat, 1.6, _EDGE)
    pen.polygon(mirrored([(3, 4.5), (5.8, 7.5), (5.8, 18)]), side_colours.coat, _EDGE)
    pen.polygon(mirrored([(2.4, 6.4), (4.2, 8.4), (4.2, 18)]), HIDE)
    _soldier(pen.at(0, 11.5, scale=0.5), side_colours.bright)


def monster(pen: Pen, side_colours: SideColours) -> None:
    limbs = lit(side_colours.coat, -0.15)
    for side in (-1, 1):
        for y, stride in ((-2.2, -2.2 - 0.6 * side), (2.4, 1.4 + 0.6 * side)):
            paw = pen.at(6.2 * side, y + stride)
            for toe in (-1.1, 0, 1.1):
                claw = [(toe - 0.5, 0), (toe * 1.6 + 0.4 * side, -2.1), (toe + 0.5, 0)]
                paw.polygon(claw, PARCHMENT, _EDGE)
            pen.line(
                [(2 * side, y), (5.2 * side, y + 0.6), (6.2 * side, y + stride)], limbs, 2.5, _EDGE
            )
    # From the tail's tip to the neck: where the spine runs, and how broad the body is there.
    spine = [
        (7.6, 7.4, 0.5),
        (5.4, 8.7, 1.1),
        (2.6, 8.5, 1.8),
        (0.7, 6.8, 2.6),
        (0, 4.6, 3.8),
        (0, -5.5, 3.6),
    ]
    for colour, swell in ((INK, 2 * _EDGE / pen.scale), (side_colours.coat, 0)):
        for (ax, ay, girth), (bx, by, _) in pairwise(spine):
            pen.line([(ax, ay), (bx, by)], colour, girth + 0.5 + swell)
    pen.dome(0, 0.3, 4.1, 4.8, side_colours.coat)
    for y in (4, 2.2, 0.4, -1.4, -3.2):
        breadth = 3.3 - 0.14 * y * y
        pen.line(
            [(-breadth, y - 0.5), (0, y + 0.3), (breadth, y - 0.5)],
            lit(side_colours.coat, -0.55),
            0.35,
        )
        pen.polygon(mirrored([(0, y + 1.2), (0.7, y - 0.1), (0, y - 0.5)]), PARCHMENT, _EDGE)
    _horned_head(pen.at(0, -6.4), side_colours)


def flyer(pen: Pen, side_colours: SideColours) -> None:
    wing = [(0, -2.4), (4.6, -6.4), (10, -4.4), (8, -2.8), (8.4, 0), (5.8, -0.6), (4.8, 2), (0, 1)]
    pen.polygon(mirrored(wing), side_colours.rim, _EDGE)
    for side in (-1, 1):
        pen.line([(0, -2), (4.6 * side, -6.2), (9.6 * side, -4.4)], side_colours.coat, 1.2)
        for x, y in ((8.2, -0.2), (4.8, 1.6)):
            pen.line([(4.6 * side, -6.2), (x * side, y)], side_colours.coat, 0.55)
    pen.polygon(mirrored([(1.4, 2), (0.5, 6.6), (2, 6.8), (0, 9.8)]), side_colours.coat, _EDGE)
    pen.dome(0, -0.8, 2, 4.8, side_colours.coat, _EDGE)
    _horned_head(pen.at(0, -7.2, scale=0.66), side_colours)


def _horned_head(pen: Pen, side_colours: SideColours) -> None:
    pen.polygon(
        mirrored([(0.6, -3.4), (1.3, -2.9), (1.4, -1.6), (2.5, 0), (1.6, 1.4)]),
        side_colours.coat,
        _EDGE,
    )
    pen.polygon(mirrored([(0.4, -3), (0.9, 0.9)]), lit(side_colours.coat, 0.3))
    for side in (-1, 1):
        horn = [(1, 0.5), (2.2, -0.1), (3.6, 1), (3.9, 2.9), (2.7, 1.5)]
        pen.polygon([(x * side, y) for x, y in horn], PARCHMENT, _EDGE)
        pen.line([(0.9 * side, -1.2), (1.5 * side, -0.6)], GOLD, 0.5, _EDGE)


def cannon(pen: Pen, side_colours: SideColours) -> None:
    pen.line([(-5, -1), (5, -1)], HIDE, 1.4, _EDGE)
    pen.polygon(mirrored([(2.8, -3.5), (1.5, 8.6)]), TIMBER, _EDGE)
    for side in (-1, 1):
        pen.box(5 * side, -1.6, 0.9, 4.2, lit(TIMBER, 0.3), _EDGE)
        _soldier(pen.at(6 * side, 6, -35 * side, 0.42), side_colours.coat)
    pen.polygon(mirrored([(1.7, -9.2), (1.2, -8), (2, 2), (0.8, 3.6)]), lit(GOLD, -0.25), _EDGE)
    pen.line([(-0.3, -8), (-0.6, 1.6)], lit(GOLD, 0.5), 0.7)


def hero(pen: Pen, side_colours: SideColours) -> None:
    cloak = [(6.4, 1), (7.8, 7.4), (3.4, 9.4), (0, 8.4)]
    pen.polygon(mirrored(cloak), PARCHMENT, _EDGE)
    pen.line([(6.4, -1), (7.4, -10)], lit(STEEL, 0.3), 1.9, _EDGE)
    pen.line([(4.4, -2.8), (8.8, -2.3)], GOLD, 1.2, _EDGE)
    _soldier(pen.at(0, -1.4, scale=0.94), side_colours.coat, GOLD)
    _shield(pen.at(-4.4, -5.2, -30), 4.6, GOLD)


def wizard(pen: Pen, side_colours: SideColours) -> None:
    pen.line([(7, 6), (6, -6)], lit(TIMBER, 0.3), 1.4, _EDGE)
    pen.dome(0, 2.6, 7.6, 6, side_colours.coat, _EDGE)
    pen.dome(-0.4, 1, 5, 5, lit(MAGIC, -0.25), _EDGE)
    pen.polygon([(-3, 0), (-0.4, -1.8), (2.2, 0), (-1.6, 7.6)], MAGIC, _EDGE)
    pen.at(5.8, -6.6).polygon(star(4, 4.8, 1.8), lit(MAGIC, 0.5), _EDGE)
