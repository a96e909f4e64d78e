"""All that stays put from one picture of a battle to the next."""

from functools import lru_cache
from random import Random

from PIL import Image
from shapely import Polygon

from rendering import png
from rendering.colours import FRAME, GHOST_WASH, SIGHT_WASH
from rendering.grass import meadow
from rendering.rulers import draw_guides
from rendering.scenery import Land, draw_terrain
from rendering.sprites import Sprite, SpriteBox
from rendering.view import View
from rendering.zones import outline_zone, tint_zone
from rules.core.scene import Zone
from rules.core.terrain import Ground, Table

_LOWEST_FIRST = tuple(Ground)

GROUNDS = SpriteBox(80 * 2**20)
"""A table takes about 9 MB at all its zooms together."""


def backdrop(table: Table, zones: tuple[Zone, ...], view: View, foot: int = 0) -> Image.Image:
    """A new picture of the empty table in a blank frame, with `foot` pixels to spare below."""
    ground = _ground(table, zones, view.zoom).image
    (width, depth), left, bottom = view.table_size, view.cut[0], ground.height - view.cut[1]
    canvas = Image.new("RGB", (view.width, view.size[1] + foot), FRAME)
    canvas.paste(ground.crop((left, bottom - depth, left + width, bottom)), (view.left, view.top))
    return canvas


@lru_cache(maxsize=128)
def palette(table: Table, zones: tuple[Zone, ...], washed: bool) -> Image.Image:
    """The colours for a table's pictures. Ground under a wash needs shades of its own."""
    ground = _ground(table, zones, 1).image
    if washed:
        return png.palette_for(ground.convert("RGB"), (SIGHT_WASH, GHOST_WASH))
    return ground.crop((0, 0, 1, 1))


@GROUNDS.keep
def _ground(table: Table, zones: tuple[Zone, ...], zoom: float) -> Sprite:
    """The whole table, at a byte a pixel. Each tree and stone is in one place at every zoom."""
    plan, view, random = View.bare(table), View.bare(table, zoom), Random(table.name)
    canvas = meadow(plan.table_size, view.table_size, zoom, random)
    for zone in zones:
        tint_zone(canvas, view, zone)
    land = Land(canvas, zoom, plan.window)
    for kind in _LOWEST_FIRST:
        for terrain in table.pieces(kind):
            draw_terrain(land, kind, Polygon(map(plan.pixel, terrain.outline)), random)
    for zone in zones:
        outline_zone(canvas, view, zone)
    draw_guides(canvas, view)
    colours = png.palette_for(canvas) if zoom == 1 else palette(table, zones, washed=False)
    return Sprite(png.indexed(canvas, colours), 0, 0)
