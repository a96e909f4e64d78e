"""Deep water, streams and marsh."""

import math

import shapely
from shapely import Polygon

from rendering.canvas.colours import lit, mix, ramp
from rendering.canvas.pen import Pen
from rendering.scenery.land import Land, fill, outline, stations
from rendering.scenery.plants import draw_reeds


def water(land: Land, shape: Polygon) -> None:
    climate, pen = land.climate, land.pen()
    land.blot(shape.buffer(7), climate.mud, blur=5, opacity=0.6)
    outline(pen, shape, climate.sand, 11)
    outline(pen, shape, climate.mud, 3.5)
    for step, colour in enumerate(ramp(climate.shallows, climate.deeps, 10)):
        # Shrinking too far and growing back rounds the corners off the deeper water.
        fill(pen, shape.buffer(-6 * step).buffer(2.7 * step), colour)
    outline(pen, shape.buffer(-4), lit(climate.shallows, 0.35), 1.2)
    for at in land.scatter(shape.buffer(-22), 36):
        pen.at(*at).line(_ripple(land.random.randint(6, 12)), climate.shallows, 1.4)
    for x, y, _ in stations(shape, 25):
        if land.random.random() < 0.33:
            draw_reeds(pen.at(x, y), land)
    land.paint(pen, shape)


def stream(land: Land, shape: Polygon) -> None:
    """Pale, with stones showing, since it can be waded."""
    climate, pen = land.climate, land.pen()
    outline(pen, shape, climate.sand, 8)
    outline(pen, shape, climate.mud, 3)
    fill(pen, shape, lit(climate.shallows, 0.2))
    fill(pen, shape.buffer(-4), climate.shallows)
    fill(pen, shape.buffer(-15).buffer(4), mix(climate.shallows, climate.deeps, 0.22))
    for at in land.scatter(shape.buffer(-10), 34):
        if land.random.random() < 0.3:
            _stones(pen.at(*at, land.random.uniform(0, 360)), land)
        else:
            pen.at(*at).line(_ripple(7), lit(climate.shallows, 0.5), 1.5)
    land.paint(pen, shape)


def marsh(land: Land, shape: Polygon) -> None:
    climate, random, pen = land.climate, land.random, land.pen()
    fill(pen, shape, mix(climate.undergrowth, climate.mud, 0.6))
    drops = [
        shapely.LineString([(x - 7, y), (x + 7, y)]).buffer(random.uniform(5, 11), 4)
        for x, y in land.scatter(shape, 27)
    ]
    pools = shapely.union_all(drops).buffer(3, 3).buffer(-3, 3) & shape.buffer(-5)
    outline(pen, pools, mix(climate.mud, climate.shade, 0.5), 3)
    fill(pen, pools, mix(climate.shallows, climate.mud, 0.4))
    for at in land.scatter(shape.buffer(-11), 30):
        draw_reeds(pen.at(*at), land)
    land.paint(pen, shape)
    land.edge_cover(shape)


def _ripple(reach: int) -> list[tuple[float, float]]:
    return [(x, 1.3 * math.sin(x / 2.2)) for x in range(-reach, reach, 2)]


def _stones(pen: Pen, land: Land) -> None:
    for x, y, size in ((0, 0, 3.8), (5, 4, 2.4)):
        pen.dome(x, y, size, 0.8 * size, land.climate.stone)
