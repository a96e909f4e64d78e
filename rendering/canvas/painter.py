"""Turns drawings into PNGs. Most of a board is as it was, so only what differs is painted again."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from threading import Lock
from typing import NamedTuple

from PIL import Image

from rendering.canvas import png
from rendering.canvas.aside import ASIDE
from rendering.canvas.changes import Changes, differences
from rendering.canvas.drawing import Part
from rendering.canvas.palettes import indexed
from rendering.canvas.pen import Bounds

MAX_BYTES = 300_000

_CANVAS: dict["Painter", Image.Image] = {}
"""A canvas takes 7 MB and is slow to make, so the last painter keeps its own, and no other does."""
_AT_THE_CANVAS = Lock()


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

    def paint(self, parts: Sequence[Part], palette: Image.Image) -> bytes:
        """Write the ground with some parts on it as a PNG, and shrink one over `MAX_BYTES`."""
        with _AT_THE_CANVAS:
            file = whole = self._write(parts, palette)
            width, height = self.size
            while len(file) > MAX_BYTES:
                width, height = width * 11 // 12, height * 11 // 12
                picture = Image.open(BytesIO(whole)).convert("RGB")
                smaller = Painter(picture.resize((width, height), Image.Resampling.BOX))
                file = smaller._write((), palette)
        return file

    def _write(self, parts: Sequence[Part], palette: Image.Image) -> bytes:
        last, size = self._last, self.size
        stale = differences(last.parts, parts) if palette is last.palette else [(0, 0, *size)]
        changes = Changes(stale, *size)
        canvas = self._canvas(bare_in=changes.areas)
        for part in parts:
            if changes.meet(part.bounds):
                part.paint(canvas)

        def mended(some: Sequence[Bounds]) -> dict[int, _Band]:
            return {
                area[1]: _mended(last.bands.get(area[1]), indexed(canvas.crop(area), palette), area)
                for area in some
            }

        # Neither Pillow nor ISA-L holds the GIL, so each half of the work has a core of its own.
        half = ASIDE.submit(mended, changes.areas[1::2])
        bands = {**last.bands, **mended(changes.areas[::2]), **half.result()}
        self._last = _Picture(parts, palette, bands)
        return png.file_of(size, palette, [bands[top].packed for top in sorted(bands)])

    def _canvas(self, bare_in: Sequence[Bounds]) -> Image.Image:
        """Give a canvas that shows the ground in some areas, and may show anything elsewhere."""
        if canvas := _CANVAS.get(self):
            for area in bare_in:
                canvas.paste(self._ground.crop(area), area)
        else:
            _CANVAS.clear()
            canvas = _CANVAS[self] = self._ground.convert("RGB")
        return canvas


def _mended(band: _Band | None, patch: Image.Image, area: Bounds) -> _Band:
    pixels = patch
    if band:
        pixels = band.pixels.copy()  # The last picture stays whole, in case this one fails.
        pixels.paste(patch, (area[0], 0))
    return _Band(pixels, png.rows_of(pixels))
