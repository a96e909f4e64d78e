"""The frame around the table, and the aids for reading positions off it."""

import math
from itertools import product

from PIL import Image, ImageDraw

from rendering.canvas.colours import FADED, FRAME, INK, PARCHMENT
from rendering.canvas.lettering import Face, lettering
from rendering.canvas.view import View
from rules.core.table.geometry import Point

_NUMBERS_APART = 76


def round_step(least: float) -> float:
    """Find the first of 1, 2, 5, 10, 20… or their tenths that is at least so large."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least)


def draw_guides(canvas: Image.Image, view: View) -> None:
    """Draw a cross wherever two numbers of the rulers meet, and a faint line from every second."""
    draw = ImageDraw.Draw(canvas, "RGBA")
    xs, ys = _graduations(view, 1)
    for _, x in xs[2::2]:
        draw.line((x, view.top, x, view.bottom), (*PARCHMENT, 40))
    for _, y in ys[2::2]:
        draw.line((view.left, y, view.right, y), (*PARCHMENT, 40))
    for (_, x), (_, y) in product(xs[1:], ys[1:]):
        draw.line((x - 5, y, x + 5, y), (*PARCHMENT, 120))
        draw.line((x, y - 5, x, y + 5), (*PARCHMENT, 120))


def draw_rulers(canvas: Image.Image, view: View) -> None:
    """Draw the rulers, and cover whatever has been drawn beyond them."""
    left, top, right, bottom = view.left, view.top, view.right, view.bottom
    width, height = canvas.size
    for side in (
        (0, 0, width, top),
        (0, bottom, width, height),
        (0, top, left, bottom),
        (right, top, width, bottom),
    ):
        canvas.paste(FRAME, side)
    draw = ImageDraw.Draw(canvas)
    for parts, reach, colour in ((5, 7, FADED), (1, 11, PARCHMENT)):
        xs, ys = _graduations(view, parts)
        for _, x in xs:
            for y in (top - reach, bottom):
                draw.rectangle((x - 1, y, x, y + reach - 1), colour)
        for _, y in ys:
            for x in (left - reach, right):
                draw.rectangle((x, y - 1, x + reach - 1, y), colour)
    draw.rectangle((left - 2, top - 2, right + 1, bottom + 1), outline=FADED)
    draw.rectangle((left - 1, top - 1, right, bottom), outline=INK)

    xs, ys = _graduations(view, 1)
    numbers = [(value, 28, (x, y)) for value, x in xs for y in (top - 17, bottom + 35)]
    for (value, y), x in product(ys, (left - 28, right + 28)):
        numbers.append((value, 28 if len(f"{value:g}") < 3 else 22, (x, y + 9)))
    for value, size, at in numbers:
        lettering(f"{value:g}", Face.PLAIN, size, PARCHMENT).stamp(canvas, at)
    if not xs or xs[0][1] > left + 22 or xs[0][0] == 0:
        lettering(view.measure, Face.PLAIN, 24, FADED, "rs").stamp(canvas, (left - 11, bottom + 35))


def _graduations(view: View, parts: int) -> tuple[list[tuple[float, int]], list[tuple[float, int]]]:
    """List the values and pixels along x and along y, with each numbered step cut into parts."""
    step = round_step(round_step(_NUMBERS_APART / view.scale) / parts)
    pitch = step * view.scale
    across, up = (
        [
            step * count
            for count in range(
                math.ceil((cut - 0.5) / pitch), int((cut + length + 0.5) / pitch) + 1
            )
        ]
        for cut, length in zip(view.cut, view.table_size, strict=True)
    )
    return (
        [(x, round(view.pixel(Point(x, 0))[0])) for x in across],
        [(y, round(view.pixel(Point(0, y))[1])) for y in up],
    )
