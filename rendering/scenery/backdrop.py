"""The empty table, which stays the same from one picture of a battle to the next.

A table is painted once, larger than the whole board shows it, and every view is cut from that.
"""

import ctypes
import math
import platform
from collections.abc import Hashable
from functools import lru_cache
from operator import attrgetter
from threading import Condition, Lock

from cachetools import LRUCache, cached
from isal import isal_zlib
from PIL import Image

from rendering.canvas import palettes
from rendering.canvas.colours import Wash
from rendering.canvas.framing import CROP_ZOOMS
from rendering.canvas.painter import Painter
from rendering.canvas.rulers import draw_guides
from rendering.canvas.view import WIDTH, View
from rendering.scenery.landscape import landscape
from rules.core.table.terrain import Table

_DETAIL = 2
_TILE = 256

GROUNDS = LRUCache[Hashable, "_Ground"](36 * 2**20, attrgetter("weight"))
"""A table takes a little over 1 MB to keep, so this holds all of our own."""
_PAINTERS = LRUCache[Hashable, Painter](12 * 2**20, lambda each: 2 * math.prod(each.size))
"""These have the latest boards' views, and what was painted on them. A view seldom changes."""
_PAINTING = Lock()
"""A table takes 30 MB to paint, so threads paint one at a time."""


class _Sheet:
    """A painting at one zoom, in compressed tiles, any part of which can be had quickly."""

    def __init__(self, painting: Image.Image, view: View, palette: Image.Image) -> None:
        self.size, self._colours = view.table_size, bytes(palette.getpalette() or ())
        self._tiles: dict[tuple[int, int], bytes] = {}
        for y in range(0, view.bottom, _TILE):  # A whole picture at once would take 30 MB more.
            row = palettes.indexed(_row_of(painting, view, y), palette)
            for x in range(0, view.right, _TILE):
                tile = row.crop((x, 0, x + _TILE, _TILE))
                self._tiles[x, y] = isal_zlib.compress(tile.tobytes())
        self.weight = sum(map(len, self._tiles.values()))

    def crop(self, left: int, top: int, right: int, bottom: int) -> Image.Image:
        part = Image.new("P", (right - left, bottom - top))
        for (x, y), tile in self._tiles.items():
            if left - _TILE < x < right and top - _TILE < y < bottom:
                pixels = Image.frombytes("P", (_TILE, _TILE), isal_zlib.decompress(tile))
                part.paste(pixels, (x - left, y - top))
        part.putpalette(self._colours)
        return part


def _row_of(painting: Image.Image, view: View, top: int) -> Image.Image:
    """Draw one row of tiles of a painting, at the scale of a view and with its guides."""
    bottom, ratio = min(top + _TILE, view.bottom), painting.height / view.bottom
    part = 0, top * ratio, painting.width, min(bottom * ratio, painting.height)
    row = painting.resize((view.right, bottom - top), Image.Resampling.HAMMING, part)
    draw_guides(row, view._replace(top=-top, bottom=view.bottom - top))
    return row


class _Ground:
    """The empty table at a byte a pixel, with a sheet for each zoom up to that of the painting."""

    def __init__(self, table: Table) -> None:
        painting = landscape(table, _DETAIL)
        self.sample = palettes.sample_of(painting.reduce(_DETAIL))
        self.palette = palettes.palette_for(self.sample)
        self._sheets = {
            zoom: _Sheet(painting, View.bare(table, zoom), self.palette) for zoom in CROP_ZOOMS
        }
        sample = 4 * self.sample.width * self.sample.height
        self.weight = sample + sum(sheet.weight for sheet in self._sheets.values())

    def cut(self, view: View, foot: int) -> Image.Image:
        """Cut out the ground of a view, with margins around it that are yet to be drawn on."""
        zoom = min(view.zoom, _DETAIL)
        sheet, ratio = self._sheets[zoom], zoom / view.zoom
        x, y = view.cut[0] - view.left, view.cut[1] + view.bottom
        size = view.width, view.size[1] + foot
        left, top = round(x * ratio), sheet.size[1] - round(y * ratio)
        part = sheet.crop(left, top, left + round(size[0] * ratio), top + round(size[1] * ratio))
        return part if ratio == 1 else part.convert("RGB").resize(size, Image.Resampling.BILINEAR)


def backdrop(table: Table, view: View, foot: int = 0) -> Image.Image:
    """Make a picture of the empty table, with `foot` pixels to spare below."""
    return _ground(table).cut(view, foot)


def painter_for(table: Table, view: View, foot: int = 0) -> Painter:
    """Give a painter on a backdrop. That of a close-up, or of a board with a key, is not kept."""
    if view.width == WIDTH and not foot:
        return _board_painter(table, view)
    return Painter(backdrop(table, view, foot))


@cached(_PAINTERS, lock=Lock())
def _board_painter(table: Table, view: View) -> Painter:
    return Painter(backdrop(table, view))


@lru_cache(maxsize=256)
def palette(table: Table, washes: tuple[Wash, ...]) -> Image.Image:
    """Choose the colours for a table's pictures. Ground under a wash needs shades of its own."""
    ground = _ground(table)
    return palettes.palette_for(ground.sample, washes) if washes else ground.palette


@cached(GROUNDS, condition=Condition())
def _ground(table: Table) -> _Ground:
    with _PAINTING:
        ground = _Ground(table)
        _give_back_memory()
    return ground


def _give_back_memory() -> None:
    """Release what painting has freed, which glibc would keep for each thread that has painted."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
