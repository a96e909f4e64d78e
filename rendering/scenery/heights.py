"""Hills, cliffs, rocks and broken ground."""

import math
from itertools import pairwise

import shapely
from shapely import Polygon
from shapely.affinity import translate

from rendering.canvas.colours import PARCHMENT, Colour, lit, mix
from rendering.canvas.lettering import Face, lettering
from rendering.canvas.outlines import parts, rim
from rendering.canvas.pen import Pen, mirrored, polar
from rendering.scenery.land import Land, fill, outline, points_round, sunniness


def hill(land: Land, shape: Polygon) -> None:
    """Hatch a hill's foot, as on a map. The open ground already has its light and shade."""
    pen, ink = land.pen(), mix(land.colours.mud, land.colours.shade, 0.5)
    for count, (x, y, turn) in enumerate(points_round(shape.buffer(-32).buffer(7), 14)):
        stroke = mirrored([(1.7, 0), (0, -13 if count % 2 else -22)])
        pen.at(x, y, turn).polygon(stroke, (*ink, 110))
    outline(pen, shape, (*ink, 220), 4.4 / land.zoom)
    land.paint(pen, shape)


def contour(land: Land, shape: Polygon, is_crest: bool) -> None:
    """Draw a line of a hill's slope. The crest is bare earth, so that it shows on a phone."""
    pen, ink = land.pen(), mix(land.colours.mud, land.colours.shade, 0.5)
    if is_crest:
        fill(pen, shape, (*lit(land.colours.sand, 0.15), 200))
    outline(pen, shape, (*ink, 220 if is_crest else 150), (4.4 if is_crest else 3.4) / land.zoom)
    land.paint(pen, shape)


def mark_level(land: Land, top: Polygon, level: int) -> None:
    """Write a hill's level in the widest part of the ground that is at that level."""
    x, y, *_ = shapely.maximum_inscribed_circle(top, 2).coords[0]
    pen = Pen((x * land.zoom, y * land.zoom))
    pen.at(-20, 0).polygon(mirrored([(0, -14), (15, 13)]), PARCHMENT, edge=2)
    pen.stamp(land.canvas)
    figure = lettering(str(level), Face.BOLD, 50, PARCHMENT, "lm", 2)
    figure.stamp(land.canvas, (x * land.zoom, y * land.zoom))


def cliff(land: Land, shape: Polygon) -> None:
    """Draw sheer faces, with one ledge above another."""
    land.cast_shadow(shape, 9)
    pen, stone = land.pen(), mix(land.colours.stone, land.colours.sand, 0.25)
    fill(pen, shape, lit(stone, -0.5))
    _faces(pen, land, shape, stone)
    crests = [
        Polygon(_lump(land, x, y, 30)).convex_hull for x, y in land.scatter(shape.buffer(-30), 30)
    ]
    for crest in parts((shapely.union_all(crests) & shape.buffer(-17)).simplify(4)):
        _faces(pen, land, crest, lit(stone, 0.1))
        fill(pen, crest.buffer(-24).buffer(6, 2), land.colours.level_ground)
    land.paint(pen, shape)
    land.edge_block(shape)


def _faces(pen: Pen, land: Land, ledge: Polygon, stone: Colour) -> None:
    fill(pen, ledge, lit(stone, 0.16))
    foot = rim(shapely.orient_polygons(shapely.segmentize(ledge, 17)))
    for (ax, ay), (bx, by) in pairwise(foot):
        rise = land.random.uniform(9, 17) / (math.hypot(bx - ax, by - ay) or 1)
        dx, dy = (ay - by) * rise, (bx - ax) * rise
        face = Polygon([(ax, ay), (bx, by), (bx + dx, by + dy), (ax + 0.7 * dx, ay + 0.7 * dy)])
        light = 0.3 * sunniness((ax, ay), (bx, by)) + land.random.choice((-0.38, -0.26, -0.14))
        fill(pen, face & ledge, lit(stone, light))
    outline(pen, ledge, lit(stone, -0.6), 1.4)


def rocks(land: Land, shape: Polygon) -> None:
    land.blot(shape.buffer(7), land.colours.sand, blur=6, opacity=0.4)
    land.cast_shadow(shape, 7)
    pen = land.pen()
    fill(pen, shape, land.colours.scree)
    largest = min(34, 10 + math.sqrt(shape.area) / 6)
    for radius, spacing in ((7, 19), (0.55 * largest, largest), (largest, 1.4 * largest)):
        for x, y in land.scatter(shape.buffer(-0.6 * radius), spacing):
            draw_boulder(pen, land, (x, y), radius, shape)
    land.paint(pen, shape)
    land.edge_block(shape)


def broken_ground(land: Land, shape: Polygon) -> None:
    colours, random, pen = land.colours, land.random, land.pen()
    earth = mix(colours.mud, colours.sand, 0.4)
    fill(pen, shape, earth)
    for x, y in land.scatter(shape, 34):
        lump = Polygon(_lump(land, x, y, 19)).convex_hull & shape
        fill(pen, lump, random.choice((lit(earth, -0.12), mix(earth, colours.sand, 0.35))))
    for at in land.scatter(shape.buffer(-15), 42):
        rut = [(x, random.uniform(-4, 4)) for x in range(-14, 15, 7)]
        pen.at(*at, random.uniform(0, 180)).line(rut, lit(earth, -0.45), 1.6)
    for at in land.scatter(shape.buffer(-9), 25):
        draw_boulder(pen, land, at, random.choice((3.5, 4.5, 8)), shape)
    land.paint(pen, shape)
    land.edge_cover(shape)


def draw_boulder(
    pen: Pen, land: Land, at: tuple[float, float], radius: float, within: Polygon
) -> None:
    colours, random = land.colours, land.random
    whole = Polygon(_lump(land, *at, radius)).convex_hull
    shadow = translate(whole, radius / 6, radius / 4)
    fill(pen, shadow & within, lit(colours.scree, -0.5))
    stone = lit(
        mix(colours.stone, colours.sand, random.choice((0, 0.2))),
        random.choice((-0.12, 0)),
    )
    for part in parts(whole & within):
        foot = rim(shapely.orient_polygons(part))
        peak, steep = part.representative_point().coords[0], random.uniform(0.35, 0.6)
        top = [(x + (peak[0] - x) * steep, y + (peak[1] - y) * steep) for x, y in foot]
        for (a, b), (c, d) in zip(pairwise(foot), pairwise(top), strict=True):
            pen.polygon([a, b, d, c], lit(stone, 0.38 * sunniness(a, b) - 0.1))
        pen.polygon(top, lit(stone, 0.16))


def _lump(land: Land, x: float, y: float, radius: float) -> list[tuple[float, float]]:
    random = land.random
    pen = Pen((x, y), random.uniform(0, 60), radius * random.uniform(0.8, 1.2))
    return pen.place(
        polar(heading + random.uniform(-18, 18), random.uniform(0.7, 1.15))
        for heading in range(0, 360, 52)
    )
