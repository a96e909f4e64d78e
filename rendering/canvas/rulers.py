"""The frame around the table, and the aids for reading positions off it."""

import math
from functools import lru_cache
from itertools import product
from operator import attrgetter
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from rendering.canvas.colours import FADED, FRAME, INK, PARCHMENT
from rendering.canvas.drawing import Drawing
from rendering.canvas.lettering import Face, lettering
from rendering.canvas.pen import Bounds
from rendering.canvas.sprites import Layer, Sprite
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


def draw_rulers(drawing: Drawing, view: View) -> None:
    """Draw the rulers, and cover whatever has been drawn beyond them."""
    left, top, right, bottom = view.left, view.top, view.right, view.bottom
    for area in (
        (0, view.strip, drawing.width, top),
        (0, bottom, drawing.width, drawing.height),
        (0, top, left, bottom),
        (right, top, drawing.width, bottom),
    ):
        drawing.stamp(_ruler(view, area))


# Most views are close-ups that never come again, so these must not push the sprites out.
@cached(LRUCache(4 * 2**20, attrgetter("weight")), lock=Lock())
def _ruler(view: View, area: Bounds) -> Sprite:
    """Draw the part of the frame that lies in an area of the picture."""
    west, north, east, south = area
    image = Image.new("RGB", (east - west, south - north), FRAME)
    draw = ImageDraw.Draw(image)
    left, right = view.left - west, view.right - west
    top, bottom = view.top - north, view.bottom - north
    level = east - west == view.width
    for parts, reach, colour in ((5, 7, FADED), (1, 11, PARCHMENT)):
        xs, ys = _graduations(view, parts)
        if level:
            y = top - reach if top > 0 else bottom
            ticks = [(x - 1, y, x, y + reach - 1) for _, x in xs]
        else:
            x = left - reach if left > 0 else right
            ticks = [(x, y - north - 1, x + reach - 1, y - north) for _, y in ys]
        for tick in ticks:
            draw.rectangle(tick, colour)
    draw.rectangle((left - 2, top - 2, right + 1, bottom + 1), outline=FADED)
    draw.rectangle((left - 1, top - 1, right, bottom), outline=INK)
    for words, (across, down) in _numbers(view):
        if west - 30 < across < east + 30 and north - 30 < down < south + 30:
            words.stamp(image, (across - west, down - north))
    return Sprite(image, west, north)


@lru_cache(maxsize=1)
def _numbers(view: View) -> list[Layer]:
    xs, ys = _graduations(view, 1)
    numbers = [(value, 28, (x, y)) for value, x in xs for y in (view.top - 17, view.bottom + 35)]
    for (value, y), x in product(ys, (view.left - 28, view.right + 28)):
        numbers.append((value, 28 if len(f"{value:g}") < 3 else 22, (x, y + 9)))
    layers: list[Layer] = [
        (lettering(f"{value:g}", Face.PLAIN, size, PARCHMENT), at) for value, size, at in numbers
    ]
    if not xs or xs[0][1] > view.left + 22 or xs[0][0] == 0:
        measure = lettering(view.measure, Face.PLAIN, 24, FADED, "rs")
        layers.append((measure, (view.left - 11, view.bottom + 35)))
    return layers


@lru_cache(maxsize=2)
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
