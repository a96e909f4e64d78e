"""Woods, water, buildings and rocks, each true to the outline that the rules use.

Shapes here are in the pixels of the whole board, whatever the zoom that they are drawn at.
"""

import math
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter
from shapely import Polygon
from shapely.affinity import scale, translate
from shapely.geometry.base import BaseGeometry

from rendering.colours import INK, Colour, lit, mix, ramp
from rendering.pen import SUN, Pen, polar
from rendering.sprites import Pixel, Sprite, kept
from rules.core.terrain import Ground

_FOREST_FLOOR, _VERGE = (54, 82, 46), (190, 208, 128)
_LEAVES = ((52, 104, 54), (70, 118, 52), (44, 94, 62), (92, 126, 52))
_DEEP_SHADE, _SUNLIGHT = (16, 40, 32), (206, 226, 120)
_MUD, _SAND, _SHALLOWS, _DEEPS = (104, 100, 64), (198, 184, 132), (112, 172, 164), (44, 104, 126)
_SHINGLES = (176, 126, 72)
_COURSE = (0.06, 0.06, 0, 0, 0, -0.24)
"""The light across one row of shingles, by the pixel."""
_HIGHEST_ROOF = 90
_BEYOND = 46
"""How far past the table's edge terrain is drawn, so that it shows no rim there."""
_SCREE, _STONE = (112, 106, 90), (150, 146, 136)


class Land(NamedTuple):
    """What terrain is drawn on."""

    canvas: Image.Image
    zoom: float
    table: Polygon

    def pen(self) -> Pen:
        return Pen(scale=self.zoom)

    def paint(self, pen: Pen) -> None:
        # In patches, since one sheet for a great lake would take hundreds of megabytes.
        pen.stamp(self.canvas, 512)


def draw_terrain(land: Land, kind: Ground, shape: Polygon, random: Random) -> None:
    in_sight = land.table.buffer(_BEYOND, join_style="mitre")
    for part in _parts(shapely.make_valid(shape) & in_sight):
        _draw_part(land, kind, part, random)


def _draw_part(land: Land, kind: Ground, shape: Polygon, random: Random) -> None:
    match kind:
        case Ground.FOREST:
            _forest(land, shape, random)
        case Ground.WATER:
            _water(land, shape, random)
        case Ground.BUILDING:
            _building(land, shape)
        case _:
            _rocks(land, shape, random)


def _forest(land: Land, shape: Polygon, random: Random) -> None:
    _blot(land, shape, _DEEP_SHADE, blur=5, opacity=0.5, shift=5)
    pen = land.pen()
    pen.polygon(_rim(shape), _FOREST_FLOOR)
    land.paint(pen)
    trees = [*_scatter(shape.buffer(-15), 30, random), *_scatter(shape.buffer(-7), 34, random)]
    clearances = [shape.exterior.distance(shapely.Point(tree)) for tree in trees]
    # Smaller trees go first, to stand beneath the tall ones, and none overhangs the edge.
    radii = [int(min(clearance + 1, random.uniform(17, 27))) for clearance in clearances]
    for radius, (x, y) in sorted(zip(radii, trees, strict=True)):
        tree = _tree(radius, random.randrange(len(_LEAVES)), land.zoom)
        tree.stamp(land.canvas, (x * land.zoom, y * land.zoom))
    pen = land.pen()
    pen.line(_rim(shape), _DEEP_SHADE, 5)
    pen.line(_rim(shape), _VERGE, 2.2)
    land.paint(pen)


@kept
def _tree(radius: int, variety: int, zoom: float) -> Sprite:
    pen, random = Pen(scale=radius * zoom), Random(radius * 10 + variety)
    leaves = _LEAVES[variety]
    pen.disc(0.14, 0.18, 0.95, (*_DEEP_SHADE, 130))
    layers = (
        (mix(leaves, _DEEP_SHADE, 0.5), 0.68, 0.32, 0.0),
        (leaves, 0.54, 0.29, 0.12),
        (mix(leaves, _SUNLIGHT, 0.2), 0.35, 0.22, 0.28),
        (mix(leaves, _SUNLIGHT, 0.42), 0.17, 0.12, 0.44),
    )
    for colour, spread, bough, sunward in layers:
        crown = pen.at(SUN[0] * sunward, SUN[1] * sunward, random.uniform(0, 360))
        crown.disc(0, 0, spread, colour)
        for heading in range(0, 360, 45 if spread > 0.4 else 72):
            x, y = polar(heading + random.uniform(-12, 12), spread * random.uniform(0.85, 1.05))
            crown.disc(x, y, bough * random.uniform(0.8, 1.1), colour)
    return pen.sprite()


def _water(land: Land, shape: Polygon, random: Random) -> None:
    _blot(land, shape.buffer(7), _MUD, blur=5, opacity=0.6)
    pen = land.pen()
    pen.line(_rim(shape), _SAND, 11)
    pen.line(_rim(shape), _MUD, 3.5)
    for step, colour in enumerate(ramp(_SHALLOWS, _DEEPS, 14)):
        # Shrinking too far and growing back rounds the corners off the deeper water.
        for pool in _parts(shape.buffer(-4.5 * step).buffer(2 * step)):
            pen.polygon(_rim(pool), colour)
    for pool in _parts(shape.buffer(-4)):
        pen.line(_rim(pool), lit(_SHALLOWS, 0.35), 1.2)
    for x, y in _scatter(shape.buffer(-22), 36, random):
        reach = random.randint(6, 12)
        ripple = [(x + dx, y + 1.3 * math.sin(dx / 2.2)) for dx in range(-reach, reach)]
        pen.line(ripple, _SHALLOWS, 1.4)
    for _ in range(int(shape.length / 75)):
        x, y = shape.exterior.interpolate(random.random(), normalized=True).coords[0]
        for lean in range(-50, 51, 20):
            reed = [(lean / 12, 3), polar(lean, random.uniform(7, 13))]
            pen.at(x, y).line(reed, random.choice(_LEAVES), 1.7)
    land.paint(pen)


def _building(land: Land, shape: Polygon) -> None:
    """A hipped roof on any plan: it rises a pixel at a time, each ring within the last."""
    _blot(land, shape.buffer(9), _SAND, blur=6, opacity=0.55)
    _blot(land, shape.buffer(3), INK, blur=3, opacity=0.6, shift=8)
    pen, ridges = land.pen(), lit(_SHINGLES, -0.55)
    pen.polygon(_rim(shape), ridges, edge=1.6)
    hips: list[Pixel] = []
    for inset in range(2, _HIGHEST_ROOF):
        storey = shapely.orient_polygons(shape.buffer(-inset, join_style="mitre"))
        for ring in map(_rim, _parts(storey)):
            at_ridge = storey.area < 0.9 * storey.length
            for eave in pairwise(ring):
                shingles = lit(lit(_SHINGLES, 0.3 * _sunniness(*eave) - 0.1), _COURSE[inset % 6])
                pen.line(eave, ridges if at_ridge else shingles, 1.6)
            hips += ring
    for x, y in hips:
        pen.disc(x, y, 1.3, ridges)
    for attic in _parts(shape.buffer(-18)):
        (ax, ay), (bx, by) = _rim(shape)[:2]
        turn = math.degrees(math.atan2(by - ay, bx - ax))
        x, y = attic.exterior.interpolate(0.1, normalized=True).coords[0]
        pen.at(x + 3, y + 4, turn).box(0, 0, 5.5, 5.5, ridges)
        pen.at(x, y, turn).box(0, 0, 5, 5, lit(_STONE, 0.3), edge=1)
        pen.at(x, y, turn).box(0, 0, 2.2, 2.2, INK)
    land.paint(pen)


def _rocks(land: Land, shape: Polygon, random: Random) -> None:
    _blot(land, shape.buffer(7), _SAND, blur=6, opacity=0.4)
    _blot(land, shape.buffer(1), INK, blur=3, opacity=0.5, shift=4)
    pen = land.pen()
    pen.polygon(_rim(shape), _SCREE, edge=1.2)
    largest = min(31, 10 + math.sqrt(shape.area) / 7)
    for radius, spacing in ((7, 17), (0.55 * largest, largest), (largest, 1.6 * largest)):
        for x, y in _scatter(shape.buffer(-0.75 * radius), spacing, random):
            turn, size = random.uniform(0, 60), radius * random.uniform(0.8, 1.2)
            corners = [
                polar(turn + heading + random.uniform(-18, 18), size * random.uniform(0.7, 1.15))
                for heading in range(0, 360, 52)
            ]
            boulder = translate(Polygon(corners).convex_hull, x, y)
            for shadow in _parts(translate(boulder, size / 6, size / 4) & shape):
                pen.polygon(_rim(shadow), lit(_SCREE, -0.5))
            for part in _parts(boulder & shape):
                _boulder(pen, part, random)
    land.paint(pen)


def _boulder(pen: Pen, shape: Polygon, random: Random) -> None:
    stone = lit(mix(_STONE, _SAND, random.uniform(0, 0.25)), random.uniform(-0.15, 0.05))
    foot = _rim(shapely.orient_polygons(shape))
    peak, steep = shape.representative_point(), random.uniform(0.35, 0.6)
    top = [(x + (peak.x - x) * steep, y + (peak.y - y) * steep) for x, y in foot]
    for (a, b), (c, d) in zip(pairwise(foot), pairwise(top), strict=True):
        pen.polygon([a, b, d, c], lit(stone, 0.38 * _sunniness(a, b) - 0.1))
    pen.polygon(top, lit(stone, 0.16))


def _sunniness(start: Pixel, end: Pixel) -> float:
    """How squarely a side of an oriented outline faces the sun, from −1 to 1."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return (dy * SUN[0] - dx * SUN[1]) / (math.hypot(dx, dy) or 1)


def _scatter(shape: BaseGeometry, spacing: float, random: Random) -> list[Pixel]:
    """Points at random within a shape, no two of them closer than `spacing`."""
    if shape.is_empty:
        return []
    left, top, right, bottom = shape.bounds
    tries = int(12 * (right - left) * (bottom - top) / spacing**2) + 8
    darts = np.array(
        [(random.uniform(left, right), random.uniform(top, bottom)) for _ in range(tries)]
    )
    darts = darts[shapely.contains_xy(shape, darts[:, 0], darts[:, 1])]
    points = []
    while len(darts):
        points.append((float(darts[0, 0]), float(darts[0, 1])))
        darts = darts[np.hypot(*(darts - darts[0]).T) >= spacing]
    return points


def _blot(
    land: Land, shape: Polygon, colour: Colour, blur: int, opacity: float, shift: int = 0
) -> None:
    """A soft stain: trodden earth, or when shifted away from the sun, a shadow."""
    shape = scale(shape, land.zoom, land.zoom, origin=(0, 0))
    blur, shift = round(blur * land.zoom), round(shift * land.zoom)
    left, top, right, bottom = map(round, shape.buffer(3 * blur).bounds)
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in _rim(shape)], int(255 * opacity))
    corner = left - round(SUN[0] * shift), top - round(SUN[1] * shift)
    land.canvas.paste(colour, corner, mask.filter(ImageFilter.GaussianBlur(blur)))


def _rim(shape: Polygon) -> list[Pixel]:
    return [(x, y) for x, y, *_ in shape.exterior.coords]


def _parts(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and part.area]
