"""The silhouettes of troop types. Each lies within 10 units of the pen's origin."""

from collections.abc import Callable

from rendering.canvas.colours import Colour
from rendering.canvas.pen import Pen, arc, mirrored, polar, star
from rules.core.table.scene import Emblem


def draw_emblem(pen: Pen, emblem: Emblem, colour: Colour) -> None:
    _EMBLEMS[emblem](pen, colour)


def _shield(pen: Pen, colour: Colour) -> None:
    pen.polygon(mirrored([(0, -10), (4, -8), (8, -8), (8, 0), (5.5, 6), (0, 10.5)]), colour)


def _spears(pen: Pen, colour: Colour) -> None:
    for x in (-4.6, 4.6):
        head = [(0, -11.5), (3.6, -3.5), (1.1, -1), (1.1, 10.5)]
        pen.at(x, 0).polygon(mirrored(head), colour)


def _bow(pen: Pen, colour: Colour) -> None:
    pen = pen.at(0, 0, 45)
    pen.at(0, 7).line(arc(11, -70, 70), colour, 2.6)
    pen.line([(-10, 3.4), (10, 3.4)], colour, 1.1)
    pen.polygon(mirrored([(0, -13), (3.4, -7), (1, -7), (1, 10)]), colour)


def _horse_head(pen: Pen, colour: Colour) -> None:
    face = [(-5, 10), (-4, 5), (0, -0.5), (-3, 0), (-7, 3), (-10, 0), (-4, -7), (-3, -11)]
    pen.polygon([*face, (0, -8.5), (5, -6.5), (8, -1), (9, 10)], colour)


def _paw(pen: Pen, colour: Colour) -> None:
    pen.oval(0, 4.8, 5.8, 4.8, colour)
    for x, y in ((-7.6, -1.4), (-3, -6.4), (3, -6.4), (7.6, -1.4)):
        pen.at(x, y, 3 * x).oval(0, 0, 2.3, 3.3, colour)


def _club(pen: Pen, colour: Colour) -> None:
    pen = pen.at(0, 0, 35)
    pen.polygon(mirrored([(2, -11), (4.4, -8), (3.6, -1), (1.4, 5), (1.6, 11.5)]), colour)
    for y in (-7.5, -2.5):
        pen.polygon(mirrored([(0, y - 3), (7.4, y), (0, y + 3)]), colour)


def _specks(pen: Pen, colour: Colour) -> None:
    for x, y in [(0, 0), *(polar(heading, 7.6) for heading in range(0, 360, 60))]:
        pen.disc(x, y, 2.7, colour)


def _wheel(pen: Pen, colour: Colour) -> None:
    pen.line(arc(8.6), colour, 2.6)
    for heading in (0, 60, 120):
        pen.line([polar(heading, 8), polar(heading, -8)], colour, 1.7)


def _claws(pen: Pen, colour: Colour) -> None:
    for x in (-6.2, 0, 6.2):
        slash = [(3.5, -10), (2.6, -2), (0.6, 4), (-3.5, 10.5), (-2.2, 1), (-0.4, -5)]
        pen.at(x, 0).polygon(slash, colour)


def _wing(pen: Pen, colour: Colour) -> None:
    feathers = [(9, -3.5), (4, -1.5), (8, -0.5), (5, 3.5), (0.5, 3.5), (3.5, 5.5), (-1, 8)]
    pen.polygon([(-9.5, 10), (-8.5, 0), (-4, -5), (10.5, -10), *feathers, (-5, 7.5)], colour)


def _gun(pen: Pen, colour: Colour) -> None:
    pen.at(0, -3, 65).polygon(mirrored([(2.6, -11), (3.6, 6), (1.5, 9.5)]), colour)
    pen.at(-1, 4.5).line(arc(4.4), colour, 2.4)
    pen.line([(-4, 4), (-10, 9)], colour, 2.2)


def _cog(pen: Pen, colour: Colour) -> None:
    pen.line(arc(5.4), colour, 4)
    for heading in range(0, 360, 45):
        pen.at(0, 0, heading).box(0, -8.2, 1.8, 2, colour)


def _cart(pen: Pen, colour: Colour) -> None:
    pen.polygon(mirrored([(6, -9), (9, -6), (9.5, 2)]), colour)
    for x in (-5.2, 5.2):
        pen.disc(x, 6.6, 3.5, colour)


def _keep(pen: Pen, colour: Colour) -> None:
    merlons = [(1.8, -10), (1.8, -6.5), (4.4, -6.5), (4.4, -10), (8, -10)]
    pen.polygon(mirrored([*merlons, (8, -3), (5.4, -1), (6.6, 10)]), colour)


def _crown(pen: Pen, colour: Colour) -> None:
    pen.polygon(mirrored([(0, -9.5), (4, -1), (10, -7), (7.6, 4)]), colour)
    pen.box(0, 7.2, 7.6, 1.5, colour)


def _pointed_hat(pen: Pen, colour: Colour) -> None:
    pen.polygon([(-5.5, 6), (-1.5, -5), (3, -11), (3, -3), (5.5, 6)], colour)
    pen.oval(0, 7, 10.4, 2.8, colour)
    pen.at(-7, -6).polygon(star(4, 4, 1.3), colour)


def _chevrons(pen: Pen, colour: Colour) -> None:
    for y in (-10, -0.5):
        pen.at(0, y).polygon(mirrored([(0, 0), (8.6, 6), (8.6, 11), (0, 5)]), colour)


def _shells(pen: Pen, colour: Colour) -> None:
    for x in (-6.8, 0, 6.8):
        pen.at(x, 0).polygon(mirrored([(0, -10), (2.5, -4), (2.5, 5.5)]), colour)
        pen.box(x, 8.4, 2.5, 1.3, colour)


def _tank(pen: Pen, colour: Colour) -> None:
    pen.line([(-6.6, 5), (6.6, 5)], colour, 7.4)
    pen.polygon([(-6.4, 0), (-5, -6.5), (2, -6.5), (4, 0)], colour)
    pen.line([(0, -4), (10.4, -5.4)], colour, 2.2)


def _legs(pen: Pen, colour: Colour) -> None:
    pen.polygon(mirrored([(4, -10), (6.4, -6), (4.6, -1)]), colour)
    for side in (-1, 1):
        pen.line([(3 * side, -2), (8.4 * side, 2), (6 * side, 9), (9 * side, 9)], colour, 2.6)


def _hover(pen: Pen, colour: Colour) -> None:
    pen.polygon([(-10, -8), (-5, -4), (2, -5.4), (10.6, 0), (9, 2), (-9, 2)], colour)
    pen.line([(-7, 5.4), (7, 5.4)], colour, 2)
    pen.line([(-3.6, 9), (3.6, 9)], colour, 2)


def _jet(pen: Pen, colour: Colour) -> None:
    half = [(0, -11.5), (2, -7), (2.2, -3.4), (10.4, 3), (10.4, 5.2), (2, 3.6), (2, 6.6), (5, 10.4)]
    pen.polygon(mirrored([*half, (0, 9.4)]), colour)


_EMBLEMS: dict[Emblem, Callable[[Pen, Colour], None]] = {
    Emblem.FOOT: _shield,
    Emblem.SPEARS: _spears,
    Emblem.MISSILES: _bow,
    Emblem.HORSE: _horse_head,
    Emblem.BEASTS: _paw,
    Emblem.BRUTES: _club,
    Emblem.SWARM: _specks,
    Emblem.CHARIOT: _wheel,
    Emblem.MONSTER: _claws,
    Emblem.FLYER: _wing,
    Emblem.ARTILLERY: _gun,
    Emblem.MACHINE: _cog,
    Emblem.WAGON: _cart,
    Emblem.TOWER: _keep,
    Emblem.HERO: _crown,
    Emblem.WIZARD: _pointed_hat,
    Emblem.TROOPERS: _chevrons,
    Emblem.GUNNERS: _shells,
    Emblem.TANK: _tank,
    Emblem.WALKER: _legs,
    Emblem.SKIMMER: _hover,
    Emblem.AIRCRAFT: _jet,
}
