"""Engines, vehicles and armoured troops from above, in the frame that `figures` uses."""

from rendering.canvas.colours import (
    FLAME,
    GLOW,
    GOLD,
    HIDE,
    PARCHMENT,
    STEEL,
    TIMBER,
    SideColours,
    lit,
)
from rendering.canvas.pen import Pen, arc, mirrored, polar

_EDGE = 0.7
_IRON = lit(STEEL, -0.6)


def engine(pen: Pen, side_colours: SideColours) -> None:
    for y in (-5, 7):
        pen.box(0, y, 9, 3.2, _IRON, _EDGE)
    pen.polygon(mirrored([(0, -13), (6.5, -8), (6.8, 12.5)]), side_colours.coat, _EDGE)
    pen.polygon(mirrored([(0, -10), (4.4, -6.8), (4.6, 10.5)]), lit(side_colours.coat, 0.3))
    pen.box(0, -9, 1.3, 6, lit(GOLD, -0.25), _EDGE)
    pen.dome(0, -1.5, 4.4, 4.4, STEEL, _EDGE)
    pen.disc(0, 8, 2.8, GOLD, _EDGE)
    pen.disc(0, 8, 1.6, _IRON)


def wagon(pen: Pen, side_colours: SideColours) -> None:
    pen.line([(-3, -8), (0, -16), (3, -8)], lit(TIMBER, 0.3), 1.3, _EDGE)
    for y in (-4, 10):
        pen.box(0, y, 9, 0.7, HIDE, _EDGE)
        for side in (-1, 1):
            pen.box(8 * side, y, 0.9, 4, lit(TIMBER, 0.3), _EDGE)
    pen.box(0, 3, 6.2, 12, TIMBER, _EDGE)
    pen.box(0, 5, 5.8, 10, PARCHMENT, _EDGE)
    for y in (-2, 5, 12):
        pen.box(0, y, 5.8, 1.7, side_colours.coat)


def tower(pen: Pen, side_colours: SideColours) -> None:
    """Draw a tower. Its flat top is left clear, since models may stand there."""
    pen.polygon(arc(10), lit(STEEL, -0.3), _EDGE)
    pen.polygon(arc(7.7), lit(TIMBER, -0.3), _EDGE)
    pen.at(0.3, 0.4).polygon(arc(7.1), TIMBER)
    for x in range(-6, 7, 2):
        reach = (7.5**2 - x**2) ** 0.5
        pen.line([(x, -reach), (x, reach)], lit(TIMBER, -0.3), 0.2)
    for heading in range(0, 360, 30):
        pen.at(*polar(heading, 8.9), heading).box(0, 0, 1.4, 1, STEEL, _EDGE)
    pen.polygon(mirrored([(2.6, -3), (2.6, 0.6), (0, 3.6)]), side_colours.plate, _EDGE)
    pen.polygon(mirrored([(0, -1.9), (1.4, -0.2), (0, 1.7)]), side_colours.lettering)


def trooper(pen: Pen, side_colours: SideColours) -> None:
    pen.line([(3.6, -1), (2.6, -10.5)], STEEL, 2, _EDGE)
    pen.line([(-5.5, 1), (-3.5, -3.6), (2.2, -5.4)], side_colours.coat, 2.6, _EDGE)
    _armour(pen, side_colours)


def gunner(pen: Pen, side_colours: SideColours) -> None:
    pen.line([(-5.5, 1), (-3, -4), (4, -5)], side_colours.coat, 2.6, _EDGE)
    _armour(pen.at(-1, 0), side_colours)
    pen.box(5, -2, 2.2, 8.5, _IRON, _EDGE)
    pen.box(5, -9.6, 2.8, 1.5, STEEL, _EDGE)
    pen.box(5, -1.5, 1, 4, GOLD)


def _armour(pen: Pen, side_colours: SideColours) -> None:
    pen.box(0, 6, 3.8, 2.3, _IRON, _EDGE)
    pen.dome(0, 2, 6.6, 4, side_colours.coat, _EDGE)
    for side in (-1, 1):
        pen.dome(5.6 * side, 1.8, 2.9, 3.2, side_colours.coat, _EDGE)
    pen.dome(0, 0.6, 3.4, 3.7, lit(STEEL, 0.3), _EDGE)
    pen.at(0, 0.6).line(arc(2.6, -55, 55), _IRON, 1.5)


def tank(pen: Pen, side_colours: SideColours) -> None:
    for side in (-1, 1):
        pen.box(5.4 * side, 0.8, 1.6, 7.2, _IRON, _EDGE)
        for y in range(-5, 8, 2):
            pen.box(5.4 * side, y, 1.5, 0.25, lit(STEEL, -0.3))
    pen.polygon(mirrored([(3, -6.6), (4.6, -4.4), (4.6, 7.4)]), side_colours.coat, _EDGE)
    pen.polygon(mirrored([(2.8, -6.2), (4, -4.4)]), lit(side_colours.coat, 0.3))
    for vent in (5.4, 6.5):
        pen.box(0, vent, 2.8, 0.3, _IRON)
    pen.box(0, -6, 0.7, 4.4, STEEL, _EDGE)
    pen.box(0, -10, 1, 0.8, _IRON, _EDGE)
    pen.polygon(mirrored([(1.7, -3), (3.3, -0.8), (2.8, 3.6)]), lit(side_colours.coat, 0.3), _EDGE)
    pen.dome(0.7, 1, 1.4, 1.4, STEEL, _EDGE)


def walker(pen: Pen, side_colours: SideColours) -> None:
    for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        knee, foot = (6.4 * x, 0.5 + 2.8 * y), (6.6 * x, 0.5 + 6.4 * y)
        pen.line([(0, 0.5), knee, foot], lit(STEEL, -0.3), 1.7, _EDGE)
        pen.dome(*knee, 1.6, 1.6, side_colours.coat, _EDGE)
        pen.disc(*foot, 1.3, _IRON, _EDGE)
    for side in (-1, 1):
        pen.box(2.7 * side, -5.8, 0.7, 3.8, STEEL, _EDGE)
    pen.polygon(mirrored([(1.8, -5), (4.2, -2), (4.2, 3), (2.4, 5.6)]), side_colours.coat, _EDGE)
    pen.polygon(mirrored([(2.6, -0.4), (2.6, 2.4), (1.6, 4)]), lit(side_colours.coat, 0.3))
    pen.polygon(mirrored([(1.1, -3.9), (2.2, -1.6)]), GLOW, _EDGE)


def skimmer(pen: Pen, side_colours: SideColours) -> None:
    pen.polygon(mirrored([(1.6, -3), (6, 2), (6, 4.6), (1.6, 3.6)]), side_colours.coat, _EDGE)
    for side in (-1, 1):
        pen.oval(5.4 * side, 6.6, 1, 2.4, GLOW)
        pen.dome(5.4 * side, 1.4, 1.8, 4.8, STEEL, _EDGE)
    pen.polygon(mirrored([(0.8, -10), (2.8, -3), (2.6, 4), (1.2, 7)]), side_colours.coat, _EDGE)
    pen.polygon(mirrored([(0.3, -9.2), (0.9, -4)]), lit(side_colours.coat, 0.3))
    pen.dome(0, -0.4, 1.5, 2.8, GLOW, _EDGE)


def aircraft(pen: Pen, side_colours: SideColours) -> None:
    for side in (-1, 1):
        pen.oval(1.4 * side, 8.4, 0.9, 2, FLAME)
        pen.box(5.4 * side, -0.6, 0.45, 2.8, STEEL, _EDGE)
    wings = [(1.6, -4.4), (10.4, 2.6), (10.4, 4.6), (2.6, 3.4), (4.8, 7.6), (0, 6.8)]
    pen.polygon(mirrored(wings), side_colours.coat, _EDGE)
    for side in (-1, 1):
        flash = [(7.2 * side, 0.2), (8.6 * side, 1.3), (8.6 * side, 4.2), (7.2 * side, 4)]
        pen.polygon(flash, PARCHMENT)
    fuselage = [(0, -11), (1.6, -6.4), (2.2, 0), (2, 7.2)]
    pen.polygon(mirrored(fuselage), lit(side_colours.coat, 0.3), _EDGE)
    pen.dome(0, -4.2, 1.1, 2.4, GLOW, _EDGE)
