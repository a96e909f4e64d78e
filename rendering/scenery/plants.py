"""Woods, scrub and hedges."""

from collections.abc import Callable
from random import Random

import shapely
from shapely import Polygon

from rendering.canvas.colours import mix
from rendering.canvas.pen import SUN, Pen, polar
from rendering.canvas.sprites import Sprite, cached_sprite
from rendering.scenery.land import Land
from rendering.scenery.themes import ThemeColours

Grower = Callable[[ThemeColours, int, int, float], Sprite]


@cached_sprite
def tree(colours: ThemeColours, radius: int, variety: int, zoom: float) -> Sprite:
    pen, random = Pen(scale=radius * zoom), Random(radius * 10 + variety)
    leaves = colours.leaves[variety]
    pen.disc(0.14, 0.18, 0.95, (*colours.shade, 130))
    layers = (
        (mix(leaves, colours.shade, 0.5), 0.68, 0.32, 0.0),
        (leaves, 0.54, 0.29, 0.12),
        (mix(leaves, colours.sunlight, 0.2), 0.35, 0.22, 0.28),
        (mix(leaves, colours.sunlight, 0.42), 0.17, 0.12, 0.44),
    )
    for colour, spread, bough, sunward in layers:
        crown = pen.at(SUN[0] * sunward, SUN[1] * sunward, random.uniform(0, 360))
        crown.disc(0, 0, spread, colour)
        for heading in range(0, 360, 45 if spread > 0.4 else 72):
            x, y = polar(heading + random.uniform(-12, 12), spread * random.uniform(0.85, 1.05))
            crown.disc(x, y, bough * random.uniform(0.8, 1.1), colour)
    return pen.sprite()


def forest(land: Land, shape: Polygon, grow: Grower = tree) -> None:
    land.blot(shape, land.colours.shade, blur=5, opacity=0.5, shift=5)
    land.floor(shape, land.colours.undergrowth)
    trees = [*land.scatter(shape.buffer(-15), 30), *land.scatter(shape.buffer(-7), 34)]
    clearances = [shape.boundary.distance(shapely.Point(at)) for at in trees]
    # Smaller trees go first, to stand beneath the tall ones, and none overhangs the edge.
    radii = [int(min(clearance + 1, land.random.uniform(17, 27))) for clearance in clearances]
    for radius, at in sorted(zip(radii, trees, strict=True)):
        land.plant(grow(land.colours, radius, land.random.randrange(4), land.zoom), at)
    land.edge_cover(shape)


def scrub(land: Land, shape: Polygon) -> None:
    colours, random = land.colours, land.random
    land.floor(shape, mix(colours.level_ground, colours.sand, 0.42))
    pen = land.pen()
    for at in land.scatter(shape.buffer(-8), 21):
        draw_reeds(pen.at(*at, scale=0.7), land)
    land.paint(pen, shape)
    for at in land.scatter(shape.buffer(-11), 30):
        land.plant(tree(colours, random.randint(6, 10), random.choice((1, 3)), land.zoom), at)
    land.edge_cover(shape)


def hedge(land: Land, shape: Polygon) -> None:
    land.blot(shape.buffer(1), land.colours.shade, blur=2, opacity=0.55, shift=4)
    land.floor(shape.buffer(0.8), mix(land.colours.undergrowth, land.colours.shade, 0.5))
    radius = round(min(max(2 * shape.area / shape.length / 2, 4), 10))
    for at in land.scatter(shape.buffer(-0.55 * radius), radius):
        land.plant(tree(land.colours, radius, land.random.randrange(2), land.zoom), at)


def draw_reeds(pen: Pen, land: Land) -> None:
    for lean in range(-50, 51, 20):
        reed = [(lean / 12, 3), polar(lean, land.random.uniform(7, 13))]
        pen.line(reed, land.random.choice(land.colours.leaves), 1.7)
