"""The tokens beside a unit's id. Each is distinct, and within 10 units of the pen's origin."""

from collections.abc import Callable
from dataclasses import replace

from rendering.canvas.colours import DONE, FLAME, GLOW, GOLD, INK, MAGIC, TIMBER, WHITE, lit
from rendering.canvas.pen import Pen, arc, mirrored, polar, star
from rules.core.table.scene import Sign

_EDGE = 1.5


def draw_sign(pen: Pen, sign: Sign) -> None:
    _SIGNS[sign](pen)


def draw_drop(pen: Pen) -> None:
    """Draw a blank drop, to hold a count of wounds."""
    drop = [(0, -14), *((x, y + 1) for x, y in arc(9.4, 50, 310))]
    replace(pen, ink=WHITE).polygon(drop, INK, _EDGE)


def draw_chest(pen: Pen) -> None:
    lid = [(x, 0.7 * y - 1.5) for x, y in arc(9.5, -90, 90)]
    pen.polygon([*lid, (9.5, 7.5), (-9.5, 7.5)], lit(TIMBER, -0.3), _EDGE)
    pen.polygon(lid, TIMBER)
    for x in (-6, 6):
        pen.box(x, 0.7, 1.5, 6.8, GOLD)
    pen.line([(-9.5, -1), (9.5, -1)], INK, 1.2)
    pen.box(0, 0, 2, 2.6, GOLD, 0.8)


def draw_skull(pen: Pen) -> None:
    pen.oval(0, -1.6, 6.8, 6, WHITE)
    pen.box(0, 4.6, 3.8, 2.8, WHITE)
    for side in (-1, 1):
        pen.disc(2.9 * side, -0.8, 2, INK)
        pen.box(1.3 * side, 6.2, 0.35, 1.3, INK)
    pen.polygon(mirrored([(0, 1.3), (1, 3.4)]), INK)


def _tick(pen: Pen) -> None:
    pen.disc(0, 0, 10, DONE, _EDGE)
    pen.line([(-5, 0.5), (-1.5, 4.2), (5, -4)], WHITE, 3.2)


def _swords(pen: Pen) -> None:
    pen.disc(0, 0, 10, FLAME, _EDGE)
    for turn in (-45, 45):
        sword = pen.at(0, 0, turn, 0.85)
        sword.polygon(mirrored([(0, -11), (1.5, -8), (1.3, 5), (0.9, 9.5)]), INK)
        sword.box(0, 5, 3.4, 0.8, INK)


def _white_flag(pen: Pen) -> None:
    pen.disc(0, 0, 10, INK, _EDGE)
    pen.line([(-5, -6), (-4, 7.5)], WHITE, 1.8)
    flag = [(-5, -6), (-1, -7), (3, -5), (7.5, -5.5), (7.5, 2.5), (3, 3), (-1, 1), (-4.5, 2)]
    pen.polygon(flag, WHITE)


def _bolt(pen: Pen) -> None:
    pen.polygon(mirrored([(1, -11), (11.5, 8), (10.5, 9.5)]), GOLD, _EDGE)
    pen.polygon([(1.5, -6), (-4, 2.6), (-0.6, 2.6), (-1.8, 8.6), (4.2, 0), (0.8, 0)], INK)


def _question(pen: Pen) -> None:
    pen.disc(0, 0, 10, lit(MAGIC, -0.55), _EDGE)
    pen.at(0, -3).line([*arc(3.6, -80, 130), (0, 5)], WHITE, 2.7)
    pen.disc(0, 6.4, 1.7, WHITE)


def _tumble(pen: Pen) -> None:
    pen.box(0, 0, 9.2, 9.2, WHITE, _EDGE)
    for x, y, turn in ((-4.2, -3.6, 20), (4.2, -2.6, 55), (-0.6, 4.4, -15)):
        pen.at(x, y, turn).box(0, 0, 2.7, 2.7, INK)


def _ward(pen: Pen) -> None:
    pen.polygon([polar(heading, 10.8) for heading in range(0, 360, 60)], GLOW, _EDGE)
    pen.polygon(star(4, 8.4, 2.8), INK)


_SIGNS: dict[Sign, Callable[[Pen], None]] = {
    Sign.ACTIVATED: _tick,
    Sign.ENGAGED: _swords,
    Sign.FLEEING: _white_flag,
    Sign.SHAKEN: _bolt,
    Sign.CONFUSED: _question,
    Sign.UNFORMED: _tumble,
    Sign.WARDED: _ward,
    Sign.LADEN: draw_chest,
}
