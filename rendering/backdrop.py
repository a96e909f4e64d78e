"""All that stays put from one picture of a battle to the next."""

from functools import lru_cache
from random import Random

from PIL import Image
from shapely import Polygon

from rendering import png
from rendering.colours import FRAME
from rendering.grass import meadow
from rendering.rulers import draw_guides, draw_rulers
from rendering.scenery import draw_terrain
from rendering.view import View
from rendering.zones import outline_zone, tint_zone
from rules.core.scene import Zone
from rules.core.terrain import Ground, Table

_LOWEST_FIRST = (Ground.WATER, Ground.FOREST, Ground.ROCKS, Ground.BUILDING)


@lru_cache(maxsize=16)
def backdrop(table: Table, zones: tuple[Zone, ...]) -> Image.Image:
    """The empty table, in the palette for its pictures. It is shared: draw on a copy."""
    view, random = View.of(table), Random(table.name)
    canvas = Image.new("RGB", view.size, FRAME)
    canvas.paste(meadow(view.table_size, random), (view.left, view.top))
    for zone in zones:
        tint_zone(canvas, view, zone)
    for kind in _LOWEST_FIRST:
        for terrain in table.pieces(kind):
            draw_terrain(canvas, kind, Polygon(map(view.pixel, terrain.outline)), random)
    for zone in zones:
        outline_zone(canvas, view, zone)
    draw_guides(canvas, view, table)
    draw_rulers(canvas, view, table)
    return png.indexed(canvas, png.palette_for(canvas))
