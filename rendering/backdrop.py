"""All that stays put from one picture of a battle to the next.

A table is painted once, larger than the whole board shows it, and every view is cut from that.
"""

import math
import zlib
from functools import lru_cache
from itertools import product
from threading import Lock

from PIL import Image

from rendering import png
from rendering.colours import FRAME, Wash
from rendering.rulers import draw_guides, draw_rulers
from rendering.scenery.landscape import landscape
from rendering.sprites import SpriteBox
from rendering.view import View
from rules.core.terrain import Table

_DETAIL = 2
_TILE = 256

GROUNDS = SpriteBox(72 * 2**20)
"""A table takes about 3 MB."""
_PAINTING = Lock()


class _Ground:
    """The empty board at a byte a pixel, and the larger painting in compressed tiles."""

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

        painting, self._size = png.indexed(painting, self.palette), painting.size
        self._tiles = {
            (x, y): zlib.compress(painting.crop((x, y, x + _TILE, y + _TILE)).tobytes(), 1)
            for x, y in product(range(0, painting.width, _TILE), range(0, painting.height, _TILE))
        }
        pixels = self.board.width * self.board.height + 4 * self.sample.width * self.sample.height
        self.weight = pixels + sum(map(len, self._tiles.values()))

    def close_up(self, view: View) -> Image.Image:
        (width, depth), ratio = view.table_size, _DETAIL / view.zoom
        x, y = view.cut[0] * ratio, self._size[1] - (view.cut[1] + depth) * ratio
        left, top = max(math.floor(x), 0), max(math.floor(y), 0)
        right = min(math.ceil(x + width * ratio), self._size[0])
        bottom = min(math.ceil(y + depth * ratio), self._size[1])
        part = Image.new("P", (right - left, bottom - top))
        for (across, down), tile in self._tiles.items():
            if left - _TILE < across < right and top - _TILE < down < bottom:
                pixels = Image.frombytes("P", (_TILE, _TILE), zlib.decompress(tile))
                part.paste(pixels, (across - left, down - top))
        part.putpalette(self.palette.getpalette() or [])
        # A gentler filter would blur what is shrunk, and a sharper one would ring when enlarging.
        how = Image.Resampling.HAMMING if ratio > 1 else Image.Resampling.BILINEAR
        return part.convert("RGB").resize(view.table_size, how)


def backdrop(table: Table, view: View, foot: int = 0) -> Image.Image:
    """A new picture of the empty table, with `foot` pixels to spare below.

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
    """The colours for a table's pictures. Ground under a wash needs shades of its own."""
    ground = _ground(table)
    return png.palette_for(ground.sample, washes) if washes else ground.palette


@GROUNDS.keep
def _ground(table: Table) -> _Ground:
    # One at a time, since painting a table takes 40 MB.
    with _PAINTING:
        return _Ground(table)
