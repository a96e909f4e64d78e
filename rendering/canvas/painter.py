"""Turns drawings into PNGs. Most of a board is as it was, so only what differs is painted again."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import zip_longest
from typing import NamedTuple

from PIL import Image

from rendering.canvas import png
from rendering.canvas.aside import ASIDE
from rendering.canvas.drawing import Drawing, Part
from rendering.canvas.palettes import indexed
from rendering.canvas.pen import Bounds

MAX_BYTES = 300_000
_BAND = 64
"""A picture is kept in bands of this many rows, each of which is compressed by itself."""


class _Band(NamedTuple):
    pixels: Image.Image
    packed: png.Rows


class _Picture(NamedTuple):
    parts: Sequence[Part]
    palette: Image.Image | None
    bands: Mapping[int, _Band]
    """Each band is found by its top row."""


class Painter:
    """Paints on one ground. What it painted last changes no result, and any thread may ask."""

    def __init__(self, ground: Image.Image) -> None:
        self.size = ground.size
        self._ground = ground
        self._last = _Picture((), None, {})

    def begin(self) -> Drawing:
        return Drawing(self._ground.convert("RGB"))

    def finish(self, drawing: Drawing, palette: Image.Image) -> bytes:
        """Write a drawing that was begun here as a PNG, and shrink one that is over `MAX_BYTES`."""
        file = whole = self._write(drawing, palette)
        width, height = self.size
        while len(file) > MAX_BYTES:
            width, height = width * 11 // 12, height * 11 // 12
            picture = Image.open(BytesIO(whole)).convert("RGB")
            smaller = Painter(picture.resize((width, height), Image.Resampling.BOX))
            file = smaller._write(smaller.begin(), palette)
        return file

    def _write(self, drawing: Drawing, palette: Image.Image) -> bytes:
        last, parts, size = self._last, drawing.parts, self.size
        stale = _differences(last.parts, parts) if palette is last.palette else [(0, 0, *size)]
        areas = list(_by_band(stale, *size))
        canvas = drawing.painted(areas)

        def mended(some: Sequence[Bounds]) -> dict[int, _Band]:
            return {
                area[1]: _mended(last.bands.get(area[1]), indexed(canvas.crop(area), palette), area)
                for area in some
            }

        # Neither Pillow nor ISA-L holds the GIL, so each half of the work has a core of its own.
        half = ASIDE.submit(mended, areas[1::2])
        bands = {**last.bands, **mended(areas[::2]), **half.result()}
        self._last = _Picture(parts, palette, bands)
        return png.file_of(size, palette, [bands[top].packed for top in sorted(bands)])


def _differences(old: Sequence[Part], new: Sequence[Part]) -> list[Bounds]:
    """Give the bounds of the parts that have come or gone, or have changed places in the pile."""
    shared = set(old).intersection(new)
    differing = [part for part in (*old, *new) if part not in shared]
    for pair in zip_longest(*(filter(shared.__contains__, parts) for parts in (old, new))):
        if pair[0] != pair[1]:
            differing += filter(None, pair)
    return [part.bounds for part in differing]


def _by_band(boxes: Sequence[Bounds], width: int, height: int) -> Iterator[Bounds]:
    """Give the stretch of each band that holds all that it has of some boxes."""
    for top in range(0, height, _BAND):
        bottom = min(top + _BAND, height)
        if here := [box for box in boxes if box[1] < bottom and top < box[3]]:
            left, right = min(box[0] for box in here), max(box[2] for box in here)
            if left < width and right > 0:
                yield max(left, 0), top, min(right, width), bottom


def _mended(band: _Band | None, patch: Image.Image, area: Bounds) -> _Band:
    pixels = patch
    if band:
        pixels = band.pixels.copy()  # Another thread may be reading the last picture.
        pixels.paste(patch, (area[0], 0))
    return _Band(pixels, png.rows_of(pixels))
