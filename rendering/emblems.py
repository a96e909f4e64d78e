"""Silhouettes for troop types and signs, each within 10 of the pen."""

from collections.abc import Callable

from rendering.colours import DONE, FLAME, INK, WHITE, Colour
from rendering.pen import Pen, arc, mirrored, polar
from rules.core.scene import Emblem, Sign


def draw_emblem(pen: Pen, emblem: Emblem, colour: Colour) -> None:
    _EMBLEMS.get(emblem, _shield)(pen, colour)


def draw_sign(pen: Pen, sign: Sign) -> None:
    match sign:
        case Sign.ACTIVATED:
            pen.disc(0, 0, 10, DONE, edge=1.5)
            pen.line([(-5, 0.5), (-1.5, 4.2), (5, -4)], WHITE, 3.2)
        case Sign.ENGAGED:
            pen.disc(0, 0, 10, FLAME, edge=1.5)
            draw_crossed_swords(pen.at(0, 0, scale=0.85), INK)
        case Sign.FLEEING:
            pen.disc(0, 0, 10, INK, edge=1.5)
            pen.line([(-5, -6), (-4, 7.5)], WHITE, 1.8)
            flag = [
                (-5, -6),
                (-1, -7),
                (3, -5),
                (7.5, -5.5),
                (7.5, 2.5),
                (3, 3),
                (-1, 1),
                (-4.5, 2),
            ]
            pen.polygon(flag, WHITE)


def draw_crossed_swords(pen: Pen, colour: Colour) -> None:
    for turn in (-45, 45):
        sword = pen.at(0, 0, turn)
        sword.polygon(mirrored([(0, -11), (1.5, -8), (1.3, 5), (0.9, 9.5)]), colour)
        sword.box(0, 5, 3.4, 0.8, colour)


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
}
