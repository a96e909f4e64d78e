"""Smooth-edged shapes. Pillow's are jagged, so they are drawn large and then shrunk."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageDraw
from shapely import box
from shapely.geometry.base import BaseGeometry

from rendering.canvas.colours import INK, Colour, Wash, lit
from rendering.canvas.sprites import Pixel, Sprite

SUN = (-0.6, -0.8)
"""This vector points to the sun, which is over the picture's top left corner."""

_OVERSAMPLE = 3
_PATCH = 48
_LARGE = 80**2
"""A sprite of more pixels is oversampled less, which its bolder shapes do not show."""
_CIRCLE = [(math.cos(step * math.tau / 20), math.sin(step * math.tau / 20)) for step in range(20)]

Bounds = tuple[int, int, int, int]


class _Shape(NamedTuple):
    points: list[Pixel]
    colour: Colour | Wash
    width: float
    """The shape is a line of this width through the points. With a width of 0, it is filled."""

    def bounds(self) -> Bounds:
        xs, ys = zip(*self.points, strict=True)
        reach = self.width / 2 + 1
        return (
            math.floor(min(xs) - reach),
            math.floor(min(ys) - reach),
            math.ceil(max(xs) + reach),
            math.ceil(max(ys) + reach),
        )


@dataclass(frozen=True, slots=True)
class Pen:
    """Collects shapes in its own frame of reference, where y runs down, so ahead is −y.

    An `edge` is an outline in ink, in pixels. A wash replaces what is under it, so it goes first.
    """

    origin: Pixel = (0, 0)
    turn: float = 0
    scale: float = 1
    stretch: float = 1
    ink: Colour = INK
    _shapes: list[_Shape] = field(default_factory=list)

    def at(
        self, x: float, y: float, turn: float = 0, scale: float = 1, stretch: float = 1
    ) -> "Pen":
        """Make a pen on the same sheet that is moved, turned clockwise, scaled and stretched."""
        (origin,) = self.place([(x, y)])
        return Pen(origin, self.turn + turn, self.scale * scale, stretch, self.ink, self._shapes)

    def place(self, points: Iterable[Pixel]) -> list[Pixel]:
        """Convert points in this pen's frame to points on the sheet."""
        angle = math.radians(self.turn)
        sin, cos = math.sin(angle) * self.scale, math.cos(angle) * self.scale
        (left, top), k = self.origin, self.stretch
        return [(left + x * cos - y * k * sin, top + x * sin + y * k * cos) for x, y in points]

    def polygon(self, points: Iterable[Pixel], colour: Colour | Wash, edge: float = 0) -> None:
        placed = self.place(points)
        if edge:
            self._shapes.append(_Shape([*placed, placed[0]], self.ink, 2 * edge))
        self._shapes.append(_Shape(placed, colour, 0))

    def line(
        self, points: Iterable[Pixel], colour: Colour | Wash, width: float, edge: float = 0
    ) -> None:
        """Draw a line with round ends and joints."""
        placed = self.place(points)
        if edge:
            self._shapes.append(_Shape(placed, self.ink, width * self.scale + 2 * edge))
        self._shapes.append(_Shape(placed, colour, width * self.scale))

    def box(
        self, x: float, y: float, rx: float, ry: float, colour: Colour | Wash, edge: float = 0
    ) -> None:
        corners = [(x - rx, y - ry), (x + rx, y - ry), (x + rx, y + ry), (x - rx, y + ry)]
        self.polygon(corners, colour, edge)

    def oval(
        self, x: float, y: float, rx: float, ry: float, colour: Colour | Wash, edge: float = 0
    ) -> None:
        self.polygon([(x + rx * cos, y + ry * sin) for cos, sin in _CIRCLE], colour, edge)

    def disc(
        self, x: float, y: float, radius: float, colour: Colour | Wash, edge: float = 0
    ) -> None:
        self.line([(x, y)], colour, 2 * radius, edge)

    def dome(
        self, x: float, y: float, rx: float, ry: float, colour: Colour, edge: float = 0
    ) -> None:
        """Draw an oval that is lit from the sun's side, whichever way the pen is turned."""
        angle = math.radians(self.turn)
        sin, cos, girth = math.sin(angle), math.cos(angle), min(rx, ry)
        dx, dy = (SUN[0] * cos + SUN[1] * sin) * girth, (SUN[1] * cos - SUN[0] * sin) * girth
        self.oval(x, y, rx, ry, lit(colour, -0.3), edge)
        for inset, light in ((0.18, 0), (0.55, 0.3)):
            rim, shift = inset * girth, inset * 0.75
            self.oval(x + dx * shift, y + dy * shift, rx - rim, ry - rim, lit(colour, light))

    def sprite(self, smooth: bool = True) -> Sprite:
        """Make a sprite of all that has been drawn on the sheet."""
        left, top, right, bottom = bounds = _around(shape.bounds() for shape in self._shapes)
        oversample = _OVERSAMPLE - ((right - left) * (bottom - top) > _LARGE)
        return _render(self._shapes, bounds, oversample if smooth else 1)

    def stamp(
        self,
        canvas: Image.Image,
        size: int = _PATCH,
        oversample: int = _OVERSAMPLE,
        only: BaseGeometry | None = None,
    ) -> None:
        """Draw the sheet a patch at a time, so that the blank around a long arrow costs nothing.

        Patches that do not meet `only` are known to be blank.
        """
        patches: defaultdict[tuple[int, int], list[tuple[_Shape, Bounds]]] = defaultdict(list)
        for shape in self._shapes:
            left, top, right, bottom = bounds = shape.bounds()
            columns = range(max(left, 0) // size, min(right, canvas.width) // size + 1)
            rows = range(max(top, 0) // size, min(bottom, canvas.height) // size + 1)
            for patch in product(columns, rows):
                patches[patch].append((shape, bounds))
        for (column, row), found in patches.items():
            shapes, extents = zip(*found, strict=True)
            left, top, right, bottom = _around(extents)
            left, right = max(left, column * size), min(right, (column + 1) * size)
            top, bottom = max(top, row * size), min(bottom, (row + 1) * size)
            bounds = left, top, right, bottom
            if left < right and top < bottom and (only is None or only.intersects(box(*bounds))):
                _render(shapes, bounds, oversample).stamp(canvas)


def mirrored(half: Sequence[Pixel]) -> list[Pixel]:
    """Complete a symmetrical outline from its right half."""
    return [*half, *((-x, y) for x, y in reversed(half))]


def polar(heading: float, radius: float) -> Pixel:
    """Find the point at a radius and at some degrees clockwise from up."""
    angle = math.radians(heading)
    return radius * math.sin(angle), -radius * math.cos(angle)


def arc(radius: float, start: float = 0, end: float = 360) -> list[Pixel]:
    steps = math.ceil((end - start) / (5 if radius > 40 else 10))
    return [polar(start + (end - start) * step / steps, radius) for step in range(steps + 1)]


def star(tips: int, outer: float, inner: float) -> list[Pixel]:
    return [polar(step * 180 / tips, inner if step % 2 else outer) for step in range(2 * tips)]


def _around(extents: Iterable[Bounds]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*extents, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _render(shapes: Iterable[_Shape], bounds: Bounds, oversample: int) -> Sprite:
    left, top, right, bottom = bounds
    sheet = Image.new("RGBa", ((right - left) * oversample, (bottom - top) * oversample))
    draw = ImageDraw.Draw(sheet)
    for points, paint, width in shapes:
        colour = _premultiplied(*paint)
        large = [(round((x - left) * oversample), round((y - top) * oversample)) for x, y in points]
        if not width:
            draw.polygon(large, colour)
            continue
        thickness = max(round(width * oversample), 1)
        if len(large) > 1:
            draw.line(large, colour, thickness)
        if len(large) == 1 or thickness > 5:
            radius = (thickness - 1) // 2
            for x, y in large:
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
    return Sprite(sheet.reduce(oversample) if oversample > 1 else sheet, left, top)


def _premultiplied(red: int, green: int, blue: int, opacity: int = 255) -> Wash:
    return red * opacity // 255, green * opacity // 255, blue * opacity // 255, opacity
