"""What terrain is drawn on, and the strokes that every kind of it shares."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rendering.canvas.colours import INK, Colour, Wash, mix
from rendering.canvas.outlines import points, rings, solids
from rendering.canvas.pen import SUN, Pen
from rendering.canvas.sprites import Pixel, Sprite
from rendering.scenery.themes import ThemeColours

_OVERHANG = 16
"""A pen strays at most this far beyond the shape that it is drawing."""


@dataclass(frozen=True, slots=True)
class Land:
    """The ground being drawn. Its unit of length is about a fortieth of a tree's spread."""

    canvas: Image.Image
    zoom: float
    """One unit of length takes this many pixels."""
    colours: ThemeColours
    random: Random
    ways: BaseGeometry
    """These are the roads and streams, which nothing is built on."""

    def pen(self) -> Pen:
        return Pen(scale=self.zoom)

    def paint(self, pen: Pen, shape: BaseGeometry) -> None:
        # In patches, since one sheet for a great lake would take hundreds of megabytes.
        near = shapely.transform(shape.buffer(_OVERHANG, 2), lambda at: at * self.zoom)
        pen.stamp(self.canvas, 320, oversample=2, only=near)

    def plant(self, sprite: Sprite, at: Pixel) -> None:
        sprite.stamp(self.canvas, (at[0] * self.zoom, at[1] * self.zoom))

    def blot(
        self, shape: BaseGeometry, colour: Colour, blur: float, opacity: float, shift: int = 0
    ) -> None:
        """Draw a soft stain: trodden earth or, when shifted away from the sun, a shadow."""
        if shape.is_empty:
            return
        shape = shapely.transform(shape, lambda at: (at - np.multiply(SUN, shift)) * self.zoom)
        blur *= self.zoom
        left, top, right, bottom = map(round, shape.buffer(3 * blur + 2, 1).bounds)
        size, coarse = (right - left, bottom - top), 3 if blur > 4 else 1
        mask = Image.new("L", (-(-size[0] // coarse), -(-size[1] // coarse)))
        for solid in solids(shape):
            outline = [((x - left) / coarse, (y - top) / coarse) for x, y in solid]
            ImageDraw.Draw(mask).polygon(outline, int(255 * opacity))
        soft = mask.filter(ImageFilter.GaussianBlur(blur / coarse))
        self.canvas.paste(colour, (left, top), soft.resize(size, Image.Resampling.BILINEAR))

    def scatter(self, shape: BaseGeometry, spacing: float) -> list[Pixel]:
        """Pick points at random within a shape, with no two of them closer than `spacing`."""
        if shape.is_empty:
            return []
        left, top, right, bottom = shape.bounds
        tries = int(12 * (right - left) * (bottom - top) / spacing**2) + 8
        # Python's generator, unlike numpy's, promises the same numbers in every version.
        luck = np.frombuffer(self.random.randbytes(4 * tries), "<u2").reshape(2, -1) / 2**16
        xs, ys = left + (right - left) * luck[0], top + (bottom - top) * luck[1]
        candidates, found = (xs + 1j * ys)[shapely.contains_xy(shape, xs, ys)], []
        while len(candidates):
            found.append((float(candidates[0].real), float(candidates[0].imag)))
            candidates = candidates[abs(candidates - candidates[0]) >= spacing]
        return found

    def floor(self, shape: Polygon, colour: Colour | Wash) -> None:
        pen = self.pen()
        fill(pen, shape, colour)
        self.paint(pen, shape)

    def edge_cover(self, shape: Polygon) -> None:
        pen, unit = self.pen(), 2 / self.zoom
        outline(pen, shape, mix(self.colours.shade, self.colours.undergrowth, 0.5), 4.4 * unit)
        outline(pen, shape, self.colours.verge, 2.3 * unit)
        self.paint(pen, shape.boundary)

    def cast_shadow(self, shape: Polygon, height: int) -> None:
        self.blot(shape.buffer(2), INK, blur=3, opacity=0.55, shift=height)

    def edge_block(self, shape: Polygon) -> None:
        pen = self.pen()
        outline(pen, shape, INK, 7 / self.zoom)
        self.paint(pen, shape.boundary)


def fill(pen: Pen, shape: BaseGeometry, colour: Colour | Wash) -> None:
    for solid in solids(shape):
        pen.polygon(solid, colour)


def outline(pen: Pen, shape: BaseGeometry, colour: Colour | Wash, width: float) -> None:
    for ring in rings(shape):
        pen.line(ring, colour, width)


def sunniness(start: Pixel, end: Pixel) -> float:
    """Say how squarely a side of an oriented outline faces the sun, from −1 to 1."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return (dy * SUN[0] - dx * SUN[1]) / (math.hypot(dx, dy) or 1)


def long_axis(shape: Polygon) -> float:
    """Find the turn that lays a pen's x axis along a shape's length."""
    a, b, c = points(shapely.oriented_envelope(shape))[:3]
    (ax, ay), (bx, by) = (a, b) if math.dist(a, b) > math.dist(b, c) else (b, c)
    return math.degrees(math.atan2(by - ay, bx - ax))


def lines_across(shape: BaseGeometry, turn: float, spacing: float) -> list[list[Pixel]]:
    """List parallel lines across a shape, square to a pen of that turn."""
    if shape.is_empty:
        return []
    left, top, right, bottom = shape.bounds
    pen = Pen(((left + right) / 2, (top + bottom) / 2), turn)
    reach = math.hypot(right - left, bottom - top) / 2
    count = int(reach / spacing)
    lines = [
        pen.place([(n * spacing, -reach), (n * spacing, reach)]) for n in range(-count, count + 1)
    ]
    cut = shapely.get_parts(shapely.intersection(shapely.linestrings(lines), shape))
    return [points(line) for line in cut if line.length]


def points_round(shape: BaseGeometry, spacing: float) -> list[tuple[float, float, float]]:
    """List even steps round an outline, each with the turn that points a pen out of the shape."""
    found = []
    for ring in rings(shapely.orient_polygons(shape)):
        line = shapely.LineString(ring)
        along = np.linspace(0, line.length, max(round(line.length / spacing), 3), endpoint=False)
        here, onward = (
            shapely.get_coordinates(shapely.line_interpolate_point(line, along + ahead))
            for ahead in (0.1, 0.6)
        )
        dx, dy = (onward - here).T
        found += np.column_stack([here, np.degrees(np.arctan2(dy, dx))]).tolist()
    return [(x, y, turn) for x, y, turn in found]
