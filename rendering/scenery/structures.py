"""Walls, roads and bridges."""

import shapely
from shapely import Polygon

from rendering.canvas.colours import INK, TIMBER, lit, mix
from rendering.canvas.outlines import rings
from rendering.scenery.land import Land, fill, lines_across, long_axis, outline, points_round
from rendering.scenery.plants import draw_reeds


def wall(land: Land, shape: Polygon) -> None:
    land.blot(shape.buffer(1), INK, blur=1.5, opacity=0.5, shift=3)
    pen, stone = land.pen(), land.colours.stone
    outline(pen, shape, lit(stone, -0.7), 2.4)
    fill(pen, shape, lit(stone, -0.35))
    for x, y in land.scatter(shape.buffer(-2), 6.5):
        cobble = lit(stone, land.random.choice((0.16, 0.3, 0.45)))
        pen.at(x, y, land.random.uniform(0, 180)).oval(0, 0, 3.8, 2.8, cobble)
    land.paint(pen, shape)


def high_wall(land: Land, shape: Polygon) -> None:
    """Draw a walkway between battlements."""
    land.cast_shadow(shape, 8)
    pen, stone = land.pen(), land.colours.stone
    fill(pen, shape, lit(stone, -0.35))
    merlon = min(max(shape.area / shape.length / 3.2, 1.5), 4)
    fill(pen, shape.buffer(-2 * merlon - 1, join_style="mitre"), stone)
    for x, y, turn in points_round(shape.buffer(-merlon - 0.5, join_style="mitre"), 15):
        pen.at(x, y, turn).box(0, 0, 4.4, merlon, lit(stone, 0.45), edge=0.8)
    land.paint(pen, shape)
    land.edge_block(shape)


def road(land: Land, shape: Polygon) -> None:
    """Draw a cart track, with wheel ruts and loose stones."""
    colours, pen = land.colours, land.pen()
    earth = mix(colours.paving, colours.mud, 0.15)
    rut, breadth = mix(earth, colours.mud, 0.3), 2 * shape.area / shape.length
    outline(pen, shape, mix(earth, colours.mud, 0.75), 3)
    fill(pen, shape, earth)
    for x, y in land.scatter(shape, 30):
        dust = shapely.Point(x, y).buffer(land.random.uniform(4, 15), 3)
        fill(pen, dust & shape, lit(earth, 0.06))
    for ring in rings(shape.buffer(-0.3 * breadth).segmentize(26)):
        wavering = [(x + land.random.gauss(0, 0.7), y + land.random.gauss(0, 0.7)) for x, y in ring]
        pen.line(wavering, rut, max(breadth / 13, 1.4))
    for x, y in land.scatter(shape.buffer(-4), 24):
        pen.disc(x, y, land.random.uniform(1, 2), land.random.choice((rut, lit(earth, 0.3))))
    for x, y, _ in points_round(shape, 17):
        if land.random.random() < 0.4:
            draw_reeds(pen.at(x, y, scale=0.5), land)
    land.paint(pen, shape)


def bridge(land: Land, shape: Polygon) -> None:
    land.cast_shadow(shape, 4)
    pen, along = land.pen(), long_axis(shape)
    outline(pen, shape, INK, 2.4)
    fill(pen, shape, lit(TIMBER, 0.15))
    for gap in lines_across(shape, along, 8):
        pen.line(gap, lit(TIMBER, -0.3), 1.3)
    # Rails run along its sides, and leave its ends open.
    for x, y, turn in points_round(shape.buffer(-3.5, join_style="mitre"), 12):
        if abs((turn - along + 90) % 180 - 90) < 40:
            pen.at(x, y, turn).box(0, 0, 5.6, 3, lit(land.colours.stone, 0.3), edge=1)
    land.paint(pen, shape)
