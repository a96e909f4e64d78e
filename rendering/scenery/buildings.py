"""Houses, villages and ruins."""

from itertools import pairwise

import shapely
from shapely import Polygon

from rendering.canvas.colours import INK, lit, mix
from rendering.canvas.outlines import parts, rings
from rendering.canvas.pen import Pen
from rendering.canvas.sprites import Pixel
from rendering.scenery.heights import draw_boulder
from rendering.scenery.land import Land, fill, lines_across, long_axis, points_round, sunniness
from rendering.scenery.plants import tree

_SHINGLES = (176, 126, 72)
_THATCH = (204, 168, 92)
_COURSE = (0.06, 0.06, 0, 0, 0, -0.24)
"""These are the steps of light across one row of shingles."""
_HIGHEST_ROOF = 90


def building(land: Land, shape: Polygon) -> None:
    """Draw a hipped roof on any plan. It rises a step at a time, each ring within the last."""
    land.blot(shape.buffer(9), land.colours.sand, blur=6, opacity=0.55)
    land.cast_shadow(shape, 9)
    pen, ridges = land.pen(), lit(_SHINGLES, -0.55)
    fill(pen, shape, ridges)
    hips: list[Pixel] = []
    for inset in range(2, _HIGHEST_ROOF):
        storey = shapely.orient_polygons(shape.buffer(-inset, join_style="mitre"))
        if storey.is_empty:
            break
        at_ridge = storey.area < 0.9 * storey.length
        for ring in rings(storey):
            for eave in pairwise(ring):
                shingles = lit(lit(_SHINGLES, 0.3 * sunniness(*eave) - 0.1), _COURSE[inset % 6])
                pen.line(eave, ridges if at_ridge else shingles, 1.6)
            hips += ring[1:]
    for x, y in hips:
        pen.disc(x, y, 1.3, ridges)
    for attic in parts(shape.buffer(-18)):
        x, y = attic.exterior.interpolate(0.1, normalized=True).coords[0]
        pen.at(x + 3, y + 4, long_axis(shape)).box(0, 0, 5.5, 5.5, ridges)
        chimney = pen.at(x, y, long_axis(shape))
        chimney.box(0, 0, 5, 5, lit(land.colours.stone, 0.3), edge=1)
        chimney.box(0, 0, 2.2, 2.2, INK)
    land.paint(pen, shape)
    land.edge_block(shape)


def village(land: Land, shape: Polygon) -> None:
    colours, random, pen = land.colours, land.random, land.pen()
    fill(pen, shape, mix(colours.paving, colours.level_ground, 0.45))
    street, trees = long_axis(shape), []
    for count, at in enumerate(land.scatter((shape - land.ways).buffer(-23), 43)):
        plot = pen.at(*at, street + random.choice((0, 90)) + random.uniform(-9, 9))
        if count % 7 == 5:
            plot.box(0, 0, 18, 14, colours.mud)
            for row in range(-10, 11, 5):
                plot.line([(-15, row), (15, row)], colours.leaves[3], 2.6)
        else:
            _cottage(plot, land)
        trees += plot.place([(19, 19)] if count % 2 else [])
    land.paint(pen, shape)
    for x, y in trees:
        if shapely.contains_xy(shape.buffer(-9), x / land.zoom, y / land.zoom):
            tree(colours, 9, 1, land.zoom).stamp(land.canvas, (x, y))
    land.edge_cover(shape)


def _cottage(pen: Pen, land: Land) -> None:
    rx, ry = land.random.uniform(15, 20), land.random.uniform(10.5, 13)
    roof = land.random.choice((_SHINGLES, _THATCH, _THATCH))
    shadow = pen.at(0, 0, -pen.turn).at(3.5, 4.5, pen.turn)
    shadow.box(0, 0, rx, ry, lit(land.colours.mud, -0.25))
    pen.box(0, 0, rx, ry, roof, edge=1.4)
    corners = [(-rx, -ry), (rx, -ry), (rx, ry), (-rx, ry), (-rx, -ry)]
    ridge = rx - 0.6 * ry
    for a, b in pairwise(corners):
        slope = [a, b, (ridge * b[0] / rx, 0), (ridge * a[0] / rx, 0)]
        pen.polygon(slope, lit(roof, round(3 * sunniness(*pen.place([a, b]))) / 10 - 0.1))
    pen.line([(-ridge, 0), (ridge, 0)], lit(_SHINGLES, -0.55), 1.5)
    pen.box(0.4 * rx, -0.4 * ry, 1.8, 1.8, land.colours.stone, edge=1)


def ruins(land: Land, shape: Polygon) -> None:
    """Draw an overgrown paved floor, among the stumps of walls and pillars."""
    colours, random, pen = land.colours, land.random, land.pen()
    flags = mix(colours.stone, colours.sand, 0.4)
    fill(pen, shape, flags)
    for joint in (
        *lines_across(shape, long_axis(shape), 17),
        *lines_across(shape, long_axis(shape) + 90, 17),
    ):
        pen.line(joint, lit(flags, -0.16), 1)
    weeds = [shapely.Point(at).buffer(random.uniform(3, 19), 3) for at in land.scatter(shape, 27)]
    fill(pen, shapely.union_all(weeds).buffer(3, 2).buffer(-6, 2) & shape, colours.level_ground)
    for at in land.scatter(shape.buffer(-10), 36):
        draw_boulder(pen, land, at, random.uniform(3, 6), shape)
    standing, blocks = True, []
    for place in points_round(shape.buffer(-13, join_style="mitre"), 13):
        standing ^= random.random() < (0.17 if standing else 0.3)
        if standing:
            blocks.append(place)
    for x, y, turn in blocks:
        pen.at(x + 3, y + 4, turn).box(0, 0, 7, 5, lit(colours.scree, -0.3))
    for x, y, turn in blocks:
        stone = lit(colours.stone, random.choice((0.16, 0.3, 0.45)))
        pen.at(x, y, turn + random.uniform(-4, 4)).box(0, 0, 6, 4.5, stone, edge=1.3)
    for x, y in land.scatter(shape.buffer(-40), 48):
        pen.disc(x + 3, y + 4, 7.5, lit(colours.scree, -0.3))
        pen.disc(x, y, 7, lit(colours.stone, 0.45), edge=1.3)
        pen.disc(x, y, 4.2, lit(colours.stone, 0.16))
    land.paint(pen, shape)
    land.edge_cover(shape)
