"""A picture as a list of parts, which can be compared with another before any is painted."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from rendering.canvas.colours import Colour
from rendering.canvas.pen import Bounds
from rendering.canvas.sprites import Pixel, Sprite

_HAZE = 90
"""A faint line of this opacity goes under a line's edge, to soften its steps."""


class _Stamp(NamedTuple):
    bounds: Bounds
    sprite: Sprite

    def paint(self, canvas: Image.Image) -> None:
        canvas.paste(self.sprite.image, self.bounds, self.sprite.mask)


class _Line(NamedTuple):
    bounds: Bounds
    points: tuple[Pixel, ...]
    colour: Colour
    width: int
    edge: Colour
    outer_width: int

    def paint(self, canvas: Image.Image) -> None:
        draw = ImageDraw.Draw(canvas, "RGBA")
        draw.line(self.points, (*self.edge, _HAZE), self.outer_width + 2)
        draw.line(self.points, self.edge, self.outer_width, joint="curve")
        draw.line(self.points, self.colour, self.width, joint="curve")


Part = _Stamp | _Line
"""A part paints nothing outside its bounds, and equal parts paint the same."""


class Drawing:
    """Takes down what is to be painted on a picture, from the bottom up."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.parts: list[Part] = []

    def stamp(self, sprite: Sprite, at: Pixel = (0, 0)) -> None:
        left, top = round(at[0]) + sprite.left, round(at[1]) + sprite.top
        width, height = sprite.image.size
        self.parts.append(_Stamp((left, top, left + width, top + height), sprite))

    def line(
        self, points: Sequence[Pixel], colour: Colour, width: int, edge: Colour, edge_width: int = 1
    ) -> None:
        """Draw a line with an edge of another colour. A pen would take fifty times as long."""
        xs, ys = zip(*points, strict=True)
        outer_width = width + 2 * edge_width
        reach = outer_width // 2 + 4
        left, top = int(min(xs)) - reach, int(min(ys)) - reach
        bounds = left, top, int(max(xs)) + reach, int(max(ys)) + reach
        self.parts.append(_Line(bounds, tuple(points), colour, width, edge, outer_width))

    def painted_on(self, canvas: Image.Image) -> Image.Image:
        for part in self.parts:
            part.paint(canvas)
        return canvas
