"""The empty table, which stays the same from one picture of a battle to the next.

A table is painted once, larger than the whole board shows it, and every view is cut from that.
"""

import ctypes
import platform
from collections.abc import Hashable
from functools import lru_cache
from itertools import product
from operator import attrgetter
from threading import Condition, Lock

from cachetools import LRUCache, cached
from isal import isal_zlib
from PIL import Image

from rendering.canvas import png
from rendering.canvas.colours import FRAME, Wash
from rendering.canvas.framing import ZOOMS
from rendering.canvas.rulers import draw_guides, draw_rulers
from rendering.canvas.view import View
from rendering.scenery.landscape import landscape
from rules.core.table.terrain import Table

_DETAIL = 2
_TILE = 256

GROUNDS = LRUCache[Hashable, "_Ground"](76 * 2**20, attrgetter("weight"))
"""A table takes about 3 MB to keep."""
_PAINTING = Lock()
"""A table takes 50 MB to paint, so threads paint one at a time."""


class _Sheet:
    """A large picture in compressed tiles, any part of which can be had quickly."""

    def __init__(self, picture: Image.Image) -> None:
        self.size, self._colours = picture.size, bytes(picture.getpalette() or ())
        self._tiles = {
            (x, y): isal_zlib.compress(picture.crop((x, y, x + _TILE, y + _TILE)).tobytes())
            for x, y in product(range(0, picture.width, _TILE), range(0, picture.height, _TILE))
        }
        self.weight = sum(map(len, self._tiles.values()))

    def crop(self, left: int, top: int, right: int, bottom: int) -> Image.Image:
        part = Image.new("P", (right - left, bottom - top))
        for (x, y), tile in self._tiles.items():
            if left - _TILE < x < right and top - _TILE < y < bottom:
                pixels = Image.frombytes("P", (_TILE, _TILE), isal_zlib.decompress(tile))
                part.paste(pixels, (x - left, y - top))
        part.putpalette(self._colours)
        return part.convert("RGB")


class _Ground:
    """The empty board at a byte a pixel, and a sheet for each zoom up to that of the painting."""

    def __init__(self, table: Table) -> None:
        painting, view = landscape(table, _DETAIL), View.of(table)
        shrunk = painting.reduce(_DETAIL)
        self.sample = png.sample_of(shrunk)
        self.palette = png.palette_for(self.sample)
        board = Image.new("RGB", view.size)
        board.paste(shrunk, (view.left, view.top))
        draw_guides(board, view)
        draw_rulers(board, view)
        self.board = png.indexed(board, self.palette)

        self._sheets: dict[float, _Sheet] = {}
        for zoom in (zoom for zoom in ZOOMS[table.measure] if zoom <= _DETAIL):
            picture = {1.0: shrunk, _DETAIL: painting}.get(zoom) or painting.resize(
                View.bare(table, zoom).table_size, Image.Resampling.HAMMING
            )
            self._sheets[zoom] = _Sheet(png.indexed(picture, self.palette))
        pixels = self.board.width * self.board.height + 4 * self.sample.width * self.sample.height
        self.weight = pixels + sum(sheet.weight for sheet in self._sheets.values())

    def close_up(self, view: View) -> Image.Image:
        zoom = min(view.zoom, _DETAIL)
        sheet, ratio = self._sheets[zoom], zoom / view.zoom
        width, depth = (round(side * ratio) for side in view.table_size)
        # Rounding must not take the part over the sheet's edge.
        left = min(round(view.cut[0] * ratio), sheet.size[0] - width)
        top = max(sheet.size[1] - round(view.cut[1] * ratio) - depth, 0)
        part = sheet.crop(left, top, left + width, top + depth)
        return part if ratio == 1 else part.resize(view.table_size, Image.Resampling.BILINEAR)


def backdrop(table: Table, view: View, foot: int = 0) -> Image.Image:
    """Make a new picture of the empty table, with `foot` pixels to spare below.

    The whole board comes with its rulers. A close-up's are drawn later, over what they cut off.
    """
    ground, size = _ground(table), (view.width, view.size[1] + foot)
    whole = view == View.of(table)
    if whole and not foot:
        return ground.board.convert("RGB")
    canvas = Image.new("RGB", size, FRAME)
    if whole:
        canvas.paste(ground.board)
    else:
        canvas.paste(ground.close_up(view), (view.left, view.top))
        draw_guides(canvas, view)
    return canvas


@lru_cache(maxsize=256)
def palette(table: Table, washes: tuple[Wash, ...]) -> Image.Image:
    """Choose the colours for a table's pictures. Ground under a wash needs shades of its own."""
    ground = _ground(table)
    return png.palette_for(ground.sample, washes) if washes else ground.palette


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
