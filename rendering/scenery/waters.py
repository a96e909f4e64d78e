"""Deep water, streams and marsh."""

import math

import shapely
from shapely import Polygon

from rendering.canvas.colours import lit, mix, ramp
from rendering.canvas.pen import Pen
from rendering.scenery.land import Land, fill, outline, points_round
from rendering.scenery.plants import draw_reeds


def water(land: Land, shape: Polygon) -> None:
    colours, pen = land.colours, land.pen()
    land.blot(shape.buffer(7), colours.mud, blur=5, opacity=0.6)
    outline(pen, shape, colours.sand, 11)
    outline(pen, shape, colours.mud, 3.5)
    for step, colour in enumerate(ramp(colours.shallows, colours.deeps, 10)):
        # Shrinking too far and growing back rounds the corners off the deeper water.
        fill(pen, shape.buffer(-6 * step).buffer(2.7 * step), colour)
    outline(pen, shape.buffer(-4), lit(colours.shallows, 0.35), 1.2)
    for at in land.scatter(shape.buffer(-22), 36):
        pen.at(*at).line(_ripple(land.random.randint(6, 12)), colours.shallows, 1.4)
    for x, y, _ in points_round(shape, 25):
        if land.random.random() < 0.33:
            draw_reeds(pen.at(x, y), land)
    land.paint(pen, shape)


def stream(land: Land, shape: Polygon) -> None:
    """Draw a stream pale and with stones showing, since it can be waded."""
    colours, pen = land.colours, land.pen()
    outline(pen, shape, colours.sand, 8)
    outline(pen, shape, colours.mud, 3)
    fill(pen, shape, lit(colours.shallows, 0.2))
    fill(pen, shape.buffer(-4), colours.shallows)
    fill(pen, shape.buffer(-15).buffer(4), mix(colours.shallows, colours.deeps, 0.22))
    for at in land.scatter(shape.buffer(-10), 34):
        if land.random.random() < 0.3:
            _stones(pen.at(*at, land.random.uniform(0, 360)), land)
        else:
            pen.at(*at).line(_ripple(7), lit(colours.shallows, 0.5), 1.5)
    land.paint(pen, shape)


def marsh(land: Land, shape: Polygon) -> None:
    colours, random, pen = land.colours, land.random, land.pen()
    fill(pen, shape, mix(colours.undergrowth, colours.mud, 0.6))
    drops = [
        shapely.LineString([(x - 7, y), (x + 7, y)]).buffer(random.uniform(5, 11), 4)
        for x, y in land.scatter(shape, 27)
    ]
    pools = shapely.union_all(drops).buffer(3, 3).buffer(-3, 3) & shape.buffer(-5)
    outline(pen, pools, mix(colours.mud, colours.shade, 0.5), 3)
    fill(pen, pools, mix(colours.shallows, colours.mud, 0.4))
    for at in land.scatter(shape.buffer(-11), 30):
        draw_reeds(pen.at(*at), land)
    land.paint(pen, shape)
    land.edge_cover(shape)


def _ripple(reach: int) -> list[tuple[float, float]]:
    return [(x, 1.3 * math.sin(x / 2.2)) for x in range(-reach, reach, 2)]


def _stones(pen: Pen, land: Land) -> None:
    for x, y, size in ((0, 0, 3.8), (5, 4, 2.4)):
        pen.dome(x, y, size, 0.8 * size, land.colours.stone)
