"""Science-fiction terrain, where it differs from fantasy's in more than colour."""

from random import Random

import shapely
from shapely import Polygon

from rendering.canvas.colours import FLAME, GLOW, INK, MAGIC, STEEL, lit, mix
from rendering.canvas.outlines import rings
from rendering.canvas.pen import Pen, arc, mirrored, polar
from rendering.canvas.sprites import Sprite, cached_sprite
from rendering.scenery import heights, plants
from rendering.scenery.land import Land, fill, lines_across, long_axis, outline, points_round
from rendering.scenery.themes import ThemeColours

_HAZARD = (232, 172, 40)
_ROOF = (150, 160, 172)
_PANEL = (36, 56, 104)
_RUST = (156, 100, 64)
_BAND = 9


def prefab(land: Land, shape: Polygon) -> None:
    land.cast_shadow(shape, 11)
    pen, along, roof = land.pen(), long_axis(shape), shape.buffer(-_BAND - 4, join_style="mitre")
    fill(pen, shape, lit(_ROOF, 0.4))
    fill(pen, roof, lit(_ROOF, -0.45))
    lit_roof = roof & shapely.transform(roof, lambda at: at + 3)
    fill(pen, lit_roof, _ROOF)
    for seam in lines_across(lit_roof, along, 15):
        pen.line(seam, lit(_ROOF, -0.18), 1.3)
    fittings = _fan, _solar_panel, _hatch
    for count, at in enumerate(land.scatter(roof.buffer(-21), 44)):
        fittings[count % 3](pen.at(*at, along))
    _cordon(pen, shape)
    land.paint(pen, shape)
    land.edge_block(shape)


def _fan(pen: Pen) -> None:
    pen.box(0, 0, 15, 15, lit(_ROOF, 0.4), edge=1.5)
    pen.disc(0, 0, 12, INK)
    for heading in range(0, 360, 72):
        pen.at(0, 0, heading).polygon([(0, 0), (-2, -10.5), (5, -9.5)], _ROOF)
    pen.disc(0, 0, 2.6, GLOW)


def _solar_panel(pen: Pen) -> None:
    pen.box(0, 0, 18, 13, lit(_ROOF, 0.4), edge=1.5)
    for x in (-11.4, 0, 11.4):
        for y in (-6, 6):
            pen.box(x, y, 5, 5.2, _PANEL)


def _hatch(pen: Pen) -> None:
    pen.box(0, 0, 15, 10, lit(_ROOF, -0.45), edge=1.5)
    for x in range(-10, 6, 5):
        pen.box(x, 0, 1.3, 7, lit(_ROOF, 0.4))
    pen.disc(11, -5, 2, FLAME)
    pen.disc(11, 2, 2, GLOW)


def _cordon(pen: Pen, shape: Polygon) -> None:
    """Draw warning stripes around terrain that cannot be entered."""
    band = shape - shape.buffer(-_BAND, join_style="mitre")
    fill(pen, band, INK)
    lines = shapely.multilinestrings(
        [*map(shapely.LineString, lines_across(shape, long_axis(shape) + 45, 17))]
    )
    if lines is not None and not lines.is_empty:
        fill(pen, lines.buffer(4.2, cap_style="square") & band, _HAZARD)


def crags(land: Land, shape: Polygon) -> None:
    heights.rocks(land, shape)
    pen, random = land.pen(), land.random
    for at in land.scatter(shape.buffer(-30), 46):
        for heading in range(0, 360, 72):
            shard = pen.at(*at, heading + random.uniform(-25, 25), random.uniform(0.6, 1.15))
            half = [(0, -21), (4.6, -14), (2.4, 0)]
            shard.polygon(mirrored(half), lit(MAGIC, -0.25), edge=1.4)
            shard.polygon([*half, (0, 0)], lit(MAGIC, 0.5))
    _cordon(pen, shape)
    land.paint(pen, shape)
    land.edge_block(shape)


def fungi(land: Land, shape: Polygon) -> None:
    plants.forest(land, shape, _toadstool)


@cached_sprite
def _toadstool(colours: ThemeColours, radius: int, variety: int, zoom: float) -> Sprite:
    pen, random = Pen(scale=0.86 * radius * zoom), Random(radius)
    cap = colours.leaves[variety]
    pen.disc(0.16, 0.2, 1, (*colours.shade, 150))
    pen.disc(0, 0, 1, mix(cap, colours.shade, 0.5))
    pen.disc(-0.06, -0.08, 0.86, cap)
    pen.disc(-0.16, -0.2, 0.52, mix(cap, colours.sunlight, 0.2))
    for heading in range(0, 360, 60):
        spot = polar(heading + random.uniform(-20, 20), random.uniform(0.3, 0.72))
        pen.disc(*spot, random.uniform(0.06, 0.12), mix(cap, colours.sunlight, 0.7))
    return pen.sprite()


def wreckage(land: Land, shape: Polygon) -> None:
    random, pen, deck = land.random, land.pen(), mix(land.colours.paving, _ROOF, 0.2)
    fill(pen, shape, deck)
    for seam in (
        *lines_across(shape, long_axis(shape), 30),
        *lines_across(shape, long_axis(shape) + 90, 30),
    ):
        pen.line(seam, lit(deck, -0.25), 1.4)
    land.paint(pen, shape)
    burns = shapely.multipoints(land.scatter(shape, 70) or [(0, 0)]).buffer(17, 3)
    land.blot(burns & shape.buffer(-8), INK, blur=5, opacity=0.5)
    pen, junk = land.pen(), (_plate, _girder, _plate, _drums, _crate)
    for count, at in enumerate(land.scatter(shape.buffer(-22), 35)):
        junk[count % len(junk)](pen.at(*at, random.uniform(0, 360), random.uniform(0.8, 1.1)))
    land.paint(pen, shape)
    land.edge_cover(shape)


def _plate(pen: Pen) -> None:
    pen.polygon([(-16, -10), (13, -11), (8, -4), (16, 1), (9, 4), (11, 11), (-15, 9)], _ROOF, 1.5)
    pen.polygon([(-16, -10), (-7, -10.3), (-9, 9.4), (-15, 9)], lit(_ROOF, -0.3))
    pen.polygon([(-2, -10.4), (3, -10.6), (1, 10.2), (-4, 9.8)], _RUST)


def _girder(pen: Pen) -> None:
    pen.line([(x, 4 if x % 12 else -4) for x in range(-18, 19, 6)], _RUST, 1.8, 1.2)
    for y, end in ((-4.5, 19), (4.5, 14)):
        pen.line([(-19, y), (end, y)], lit(_RUST, 0.2), 2.4, 1.2)


def _drums(pen: Pen) -> None:
    for x, y in ((-6, -3), (6, -4), (1, 7)):
        pen.disc(x, y, 5.6, _RUST, 1.4)
        pen.at(x, y).line(arc(3.4), lit(_RUST, -0.35), 1)


def _crate(pen: Pen) -> None:
    pen.box(0, 0, 14, 8, lit(GLOW, -0.55), 1.5)
    for x in range(-10, 11, 5):
        pen.box(x, 0, 0.8, 6.4, lit(GLOW, -0.3))


def craters(land: Land, shape: Polygon) -> None:
    colours, pen = land.colours, land.pen()
    ash = mix(colours.mud, colours.sand, 0.15)
    fill(pen, shape, ash)
    for at in land.scatter(shape.buffer(-8), 27):
        heights.draw_boulder(pen, land, at, 4.5, shape)
    for at in land.scatter(shape.buffer(-15), 46):
        room = shape.boundary.distance(shapely.Point(at)) - 3
        pit = pen.at(*at, scale=min(room, land.random.uniform(14, 26)))
        pit.disc(0.05, 0.07, 1, lit(ash, -0.3))
        pit.disc(-0.02, -0.03, 0.96, mix(ash, colours.sand, 0.65))
        pit.disc(0, 0, 0.76, mix(ash, colours.shade, 0.7))
        pit.disc(0.11, 0.14, 0.58, lit(ash, -0.12))
    land.paint(pen, shape)
    land.edge_cover(shape)


def settlement(land: Land, shape: Polygon) -> None:
    pen = land.pen()
    fill(pen, shape, land.colours.paving)
    for x, y in land.scatter((shape - land.ways).buffer(-24), 46):
        pen.disc(x + 3, y + 4, 18, lit(land.colours.paving, -0.45))
        dome = pen.at(x, y, land.random.uniform(0, 360))
        dome.box(0, -17, 5, 4, _ROOF, 1.3)
        dome.dome(0, 0, 17, 17, STEEL, 1.3)
        dome.disc(0, 0, 4.5, GLOW, 1.3)
    land.paint(pen, shape)
    land.edge_cover(shape)


def barrier(land: Land, shape: Polygon) -> None:
    land.blot(shape.buffer(1), INK, blur=1.5, opacity=0.5, shift=3)
    pen = land.pen()
    fill(pen, shape, lit(_ROOF, 0.4))
    for joint in lines_across(shape, long_axis(shape), 22):
        pen.line(joint, lit(_ROOF, -0.45), 2)
    outline(pen, shape, INK, 1.6)
    land.paint(pen, shape)


def runway(land: Land, shape: Polygon) -> None:
    pen = land.pen()
    fill(pen, shape, land.colours.paving)
    for ring in rings(shape):
        pen.line(ring, _ROOF, 2)
    for x, y, _ in points_round(shape.buffer(-5), 44):
        pen.disc(x, y, 1.8, _HAZARD)
    land.paint(pen, shape)
