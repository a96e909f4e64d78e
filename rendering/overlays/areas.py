"""Shaded ground. Sight is lit, with a plain edge; threat is hatched, with a dark, heavy one."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rendering.canvas.colours import DANGER, FLAME, PARCHMENT, SIGHT_WASH, SUNBEAM
from rendering.canvas.drawing import Drawing
from rendering.canvas.lettering import Face, lettering
from rendering.canvas.outlines import points, solids, wash
from rendering.canvas.sprites import Sprite, cached_sprite
from rendering.canvas.view import WIDTH, View
from rendering.scenery.themes import THEME_COLOURS
from rules.core.table.scene import Area, Shade
from rules.core.table.terrain import Theme

KEY_HEIGHT = 58
_NAMES = {Shade.SIGHT: "In sight", Shade.THREAT: "In reach of a charge"}
_PITCH, _STRIPE = 26, 4
_SWATCH = 64, 38


def draw_areas(drawing: Drawing, view: View, areas: Sequence[Area]) -> None:
    for shade in _shades(areas):
        ground = shapely.union_all([_shape(view, area) for area in areas if area.shade is shade])
        shown = ground & view.window
        if shown.area:
            drawing.stamp(_filled(shade, shown))
            # Where the picture or the table cuts an area short, it has no edge.
            _edge(drawing, shade, ground.boundary & view.window.buffer(-1))


def draw_key(drawing: Drawing, view: View, areas: Sequence[Area], theme: Theme) -> None:
    """Name the shades in a key below the rulers, where it hides nothing."""
    items = [_key_item(shade, theme) for shade in _shades(areas)]
    x = (view.width - sum(item.image.width + 48 for item in items) + 48) / 2
    for item in items:
        drawing.stamp(item, (x, view.size[1] + 4))
        x += item.image.width + 48


def _shades(areas: Sequence[Area]) -> list[Shade]:
    return [shade for shade in Shade if any(area.shade is shade for area in areas)]


@cached_sprite
def _key_item(shade: Shade, theme: Theme) -> Sprite:
    words, (width, height) = lettering(_NAMES[shade], Face.PLAIN, 38, PARCHMENT, "ls"), _SWATCH
    swatch = Drawing(width, height)
    ground = Image.new("RGB", _SWATCH, THEME_COLOURS[theme].level_ground)
    patch = shapely.box(2, 2, width - 2, height - 2)
    swatch.stamp(_filled(shade, patch))
    _edge(swatch, shade, patch.boundary)
    image = Image.new("RGBa", (width + 18 + words.image.width, height + 8))
    image.paste(swatch.painted_on(ground).convert("RGBA").convert("RGBa"))
    words.stamp(image, (width + 14, 32))
    return Sprite(image, 0, 0)


def _shape(view: View, area: Area) -> BaseGeometry:
    outline, *holes = (
        shapely.make_valid(Polygon(map(view.pixel, ring)), method="structure", keep_collapsed=False)
        if len(ring) > 2
        else Polygon()
        for ring in (area.outline, *area.holes)
    )
    return outline - shapely.union_all(holes) if holes else outline


def _filled(shade: Shade, ground: BaseGeometry) -> Sprite:
    if shade is Shade.SIGHT:
        return wash(ground, SIGHT_WASH)
    # Stripes of solid colour take no places in the palette, and leave the ground as it is.
    left, top, right, bottom = map(round, ground.bounds)
    mask = Image.new("1", (right - left, bottom - top))
    for solid in solids(ground):
        ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in solid], 1)
    stripes = _stripes()[top:bottom, left:right] & np.asarray(mask)
    hatching = Image.new("RGBa", mask.size)
    hatching.paste((*DANGER, 255), mask=Image.fromarray(stripes))
    return Sprite(hatching, left, top)


@lru_cache(maxsize=1)
def _stripes() -> NDArray[np.bool_]:
    """Make diagonals for the largest picture. Each row is the last shifted, so they share bytes."""
    row = np.arange(4 * WIDTH) % _PITCH < _STRIPE
    return np.lib.stride_tricks.sliding_window_view(row, WIDTH)


def _edge(drawing: Drawing, shade: Shade, lines: BaseGeometry) -> None:
    for line in filter(None, map(points, shapely.get_parts(lines.simplify(0.4)))):
        if shade is Shade.SIGHT:
            drawing.line(line, SUNBEAM, 1, SUNBEAM)
        else:
            drawing.line(line, FLAME, 3, DANGER, 2)
